"""Runs the stages, and writes their output well within someone else's build."""
