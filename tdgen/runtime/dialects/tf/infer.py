"""The result types of TensorFlow's ops."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import i1
from xdsl.ir import Attribute, Operation

from ... import native
from ...mlir_api import attributes, types
from ..builtin.same_types import broadcast_shape
from .compatibility import (
    common_type,
    only_subtype,
    resolved_element,
    without_reference,
)


@native.inference("mlir::OpTrait::TF::OperandsSameAsResultsTypeOrRef")
@native.inference("mlir::OpTrait::TF::SameOperandsAndResultTypeResolveRef")
def infer_resolved_type(op: Any) -> Sequence[Attribute | None]:
    given = [without_reference(type) for type in op.operand_types]
    common = common_type(given) if given else None
    return [None if f.is_variadic else common for f in op._layout.results.fields]


@native.inference("WithBroadcastableBinOpBuilder")
def infer_broadcast(op: Operation) -> Sequence[Attribute]:
    left, right = map(resolved_element, op.operand_types)
    if left != right:
        raise _not_broadcastable(op)
    return [_broadcast_type(op, left)]


@native.inference("WithBroadcastableCmpOpBuilder")
def infer_comparison(op: Operation) -> Sequence[Attribute]:
    return [_broadcast_type(op, i1)]


def _broadcast_type(op: Operation, element: Attribute) -> Attribute:
    left, right = op.operand_types
    if not (types.is_tensor(left) and types.is_tensor(right)):
        raise _not_broadcastable(op)
    if not (types.has_rank(left) and types.has_rank(right)):
        return types.unranked_tensor_type(element)
    sizes = broadcast_shape(types.shape(left), types.shape(right))
    if sizes is None:
        raise _not_broadcastable(op)
    return types.tensor_type(sizes, element)


def _not_broadcastable(op: Operation) -> ValueError:
    left, right = op.operand_types
    return ValueError(f"non-broadcastable operands '{left}' and '{right}'")


@native.inference("tf.Const")
def infer_const(op: Any) -> Sequence[Attribute | None]:
    is_known = attributes.is_elements(op.value)
    return [attributes.type_of(op.value) if is_known else None]


@native.inference("tf.ReadVariableOp")
def infer_read_variable(op: Any) -> Sequence[Attribute | None]:
    return [only_subtype(op.resource)]
