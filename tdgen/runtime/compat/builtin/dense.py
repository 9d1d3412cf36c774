"""Dense elements and arrays. A splat is one element, until someone asks for its bytes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, repeat
from math import prod
from struct import Struct
from typing import Any

from xdsl.dialects.builtin import (
    BytesAttr,
    DenseArrayBase,
    DenseIntOrFPElementsAttr,
    IntegerType,
)
from xdsl.printer import Printer

from ..mends import mend, original, reopen, replace
from . import packing
from .values import make

Dense = DenseIntOrFPElementsAttr

# As in MLIR, more elements than this are printed as hexadecimal bytes.
_MAX_LISTED = 100
_BYTES_AT_ONCE = 1 << 20
_CODES = {32: "i", 64: "q"}

_from_list = original(Dense, "from_list")


@reopen(BytesAttr)
class _Repeated:
    repeats: tuple[bytes, int]

    @cached_property
    def data(self) -> bytes:
        element, count = self.repeats
        return element * count


def elements(type: Any, data: bytes) -> Dense[Any]:
    """`data` has the bytes of all the elements, or of one for a splat."""
    if len(data) == type.element_type.compile_time_size:
        stored = make(BytesAttr, repeats=(data, prod(type.get_shape())))
    else:
        stored = make(BytesAttr, data=data)
    return make(Dense, type=type, data=stored)


def _stored(dense: Dense[Any]) -> tuple[bytes, int]:
    """Its bytes, and how often they repeat."""
    repeats: tuple[bytes, int] | None = getattr(dense.data, "repeats", None)
    return repeats or (dense.data.data, 1)


def element(dense: Dense[Any], index: int) -> bytes:
    (data, count), size = _stored(dense), dense.type.element_type.compile_time_size
    return data[index * size : (index + 1) * size] if count == 1 else data


def compact(dense: Dense[Any]) -> bytes:
    """The bytes of all its elements, or of one if they are all the same."""
    data, size = _stored(dense)[0], dense.type.element_type.compile_time_size
    return data[:size] if data.startswith(memoryview(data)[size:]) else data


@reopen(Dense)
class _Elements:
    def __len__(self: Any) -> Any:
        data, count = _stored(self)
        return len(data) // self.type.element_type.compile_time_size * count

    def __bool__(self: Any) -> bool:
        return all(_stored(self))

    def __eq__(self: Any, other: object) -> bool:
        return (
            type(other) is Dense
            and self.type == other.type
            and compact(self) == compact(other)
        )

    def __hash__(self: Any) -> int:
        return hash((self.type, compact(self)))

    def __repr__(self: Any) -> str:
        return f"DenseIntOrFPElementsAttr(type={self.type!r}, data={compact(self)!r})"

    def is_splat(self: Any) -> Any:
        """By their bits: `0.0` is not `-0.0`, and a NaN is itself."""
        return len(compact(self)) == self.type.element_type.compile_time_size

    def iter_values(self: Any) -> Iterator[Any]:
        data, count = _stored(self)
        values: Iterator[Any] = self.type.element_type.iter_unpack(data)
        return values if count == 1 else chain.from_iterable(repeat([*values], count))

    def get_values(self: Any) -> Any:
        data, count = _stored(self)
        element = self.type.element_type
        return element.unpack(data, len(data) // element.compile_time_size) * count

    def print_without_type(self: Any, printer: Printer) -> None:
        printer.print_string("dense<")
        print_literal(printer, self)
        printer.print_string(">")


def _splat_from_list(type: Any, data: Sequence[Any]) -> Any:
    if len(data) != 1 or not type.has_static_shape():
        return _from_list(type, data)
    one = _from_list(type.__class__(type.element_type, ()), data)
    return elements(type, one.data.data)


replace(Dense, "from_list", staticmethod(_splat_from_list))


def print_literal(printer: Printer, dense: Dense[Any], allows_hex: bool = True) -> None:
    """What stands between the brackets of `dense<...>`."""
    data, element = compact(dense), dense.type.element_type
    count = len(data) // element.compile_time_size
    if count > _MAX_LISTED and allows_hex and not packing.is_bit(element):
        raw = memoryview(packing.to_raw(data, element))
        printer.print_string('"0x')
        for start in range(0, len(raw), _BYTES_AT_ONCE):
            printer.print_string(raw[start : start + _BYTES_AT_ONCE].hex().upper())
        printer.print_string('"')
        return
    scalar = packing.scalar_of(element)
    literals = packing.to_literals(data, scalar)
    if scalar is not element:
        literals = map("({},{})".format, literals, literals)
    shape = dense.type.get_shape()
    printer.print_string(
        nested([*literals], shape if prod(shape) == count else [count])
    )


def nested(literals: list[str], shape: Sequence[int]) -> str:
    """Lists within lists. One literal is a splat, which has no brackets."""
    if len(literals) <= 1:
        return "".join(literals)
    for size in reversed(shape):
        rows = range(0, len(literals), size)
        literals = [f"[{', '.join(literals[i : i + size])}]" for i in rows]
    return literals[0]


def dense_values(array: Any) -> tuple[int, ...]:
    """Of a dense array of sizes or offsets, in a fraction of xDSL's time."""
    data, element = array.data.data, array.elt_type
    if type(element) is IntegerType and (width := element.width.data) in _CODES:
        return _unpacker(len(data), width)(data)
    return tuple(array.get_values())


@lru_cache(maxsize=256)
def _unpacker(size: int, width: int) -> Callable[[bytes], tuple[int, ...]]:
    return Struct(f"<{size * 8 // width}{_CODES[width]}").unpack


def array_items(array: DenseArrayBase[Any]) -> str:
    return ", ".join(packing.to_literals(array.data.data, array.elt_type))


@mend(DenseArrayBase)
def __len__(self: DenseArrayBase) -> int:
    """xDSL packs an `i24` into four bytes, and then counts them by threes."""
    return len(self.data.data) // self.elt_type.compile_time_size


@mend(DenseArrayBase)
def print_builtin(self: DenseArrayBase, printer: Printer) -> None:
    printer.print_string("array<")
    printer.print_attribute(self.elt_type)
    items = array_items(self)
    printer.print_string(f": {items}>" if items else ">")
