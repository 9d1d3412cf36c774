"""MLIR's affine maps and expressions."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from xdsl.dialects.builtin import (
    AffineMapAttr,
    AffineSetAttr,
    IndexType,
    IntegerAttr,
    StridedLayoutAttr,
)
from xdsl.ir import Attribute
from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineBinaryOpKind,
    AffineConstantExpr,
    AffineDimExpr,
    AffineExpr,
    AffineMap,
    AffineSet,
    AffineSymExpr,
)

from ..compat.parser.affine import combined
from .opaque import NULL, Undecided


@lru_cache(maxsize=256)
def dimension(index: int) -> AffineExpr:
    return AffineDimExpr(index)


def symbol(index: int) -> AffineExpr:
    return AffineSymExpr(index)


def constant(value: int) -> AffineExpr:
    return AffineConstantExpr(value)


def position(expr: AffineExpr) -> int:
    if not isinstance(expr, AffineDimExpr):
        raise Undecided(f"{expr} is not a dimension")
    return expr.position


def map_of(a: Attribute) -> AffineMap:
    if not isinstance(a, AffineMapAttr):
        raise Undecided(f"{a} is not an affine map")
    return a.data


def set_of(a: Attribute) -> AffineSet:
    if not isinstance(a, AffineSetAttr):
        raise Undecided(f"{a} is not an integer set")
    return a.data


@lru_cache(maxsize=1024)
def attribute(map: AffineMap | None) -> Attribute:
    return NULL if map is None else AffineMapAttr(map)


def new_map(dims: int, symbols: int, results: Iterable[AffineExpr]) -> AffineMap:
    return AffineMap(dims, symbols, tuple(results))


def with_results(map: AffineMap, results: Iterable[AffineExpr]) -> AffineMap:
    return new_map(map.num_dims, map.num_symbols, results)


def minor_identity(dims: int, count: int) -> AffineMap:
    return new_map(dims, 0, map(dimension, range(dims - count, dims)))


def is_identity(map: AffineMap) -> bool:
    return map.results == minor_identity(map.num_dims, map.num_dims).results


def is_minor_identity(map: AffineMap) -> bool:
    count = len(map.results)
    return count <= map.num_dims and map == minor_identity(map.num_dims, count)


def is_symbol_identity(map: AffineMap) -> bool:
    """Despite its name MLIR's looks for dimensions, and its callers count on that."""
    return list(map.results) == [dimension(n) for n in range(map.num_symbols)]


def is_projected_permutation(map: AffineMap, allows_zero: bool) -> bool:
    if map.num_symbols or len(map.results) > map.num_dims:
        return False
    dims = [r for r in map.results if not (allows_zero and r == constant(0))]
    return len(set(dims)) == len(dims) and all(type(d) is AffineDimExpr for d in dims)


def is_permutation(map: AffineMap) -> bool:
    return map.num_dims == len(map.results) and is_projected_permutation(map, False)


def constants(map: AffineMap) -> list[int]:
    return [r.value for r in map.results if isinstance(r, AffineConstantExpr)]


def is_constant(map: AffineMap) -> bool:
    return len(constants(map)) == len(map.results)


def inverse_permutation(map: AffineMap) -> AffineMap | None:
    """None unless each dimension is among the results."""
    found = [r.position if type(r) is AffineDimExpr else None for r in map.results]
    if not set(range(map.num_dims)).issubset(found):
        return None
    places = [dimension(found.index(each)) for each in range(map.num_dims)]
    return new_map(len(found), 0, places)


def concatenated(maps: Sequence[AffineMap]) -> AffineMap:
    if any(each.num_symbols for each in maps):
        raise Undecided("affine maps with symbols cannot be joined")
    dims = max((each.num_dims for each in maps), default=0)
    return new_map(dims, 0, (result for each in maps for result in each.results))


def permuted(map: AffineMap, items: Sequence[Any]) -> list[Any]:
    return [
        items[r.position] if isinstance(r, AffineDimExpr) else 0 for r in map.results
    ]


# In the order of `AffineExprKind`.
_KINDS: list[object] = [
    *(AffineBinaryOpKind[name] for name in "Add Mul Mod FloorDiv CeilDiv".split()),
    *(AffineConstantExpr, AffineDimExpr, AffineSymExpr),
]


def kind_of(expr: AffineExpr) -> int:
    return _KINDS.index(getattr(expr, "kind", type(expr)))


def binary(kind: int, left: AffineExpr, right: AffineExpr) -> AffineExpr:
    operation: Any = _KINDS[kind]
    is_semi_affine = AffineConstantExpr not in (type(left), type(right))
    # xDSL simplifies more, but refuses to multiply or divide by a symbol.
    return (combined if kind and is_semi_affine else AffineExpr.binary)(
        operation, left, right
    )


def replaced(
    expr: AffineExpr, dims: Sequence[AffineExpr], symbols: Sequence[AffineExpr]
) -> AffineExpr:
    if isinstance(expr, AffineBinaryOpExpr):
        left, right = (replaced(e, dims, symbols) for e in (expr.lhs, expr.rhs))
        return combined(expr.kind, left, right)
    return expr.replace_dims_and_symbols(dims, symbols)


def shifted(
    expr: AffineExpr, make: Callable[[int], AffineExpr], places: range, shift: int
) -> AffineExpr:
    """`make` is `dimension` or `symbol`. Those at `places` move up by `shift`."""
    moved = [make(n + shift * (n in places)) for n in range(places.stop)]
    return replaced(expr, *((moved, ()) if make is dimension else ((), moved)))


def unused_dims(maps: Sequence[AffineMap]) -> list[bool]:
    used = {dim for each in maps for dim in each.used_dims()}
    return [dim not in used for dim in range(maps[0].num_dims)]


def layout_map(layout: Attribute) -> AffineMap:
    """Of strides, a dynamic offset is the first symbol, and each dynamic stride the next."""
    if not isinstance(layout, StridedLayoutAttr):
        return map_of(layout)
    count = itertools.count()
    total, *strides = (
        symbol(next(count)) if size is None else constant(size)
        for size in (layout.get_offset(), *layout.get_strides())
    )
    for index, stride in enumerate(strides):
        term = combined(AffineBinaryOpKind.Mul, dimension(index), stride)
        total = combined(AffineBinaryOpKind.Add, total, term)
    return new_map(len(strides), next(count), [total])


def _value(expr: AffineExpr, dims: int, given: Sequence[Attribute]) -> int | None:
    if isinstance(expr, AffineDimExpr | AffineSymExpr):
        known = given[expr.position + dims * isinstance(expr, AffineSymExpr)]
        return known.value.data if isinstance(known, IntegerAttr) else None
    if isinstance(expr, AffineConstantExpr):
        return expr.value
    assert isinstance(expr, AffineBinaryOpExpr)
    left, right = (_value(side, dims, given) for side in (expr.lhs, expr.rhs))
    if left is None or right is None:
        return None
    whole = combined(expr.kind, constant(left), constant(right))
    if not isinstance(whole, AffineConstantExpr):
        raise Undecided(f"{whole} has no value")
    return whole.value


def folded(
    map: AffineMap, given: Sequence[Attribute], numbers: list[int] | None
) -> AffineMap:
    """With a constant for each result that has a value. `numbers` gets them if all do."""
    values = [_value(result, map.num_dims, given) for result in map.results]
    pairs = zip(map.results, values, strict=True)
    made = with_results(map, (r if n is None else constant(n) for r, n in pairs))
    if numbers is not None:
        numbers[:] = [*numbers, *constants(made)] if is_constant(made) else []
    return made


def fold_all(
    map: AffineMap, given: Sequence[Attribute], found: list[Attribute]
) -> bool:
    folded(map, given, numbers := list[int]())
    found += (IntegerAttr(number, IndexType()) for number in numbers)
    return bool(numbers)
