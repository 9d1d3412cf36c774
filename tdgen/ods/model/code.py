"""The C++ that `.td` files hold: as text, with its place."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct

from ...support.diagnostics import Location


class Code(str):
    """C++ text, which is empty where a field holds none."""

    # Where its field was set. None for text that no file holds.
    place: Location | None

    def __new__(cls, text: str = "", place: Location | None = None) -> Code:
        code = super().__new__(cls, text)
        code.place = place
        return code

    def locate(self, offset: int = 0) -> Location | None:
        """The place of a character. Text that TableGen pieced together has only one."""
        if self.place is None:
            return None
        source, start = self.place.source, _offset(self, self.place)
        return self.place if start < 0 else Location(source, start + offset)


@lru_cache(maxsize=1024)  # A search in vain reads the rest of the file.
def _offset(text: str, place: Location) -> int:
    return place.source.text.find(text, place.offset)


NO_CODE = Code()


class Argument(NamedTuple):
    """A parameter of a C++ function."""

    name: str
    cpp_type: str
    default: str = ""


class Builder(Struct, frozen=True):
    """A `build` of an op, or a `get` of a type or attribute."""

    parameters: tuple[Argument, ...]
    # Empty if it is only declared, and a C++ file defines it.
    body: Code
    # These two are of types and attributes. Without an inferred context, the C++
    # function takes `$_ctxt` ahead of its parameters.
    return_type: str = ""
    infers_context: bool = False


@cache
def cpp_name(*parts: str) -> str:
    """A qualified C++ name, without a leading `::`."""
    return "::".join(filter(None, (part.strip().strip(":") for part in parts)))
