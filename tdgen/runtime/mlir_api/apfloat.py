"""LLVM's `APFloat`: a number of some float type, whose arithmetic rounds to that type.

It is immutable, and its semantics are the xDSL type. Python's `float` holds every value of
the types up to `f64`. Arithmetic on a wider one raises `Undecided`.
"""

from __future__ import annotations

import math
import operator
import struct
from collections.abc import Callable
from enum import IntEnum, IntFlag
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from xdsl.dialects.builtin import (
    AnyFloat,
    FloatAttr,
    ReducedPrecisionFloatType,
    bf16,
    f16,
    f32,
    f64,
)
from xdsl.ir import Attribute

from ..compat.builtin import floats
from .apint import APInt, APSInt
from .opaque import Undecided

_QUIET_BIT = 1 << 51


class Rounding(IntEnum):
    TOWARD_ZERO = 0
    NEAREST_EVEN = 1
    TOWARD_POSITIVE = 2
    TOWARD_NEGATIVE = 3
    NEAREST_AWAY = 4


class Status(IntFlag):
    OK = 0
    INVALID = 1
    DIVISION_BY_ZERO = 2
    OVERFLOW = 4
    UNDERFLOW = 8
    INEXACT = 16


class Order(IntEnum):
    LESS = 0
    EQUAL = 1
    GREATER = 2
    UNORDERED = 3


class Format(NamedTuple):
    # In bits, with the implicit one.
    precision: int
    # Of the least normal number.
    min_exponent: int
    largest: float


_IEEE: dict[Attribute, tuple[int, int]] = {
    f16: (11, -14),
    bf16: (8, -126),
    f32: (24, -126),
    f64: (53, -1022),
}


@cache
def format_of(type: AnyFloat) -> Format:
    if type in _IEEE:
        precision, least = _IEEE[type]
        return Format(precision, least, math.ldexp(2 - 2 ** (1 - precision), 1 - least))
    if not isinstance(type, ReducedPrecisionFloatType) or not type.SEMANTICS.has_zero:
        raise Undecided
    semantics = type.SEMANTICS
    # The greatest finite number has one of the last two exponents.
    last = (1 << semantics.sign_shift) - 1
    patterns = range(last, last - (2 << semantics.mantissa_bits), -1)
    values = (floats.from_bits(bits, type) for bits in patterns)
    largest = next(filter(math.isfinite, values))
    return Format(semantics.mantissa_bits + 1, 1 - semantics.exponent_bias, largest)


def is_representable_by(narrow: AnyFloat, wide: AnyFloat) -> bool:
    a, b = format_of(narrow), format_of(wide)
    return (
        a.precision <= b.precision
        and a.min_exponent >= b.min_exponent
        and math.frexp(a.largest)[1] <= math.frexp(b.largest)[1]
    )


class TypedFloat(float):
    """A parameter that remembers the semantics of the `APFloat` that it was."""

    type: AnyFloat


class APFloat:
    __slots__ = ("type", "value")

    def __init__(self, type: AnyFloat, value: float = 0.0) -> None:
        """`value` is one of the type's."""
        if isinstance(value, floats.ExactFloat):
            raise Undecided(f"a float cannot hold this {type}")
        self.type, self.value = type, value

    def __repr__(self) -> str:
        return f"APFloat({self.type}, {self.value})"

    def __hash__(self) -> int:
        return hash(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, APFloat) and self.value == other.value

    def is_negative(self) -> bool:
        return math.copysign(1.0, self.value) < 0

    def is_nan(self) -> bool:
        return math.isnan(self.value)

    def is_signaling(self) -> bool:
        return self.is_nan() and not _double_bits(self.value) & _QUIET_BIT

    def is_infinity(self) -> bool:
        return math.isinf(self.value)

    def is_finite(self) -> bool:
        return math.isfinite(self.value)

    def is_identical(self, other: APFloat) -> bool:
        return self.type == other.type and self.bits() == other.bits()

    def compare(self, other: APFloat) -> Order:
        if self.is_nan() or other.is_nan():
            return Order.UNORDERED
        return Order(1 + (self.value > other.value) - (self.value < other.value))

    def bits(self) -> APInt:
        return APInt(self.type.bitwidth, floats.to_bits(self.value, self.type))

    def quieted(self) -> APFloat:
        bits = (_double_bits(self.value) | _QUIET_BIT).to_bytes(8, "little")
        return APFloat(self.type, struct.unpack("<d", bits)[0])

    def copy_sign(self, sign: float) -> APFloat:
        return nearest(self.type, math.copysign(self.value, sign))

    def __neg__(self) -> APFloat:
        return self.copy_sign(1.0 if self.is_negative() else -1.0)

    def __abs__(self) -> APFloat:
        return self.copy_sign(1.0)

    # A double has more than twice the precision of each narrower type, so rounding its
    # result again gives what rounding the exact result would.

    def _combined(
        self, how: Callable[[float, float], float], other: APFloat
    ) -> APFloat:
        if other.type != self.type:
            raise Undecided
        for operand in (self, other):
            if operand.is_nan():
                return operand.quieted()
        format_of(self.type)
        result = how(self.value, other.value)
        # The processor's own NaN may be negative.
        return nearest(self.type, math.nan if math.isnan(result) else result)

    def __add__(self, other: APFloat) -> APFloat:
        return self._combined(operator.add, other)

    def __sub__(self, other: APFloat) -> APFloat:
        return self._combined(operator.sub, other)

    def __mul__(self, other: APFloat) -> APFloat:
        return self._combined(operator.mul, other)

    def __truediv__(self, other: APFloat) -> APFloat:
        return self._combined(divide, other)

    def __mod__(self, other: APFloat) -> APFloat:
        return self._combined(_total(math.fmod), other)

    def remainder(self, other: APFloat) -> APFloat:
        return self._combined(_total(math.remainder), other)

    def calculate(
        self, symbol: str, other: APFloat, mode: int
    ) -> tuple[APFloat, Status]:
        """`+`, `-`, `*` or `/`, rounded as `mode` says."""
        how = _OPERATORS[symbol]
        result: APFloat = how(self, other)
        if self.is_nan() or other.is_nan():
            signals = self.is_signaling() or other.is_signaling()
            return result, Status.INVALID if signals else Status.OK
        is_pole = symbol == "/" and other.value == 0
        if is_pole or not (self.is_finite() and other.is_finite()):
            if result.is_nan():
                return result, Status.INVALID
            by_zero = is_pole and self.is_finite()
            return result, Status.DIVISION_BY_ZERO if by_zero else Status.OK
        if exact := how(Fraction(self.value), Fraction(other.value)):
            return rounded(self.type, exact, mode)
        if mode == Rounding.TOWARD_NEGATIVE and symbol in "+-":
            result = -how(-self, -other)
        return result, Status.OK

    def convert(self, type: AnyFloat, mode: int) -> tuple[APFloat, Status, bool]:
        """The number at `type`, the status, and whether anything was lost."""
        if self.is_finite() and self.value:
            result, status = rounded(type, Fraction(self.value), mode)
            return result, status, status != Status.OK
        format_of(type)
        result = nearest(type, self.value)
        is_lost = _double_bits(result.value) != _double_bits(self.value)
        if self.is_signaling():
            return result.quieted(), Status.INVALID, is_lost
        is_changed = is_lost and not self.is_nan()
        return result, Status.INEXACT if is_changed else Status.OK, is_lost

    def to_integer(self, like: APSInt, mode: int) -> tuple[APSInt, Status]:
        """One that does not fit saturates."""
        span = 1 << like.width
        low, high = (0, span - 1) if like.is_unsigned else (-span // 2, span // 2 - 1)
        if self.is_nan():
            return like.with_value(0), Status.INVALID
        exact = _whole(Fraction(self.value), mode) if self.is_finite() else self.value
        if not low <= exact <= high:
            return like.with_value(low if exact < low else high), Status.INVALID
        status = Status.OK if exact == self.value else Status.INEXACT
        return like.with_value(int(exact)), status

    def round_to_integral(self, mode: int) -> tuple[APFloat, Status]:
        if not self.is_finite():
            return self.quieted() if self.is_nan() else self, Status.OK
        whole = _whole(Fraction(self.value), mode)
        status = Status.OK if whole == self.value else Status.INEXACT
        return nearest(self.type, math.copysign(whole, self.value)), status


_OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}


def divide(a: float, b: float) -> float:
    if b:
        return a / b
    return math.copysign(math.inf, a) * math.copysign(1.0, b) if a else math.nan


def _total(function: Callable[[float, float], float]) -> Callable[..., float]:
    return lambda a, b: math.nan if math.isinf(a) or not b else function(a, b)


def _double_bits(value: float) -> int:
    return int.from_bytes(struct.pack("<d", value), "little")


def _whole(exact: Fraction, mode: int) -> int:
    match mode:
        case Rounding.NEAREST_EVEN:
            return round(exact)
        case Rounding.NEAREST_AWAY:
            return math.trunc(exact + Fraction(1 if exact > 0 else -1, 2))
        case Rounding.TOWARD_POSITIVE:
            return math.ceil(exact)
        case Rounding.TOWARD_NEGATIVE:
            return math.floor(exact)
    return math.trunc(exact)


def quotient(dividend: int, divisor: int, mode: int) -> int:
    return _whole(Fraction(dividend, divisor), mode)


def rounded(type: AnyFloat, exact: Fraction | int, mode: int) -> tuple[APFloat, Status]:
    precision, min_exponent, largest = format_of(type)
    exact = Fraction(exact)
    two, sign = Fraction(2), -1.0 if exact < 0 else 1.0
    exponent = exact.numerator.bit_length() - exact.denominator.bit_length()
    exponent -= abs(exact) < two**exponent
    step = two ** (max(exponent, min_exponent) - precision + 1)
    result = _whole(exact / step, mode) * step
    if abs(result) > Fraction(largest):
        inward = Rounding.TOWARD_POSITIVE if exact < 0 else Rounding.TOWARD_NEGATIVE
        if mode in (Rounding.TOWARD_ZERO, inward):
            return APFloat(type, sign * largest), Status.INEXACT
        return nearest(type, sign * math.inf), Status.OVERFLOW | Status.INEXACT
    status = Status.OK if result == exact else Status.INEXACT
    if status and abs(result) < two**min_exponent:
        status |= Status.UNDERFLOW
    return nearest(type, math.copysign(result, sign)), status


def rounded_away(value: float) -> float:
    """C's `round`."""
    return APFloat(f64, value).round_to_integral(Rounding.NEAREST_AWAY)[0].value


def nearest(type: AnyFloat, value: float) -> APFloat:
    return APFloat(type, type.round(value))


def from_bits(type: AnyFloat, bits: APInt) -> APFloat:
    return APFloat(type, floats.from_bits(bits.unsigned, type))


def largest(type: AnyFloat) -> APFloat:
    return APFloat(type, format_of(type).largest)


def smallest(type: AnyFloat, is_normal: bool) -> APFloat:
    precision, exponent, _ = format_of(type)
    return APFloat(type, math.ldexp(1, exponent - (0 if is_normal else precision - 1)))


def semantics(type: Attribute) -> AnyFloat:
    if not isinstance(type, AnyFloat):
        raise Undecided
    return type


def of(attribute: Attribute) -> APFloat:
    if not isinstance(attribute, FloatAttr):
        raise Undecided
    return APFloat(attribute.type, attribute.value.data)


def attribute(type: Attribute, value: APFloat) -> FloatAttr:
    return FloatAttr(value.value, semantics(type))


def _order(number: APFloat) -> tuple[float, bool]:
    return number.value, not number.is_negative()


def _extreme(choose: Callable[..., APFloat], a: APFloat, b: APFloat) -> APFloat:
    if a.is_nan() or b.is_nan():
        return (a if a.is_nan() else b).quieted()
    return choose(a, b, key=_order)


def _extreme_number(choose: Callable[..., APFloat], a: APFloat, b: APFloat) -> APFloat:
    if a.is_signaling() or b.is_signaling():
        return (a if a.is_signaling() else b).quieted()
    return b if a.is_nan() else a if b.is_nan() else choose(a, b, key=_order)


def minimum(a: APFloat, b: APFloat) -> APFloat:
    return _extreme(min, a, b)


def maximum(a: APFloat, b: APFloat) -> APFloat:
    return _extreme(max, a, b)


def minnum(a: APFloat, b: APFloat) -> APFloat:
    return _extreme_number(min, a, b)


def maxnum(a: APFloat, b: APFloat) -> APFloat:
    return _extreme_number(max, a, b)
