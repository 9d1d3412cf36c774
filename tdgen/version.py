"""The release, in a module that any stage can import."""

__version__ = "0.1.0"
