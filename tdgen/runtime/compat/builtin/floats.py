"""Floats of every kind, bit for bit.

xDSL holds a float as a Python one. A NaN's payload lies in the top of that one's mantissa,
and an `f80` or `f128` that it cannot hold is an `ExactFloat`.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Iterator, Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.dialects.builtin import Float80Type, Float128Type, FloatData

from ..mends import mend, replace, shared

# The base of all of `AnyFloat`, which is slow to test for.
FloatType = builtin._FloatType

# The bits of exponent and of fraction, for the kinds whose NaNs have a payload.
_IEEE = {
    "f16": (5, 10),
    "bf16": (8, 7),
    "f32": (8, 23),
    "f64": (11, 52),
    "f80": (15, 63),
    "f128": (15, 112),
    "tf32": (8, 10),
    "f8E5M2": (5, 2),
    "f8E4M3": (4, 3),
    "f8E3M4": (3, 4),
}
_WIDE = (Float80Type, Float128Type)
_WIDE_BIAS, _WIDE_TOP = 16383, 0x7FFF
_DOUBLE = struct.Struct("<d")


@shared
class ExactFloat(float):
    """The nearest Python float to the `bits` of a type of that `width`."""

    bits: int
    width: int


def _double_bits(value: float) -> int:
    return int.from_bytes(_DOUBLE.pack(value), "little")


def _payload(nan: float, width: int) -> int:
    """The top `width` bits of a NaN's fraction, or else just the quiet bit."""
    return (_double_bits(nan) % (1 << 52) << width >> 52) or 1 << (width - 1)


def _nan(is_negative: int, fraction: int, width: int) -> float:
    bits = is_negative << 63 | 0x7FF << 52 | (fraction << 52 >> width or 1 << 51)
    value: float = _DOUBLE.unpack(bits.to_bytes(8, "little"))[0]
    return value


def to_bits(value: float, type: FloatType) -> int:
    """The bits of the value of `type` that is nearest to `value`."""
    if type.__class__ in _WIDE:
        return _wide_bits(value, type)
    if value != value and type.name in _IEEE:
        exponent, fraction = _IEEE[type.name]
        top = _double_bits(value) >> 63 << exponent | (1 << exponent) - 1
        return top << fraction | _payload(value, fraction)
    try:
        return int.from_bytes(type.pack((value,)), "little")
    except OverflowError:
        return to_bits(math.copysign(math.inf, value), type)


def from_bits(bits: int, type: FloatType) -> float:
    if type.__class__ in _WIDE:
        return _wide_value(bits, type)
    (value,) = type.unpack(bits.to_bytes(type.size, "little"), 1)
    if value == value:
        return value
    # A kind with no payload counts as one with a fraction of one bit, which is clear.
    width = _IEEE[type.name][1] if type.name in _IEEE else 0
    is_negative = bits >> (type.bitwidth - 1) & 1
    return _nan(is_negative, bits % (1 << width), width)


def _wide_bits(value: float, type: FloatType) -> int:
    if isinstance(value, ExactFloat) and value.width == type.bitwidth:
        return value.bits
    fraction, stored = _IEEE[type.name][1], type.bitwidth - 16
    if not math.isfinite(value):
        exponent = _WIDE_TOP
        significand = 1 << fraction | (value != value and _payload(value, fraction))
    elif value:
        mantissa, power = math.frexp(abs(value))
        exponent = power - 1 + _WIDE_BIAS
        significand = int(math.ldexp(mantissa, fraction + 1))
    else:
        exponent = significand = 0
    # An `f80` stores its leading bit, and an `f128` does not.
    top = _double_bits(value) >> 63 << 15 | exponent
    return top << stored | significand % (1 << stored)


def _wide_value(bits: int, type: FloatType) -> float:
    width = _IEEE[type.name][1]
    is_negative, exponent = divmod(bits >> (type.bitwidth - 16), _WIDE_TOP + 1)
    fraction = bits % (1 << width)
    if exponent == _WIDE_TOP and fraction:
        value = _nan(is_negative, fraction, width)
    else:
        try:
            value = math.ldexp(1 << width | fraction, exponent - _WIDE_BIAS - width)
        except OverflowError:
            value = math.inf
        value = -value if is_negative else value
    if _wide_bits(value, type) == bits:
        return value
    exact = ExactFloat(value)
    exact.bits, exact.width = bits, type.bitwidth
    return exact


def from_literal(literal: str, type: FloatType) -> float:
    """A decimal literal is read as a double, as in MLIR. A hexadecimal one is the bits."""
    if "." in literal:
        return type.round(float(literal))
    if not literal.startswith("0x"):
        if "0x" in literal:
            raise ValueError("a hexadecimal float has no minus sign")
        raise ValueError(f"expected a float such as '1.0' for {type}, not '{literal}'")
    if (bits := int(literal, 16)) >> type.bitwidth:
        raise ValueError(f"hexadecimal float {literal} is out of range for {type}")
    return from_bits(bits, type)


def to_literal(value: float, type: FloatType) -> str:
    if math.isfinite(value) and not isinstance(value, ExactFloat):
        text = f"{value:.5e}".replace("e", "0e")
        if float(text) == value or type.round(float(text)) == value:
            return text
        digits = {"f32": ".9g", "f64": ".17g"}.get(type.name, "")
        if "." in (text := format(value, digits)):
            return text
    return f"0x{to_bits(value, type):0{(type.bitwidth + 3) // 4}X}"


@mend(FloatType, "round")
def _round(self: FloatType, value: float) -> float:
    return from_bits(to_bits(value, self), self)


def _identity(data: FloatData) -> object:
    value = data.data
    return value.bits if isinstance(value, ExactFloat) else _DOUBLE.pack(value)


@mend(FloatData)
def __eq__(self: FloatData, other: object) -> bool:
    return isinstance(other, FloatData) and _identity(self) == _identity(other)


def _pack(self: FloatType, values: Sequence[float]) -> bytes:
    return b"".join(_wide_bits(v, self).to_bytes(self.size, "little") for v in values)


def _iter_unpack(self: FloatType, buffer: Any) -> Iterator[float]:
    for (raw,) in struct.iter_unpack(f"{self.size}s", buffer):
        yield _wide_value(int.from_bytes(raw, "little"), self)


for _wide in _WIDE:
    replace(_wide, "round", _round)
    replace(_wide, "pack", _pack)
    replace(_wide, "iter_unpack", _iter_unpack)
    replace(_wide, "unpack", lambda self, data, _: tuple(self.iter_unpack(data)))
    replace(_wide, "compile_time_size", property(lambda self: self.size))
