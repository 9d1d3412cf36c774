"""TensorFlow's traits and interfaces that say nothing of types."""

from xdsl.ir import Operation
from xdsl.traits import is_side_effect_free
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...ops.traits import Trait
from ...rewrite.traits import FoldsIdempotent, FoldsInvolution


@native.trait("mlir::OpTrait::TF::CwiseBinary")
@native.trait("mlir::OpTrait::TF::CwiseUnary")
@native.trait("mlir::OpTrait::TF::LayoutAgnostic")
@native.trait("mlir::OpTrait::TF::NoConstantFold")
@native.trait("mlir::OpTrait::TF::UniqueResourceAllocation")
class OptimiserHint(Trait):
    """Tells TensorFlow's passes something of the op, and checks nothing."""


@native.trait("mlir::OpTrait::TF::IsIdempotent")
class Idempotent(Trait, FoldsIdempotent):
    pass


@native.trait("mlir::OpTrait::TF::IsInvolution")
class OwnInverse(Trait, FoldsInvolution):
    pass


@native.trait("FoldOperandsTransposeInterface")
@native.trait("LayoutSensitiveInterface")
class HasLayout(Trait):
    """TensorFlow checks only that the positions exist, which the op's definition settles."""


@native.trait("mlir::OpTrait::TF::CannotDuplicate")
def cannot_duplicate(op: Operation) -> None:
    if is_side_effect_free(op):
        raise VerifyException("has no side effects, so it cannot be CannotDuplicate")
