"""LLVM's `APInt` and `APSInt`: integers of a fixed width, whose arithmetic wraps.

They are immutable. Where C++ would assert, as on operands of two widths or a division by
zero, they raise `Undecided`.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Self

from xdsl.dialects.builtin import IndexType, IntegerAttr, IntegerType, Signedness
from xdsl.ir import Attribute

from .opaque import Undecided

_INDEX_WIDTH = 64
# MLIR's widest integer type.
_MAX_WIDTH = 2**24 - 1


class SizedInt(int):
    """What a type or an attribute holds for an `APInt` of an unusual width."""

    width: int


class APInt:
    """Its sign is up to each use: `unsigned` and `signed` read the same bits."""

    __slots__ = ("unsigned", "width")

    def __init__(self, width: int = 1, value: int = 0) -> None:
        if not 0 <= width <= _MAX_WIDTH:
            raise Undecided
        self.width = width
        self.unsigned = value & ((1 << width) - 1)

    @property
    def signed(self) -> int:
        return self.unsigned - (self.is_negative() << self.width)

    def with_value(self, value: int, width: int | None = None) -> Self:
        return type(self)(self.width if width is None else width, value)

    def __repr__(self) -> str:
        return f"APInt({self.width}, {self.unsigned})"

    def __str__(self) -> str:
        return str(self.signed)

    def __hash__(self) -> int:
        return hash(self.unsigned)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, APInt):
            return self.unsigned == other.unsigned
        return isinstance(other, int) and self.unsigned == other % 2**64

    def __bool__(self) -> bool:
        return self.unsigned != 0

    def _unsigned(self, other: APInt | int) -> int:
        if isinstance(other, int):
            return other % 2**64
        if other.width != self.width:
            raise Undecided
        return other.unsigned

    def _signed(self, other: APInt | int) -> int:
        if isinstance(other, int):
            return other
        if other.width != self.width:
            raise Undecided
        return other.signed

    # What it is.

    def is_negative(self) -> bool:
        return self.width > 0 and self.unsigned >> (self.width - 1) == 1

    def is_all_ones(self) -> bool:
        return self.unsigned == (1 << self.width) - 1

    def is_min_signed(self) -> bool:
        return self.is_negative() and self.unsigned.bit_count() == 1

    def is_max_signed(self) -> bool:
        return (~self).is_min_signed()

    def is_power_of_2(self) -> bool:
        return self.unsigned.bit_count() == 1

    def bit(self, index: int) -> bool:
        return self.unsigned >> index & 1 == 1

    def leading_zeros(self) -> int:
        return self.width - self.unsigned.bit_length()

    def trailing_zeros(self) -> int:
        bits = self.unsigned
        return (bits & -bits).bit_length() - 1 if bits else self.width

    def significant_bits(self) -> int:
        """The fewest that hold it as a signed number."""
        value = self.signed
        return (~value if value < 0 else value).bit_length() + 1

    def ult(self, other: APInt | int) -> bool:
        return self.unsigned < self._unsigned(other)

    def ule(self, other: APInt | int) -> bool:
        return self.unsigned <= self._unsigned(other)

    def ugt(self, other: APInt | int) -> bool:
        return not self.ule(other)

    def uge(self, other: APInt | int) -> bool:
        return not self.ult(other)

    def slt(self, other: APInt | int) -> bool:
        return self.signed < self._signed(other)

    def sle(self, other: APInt | int) -> bool:
        return self.signed <= self._signed(other)

    def sgt(self, other: APInt | int) -> bool:
        return not self.sle(other)

    def sge(self, other: APInt | int) -> bool:
        return not self.slt(other)

    # Arithmetic.

    def __add__(self, other: APInt | int) -> Self:
        return self.with_value(self.unsigned + self._unsigned(other))

    def __sub__(self, other: APInt | int) -> Self:
        return self.with_value(self.unsigned - self._unsigned(other))

    def __mul__(self, other: APInt | int) -> Self:
        return self.with_value(self.unsigned * self._unsigned(other))

    def __and__(self, other: APInt | int) -> Self:
        return self.with_value(self.unsigned & self._unsigned(other))

    def __or__(self, other: APInt | int) -> Self:
        return self.with_value(self.unsigned | self._unsigned(other))

    def __xor__(self, other: APInt | int) -> Self:
        return self.with_value(self.unsigned ^ self._unsigned(other))

    def __neg__(self) -> Self:
        return self.with_value(-self.unsigned)

    def __invert__(self) -> Self:
        return self.with_value(~self.unsigned)

    def __abs__(self) -> Self:
        return self.with_value(abs(self.signed))

    def udiv(self, other: APInt | int) -> Self:
        return self.with_value(_quotient(self.unsigned, self._unsigned(other)))

    def sdiv(self, other: APInt | int) -> Self:
        return self.with_value(_quotient(self.signed, self._signed(other)))

    def urem(self, other: APInt | int) -> Self:
        return self - self.udiv(other) * other

    def srem(self, other: APInt | int) -> Self:
        divisor = self._signed(other)
        return self.with_value(self.signed - _quotient(self.signed, divisor) * divisor)

    def _checked(
        self, how: Callable[[int, int], int], other: APInt, is_signed: bool
    ) -> tuple[Self, bool]:
        """The wrapped result, and whether it overflowed."""
        if is_signed:
            exact = how(self.signed, self._signed(other))
        else:
            exact = how(self.unsigned, self._unsigned(other))
        result = self.with_value(exact)
        return result, exact != (result.signed if is_signed else result.unsigned)

    def sadd_ov(self, other: APInt) -> tuple[Self, bool]:
        return self._checked(operator.add, other, True)

    def uadd_ov(self, other: APInt) -> tuple[Self, bool]:
        return self._checked(operator.add, other, False)

    def ssub_ov(self, other: APInt) -> tuple[Self, bool]:
        return self._checked(operator.sub, other, True)

    def usub_ov(self, other: APInt) -> tuple[Self, bool]:
        return self._checked(operator.sub, other, False)

    def smul_ov(self, other: APInt) -> tuple[Self, bool]:
        return self._checked(operator.mul, other, True)

    def umul_ov(self, other: APInt) -> tuple[Self, bool]:
        return self._checked(operator.mul, other, False)

    def sdiv_ov(self, other: APInt) -> tuple[Self, bool]:
        return self._checked(_quotient, other, True)

    def sfloordiv_ov(self, other: APInt) -> tuple[Self, bool]:
        if not other:
            raise Undecided
        return self._checked(operator.floordiv, other, True)

    def mulhs(self, other: APInt) -> Self:
        return self.with_value(self.signed * self._signed(other) >> self.width)

    def mulhu(self, other: APInt) -> Self:
        return self.with_value(self.unsigned * self._unsigned(other) >> self.width)

    # Bits.

    def _amount(self, amount: APInt | int) -> int:
        count = amount if isinstance(amount, int) else amount.unsigned
        if count < 0:
            raise Undecided
        return min(count, self.width)

    def shl(self, amount: APInt | int) -> Self:
        return self.with_value(self.unsigned << self._amount(amount))

    def lshr(self, amount: APInt | int) -> Self:
        return self.with_value(self.unsigned >> self._amount(amount))

    def ashr(self, amount: APInt | int) -> Self:
        return self.with_value(self.signed >> self._amount(amount))

    def zext(self, width: int) -> Self:
        """At that width, which may be narrower."""
        return self.with_value(self.unsigned, width)

    def sext(self, width: int) -> Self:
        return self.with_value(self.signed, width)

    def concat(self, low: APInt) -> APInt:
        return APInt(self.width + low.width, self.unsigned << low.width | low.unsigned)

    def extract_bits(self, count: int, start: int) -> APInt:
        return APInt(count, self.unsigned >> start)

    def with_bits(self, bits: APInt, start: int) -> Self:
        mask = ((1 << bits.width) - 1) << start
        return self.with_value(self.unsigned & ~mask | bits.unsigned << start)

    def reverse_bits(self) -> Self:
        return self.with_value(int(f"{self.unsigned:0{self.width}b}"[::-1], 2))


class APSInt(APInt):
    """An `APInt` that knows whether it has a sign."""

    __slots__ = ("is_unsigned",)

    def __init__(self, width: int = 1, value: int = 0, is_unsigned: bool = False):
        super().__init__(width, value)
        self.is_unsigned = is_unsigned

    @property
    def value(self) -> int:
        return self.unsigned if self.is_unsigned else self.signed

    def with_value(self, value: int, width: int | None = None) -> Self:
        width = self.width if width is None else width
        return type(self)(width, value, self.is_unsigned)

    def __str__(self) -> str:
        return str(self.value)

    def extend(self, width: int) -> Self:
        return self.with_value(self.value, width)

    def divide(self, other: APSInt) -> Self:
        return self.udiv(other) if self.is_unsigned else self.sdiv(other)

    def remainder(self, other: APSInt) -> Self:
        return self.urem(other) if self.is_unsigned else self.srem(other)


def _quotient(dividend: int, divisor: int) -> int:
    """Rounded toward zero."""
    if divisor == 0:
        raise Undecided
    magnitude = abs(dividend) // abs(divisor)
    return magnitude if (dividend < 0) == (divisor < 0) else -magnitude


def from_word(width: int, word: int, is_signed: bool = False) -> APInt:
    """C++ passes 64 bits, which it extends as `is_signed` says."""
    held = APInt(64, word)
    return held.sext(width) if is_signed else held.zext(width)


def word(value: int) -> int:
    if not -(2**63) <= value < 2**64:
        raise Undecided(f"{value} needs more than 64 bits")
    return value


def with_sign(value: APInt, is_unsigned: bool) -> APSInt:
    return APSInt(value.width, value.unsigned, is_unsigned)


def min_signed(width: int) -> APInt:
    return APInt(width, 1 << width >> 1)


def width_of(type: Attribute) -> int:
    if isinstance(type, IntegerType):
        return type.bitwidth
    if isinstance(type, IndexType):
        return _INDEX_WIDTH
    raise Undecided


def of(attribute: Attribute) -> APInt:
    if not isinstance(attribute, IntegerAttr):
        raise Undecided
    return APInt(width_of(attribute.type), attribute.value.data)


def with_sign_of(attribute: Attribute) -> APSInt:
    if not isinstance(attribute, IntegerAttr):
        raise Undecided
    type = attribute.type
    return APSInt(width_of(type), attribute.value.data, _is_unsigned(type))


def _is_unsigned(type: Attribute) -> bool:
    return isinstance(type, IntegerType) and type.signedness.data is Signedness.UNSIGNED


def stored(type: Attribute, value: APInt) -> int:
    """The number by which xDSL holds `value` at `type`."""
    if value.width != width_of(type):
        raise Undecided
    return value.unsigned if _is_unsigned(type) else value.signed


def attribute(type: Attribute, value: APInt) -> IntegerAttr:
    if not isinstance(type, IntegerType | IndexType):
        raise Undecided
    return IntegerAttr(stored(type, value), type)


def signed_attribute(value: APSInt) -> IntegerAttr:
    signedness = Signedness.UNSIGNED if value.is_unsigned else Signedness.SIGNED
    return attribute(IntegerType(value.width, signedness), value)
