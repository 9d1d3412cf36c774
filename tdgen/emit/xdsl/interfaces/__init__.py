"""Writes `interfaces.py`."""
