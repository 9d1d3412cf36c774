"""Decides the names in a package. A name that would clash gains trailing underscores."""
