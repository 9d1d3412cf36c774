"""Tells builtin values apart, and makes those known to be right without xDSL's slow checks."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from xdsl.dialects.builtin import (
    ArrayAttr,
    DenseIntOrFPElementsAttr,
    DenseResourceAttr,
    IndexType,
    IntAttr,
    UnregisteredAttr,
)
from xdsl.ir import Attribute

_Value = TypeVar("_Value")

# Verdicts and printed texts are shared between the ops that have the very same types.
INDEX = IndexType()
_MOST_RECENT = 4096
_recent: dict[object, Any] = {}


def is_builtin(attribute: Attribute) -> bool:
    return type(attribute).__module__ == IntAttr.__module__ and not isinstance(
        attribute, UnregisteredAttr
    )


def is_elements(a: Attribute) -> bool:
    """A dialect's own class says so with an attribute `is_elements`."""
    return type(a) in (DenseIntOrFPElementsAttr, DenseResourceAttr) or hasattr(
        a, "is_elements"
    )


def make(cls: type[_Value], /, **fields: object) -> _Value:
    value = object.__new__(cls)
    value.__dict__.update(fields)
    return value


def one_of(part: object, key: Hashable, build: Callable[[], _Value]) -> _Value:
    """The same object for the same `key` and the very same `part`, which it must hold.

    Verdicts and printed texts go by identity, so ops that share values cost less.
    """
    found: _Value | None = _recent.get(whole := (id(part), key))
    if found is None:
        if len(_recent) >= _MOST_RECENT:
            _recent.clear()
        found = _recent[whole] = build()
    return found


@lru_cache(maxsize=1024)
def int_data(value: int) -> IntAttr:
    return make(IntAttr, data=value)


def array(items: Any) -> ArrayAttr[Any]:
    return make(ArrayAttr, data=tuple(items))
