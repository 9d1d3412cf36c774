"""Writes `constraints.py`."""
