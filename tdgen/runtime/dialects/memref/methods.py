"""The interface methods of the `memref` dialect's ops."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX
from xdsl.ir import Attribute, Operation, SSAValue

from ... import native
from ...mlir_api import types
from ...mlir_api.control_flow import RegionSuccessor
from ...mlir_api.opaque import NULL, same_type
from .layouts import is_identity, strided


def _layout(type: Attribute) -> Attribute:
    return NULL if is_identity(type) else types.layout(type)


@native.method("memref.cast", "areCastCompatible")
def changes_only_knowledge(
    cls: type[Operation], inputs: Sequence[Attribute], outputs: Sequence[Attribute]
) -> bool:
    both = source, result = inputs[0], outputs[0]
    if not (
        same_type(*map(types.element_type, both))
        and same_type(*map(types.memory_space, both))
        and types.shapes_are_compatible(*both)
    ):
        return False
    if not all(ranked := list(map(types.has_rank, both))):
        return any(ranked)
    if _layout(source) == _layout(result):
        return True
    ours, theirs = map(strided, both)
    if ours is None or theirs is None:
        return False
    # The stride of a dimension of size 1 is never used.
    sizes = zip(*map(types.shape, both), strict=True)
    strides = zip(ours.strides, theirs.strides, strict=True)
    pairs = [pair for pair, size in zip(strides, sizes, strict=True) if 1 not in size]
    pairs.append((ours.offset, theirs.offset))
    return all(a == b or DYNAMIC_INDEX in (a, b) for a, b in pairs)


@native.method("memref.memory_space_cast", "areCastCompatible")
def changes_only_space(
    cls: type[Operation], inputs: Sequence[Attribute], outputs: Sequence[Attribute]
) -> bool:
    both = inputs[0], outputs[0]
    ours, theirs = ((type(t), types.shape(t), _layout(t)) for t in both)
    return ours == theirs and same_type(*map(types.element_type, both))


@native.method("memref.memory_space_cast", "getSourcePtr")
def cast_source(op: Operation) -> SSAValue:
    return op.operands[0]


@native.method("memref.memory_space_cast", "getTargetPtr")
def cast_target(op: Operation) -> SSAValue:
    return op.results[0]


@native.method("memref.alloca_scope", "getSuccessorRegions")
def through_scope(op: Any, point: Any, regions: list[Any]) -> None:
    is_entering = point is None
    regions.append(
        RegionSuccessor(op.regions[0])
        if is_entering
        else RegionSuccessor(None, op.results)
    )


@native.method("memref.subview", "getArrayAttrMaxRanks")
def ranks_of_source(op: Any) -> Sequence[int]:
    return (types.rank(op.source.type),) * 3


@native.method("memref.reinterpret_cast", "getArrayAttrMaxRanks")
def ranks_of_result(op: Any) -> Sequence[int]:
    rank = types.rank(op.result.type)
    return 1, rank, rank
