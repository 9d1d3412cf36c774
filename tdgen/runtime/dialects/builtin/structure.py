"""MLIR's traits about where an op stands and what its regions hold."""

from importlib import import_module

from xdsl import traits
from xdsl.ir import Operation
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...compat.plans import name_of
from ...compat.storage import next_op_of
from ...ops.traits import Trait

native.named("mlir::ModuleOp", "builtin.module")


@native.trait("mlir::OpTrait::HasParent")
class Parented(Trait, traits.HasParent):
    """An op that is not yet inside another passes, so that it can be verified alone."""

    is_structural = True

    # xDSL's go by the parents' classes, which would load their dialects.
    __eq__ = traits.OpTrait.__eq__
    __hash__ = traits.OpTrait.__hash__

    def __init__(self) -> None:
        pass

    @property
    def op_types(  # pyright: ignore[reportIncompatibleVariableOverride]
        self,
    ) -> tuple[type[Operation], ...]:
        """The classes of the parents that this package or xDSL defines."""
        context = import_module(type(self).__module__.rpartition(".")[0]).new_context()
        return tuple(filter(None, map(context.get_optional_op, self.op_names)))

    def verify(self, op: Operation) -> None:
        parent, names = op.parent_op(), self.op_names
        if names and parent is not None and name_of(parent) not in names:
            choice = "to be one of " if len(names) > 1 else ""
            raise VerifyException(f"expects parent op {choice}'{', '.join(names)}'")


@native.trait("mlir::OpTrait::IsTerminator")
class Terminates(traits.IsTerminator):
    def verify(self, op: Operation) -> None:
        if next_op_of(op) is not None:
            raise VerifyException("must be the last operation in the parent block")


@native.trait("mlir::OpTrait::SingleBlock")
class OneBlock(Trait):
    is_structural = True

    def verify(self, op: Operation) -> None:
        for index, region in enumerate(op.regions):
            if (block := region.first_block) is None:
                continue
            if block.next_block is not None:
                raise VerifyException(f"expects region #{index} to have 0 or 1 blocks")
            if block.is_empty and not op.has_trait(traits.NoTerminator):
                raise VerifyException("expects a non-empty block")


@native.trait("mlir::OpTrait::SingleBlockImplicitTerminator")
class ImplicitTerminator(OneBlock):
    def verify_regions(self, op: Operation) -> None:
        for region in op.regions if self.op_names else ():
            last = region.first_block and region.first_block.last_op
            if last and name_of(last) not in self.op_names:
                raise VerifyException(
                    f"expects regions to end with '{self.op_names[0]}',"
                    f" found '{name_of(last)}'"
                )


@native.trait("mlir::OpTrait::NoRegionArguments")
class ArgumentlessRegions(Trait):
    is_structural = True

    def verify(self, op: Operation) -> None:
        for index, region in enumerate(op.regions):
            if region.first_block and region.first_block.args:
                which = f" #{index}" if len(op.regions) > 1 else ""
                raise VerifyException(f"region{which} should have no arguments")


@native.trait("mlir::OpTrait::AtMostOneChildOf")
class OneChild(Trait):
    def verify(self, op: Operation) -> None:
        children = [
            name_of(child) for r in op.regions for b in r.blocks for child in b.ops
        ]
        for name in self.op_names:
            if children.count(name) > 1:
                raise VerifyException(
                    "failed to verify AtMostOneChildOf trait: the operation contains at"
                    f" least two operations of type {name}"
                )


@native.trait("mlir::OpTrait::IsIsolatedFromAbove")
class Isolated(Trait, traits.IsolatedFromAbove):
    """The verifier's walk checks it, along with dominance."""


@native.trait("mlir::RegionKindInterface")
class MayHaveGraphs(Trait):
    """The kind of each region is stated in C++."""

    allows_graphs = True


@native.trait("mlir::OpTrait::HasOnlyGraphRegion")
class HasGraphs(MayHaveGraphs):
    def verify(self, op: Operation) -> None:
        for index, region in enumerate(op.regions):
            if region.first_block is not region.last_block:
                raise VerifyException(
                    f"expects graph region #{index} to have 0 or 1 blocks"
                )


@native.method("mlir::OpTrait::HasOnlyGraphRegion", "getRegionKind")
def graph_kind(cls: type[Operation], index: int) -> int:
    return 1  # `RegionKind::Graph`
