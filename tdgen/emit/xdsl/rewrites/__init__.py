"""Writes `patterns.py`, `canonical.py` and `passes.py`."""
