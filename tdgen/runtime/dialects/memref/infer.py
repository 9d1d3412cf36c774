"""The result types of the `memref` dialect's ops. Each keeps all of its dimensions."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX, IndexType, NoneType, UnrankedTensorType
from xdsl.ir import Attribute

from ... import native
from ...mlir_api import types
from ..builtin import reshapes
from ..builtin.checks import integers
from ..builtin.slices import Slice
from .layouts import Strided, is_identity, plus, strided, times, view_of


def _layout(type: Attribute) -> Strided:
    if (found := strided(type)) is None:
        raise ValueError(f"base type '{type}' is not strided")
    return found


@native.inference("memref.distinct_objects")
def types_of_operands(op: Any) -> list[list[Attribute]]:
    return [list(op.operand_types)]


@native.inference("memref.extract_strided_metadata")
def infer_metadata(op: Any) -> list[Attribute | list[Attribute]]:
    source, index = op.source.type, IndexType()
    each: list[Attribute] = [index] * types.rank(source)
    return [view_of(source, (), None), index, each, each]


@native.inference("memref.subview")
def infer_subview(op: Any) -> list[Attribute]:
    return [view_of(op.source.type, *sliced(op.source.type, Slice.of(op)))]


def sliced(source: Attribute, slice: Slice) -> tuple[Sequence[int], Strided]:
    offset, strides = _layout(source)
    if any(len(numbers) != len(strides) for numbers in slice):
        raise ValueError(f"expected {len(strides)} offsets, sizes and strides")
    start = plus(offset, *map(times, slice.offsets, strides))
    return slice.sizes, Strided(start, list(map(times, slice.strides, strides)))


@native.inference("memref.reinterpret_cast")
def infer_reinterpret_cast(op: Any) -> list[Attribute]:
    [offset], sizes, strides = Slice.of(op)
    return [view_of(op.source.type, sizes, Strided(offset, strides))]


@native.inference("memref.transpose")
def infer_transpose(op: Any) -> list[Attribute]:
    source, permutation = op.operands[0].type, op.permutation.data
    order = [getattr(result, "position", -1) for result in permutation.results]
    if permutation.num_symbols or sorted(order) != [*range(permutation.num_dims)]:
        raise ValueError("expected a permutation map")
    if len(order) != types.rank(source):
        raise ValueError("expected a permutation map of same rank as the input")
    shape, (offset, strides) = types.shape(source), _layout(source)
    layout = Strided(offset, [strides[axis] for axis in order])
    return [view_of(source, [shape[axis] for axis in order], layout)]


@native.inference("memref.expand_shape")
def infer_expand(op: Any) -> list[Attribute]:
    return [expanded(op, integers(op, "static_output_shape"))]


def expanded(op: Any, shape: Sequence[int]) -> Attribute:
    source, groups = op.src.type, reshapes.groups_of(op)
    if is_identity(source):
        return view_of(source, shape, None)
    if (layout := strided(source)) is None:
        raise ValueError("invalid source layout map")
    strides = [
        times(stride, *(shape[inner] for inner in group[position + 1 :]))
        for group, stride in zip(groups, layout.strides, strict=True)
        for position in range(len(group))
    ]
    return view_of(source, shape, Strided(layout.offset, strides or [1] * len(shape)))


@native.inference("memref.collapse_shape")
def infer_collapse(op: Any) -> list[Attribute]:
    source, sizes = op.src.type, reshapes.collapsed_shape(op)
    if is_identity(source):
        return [view_of(source, sizes, None)]
    if (layout := strided(source)) is None:
        raise _scattered()
    shape = types.shape(source)
    strides = [
        _joined_stride([(shape[axis], layout.strides[axis]) for axis in group])
        for group in reshapes.groups_of(op)
    ]
    return [view_of(source, sizes, Strided(layout.offset, strides))]


def _joined_stride(group: Sequence[tuple[int, int]]) -> int:
    """From each dimension's size and stride. Those of size 1 have no say."""
    [*outer, (size, stride)] = [entry for entry in group if entry[0] != 1] or group[:1]
    # A dynamic size may be 1, which would leave the stride to the dimension before.
    if size == DYNAMIC_INDEX and (outer or group[0][0] == 1):
        return DYNAMIC_INDEX
    span = times(size, stride)
    for size, step in reversed(outer):
        if step != span and DYNAMIC_INDEX not in (step, span):
            raise _scattered()
        span = times(span, size)
    return stride


def _scattered() -> ValueError:
    return ValueError("invalid source layout map or collapsing non-contiguous dims")


@native.helper("mlir::memref::getTensorTypeFromMemRefType")
def tensor_like(type: Attribute) -> Attribute:
    if not types.is_memref(type):
        return NoneType()
    element = types.element_type(type)
    if types.has_rank(type):
        return types.tensor_type(types.shape(type), element)
    return UnrankedTensorType(element)
