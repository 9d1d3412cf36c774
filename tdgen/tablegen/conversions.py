"""Implicit conversions between TableGen's types."""

from __future__ import annotations

import operator
from enum import Enum

from .limits import check_elements
from .types import BIT, INT, BitsType, ListType, Type, bits_type
from .values import (
    Bits,
    Compound,
    List,
    Open,
    Resolver,
    Value,
    bit_of,
    brief,
    make_bits,
    make_list,
    show,
    type_of,
)


class Failure(Enum):
    """Stands where there is no value, since `None` is one."""

    FAILED = 0


FAILED = Failure.FAILED

_STEPS_PER_ELEMENT = 2
# A record's own steps cover the bits of an int.
_FREE_ELEMENTS = 64


class Conversion(Open):
    """A conversion that the types allow, but that the value does not, or not yet."""

    __slots__ = ()

    def resolve(self, resolver: Resolver) -> Value:
        value = resolver.one(self.items[0])
        converted = convert(value, self.type)
        if converted is FAILED:
            return Conversion((value,), self.type)
        if isinstance(converted, Compound):
            resolver.budget.spend(conversion_steps(converted))
        return converted

    def obstacle(self) -> str:
        if isinstance(self.items[0], Open):
            return super().obstacle()
        return f"{brief(self.items[0])} does not fit in '{self.type}'"

    def __str__(self) -> str:
        return f"!cast<{self.type}>({show(self.items[0])})"


def as_int(value: Value) -> int | None:
    """The number in an int, a bit, or bits that are all known."""
    if isinstance(value, int):
        return +value  # A bit becomes a plain number.
    if isinstance(value, Bits) and all(isinstance(b, int) for b in value.items):
        return wrap(sum(1 << i for i, bit in enumerate(value.items[:64]) if bit))
    return None


def comparable(value: Value) -> Value:
    """The number, string or record by which `value` compares, or else `None`."""
    if isinstance(value, (int, Compound)):
        return as_int(value)
    return value


def wrap(number: int) -> int:
    """`number` as a signed 64-bit integer."""
    return (number + 2**63) % 2**64 - 2**63


def convert(value: Value, target: Type) -> Value | Failure:
    """`value` as a `target`, where that can be done now."""
    source = type_of(value)
    if source is None or source is target:
        return value
    if source is INT and target is BIT and value in (0, 1):
        return bool(value)
    if isinstance(value, List):
        return _convert_list(value, target) if isinstance(target, ListType) else FAILED
    if source.is_a(target):
        return value
    if source is BIT and target is bits_type(1):
        return make_bits([value])
    if isinstance(value, Bits) and target is BIT and len(value.items) == 1:
        return value.items[0]
    number = as_int(value)
    if number is None:
        return FAILED
    if target is INT:
        return number
    if source is INT and isinstance(target, BitsType):
        width = target.width
        if width >= 64 or number >> width == 0 or number >> max(width - 1, 0) == -1:
            return make_bits([i < 64 and bool(number >> i & 1) for i in range(width)])
    return FAILED


def _convert_list(value: List, target: ListType) -> List | Failure:
    items, size = [], 0
    for item in value.items:
        converted = convert(item, target.element)
        if converted is FAILED:
            return FAILED
        if isinstance(converted, Compound):  # An int can become many bits.
            check_elements(size := size + converted.size)
        items.append(converted)
    # A list's type is part of its identity, and llvm-tblgen keeps it where it can.
    if all(map(operator.is_, items, value.items)):
        return value
    return make_list(tuple(items), target.element)


def conversion_steps(converted: Value) -> int:
    """The work of having made `converted` from a value of another type."""
    size = converted.size if isinstance(converted, Compound) else 0
    return _STEPS_PER_ELEMENT * max(size - _FREE_ELEMENTS, 0)


def coerce(value: Value, target: Type) -> Value | Failure:
    """Like `convert`, but a conversion that has to wait is left as an open value."""
    source = type_of(value)
    if source is None or source is target or source.is_a(target):
        return value
    converted = convert(value, target)
    if converted is FAILED and source.converts_to(target):
        return Conversion((value,), target)
    return converted


def stored(value: Value, target: Type) -> Value | Failure:
    """`value` as a field of type `target` holds it: bits are held one by one."""
    converted = coerce(value, target)
    if isinstance(target, BitsType) and not isinstance(converted, (Bits, Failure)):
        return make_bits([bit_of(converted, i) for i in range(target.width)])
    return converted
