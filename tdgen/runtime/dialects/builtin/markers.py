"""MLIR's traits that state a property and check nothing."""

from collections.abc import Sequence

from xdsl import traits
from xdsl.dialects.builtin import FloatAttr, IntegerAttr
from xdsl.ir import Attribute, Operation

from ... import native
from ...mlir_api.opaque import is_builtin
from ...ops.traits import Trait
from ...rewrite.traits import FoldsCommutative, FoldsIdempotent, FoldsInvolution


@native.trait("mlir::OpTrait::AffineScope")
@native.trait("mlir::OpTrait::AutomaticAllocationScope")
@native.trait("mlir::OpTrait::HasParallelRegion")
@native.trait("mlir::OpTrait::InferShapedTypeOpAdaptor")
@native.trait("mlir::OpTrait::InferTensorType")
@native.trait("mlir::OpTrait::InferTypeOpAdaptor")
@native.trait("mlir::OpTrait::MemRefsNormalizable")
@native.trait("mlir::OpTrait::Scalarizable")
@native.trait("mlir::OpTrait::Tensorizable")
@native.trait("mlir::OpTrait::Vectorizable")
class Marker(Trait):
    pass


@native.trait("mlir::OpTrait::AttrSizedOperandSegments")
@native.trait("mlir::OpTrait::AttrSizedResultSegments")
class SizedSegments(Trait):
    """The op's `SegmentSizes` field brings the check."""


@native.trait("mlir::OpTrait::IsIdempotent")
class Idempotent(Trait, FoldsIdempotent):
    pass


@native.trait("mlir::OpTrait::IsInvolution")
class OwnInverse(Trait, FoldsInvolution):
    pass


@native.trait("mlir::OpTrait::IsCommutative")
class KeepsConstantsRight(FoldsCommutative):
    pass


class Commutes(traits.Commutative):
    pass


@native.trait("mlir::OpTrait::ConstantLike")
class Constant(traits.ConstantLike, traits.HasFolder):
    """xDSL's passes read a constant by folding it, which gives its one attribute."""

    @classmethod
    def fold(cls, op: Operation) -> Sequence[Attribute] | None:
        if not len(op.properties) == len(op.results) == 1:
            return None
        [(name, held)], type = op.properties.items(), op.results[0].type
        # A number may be an id or a count instead, or need converting.
        if isinstance(held, IntegerAttr | FloatAttr) and (
            name != "value" or (is_builtin(type) and type != held.get_type())
        ):
            return None
        return [held]


@native.trait("mlir::OpTrait::ReturnLike")
class Returns(Trait, traits.ReturnLike):
    pass


@native.trait("mlir::RegionBranchTerminatorOpInterface")
class LeavesRegion(Trait, traits.RegionBranchTerminatorOpTrait):
    pass


@native.trait("mlir::OpTrait::NoTerminator")
class Unterminated(Trait, traits.NoTerminator):
    """xDSL's own check would refuse a region of several blocks."""


@native.trait("mlir::OpTrait::AlwaysSpeculatableImplTrait")
class Speculatable(traits.AlwaysSpeculatable):
    pass


@native.trait("mlir::OpTrait::RecursivelySpeculatableImplTrait")
class SpeculatableAsBody(traits.RecursivelySpeculatable):
    pass


@native.trait("mlir::OpTrait::HasRecursiveMemoryEffects")
@native.trait("mlir::OpTrait::HasRecursiveSideEffects")
class EffectsOfBody(traits.RecursiveMemoryEffect):
    pass
