"""Which types the `emitc` dialect can write as C."""

from xdsl.dialects.builtin import IntegerType, TupleType
from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import ir_name, parameter
from ...mlir_api.types import (
    bit_width,
    element_type,
    has_static_shape,
    is_tensor,
    member_types,
)
from ...ops.traits import Trait

_POINTER_WIDE = ("!emitc.ptrdiff_t", "!emitc.size_t", "!emitc.ssize_t")


@native.helper("mlir::emitc::isPointerWideType")
def is_pointer_wide(t: Attribute) -> bool:
    return ir_name(t) in _POINTER_WIDE


@native.helper("mlir::emitc::isSupportedIntegerType")
def is_c_integer(t: Attribute) -> bool:
    return type(t) is IntegerType and bit_width(t) in (1, 8, 16, 32, 64)


@native.helper("mlir::emitc::isSupportedFloatType")
def is_c_float(t: Attribute) -> bool:
    return ir_name(t) in ("!bf16", "!f16", "!f32", "!f64")


@native.helper("mlir::emitc::isIntegerIndexOrOpaqueType")
def may_be_integer(t: Attribute) -> bool:
    return ir_name(t) in ("!index", "!emitc.opaque", *_POINTER_WIDE) or is_c_integer(t)


@native.helper("mlir::emitc::isSupportedEmitCType")
def is_c_type(t: Attribute) -> bool:
    if ir_name(t) == "!emitc.ptr":
        return is_c_type(parameter(t, "pointee"))
    if ir_name(t) == "!emitc.array":
        return _is_member(parameter(t, "elementType"))
    if is_tensor(t):
        return has_static_shape(t) and _is_member(element_type(t))
    if type(t) is TupleType:
        return all(map(_is_member, member_types(t)))
    return may_be_integer(t) or is_c_float(t)


def _is_member(t: Attribute) -> bool:
    return ir_name(t) != "!emitc.array" and is_c_type(t)


@native.trait("mlir::OpTrait::emitc::CExpression")
class Marker(Trait):
    """States a property, and checks nothing."""
