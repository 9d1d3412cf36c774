"""Where the elements of a memref lie: its offset and strides."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    AffineMapAttr,
    MemRefType,
    StridedLayoutAttr,
)
from xdsl.ir import Attribute
from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineBinaryOpKind,
    AffineConstantExpr,
    AffineDimExpr,
    AffineExpr,
)

from ...compat.builtin.values import array, int_data
from ...mlir_api import types
from ...mlir_api.opaque import NULL, build


class Strided(NamedTuple):
    """`DYNAMIC_INDEX` stands for a number that is not known."""

    offset: int
    strides: Sequence[int]

    def attribute(self) -> Attribute:
        offset, *strides = (
            None if n == DYNAMIC_INDEX else n for n in (self.offset, *self.strides)
        )
        return StridedLayoutAttr(strides, offset)


def times(*factors: int) -> int:
    if 0 in factors:
        return 0
    return DYNAMIC_INDEX if DYNAMIC_INDEX in factors else prod(factors)


def plus(*terms: int) -> int:
    return DYNAMIC_INDEX if DYNAMIC_INDEX in terms else sum(terms)


def is_identity(type: Attribute) -> bool:
    return types.is_identity_layout(types.layout(type))


def strided(type: Attribute) -> Strided | None:
    """None if the layout is not of that form."""
    if not types.is_strided(type):
        return None
    layout, shape = types.layout(type), types.shape(type)
    if isinstance(layout, StridedLayoutAttr):
        given = (layout.get_offset(), *layout.get_strides())
        offset, *strides = (DYNAMIC_INDEX if n is None else n for n in given)
    elif isinstance(layout, AffineMapAttr) and not is_identity(type):
        sums = _summed(layout.data.results[0])
        offset, *strides = (sums.get(axis, 0) for axis in (None, *range(len(shape))))
    else:
        offset, strides, step = 0, [], 1
        for size in reversed(shape):
            strides.insert(0, step)
            step = times(step, size if size > 0 else DYNAMIC_INDEX)
    return Strided(offset, strides)


def _terms(expr: AffineExpr) -> Iterator[tuple[int | None, int]]:
    """Each term of a linear sum, as its dimension, if it has one, and its factor."""
    if isinstance(expr, AffineDimExpr):
        yield expr.position, 1
    elif isinstance(expr, AffineConstantExpr):
        yield None, expr.value
    elif not isinstance(expr, AffineBinaryOpExpr):
        yield None, DYNAMIC_INDEX
    elif expr.kind is AffineBinaryOpKind.Add:
        yield from _terms(expr.lhs)
        yield from _terms(expr.rhs)
    else:
        left, right = _summed(expr.lhs), _summed(expr.rhs)
        for axis, factor in left.items():
            for other, scale in right.items():
                yield other if axis is None else axis, times(factor, scale)


def _summed(expr: AffineExpr) -> dict[int | None, int]:
    sums: dict[int | None, int] = {}
    for axis, factor in _terms(expr):
        sums[axis] = plus(sums.get(axis, 0), factor)
    return sums


def symbol_count(type: Attribute) -> int:
    """How many values the layout needs."""
    layout = types.layout(type)
    if isinstance(layout, StridedLayoutAttr):
        return [layout.get_offset(), *layout.get_strides()].count(None)
    if isinstance(layout, AffineMapAttr) and not is_identity(type):
        return layout.data.num_symbols
    return 0


def view_of(source: Attribute, shape: Sequence[int], at: Strided | None) -> Attribute:
    """A memref of the same elements and memory space. None is the identity layout."""
    layout = NULL if at is None else at.attribute()
    element, space = types.element_type(source), types.memory_space(source)
    # The constructor would spend most of the time on finding out what `shape` is.
    return build(MemRefType.new, (array(map(int_data, shape)), element, layout, space))
