"""Between the parameters of generated types and attributes, and the values of C++."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any

from xdsl.dialects.builtin import f64
from xdsl.ir import Attribute

from .apfloat import APFloat, TypedFloat
from .apint import APInt, SizedInt
from .opaque import NULL, build


def plain(value: object) -> Any:
    """As a generated class or a native takes it."""
    if isinstance(value, list | tuple):
        return tuple(map(plain, value))
    if isinstance(value, APInt):
        return value.signed if value.width > 1 else value.unsigned
    if isinstance(value, APFloat):
        return value.value
    return None if value is NULL else value


def stored(value: object) -> Any:
    """A parameter keeps the width of an `APInt` and the type of an `APFloat`."""
    if isinstance(value, list | tuple):
        return tuple(map(stored, value))
    if isinstance(value, APInt) and value.width != ap_int(plain(value)).width:
        number = SizedInt(plain(value))
        number.width = value.width
        return number
    if isinstance(value, APFloat) and value.type != f64:
        real = TypedFloat(value.value)
        real.type = value.type
        return real
    return plain(value)


def make(cls: Any, *values: object) -> Attribute:
    """From its parameters in the order of ODS, which need not be its constructor's."""
    given = list(map(stored, values))
    if not hasattr(cls, "_fields"):
        return build(cls, *given)
    given += [None] * (len(cls._fields) - len(given))
    for index, (field, value) in enumerate(zip(cls._fields, values, strict=False)):
        # C++ lets even a required one be null, and an item of an array.
        if value is NULL and field.is_required:
            given[index] = NULL
        elif isinstance(value, list | tuple):
            given[index] = tuple(v if v is NULL else stored(v) for v in value)
    return build(cls._of, given)


def ap_int(number: int) -> APInt:
    if isinstance(number, SizedInt):
        return APInt(number.width, int(number))
    return APInt(max(64, number.bit_length() + 1), number)


def ap_float(number: float) -> APFloat:
    return APFloat(getattr(number, "type", f64), number)


def symbolize(enum: Callable[[Any], IntEnum], spelling: str | int) -> int | None:
    try:
        return enum(spelling if isinstance(spelling, str) else int(spelling))
    except ValueError:
        return None


def stringify(enum: Callable[[int], object], value: int) -> str:
    """A number that is no case's has the empty spelling."""
    try:
        return str(enum(value))
    except ValueError:
        return ""
