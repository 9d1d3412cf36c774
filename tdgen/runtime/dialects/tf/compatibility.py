"""When TensorFlow takes two types to agree."""

from collections.abc import Sequence

from xdsl.dialects.builtin import DYNAMIC_INDEX
from xdsl.ir import Attribute, SSAValue

from ... import native
from ...mlir_api import types
from ..builtin.same_types import broadcast_shape
from ..tf_type.types import RefType, ResourceType, TypeWithSubtypes, VariantType


def resolved_element(type: Attribute) -> Attribute:
    element = types.element_type_or_self(type)
    return element.referent if isinstance(element, RefType) else element


@native.helper("mlir::TF::DropRefType")
@native.helper("mlir::tf_type::DropRefType")
def without_reference(type: Attribute) -> Attribute:
    element = resolved_element(type)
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


def common_type(all_types: Sequence[Attribute]) -> Attribute | None:
    common: Attribute | None = all_types[0]
    for type in all_types[1:]:
        common = None if common is None else refined(common, type)
    return common


@native.helper("mlir::TF::AreCastCompatible")
@native.helper("mlir::tf_type::AreCastCompatible")
def are_cast_compatible(all_types: Sequence[Attribute]) -> bool:
    return not all_types or common_type(all_types) is not None


@native.helper("mlir::TF::BroadcastCompatible")
@native.helper("mlir::tf_type::BroadcastCompatible")
def are_all_broadcast_compatible(
    first: Attribute | Sequence[Attribute], second: Attribute | Sequence[Attribute]
) -> bool:
    """C++ takes two ranges, and one type passes for a range."""
    ours, theirs = ([s] if isinstance(s, Attribute) else s for s in (first, second))
    return len(ours) == len(theirs) and all(map(are_broadcast_compatible, ours, theirs))


def are_broadcast_compatible(first: Attribute, second: Attribute) -> bool:
    ours, theirs = resolved_element(first), resolved_element(second)
    if not (types.is_tensor(first) and types.is_tensor(second)):
        return without_reference(first) == without_reference(second)
    if isinstance(ours, TypeWithSubtypes) and isinstance(theirs, TypeWithSubtypes):
        if not all(map(are_broadcast_compatible, ours.subtypes, theirs.subtypes)):
            return False
    elif ours != theirs:
        return False
    # An unranked tensor has no sizes to disagree with.
    return broadcast_shape(types.shape(first), types.shape(second)) is not None


def only_subtype(handle: SSAValue) -> Attribute | None:
    element = types.element_type(handle.type)
    subtypes = element.subtypes if isinstance(element, TypeWithSubtypes) else ()
    return subtypes[0] if len(subtypes) == 1 else None
