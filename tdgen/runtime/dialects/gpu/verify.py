"""What the predicates of the `gpu` dialect ask of types."""

from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import parameter


@native.helper("mlir::gpu::MMAMatrixType::getElementType")
def matrix_element_type(t: Attribute) -> Attribute:
    found: Attribute = parameter(t, "element_type")
    return found
