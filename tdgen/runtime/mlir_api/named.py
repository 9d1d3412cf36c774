"""`NamedAttrList`, which is a list of pairs of a name and an attribute."""

from collections.abc import Iterable
from typing import TypeAlias

from xdsl.ir import Attribute

from .opaque import NULL

Entry: TypeAlias = tuple[str, Attribute]


def find(entries: Iterable[Entry], name: str) -> Entry | None:
    return next((entry for entry in entries if entry[0] == name), None)


def get(entries: Iterable[Entry], name: str) -> Attribute:
    return next((value for key, value in entries if key == name), NULL)


def erase(entries: list[Entry], name: str) -> Attribute:
    """Gives what was there, as `put` does."""
    old = get(entries, name)
    entries[:] = [entry for entry in entries if entry[0] != name]
    return old


def put(entries: list[Entry], name: str, value: Attribute) -> Attribute:
    old = erase(entries, name)
    entries.append((name, value))
    return old


def duplicate(entries: Iterable[Entry]) -> Entry | None:
    seen: set[str] = set()
    for entry in entries:
        if entry[0] in seen:
            return entry
        seen.add(entry[0])
    return None
