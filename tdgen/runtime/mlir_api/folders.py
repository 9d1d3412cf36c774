"""MLIR's common folders, which calculate on scalars, splats and dense elements alike."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from xdsl.dialects.builtin import (
    AnyFloat,
    DenseIntOrFPElementsAttr,
    FloatAttr,
    IntegerAttr,
)
from xdsl.ir import Attribute

from . import apfloat, apint, elements
from .apfloat import APFloat
from .apint import APInt
from .opaque import NULL, ir_name, is_null

_POISON = "#ub.poison"


def scalar(type: Attribute, value: APInt | APFloat) -> Attribute:
    if isinstance(value, APFloat):
        return apfloat.attribute(type, value)
    return apint.attribute(type, value)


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
        return NULL if result is None else scalar(type, result)
    if all(map(elements.is_splat, operands)):
        results = [calculate(*map(elements.splat_value, operands))]
    else:
        results = list(map(calculate, *map(elements.values, operands)))
    return NULL if any(r is None for r in results) else elements.dense(type, results)
