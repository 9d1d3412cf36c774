"""What TensorFlow's C++ asks of the types of values."""

from collections.abc import Sequence

from xdsl.ir import Attribute, SSAValue

from ... import native
from ...mlir_api import opaque, types


@native.helper("mlir::TF::OperandShapeIterator")
@native.helper("mlir::TF::ResultShapeIterator")
@native.helper("mlir::tf_type::OperandShapeIterator")
@native.helper("mlir::tf_type::ResultShapeIterator")
def shape_of(value: SSAValue) -> tuple[int, ...] | None:
    return types.shape(value.type) if types.has_rank(value.type) else None


@native.helper("mlir::tf_type::ResourceType::getSubtypes")
@native.helper("mlir::tf_type::VariantType::getSubtypes")
def subtypes_of(type: Attribute) -> Sequence[Attribute]:
    subtypes: Sequence[Attribute] = opaque.parameter(type, "subtypes")
    return subtypes
