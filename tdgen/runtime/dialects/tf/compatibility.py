"""When TensorFlow takes two types to agree, and the traits that ask for that."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX, i1
from xdsl.ir import Attribute, Operation
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...mlir_api import types
from ..builtin.same_types import OneShape, broadcast_shape
from ..tf_type.types import RefType, ResourceType, TypeWithSubtypes, VariantType


def _resolved_element(type: Attribute) -> Attribute:
    element = types.element_type_or_self(type)
    return element.referent if isinstance(element, RefType) else element


@native.helper("mlir::TF::DropRefType")
@native.helper("mlir::tf_type::DropRefType")
def without_reference(type: Attribute) -> Attribute:
    element = _resolved_element(type)
    if element is types.element_type_or_self(type):
        return type
    return types.with_element_type(type, element) if types.is_tensor(type) else element


def refined(first: Attribute, second: Attribute) -> Attribute | None:
    """All that the two say of one value, or None if no value could have both."""
    if first == second:
        return first
    if types.is_tensor(first) and types.is_tensor(second):
        element = refined(types.element_type(first), types.element_type(second))
        if element is None or not types.shapes_are_compatible(first, second):
            return None
        if not (types.has_rank(first) and types.has_rank(second)):
            known = first if types.has_rank(first) else second
            return types.with_element_type(known, element)
        pairs = zip(types.shape(first), types.shape(second), strict=True)
        sizes = [b if a == DYNAMIC_INDEX else a for a, b in pairs]
        return types.tensor_type(sizes, element)
    # A variant's subtypes are only a hint.
    if isinstance(first, VariantType) and isinstance(second, VariantType):
        return first
    if isinstance(first, ResourceType) and isinstance(second, ResourceType):
        return _refined_resource(first, second)
    return None


def _refined_resource(first: ResourceType, second: ResourceType) -> Attribute | None:
    if not (first.subtypes and second.subtypes):
        return first if first.subtypes else second
    merged = map(refined, first.subtypes, second.subtypes)
    subtypes = [subtype for subtype in merged if subtype is not None]
    is_whole = len(subtypes) == len(first.subtypes) == len(second.subtypes)
    return ResourceType(subtypes) if is_whole else None


def _common_type(all_types: Sequence[Attribute]) -> Attribute | None:
    common: Attribute | None = all_types[0]
    for type in all_types[1:]:
        common = None if common is None else refined(common, type)
    return common


@native.helper("mlir::TF::AreCastCompatible")
@native.helper("mlir::tf_type::AreCastCompatible")
def are_cast_compatible(all_types: Sequence[Attribute]) -> bool:
    return not all_types or _common_type(all_types) is not None


@native.helper("mlir::TF::BroadcastCompatible")
@native.helper("mlir::tf_type::BroadcastCompatible")
def are_broadcast_compatible(first: Attribute, second: Attribute) -> bool:
    ours, theirs = _resolved_element(first), _resolved_element(second)
    if not (types.is_tensor(first) and types.is_tensor(second)):
        return without_reference(first) == without_reference(second)
    if isinstance(ours, TypeWithSubtypes) and isinstance(theirs, TypeWithSubtypes):
        if not all(map(are_broadcast_compatible, ours.subtypes, theirs.subtypes)):
            return False
    elif ours != theirs:
        return False
    # An unranked tensor has no sizes to disagree with.
    return broadcast_shape(types.shape(first), types.shape(second)) is not None


@native.trait("mlir::OpTrait::TF::OperandsSameAsResultsTypeOrRef")
def operands_same_as_results_or_ref(op: Operation) -> None:
    OneShape().verify(op)
    first, *others = op.result_types
    if any(refined(first, other) is None for other in others):
        raise VerifyException(
            "requires all return types to have compatible element types"
        )
    for type in op.operand_types:
        if type != first and refined(without_reference(type), first) is None:
            raise VerifyException(
                "requires all operands and results to have compatible element types"
            )


@native.trait("mlir::OpTrait::TF::SameOperandsAndResultElementTypeResolveRef")
def same_resolved_element_type(op: Operation) -> None:
    elements = [_resolved_element(v.type) for v in (*op.results, *op.operands)]
    if any(element != elements[0] for element in elements[1:]):
        raise VerifyException(
            "requires compatible element types for all operands and results"
        )


@native.trait("mlir::OpTrait::TF::SameOperandsAndResultTypeResolveRef")
def same_resolved_type(op: Operation) -> None:
    OneShape().verify(op)
    same_resolved_element_type(op)


@native.inference("mlir::OpTrait::TF::OperandsSameAsResultsTypeOrRef")
@native.inference("mlir::OpTrait::TF::SameOperandsAndResultTypeResolveRef")
def infer_resolved_type(op: Any) -> Sequence[Attribute | None]:
    given = [without_reference(type) for type in op.operand_types]
    common = _common_type(given) if given else None
    return [None if f.is_variadic else common for f in op._layout.results.fields]


@native.inference("WithBroadcastableBinOpBuilder")
def infer_broadcast(op: Operation) -> Sequence[Attribute]:
    left, right = map(_resolved_element, op.operand_types)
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
