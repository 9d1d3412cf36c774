"""The native traits of the `tfl` dialect."""

from ... import native
from ...ops.traits import Trait


@native.trait("mlir::OpTrait::TFL::AccumulatorUniformScale")
@native.trait("mlir::OpTrait::TFL::AffineOpCoefficient")
@native.trait("mlir::OpTrait::TFL::FixedResultUniformScale")
@native.trait("mlir::OpTrait::TFL::QuantizableResult")
class QuantizationHint(Trait):
    """Tells the quantizer how to treat the op."""
