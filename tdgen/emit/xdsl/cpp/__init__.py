"""Finds the C++ behind what ODS declares, and gives classes methods that call its translation."""
