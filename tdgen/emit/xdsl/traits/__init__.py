"""Writes `traits.py`."""
