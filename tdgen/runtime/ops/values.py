"""Converters from plain Python values to attributes.

Each raises `TypeError` for a value of the wrong kind and `ValueError` for one out of range.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from typing import Any, SupportsFloat, TypeAlias, TypeVar

from xdsl.dialects.builtin import (
    AffineMapAttr,
    AnyFloat,
    ArrayAttr,
    DenseArrayBase,
    DenseIntOrFPElementsAttr,
    DictionaryAttr,
    FloatAttr,
    IndexType,
    IntegerAttr,
    IntegerType,
    Signedness,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    UnitAttr,
    f64,
    i1,
    i64,
)
from xdsl.ir import Attribute
from xdsl.ir.affine import AffineMap

Converter: TypeAlias = Callable[[Any], Attribute]
# What stands for an attribute whose constraint names no class.
PlainValue: TypeAlias = (
    Attribute
    | SupportsFloat
    | str
    | Sequence["PlainValue"]
    | Mapping[str, "PlainValue"]
)

_T = TypeVar("_T")


def native_value(value: Any) -> object:
    """Python's own number for any other, and nested lists for one of NumPy's arrays."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, int | float):
        return value
    if hasattr(value, "__index__"):
        return value.__index__()
    return value.__float__() if hasattr(value, "__float__") else value


def expect(value: object, kind: type[_T]) -> _T:
    if isinstance(value, kind):
        return value
    if isinstance(plain := native_value(value), kind):
        return plain
    raise TypeError(f"expected {kind.__name__}, but got {value!r}")


def items_of(value: object) -> list[Any]:
    """A sequence's items. A string is not taken for a sequence of letters."""
    value = native_value(value)
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise TypeError(f"expected a sequence, but got {value!r}")
    return list(value)


def checked_int(value: object, type: IntegerType | IndexType) -> int:
    number = int(expect(value, int))
    low, end = (type if isinstance(type, IntegerType) else i64).value_range()
    if not low <= number < end:
        raise ValueError(f"{number} is out of range for {type}")
    return number


def checked_float(value: object, type: AnyFloat) -> float:
    value = native_value(value)
    given = value if isinstance(value, int) else expect(value, float)
    with suppress(OverflowError):
        number = float(given)
        if not math.isfinite(number) or math.isfinite(type.round(number)):
            return number
    raise ValueError(f"{given} is out of range for {type}")


def integer(type: IntegerType | IndexType) -> Converter:
    return lambda value: IntegerAttr(checked_int(value, type), type)


def stored_integer(type: IntegerType) -> Converter:
    """A property that has the range of `type`. MLIR stores it as a signless integer."""
    signless = IntegerType(type.width)
    return lambda value: IntegerAttr(checked_int(value, type), signless)


def with_signedness(attribute: _T, signedness: Signedness) -> _T | Attribute:
    """The same bits in integers of another kind, in however many arrays."""
    if isinstance(attribute, ArrayAttr):
        return ArrayAttr([with_signedness(item, signedness) for item in attribute.data])
    if isinstance(attribute, IntegerAttr) and isinstance(attribute.type, IntegerType):
        width = attribute.type.width.data
        return IntegerAttr(
            attribute.value.data % (1 << width), IntegerType(width, signedness)
        )
    return attribute


def floating(type: AnyFloat) -> Converter:
    return lambda value: FloatAttr(checked_float(value, type), type)


def boolean(value: object) -> Attribute:
    return IntegerAttr(int(expect(value, bool)), i1)


def unit(value: object) -> Attribute | None:
    return UnitAttr() if expect(value, bool) else None


def unit_item(value: object) -> Attribute:
    """A unit property within another, where it cannot be left out."""
    return unit(value) or boolean(False)


def string(value: object) -> Attribute:
    return StringAttr(expect(value, str))


def symbol(value: object) -> Attribute:
    return SymbolRefAttr(expect(value, str))


def affine_map(value: object) -> Attribute:
    return AffineMapAttr(expect(value, AffineMap))


def attribute(value: object) -> Attribute:
    if not isinstance(value, Attribute):
        raise TypeError(f"expected an attribute, but got {value!r}")
    return value


def anything(value: object) -> Attribute:
    """What MLIR reads from such a literal with no type after it."""
    match value := native_value(value):
        case bool():
            return boolean(value)
        # An enum's member does not say which attribute holds it.
        case int() if not isinstance(value, Enum):
            return IntegerAttr(checked_int(value, i64), i64)
        case float():
            return FloatAttr(value, f64)
        case str():
            return StringAttr(value)
        case Mapping():
            return dictionary(value)
        case list() | tuple() | range():
            return ArrayAttr([anything(item) for item in items_of(value)])
    return attribute(value)


def dictionary(value: object) -> Attribute:
    if not isinstance(value, Mapping):
        raise TypeError(f"expected a mapping, but got {value!r}")
    return DictionaryAttr({expect(k, str): anything(v) for k, v in value.items()})


def array(item: Converter = attribute) -> Converter:
    return lambda value: ArrayAttr(
        [
            each if isinstance(each, Attribute) else item(each)
            for each in items_of(value)
        ]
    )


def first_of(*options: Converter) -> Converter:
    """The first of `options` that takes the value."""

    def convert(value: object) -> Attribute:
        errors: list[Exception] = []
        for option in options:
            try:
                return option(value)
            except (TypeError, ValueError) as error:
                errors.append(error)
        raise next((e for e in errors if isinstance(e, ValueError)), errors[0])

    return convert


def present(item: Converter) -> Converter:
    """An optional property that has a value, which MLIR writes as an array of one."""
    return lambda value: ArrayAttr([item(value)])


def dense_array(type: IntegerType | AnyFloat) -> Converter:
    return lambda value: DenseArrayBase.from_list(type, _numbers(value, type))


def dense_elements(type: IntegerType | IndexType | AnyFloat) -> Converter:
    """A tensor with one dimension for each level of nesting."""

    def convert(value: object) -> Attribute:
        shape, items = flattened(items_of(value))
        shaped: Any = TensorType(type, shape)
        return DenseIntOrFPElementsAttr.from_list(shaped, _numbers(items, type))

    return convert


def flattened(value: object) -> tuple[list[int], list[Any]]:
    """The shape of nested sequences, and what the innermost hold."""
    shape, items = [], [value]
    while items and isinstance(native_value(items[0]), Iterable):
        rows = list(map(items_of, items))
        if len(set(map(len, rows))) > 1:
            raise ValueError(f"the rows of {value!r} differ in length")
        shape.append(len(rows[0]))
        items = [item for row in rows for item in row]
    return shape, list(map(native_value, items))


def _numbers(value: object, type: IntegerType | IndexType | AnyFloat) -> list[Any]:
    if isinstance(type, IntegerType | IndexType):
        return [checked_int(item, type) for item in items_of(value)]
    return [checked_float(item, type) for item in items_of(value)]


# The classes below come from functions, since their modules may still be loading.


def enum_integer(type: IntegerType, enum: Callable[[], type[Enum]]) -> Converter:
    """An enum that MLIR stores as an integer."""
    return lambda value: IntegerAttr(_member(enum(), value).value, type)


def enum_string(enum: Callable[[], type[Enum]]) -> Converter:
    return lambda value: StringAttr(str(_member(enum(), value)))


def wrapped(cls: Callable[[], Converter]) -> Converter:
    """An attribute class of one parameter, such as an enum's."""
    return lambda value: cls()(value)


def _member(enum: type[Enum], value: object) -> Enum:
    value = native_value(value)
    # A member of another enum may be an int too, and must not pass for one of this.
    return enum(value) if type(value) in (int, str) else enum(expect(value, enum))
