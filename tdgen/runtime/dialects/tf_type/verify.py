"""What TensorFlow's C++ asks of the types of values."""

from xdsl.ir import SSAValue

from ... import native
from ...mlir_api import types


@native.helper("mlir::TF::OperandShapeIterator")
@native.helper("mlir::TF::ResultShapeIterator")
@native.helper("mlir::tf_type::OperandShapeIterator")
@native.helper("mlir::tf_type::ResultShapeIterator")
def shape_of(value: SSAValue) -> tuple[int, ...] | None:
    return types.shape(value.type) if types.has_rank(value.type) else None
