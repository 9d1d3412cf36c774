"""C++ iterators over an op's values, each as what it gives for one value."""

from xdsl.ir import Attribute, SSAValue

from ... import native
from ...mlir_api import types


@native.helper("mlir::OperandElementTypeIterator")
@native.helper("mlir::ResultElementTypeIterator")
def element_type_of(value: SSAValue) -> Attribute:
    return types.element_type_or_self(value.type)
