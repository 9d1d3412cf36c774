"""The values within `DenseElementsAttr`, and how to make one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import prod
from typing import Any

from xdsl.dialects.builtin import (
    AnyFloat,
    ArrayAttr,
    ComplexType,
    DenseIntOrFPElementsAttr,
    FloatAttr,
    IndexType,
    IntegerAttr,
    IntegerType,
    MemRefType,
    Signedness,
    StringAttr,
    TensorType,
    VectorType,
)
from xdsl.ir import Attribute

from ..compat.builtin import dense as storage
from ..compat.builtin import floats
from ..compat.builtin.attributes import DenseStringElementsAttr
from . import apfloat, apint, types
from .apfloat import APFloat
from .apint import APInt
from .opaque import NULL, Undecided

_SHAPED = (TensorType, VectorType, MemRefType)
# A splat may stand for more elements than memory holds.
_MAX_ELEMENTS = 1 << 24
_FLOATS = {32: "float", 64: "double"}


def _dense(attribute: Attribute) -> Any:
    if not isinstance(attribute, DenseIntOrFPElementsAttr):
        raise Undecided(f"the elements of {attribute} cannot be read")
    return attribute


def is_splat(attribute: Attribute) -> bool:
    is_dense = isinstance(attribute, DenseIntOrFPElementsAttr)
    return is_dense and len(_dense(attribute)) > 0 and _dense(attribute).is_splat()


def _listable(attribute: Attribute) -> Any:
    if len(_dense(attribute)) > _MAX_ELEMENTS:
        raise Undecided("too many elements to go through")
    return attribute


def can_read(attribute: Attribute, kind: str) -> bool:
    """Whether its elements can be had as values of the C++ type `kind`."""
    type = _dense(attribute).get_element_type()
    if isinstance(type, ComplexType):
        is_real = isinstance(type.element_type, AnyFloat)
        return kind == ("complex<APFloat>" if is_real else "complex<APInt>")
    if isinstance(type, AnyFloat):
        return kind in ("APFloat", _FLOATS.get(type.bitwidth))
    width = apint.width_of(type)
    sign = type.signedness.data if isinstance(type, IntegerType) else None
    return (
        kind == "APInt"
        or (kind == "bool" and width == 1)
        or (kind == f"int{width}_t" and sign != Signedness.UNSIGNED)
        or (kind == f"uint{width}_t" and sign != Signedness.SIGNED)
    )


def _reader(attribute: Attribute, kind: str) -> Callable[[Any], Any]:
    """From an element as xDSL has it to the same bits as a `kind`."""
    if not can_read(attribute, kind):
        raise Undecided(f"C++ cannot read {_dense(attribute).type} as {kind}")
    if not kind.endswith("_t"):
        return bool if kind == "bool" else float
    size = 1 << apint.width_of(_dense(attribute).get_element_type())
    least = 0 if kind.startswith("u") else -size // 2
    return lambda number: (number - least) % size + least


def numbers(attribute: Attribute, kind: str) -> tuple[Any, ...]:
    """As the C++ type `kind` holds them."""
    return tuple(map(_reader(attribute, kind), _listable(attribute).get_values()))


def first_number(attribute: Attribute, kind: str) -> Any:
    for number in _dense(attribute).iter_values():
        return _reader(attribute, kind)(number)
    raise Undecided(f"{attribute} has no elements")


def _exact(type: Attribute, data: bytes) -> Any:
    if isinstance(type, ComplexType):
        half = len(data) // 2
        return tuple(_exact(type.element_type, d) for d in (data[:half], data[half:]))
    bits = APInt(8 * len(data), int.from_bytes(data, "little"))
    if isinstance(type, AnyFloat):
        return apfloat.from_bits(type, bits)
    return bits.zext(apint.width_of(type))


class _Made(Sequence[Any]):
    """Elements that are made when asked for, since a fold may want one of millions."""

    def __init__(self, count: int, make: Callable[[int], Any]) -> None:
        self._places, self._make = range(count), make

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        found = self._places[index]
        return self._make(found) if type(found) is int else (*map(self._make, found),)

    def __iter__(self) -> Iterator[Any]:
        return map(self._make, self._places)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)


def values(attribute: Attribute) -> Sequence[Any]:
    """Each as an `APInt` or an `APFloat`. A NaN keeps its payload."""
    dense = _listable(attribute)
    type = dense.get_element_type()
    return _Made(len(dense), lambda n: _exact(type, storage.element(dense, n)))


def _first_bytes(attribute: Attribute) -> bytes:
    return storage.element(_dense(attribute), 0)


def splat_value(attribute: Attribute) -> Any:
    return _exact(_dense(attribute).get_element_type(), _first_bytes(attribute))


def scalar(type: Attribute, value: APInt | APFloat) -> Attribute:
    if isinstance(value, APFloat):
        return apfloat.attribute(type, value)
    return apint.attribute(type, value)


def attributes(attribute: Attribute) -> Sequence[Attribute]:
    type, exact = _dense(attribute).get_element_type(), values(attribute)
    return _Made(len(exact), lambda n: scalar(type, exact[n]))


def first_attribute(attribute: Attribute) -> Attribute:
    return scalar(_dense(attribute).get_element_type(), splat_value(attribute))


def flags(attribute: Attribute) -> tuple[bool, ...]:
    return numbers(attribute, "bool")


def first_flag(attribute: Attribute) -> bool:
    return bool(first_number(attribute, "bool"))


def _packed(type: Any, value: object) -> bytes:
    """An element in any of the forms that C++ takes, as xDSL stores it."""
    if isinstance(value, IntegerAttr | FloatAttr):
        value = value.value.data
    if isinstance(type, ComplexType) and isinstance(value, tuple):
        return b"".join(_packed(type.element_type, part) for part in value)
    if isinstance(type, AnyFloat) and isinstance(value, APFloat | float):
        number = value.value if isinstance(value, APFloat) else value
        return floats.to_bits(number, type).to_bytes(type.compile_time_size, "little")
    if isinstance(type, AnyFloat) and isinstance(value, APInt):
        return value.unsigned.to_bytes(type.compile_time_size, "little")
    if isinstance(value, int):
        value = APInt(apint.width_of(type), value)
    if isinstance(value, APInt):
        stored: Any = apint.stored(type, value)
        return bytes(type.pack([stored]))
    raise Undecided(f"{value} is no element of type {type}")


def _count(type: Any) -> int:
    if not isinstance(type, _SHAPED) or any(size < 0 for size in type.get_shape()):
        raise Undecided(f"{type} has no static shape")
    return prod(type.get_shape())


def dense(type: Any, items: Iterable[object]) -> Attribute:
    """One item stands for all."""
    count = _count(type)
    data = [_packed(type.element_type, item) for item in items]
    if len(data) not in (1, count):
        raise Undecided(f"{type} does not hold {len(data)} elements")
    return storage.elements(type, b"".join(data))


def strings(type: Attribute, texts: Sequence[str]) -> Attribute:
    """One text stands for all."""
    if len(texts) not in (1, _count(type)):
        raise Undecided(f"{type} does not hold {len(texts)} elements")
    held = texts[:1] if len(set(texts)) == 1 else texts
    return DenseStringElementsAttr(type, ArrayAttr(map(StringAttr, held)))


def splat(type: Attribute, item: object) -> Attribute:
    return dense(type, [item])


def filled(type: Attribute, number: int) -> Attribute:
    """A scalar or a splat. Null for a type that holds no numbers."""
    is_shaped = isinstance(type, TensorType | VectorType)
    element = type.element_type if isinstance(type, TensorType | VectorType) else type
    if not isinstance(element, AnyFloat | IntegerType | IndexType):
        return NULL
    value: APInt | APFloat
    if isinstance(element, AnyFloat):
        value = apfloat.nearest(element, number)
    else:
        value = APInt(apint.width_of(element), number)
    return splat(type, value) if is_shaped else scalar(type, value)


def reshaped(attribute: Attribute, type: Any) -> Attribute:
    """The same bits, or the same splat, at another type."""
    old, count = _dense(attribute), _count(type)
    width = old.type.element_type.compile_time_size
    if width == type.element_type.compile_time_size:
        if is_splat(old):
            return storage.elements(type, _first_bytes(old))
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


def _byte_size(type: Any) -> int:
    """Of an element that C++ stores as xDSL does."""
    size: int = type.element_type.compile_time_size
    if getattr(type.element_type, "bitwidth", 8 * size) != 8 * size:
        raise Undecided(f"the bytes of {type} are not known")
    return size


def raw(attribute: Attribute) -> bytes:
    """A splat has one element."""
    _byte_size(_dense(attribute).type)
    if is_splat(attribute):
        return _first_bytes(attribute)
    return bytes(_dense(attribute).data.data)


def from_raw(type: Any, data: Sequence[int]) -> Attribute:
    size = _byte_size(type)
    if len(data) not in (size, size * _count(type)):
        raise Undecided(f"{type} does not hold {len(data)} bytes")
    return storage.elements(type, bytes(data))


def is_valid_index(attribute: Attribute, indices: Sequence[int]) -> bool:
    shape = _dense(attribute).get_shape()
    if not shape:
        return list(indices) in ([], [0])
    pairs = zip(indices, shape, strict=False)
    return len(indices) == len(shape) and all(0 <= n < size for n, size in pairs)


def position(attribute: Attribute, indices: Sequence[int]) -> int:
    """Of an element among all."""
    if not is_valid_index(attribute, indices):
        raise Undecided(f"there is no element {indices}")
    found = 0
    for index, size in zip(indices, _dense(attribute).get_shape(), strict=False):
        found = found * size + index
    return found
