"""Turns any text into an identifier, and keeps the names of one scope apart."""

import keyword
import os
import re
from collections.abc import Iterable
from functools import cache
from itertools import takewhile
from pathlib import Path

# Generated code spells these without an import, so no scope may rebind them.
_ALWAYS_RESERVED = frozenset(
    (*keyword.kwlist, "annotations", "bool", "float", "int", "self", "str", "super")
)
_WORD_START = re.compile(r"(?=[A-Z])(?:(?<=[a-z0-9])|(?<=[A-Z])(?=.[a-z]))")


@cache
def identifier(text: str) -> str:
    """The nearest ASCII identifier that is neither a dunder nor mangled in a class."""
    if text.isascii() and text.isidentifier() and text[0] != "_":
        return text
    name = re.sub(r"[^0-9A-Za-z_]", "_", text)
    name = re.sub(r"^__+", "_", name)
    if not name.strip("_"):
        return "unnamed"
    return f"_{name}" if name[0].isdigit() else name


@cache
def snake_case(text: str) -> str:
    return _WORD_START.sub("_", text).lower()


class Namespace:
    """Hands out names that differ from one another and from `reserved`."""

    _always_reserved = _ALWAYS_RESERVED

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._taken = {*self._always_reserved, *reserved}

    def claim(self, wanted: str) -> str:
        name = identifier(wanted)
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return name

    def claim_all(self, wanted: Iterable[str]) -> list[str]:
        """As `claim`, but a name that can stay as it is does, wherever it stands."""
        names = list(wanted)
        kept = {}
        for index, name in enumerate(names):
            if name == identifier(name) and name not in self._taken:
                kept[index] = self.claim(name)
        return [kept.get(index) or self.claim(name) for index, name in enumerate(names)]


def import_name(path: Path) -> str:
    """The name that the `__init__.py` files around it give to a module."""
    path = Path(os.path.realpath(path))
    packages = takewhile(lambda p: (p / "__init__.py").is_file(), path.parents)
    parts = [*reversed([package.name for package in packages]), path.stem]
    return ".".join(parts).removesuffix(".__init__")
