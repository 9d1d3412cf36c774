"""The derived attributes and interface methods of TensorFlow's ops, but for layouts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from xdsl.ir import Attribute, Operation, SSAValue

from ... import native
from ...mlir_api import attributes, types
from ...mlir_api.operations import attribute_of
from ...syntax.protocol import Out
from ..tf_type.types import ResourceType
from .compatibility import (
    only_subtype,
)


@native.derived("tf.VarHandleOp", "shape")
def held_type(op: Any) -> Attribute:
    handle = op.results[0]
    if (subtype := only_subtype(handle)) is None:
        raise ValueError(f"'{handle.type}' must have exactly one subtype")
    return subtype


@native.derived("tf.VarHandleOp", "dtype")
@native.derived("TF_TensorListInitOp", "element_dtype")
def held_element_type(op: Any) -> Attribute:
    return types.element_type(held_type(op))


@native.method("tf.Yield", "getMutableSuccessorOperands")
def passed_by_yield(op: Operation, successor: Any) -> Sequence[SSAValue]:
    """Neither a loop's condition nor what ends a dataset is passed on."""
    parent, region = op.parent_op(), op.parent_region()
    if parent and parent.name == "tf.WhileRegion" and region is parent.regions[0]:
        return tuple(op.operands)[1:]
    is_dataset = parent and parent.name == "tf.GeneratorDatasetRegion"
    return (
        ()
        if parent and is_dataset and region is parent.regions[-1]
        else tuple(op.operands)
    )


# Resource handles.

# The `shared_name` with which each op makes a resource of its own.
ANONYMOUS = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"


class HandleAndId(NamedTuple):
    """Two handles have the same `id` just if they are of the same resource."""

    value: SSAValue
    id: int


def _new_id(next_id: Out[int]) -> int:
    next_id.value += 1
    return next_id.value - 1


@native.method("tf.SummaryWriter", "GetResourceHandleValueAndIdList")
@native.method("tf.VarHandleOp", "GetResourceHandleValueAndIdList")
def shared_handle(op: Operation, ids: dict[Any, int], next_id: Any) -> Sequence[Any]:
    container, name, device = (
        attributes.text(attribute_of(op, key))
        for key in ("container", "shared_name", "device")
    )
    if name == ANONYMOUS:
        return own_handles(op, ids, next_id)
    if (key := (container, name, device)) not in ids:
        ids[key] = _new_id(next_id)
    return [HandleAndId(op.results[0], ids[key])]


@native.method(
    "mlir::OpTrait::TF::UniqueResourceAllocation", "GetResourceHandleValueAndIdList"
)
def own_handles(op: Operation, ids: dict[Any, int], next_id: Any) -> Sequence[Any]:
    return [
        HandleAndId(result, _new_id(next_id))
        for result in op.results
        if isinstance(types.element_type_or_self(result.type), ResourceType)
    ]
