"""The public names of the error that each of tdgen's functions raises, and of its parts."""

from .support.diagnostics import Location, Note, TdgenError

__all__ = ["Location", "Note", "TdgenError"]
