"""The values within `DenseElementsAttr`, and how to make one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import prod
from typing import Any

from xdsl.dialects.builtin import (
    AnyFloat,
    ComplexType,
    DenseIntOrFPElementsAttr,
    FloatAttr,
    IndexType,
    IntegerAttr,
    IntegerType,
    MemRefType,
    TensorType,
    VectorType,
)
from xdsl.ir import Attribute

from ..compat.builtin import dense as storage
from . import apint, types
from .apfloat import APFloat
from .apint import APInt
from .opaque import Undecided

_SHAPED = (TensorType, VectorType, MemRefType)
# A splat may stand for more elements than memory holds.
_MAX_ELEMENTS = 1 << 24


def _dense(attribute: Attribute) -> Any:
    if not isinstance(attribute, DenseIntOrFPElementsAttr):
        raise Undecided(f"the elements of {attribute} cannot be read")
    return attribute


def is_splat(attribute: Attribute) -> bool:
    is_dense = isinstance(attribute, DenseIntOrFPElementsAttr)
    return is_dense and len(_dense(attribute)) > 0 and _dense(attribute).is_splat()


def numbers(attribute: Attribute) -> tuple[Any, ...]:
    """As Python has them."""
    if len(_dense(attribute)) > _MAX_ELEMENTS:
        raise Undecided("too many elements to go through")
    return tuple(_dense(attribute).get_values())


def first_number(attribute: Attribute) -> Any:
    for number in _dense(attribute).iter_values():
        return number
    raise Undecided(f"{attribute} has no elements")


def _exact(type: Attribute, number: Any) -> Any:
    if isinstance(type, AnyFloat):
        return APFloat(type, number)
    return APInt(apint.width_of(type), number)


def values(attribute: Attribute) -> tuple[Any, ...]:
    """Each as an `APInt` or an `APFloat`."""
    type = _dense(attribute).get_element_type()
    return tuple([_exact(type, number) for number in numbers(attribute)])


def splat_value(attribute: Attribute) -> Any:
    return _exact(_dense(attribute).get_element_type(), first_number(attribute))


def _scalar(type: Attribute, number: Any) -> Attribute:
    if isinstance(type, AnyFloat):
        return FloatAttr(number, type)
    if isinstance(type, IntegerType | IndexType):
        return IntegerAttr(number, type)
    raise Undecided(f"no attribute holds one {type}")


def attributes(attribute: Attribute) -> tuple[Attribute, ...]:
    type = _dense(attribute).get_element_type()
    return tuple([_scalar(type, number) for number in numbers(attribute)])


def first_attribute(attribute: Attribute) -> Attribute:
    return _scalar(_dense(attribute).get_element_type(), first_number(attribute))


def flags(attribute: Attribute) -> tuple[bool, ...]:
    return tuple(map(bool, numbers(attribute)))


def first_flag(attribute: Attribute) -> bool:
    return bool(first_number(attribute))


def _stored(type: Attribute, value: object) -> Any:
    """An element in any of the forms that C++ takes, as xDSL stores it."""
    if isinstance(value, IntegerAttr | FloatAttr):
        value = value.value.data
    if isinstance(type, ComplexType) and isinstance(value, tuple):
        return tuple(_stored(type.element_type, part) for part in value)
    if isinstance(type, AnyFloat) and isinstance(value, APFloat | float):
        return type.round(value.value if isinstance(value, APFloat) else value)
    if isinstance(value, int) and not isinstance(type, AnyFloat):
        value = APInt(apint.width_of(type), value)
    if isinstance(value, APInt):
        return apint.stored(type, value)
    raise Undecided(f"{value} is no element of type {type}")


def _count(type: Any) -> int:
    if not isinstance(type, _SHAPED) or any(size < 0 for size in type.get_shape()):
        raise Undecided(f"{type} has no static shape")
    return prod(type.get_shape())


def dense(type: Any, items: Iterable[object]) -> Attribute:
    """One item stands for all."""
    count = _count(type)
    data: Sequence[Any] = [_stored(type.element_type, item) for item in items]
    if len(data) not in (1, count):
        raise Undecided(f"{type} does not hold {len(data)} elements")
    return DenseIntOrFPElementsAttr.from_list(type, data)


def splat(type: Attribute, item: object) -> Attribute:
    return dense(type, [item])


def reshaped(attribute: Attribute, type: Any) -> Attribute:
    """The same bits, or the same splat, at another type."""
    old, count = _dense(attribute), _count(type)
    width = old.type.element_type.compile_time_size
    if width == type.element_type.compile_time_size:
        if is_splat(old):
            one = old.type.element_type.pack([first_number(old)])
            return storage.elements(type, one)
        if count == len(old):
            return storage.elements(type, old.data.data)
    raise Undecided(f"{type} cannot hold {attribute}")


def mapped(
    attribute: Attribute, type: Attribute, change: Callable[[Any], Any]
) -> Attribute:
    """Each element changed into one of `type`."""
    shaped = types.with_element_type(_dense(attribute).type, type)
    items = [splat_value(attribute)] if is_splat(attribute) else values(attribute)
    return dense(shaped, map(change, items))
