"""Writes a dialect's `ops.py`."""
