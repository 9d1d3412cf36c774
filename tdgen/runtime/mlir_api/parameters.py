"""Between the parameters of generated types and attributes, and the values of C++."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any

from xdsl.dialects.builtin import f64
from xdsl.ir import Attribute

from .apfloat import APFloat
from .apint import APInt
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


def make(cls: Callable[..., Attribute], *values: object) -> Attribute:
    return build(cls, *map(plain, values))


def ap_int(number: int) -> APInt:
    return APInt(max(64, number.bit_length() + 1), number)


def ap_float(number: float) -> APFloat:
    return APFloat(f64, number)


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
