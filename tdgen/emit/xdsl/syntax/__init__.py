"""Writes the syntax of ops."""
