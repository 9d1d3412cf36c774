"""What the predicates of the `tosa` dialect ask of types."""

from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import ir_name
from ...ops.traits import Trait


@native.helper("mlir::tosa::isa_tosa_shape_type")
def is_tosa_shape(t: Attribute) -> bool:
    return ir_name(t) == "!tosa.shape"


@native.trait("mlir::OpTrait::tosa::TosaElementwiseOperator")
class Marker(Trait):
    """States a property, and checks nothing."""
