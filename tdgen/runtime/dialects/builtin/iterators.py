"""C++ iterators over an op's values, each as what it gives for one value."""

from xdsl.ir import Attribute, SSAValue

from ... import native
from ...mlir_api import types


@native.helper("mlir::OperandElementTypeIterator")
@native.helper("mlir::ResultElementTypeIterator")
def element_type_of(value: SSAValue) -> Attribute:
    return types.element_type_or_self(value.type)


@native.helper("mlir::TF::OperandShapeIterator")
@native.helper("mlir::TF::ResultShapeIterator")
@native.helper("mlir::tf_type::OperandShapeIterator")
@native.helper("mlir::tf_type::ResultShapeIterator")
def shape_of(value: SSAValue) -> tuple[int, ...] | None:
    return types.shape(value.type) if types.has_rank(value.type) else None
