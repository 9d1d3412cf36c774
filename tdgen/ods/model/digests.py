"""Digests of the model's parts, which tell whether an edit has changed one.

A digest covers all that a part holds or refers to, with two exceptions. That of a dialect
leaves out its ops. And a place counts by its file, and by its line only where a report may
name that: for C++, and for what has a C++ class.
"""

import marshal
from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache
from hashlib import blake2b
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from ...support.diagnostics import Location
from .code import Code
from .definitions import Definition
from .dialects import Dialect
from .enums import EnumDef
from .interfaces import Interface
from .ops import Op
from .parts import Part

# A part keeps its digest under this name, beside its fields.
_KEPT = "_digest"
_PLAIN = frozenset((str, int, bool, bytes, type(None)))


def digest(value: object) -> bytes:
    """Of a part, or of any tuples, lists and dicts of parts and plain values."""
    return _hashed(_plain(value))


def known_digests(values: Iterable[object]) -> dict[Part, bytes]:
    """Of the parts among them, which `pickle` would leave behind."""
    return {each: _part(each) for each in values if isinstance(each, Part)}


def restore_digests(known: dict[Part, bytes]) -> None:
    for part, kept in known.items():
        part.__dict__[_KEPT] = kept


def _hashed(plain: Any) -> bytes:
    # Later versions of the format depend on which strings are the same object.
    return blake2b(marshal.dumps(plain, 2), digest_size=16).digest()


def _plain(value: Any) -> object:
    return value if type(value) in _PLAIN else _reducer(value.__class__)(value)


def _items(items: Any) -> list[object]:
    return [v if type(v) in _PLAIN else _reducer(v.__class__)(v) for v in items]


@cache
def _reducer(kind: type) -> Callable[[Any], object]:
    name = kind.__name__
    reducers: dict[type, Callable[[Any], object]] = {
        Code: _code,
        Location: _file,
        Enum: str,
        str: str.__str__,
        int: int,
        tuple: lambda items: (name, _items(items)),
        Part: _part,
        Struct: lambda struct: (name, _items(astuple(struct))),
        list: _items,
        frozenset: sorted,
        dict: lambda table: _items(table.items()),
        object: lambda other: (name, _items(vars(other).values())),
    }
    return next(f for base, f in reducers.items() if issubclass(kind, base))


def _code(code: Code) -> object:
    start = code.locate()
    return (code[:], start.source.path, start.line) if start else code[:]


def _file(place: Location) -> object:
    source = place.source
    return source.path, source.name, source.included_from is None


def _part(part: Any) -> bytes:
    derived = part.__dict__
    if _KEPT not in derived:
        own = replace(part, ops=()) if type(part) is Dialect else part
        plain = [type(part).__name__, _items(astuple(own))]
        if type(part) in (Op, Definition, Interface, Dialect) or (
            type(part) is EnumDef and not part.origin.record
        ):
            plain.append(str(part.origin.location))
        derived[_KEPT] = _hashed(plain)
    kept: bytes = derived[_KEPT]
    return kept
