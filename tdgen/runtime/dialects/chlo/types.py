"""The syntax of CHLO's attributes, which is StableHLO's."""

from ... import native
from ..stablehlo import types as stablehlo


@native.directive("mlir::chlo::DimSizes")
class DimSizes(stablehlo.DimSizes):
    pass


@native.syntax("#chlo.ragged_dot")
class RaggedDot(stablehlo.DimensionNumbers):
    pass
