"""Integers of any width."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from typing import Any

from xdsl.dialects.builtin import IndexType, IntegerAttr, IntegerType, Signedness

from ..mends import mend, original, reopen

# Python refuses to convert between an integer and more decimal digits than 4300.
_MAX_DIGITS = 4000

_make = original(IntegerAttr, "__init__")
_pack = original(IntegerType, "pack")
_unpack = original(IntegerType, "unpack")
_iter_unpack = original(IntegerType, "iter_unpack")


def magnitude(digits: str) -> int:
    """The value of a decimal or hexadecimal literal that has no sign."""
    if digits.startswith("0x"):
        return int(digits, 16)
    if len(digits) <= _MAX_DIGITS:
        return int(digits)
    half = len(digits) // 2
    scale: int = 10**half
    return magnitude(digits[:-half]) * scale + magnitude(digits[-half:])


def layout(type: IntegerType | IndexType) -> tuple[int, Signedness]:
    if isinstance(type, IndexType):
        return 64, Signedness.SIGNED
    return type.width.data, type.signedness.data


def from_literal(literal: str, type: IntegerType | IndexType) -> int:
    """The value as xDSL holds it: only an unsigned type's top bit is not a sign."""
    width, signedness = layout(type)
    if literal in ("true", "false"):
        if width != 1:
            raise ValueError(f"expected an integer for {type}, not '{literal}'")
        return wrapped(literal == "true", type)
    if "." in literal:
        raise ValueError(f"expected an integer for {type}, not '{literal}'")
    value, half = magnitude(literal.removeprefix("-")), 1 << width >> 1
    if literal[0] == "-":
        if 0 < value <= half and signedness is not Signedness.UNSIGNED:
            return -value
    elif value < half or not value:
        return value
    elif not value >> width and signedness is not Signedness.SIGNED:
        return wrapped(value, type)
    raise ValueError(f"{literal[:40]} is out of range for {type}")


def wrapped(bits: int, type: IntegerType | IndexType) -> int:
    """The value that the low bits of `bits` stand for."""
    width, signedness = layout(type)
    bits %= 1 << width
    if signedness is Signedness.UNSIGNED or bits.bit_length() < width or not width:
        return bits
    return bits - (1 << width)


def to_literal(value: int) -> str:
    return f"{value:d}" if value.bit_length() < 3 * _MAX_DIGITS else f"{value:#x}"


@mend(IntegerAttr)
def __init__(
    self: Any, value: Any, value_type: Any, *, truncate_bits: bool = False
) -> None:
    """xDSL truncates no `index`, and so folds to constants that MLIR cannot read."""
    if truncate_bits and isinstance(value_type, IndexType):
        value = wrapped(value if isinstance(value, int) else value.data, value_type)
    _make(self, value, value_type, truncate_bits=truncate_bits)


@reopen(IntegerType)
class _Wide:
    """xDSL packs no integer of more than 64 bits."""

    def pack(self: Any, values: Sequence[int]) -> Any:
        if self.width.data <= 64:
            return _pack(self, values)
        size = self.size
        return b"".join((v % (1 << 8 * size)).to_bytes(size, "little") for v in values)

    def unpack(self: Any, buffer: Any, num: int) -> Any:
        if self.width.data <= 64:
            return _unpack(self, buffer, num)
        return tuple(self.iter_unpack(buffer))

    def iter_unpack(self: Any, buffer: Any) -> Iterator[int]:
        if self.width.data <= 64:
            values: Iterator[int] = _iter_unpack(self, buffer)
            return values
        items = struct.iter_unpack(f"{self.size}s", buffer)
        return (wrapped(int.from_bytes(raw, "little"), self) for (raw,) in items)

    @property
    def compile_time_size(self: Any) -> Any:
        return struct.calcsize(self.format) if self.width.data <= 64 else self.size
