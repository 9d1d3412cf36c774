"""Writes a module of natives for the user to fill in."""
