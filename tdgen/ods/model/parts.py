"""The base of those parts of the model that others refer to."""

from msgspec import Struct


class Part(Struct, frozen=True, eq=False, dict=True):
    """It equals only itself, and can keep what is derived from its fields."""
