"""The syntax of CHLO's ops, which is StableHLO's."""

from ... import native
from ..stablehlo import syntax as stablehlo


@native.directive("mlir::chlo::SameOperandsAndResultType")
class SameTypes(stablehlo.SameTypes):
    pass
