"""Types and attributes of a generated dialect that exist only in C++, kept as text."""

from functools import cache
from typing import Any

from xdsl.ir import Attribute

from .base import AttrDef, TypeDef, Verbatim


@cache
def kept(spelling: str, body: str = "") -> Attribute:
    """The type `!d.x` or the attribute `#d.x`, with `body` after its mnemonic."""
    made: Attribute = text_class(spelling[0], spelling[1:]).from_text(body)
    return made


@cache
def text_class(sigil: str, name: str) -> Any:
    syntax = Verbatim("cpp_class", name)
    syntax.remedy = (
        f"no .td file of the build defines {sigil}{name}; add the one that does,"
        " or bind a class to its name in C++ with @native.cpp_class"
    )
    members = {"name": name, "syntax": syntax, "is_undeclared": True}
    # `pickle` cannot import this class by its name.
    members["__reduce__"] = lambda self: (_blank, (sigil, name), vars(self))
    return type("Undeclared", (TypeDef if sigil == "!" else AttrDef,), members)


def _blank(sigil: str, name: str) -> object:
    return object.__new__(text_class(sigil, name))
