"""MLIR's common folders, which calculate on scalars, splats and dense elements alike."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    AnyFloat,
    DenseIntOrFPElementsAttr,
    FloatAttr,
    FloatData,
    IntegerAttr,
    NoneAttr,
)
from xdsl.ir import Attribute, SSAValue

from ..compat.builtin.values import INDEX
from . import apfloat, apint, elements
from .apfloat import APFloat
from .apint import APInt
from .attributes import integer
from .opaque import NULL, ir_name, is_null
from .operations import ABSENT

_POISON = "#ub.poison"


def is_absent(folded: object) -> bool:
    """Whether an `OpFoldResult` is null."""
    return folded is None or folded is ABSENT or type(folded) is NoneAttr


def _holds(kind: type, operand: Any) -> bool:
    if isinstance(operand, DenseIntOrFPElementsAttr):
        is_float = isinstance(operand.get_element_type(), AnyFloat)
        return is_float == (kind is APFloat)
    return isinstance(operand, FloatAttr if kind is APFloat else IntegerAttr)


def elementwise(
    kind: type,
    operands: Sequence[Any],
    calculate: Callable[..., APInt | APFloat | None],
    result_type: Attribute | None = None,
) -> Attribute:
    """Null unless all `operands` hold numbers of `kind` and `calculate` never gives None."""
    for operand in operands:
        if ir_name(operand) == _POISON:
            return operand  # type: ignore[no-any-return]
    if not all(_holds(kind, operand) for operand in operands):
        return NULL
    first = operands[0]
    type = first.type if result_type is None else result_type
    if is_null(type) or any(operand.type != first.type for operand in operands):
        return NULL
    if not isinstance(first, DenseIntOrFPElementsAttr):
        read = apfloat.of if kind is APFloat else apint.of
        result = calculate(*map(read, operands))
        return NULL if result is None else elements.scalar(type, result)
    if all(map(elements.is_splat, operands)):
        results = [calculate(*map(elements.splat_value, operands))]
    else:
        results = list(map(calculate, *map(elements.values, operands)))
    return NULL if any(r is None for r in results) else elements.dense(type, results)


def complex_number(type: Any, real: float, imaginary: float) -> Attribute:
    from xdsl.dialects.complex import ComplexNumberAttr

    return ComplexNumberAttr(FloatData(real), FloatData(imaginary), type)


def complex_value(number: Any) -> tuple[APFloat, APFloat]:
    type = number.type.element_type
    real, imaginary = (getattr(p, "data", p) for p in (number.real, number.imag))
    return apfloat.nearest(type, real), apfloat.nearest(type, imaginary)


def exponent(number: APFloat) -> int:
    """LLVM's `ilogb`."""
    if number.is_nan():
        return -(1 << 31)
    if number.is_infinity():
        return (1 << 31) - 1
    return math.frexp(number.value)[1] - 1 if number.value else 1 - (1 << 31)


def dropped_dimensions(
    whole: Sequence[int], reduced: Sequence[int], matches_dynamic: bool
) -> dict[int, None] | None:
    """The dimensions of size 1 without which `whole` is `reduced`, if there are such."""
    dropped: dict[int, None] = {}
    left = list(reduced)
    for index, size in enumerate(whole):
        is_open = bool(left) and size != 1 and DYNAMIC_INDEX in (size, left[0])
        if left[:1] == [size] or (matches_dynamic and is_open):
            del left[0]
        elif size == 1:
            dropped[index] = None
        else:
            return None
    return None if left else dropped


def all_numbers(numbers: Iterable[int | None]) -> list[int] | None:
    found = list(numbers)
    return None if None in found else [each or 0 for each in found]


def repeated(width: int, part: APInt) -> APInt:
    return APInt(width, sum(part.unsigned << n for n in range(0, width, part.width)))


def rotated(number: APInt, count: int) -> APInt:
    """To the left."""
    count %= number.width or 1
    return number.shl(count) | number.lshr(number.width - count)


def saturated(like: APInt, value: int, is_signed: bool) -> APInt:
    low = -(1 << like.width >> 1) if is_signed else 0
    return like.with_value(min(max(value, low), low + (1 << like.width) - 1))


def exact_inverse(number: APFloat) -> APFloat | None:
    """Only a power of two has one, and only if both are normal."""
    if not number.is_finite() or abs(math.frexp(number.value)[0]) != 0.5:
        return None
    least = apfloat.smallest(number.type, True).value
    is_normal = least <= abs(number.value) <= 1 / least
    return apfloat.nearest(number.type, 1 / number.value) if is_normal else None


def mixed(
    numbers: Sequence[int], values: Sequence[SSAValue]
) -> list[Attribute | SSAValue]:
    """One of `values` stands for each number that is dynamic."""
    left = iter(values)
    return [next(left) if n == DYNAMIC_INDEX else integer(INDEX, n) for n in numbers]
