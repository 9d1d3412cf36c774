"""The base of those parts of the model that others refer to."""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple


class Part(Struct, frozen=True, eq=False, dict=True):
    """It equals only itself, and can keep what is derived from its fields."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), astuple(self), self.__dict__ or None
