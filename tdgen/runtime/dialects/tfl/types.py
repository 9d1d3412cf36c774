"""TensorFlow Lite's control edge, and its traits that check nothing."""

from ... import native
from ...definitions.base import TypeDef
from ...ops.traits import Trait


@native.cpp_class("mlir::TFL::ControlType")
class ControlType(TypeDef):
    """An edge that only orders two ops."""

    name = "tfl.control"


@native.trait("mlir::OpTrait::TFL::AccumulatorUniformScale")
@native.trait("mlir::OpTrait::TFL::AffineOpCoefficient")
@native.trait("mlir::OpTrait::TFL::FixedResultUniformScale")
@native.trait("mlir::OpTrait::TFL::QuantizableResult")
class QuantizationHint(Trait):
    """Tells the quantizer how to treat the op."""
