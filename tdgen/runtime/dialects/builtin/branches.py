"""The interfaces of ops that branch between blocks or regions, and what they check."""

from collections.abc import Iterator, Sequence
from typing import Any

from xdsl import traits
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...compat.storage import operands_of, successors_of
from ...mlir_api import attributes
from ...mlir_api.control_flow import RegionSuccessor
from ...mlir_api.opaque import Undecided, same_type
from ...mlir_api.operations import attribute_of, types_of
from ...ops.errors import bare
from ...ops.traits import Trait
from .checks import through_methods

_LEAVES = traits.RegionBranchTerminatorOpTrait


@native.method("mlir::BranchOpInterface", "areTypesCompatible")
@native.method("mlir::RegionBranchOpInterface", "areTypesCompatible")
def are_equal(op: Operation, lhs: Attribute, rhs: Attribute) -> bool:
    return same_type(lhs, rhs)


def _mismatch(
    op: Any, passed: Sequence[SSAValue], taken: Sequence[SSAValue]
) -> int | None:
    ours, theirs = types_of(passed), types_of(taken)
    if ours != theirs:
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            if not op.are_types_compatible(*pair):
                return index
    return None


@native.trait("mlir::BranchOpInterface")
class PassesToBlocks(Trait):
    @through_methods
    def verify(self, op: Any) -> None:
        for number, block in enumerate(successors_of(op)):
            passed = op.get_successor_operands(number)
            # A native may give just the values.
            forwarded, produced = passed if hasattr(passed, "produced") else (passed, 0)
            taken = tuple(block.args)
            if produced + len(forwarded) != len(taken):
                raise bare(
                    f"branch has {produced + len(forwarded)} operands for successor"
                    f" #{number}, but target block has {len(taken)}"
                )
            if (index := _mismatch(op, forwarded, taken[produced:])) is not None:
                raise bare(
                    f"type mismatch for bb argument #{produced + index} of successor"
                    f" #{number}"
                )


@native.trait("mlir::RegionBranchOpInterface")
class PassesThroughRegions(Trait):
    @through_methods
    def verify_regions(self, op: Any) -> None:
        for point in (None, *_exits(op)):
            successors: list[RegionSuccessor] = []
            op.get_successor_regions(point, successors)
            for successor in successors:
                if point is None:
                    passed = op.get_entry_successor_operands(successor)
                else:
                    passed = _passed_by(point, successor)
                taken = successor.inputs
                if (passed or taken) and (complaint := _complaint(op, passed, taken)):
                    source = "parent" if point is None else f"Operation {point.name}"
                    target = "parent"
                    if successor.region is not None:
                        target = f"Region #{op.regions.index(successor.region)}"
                    raise VerifyException(
                        f"along control flow edge from {source} to {target}: {complaint}"
                    )


def _exits(op: Operation) -> Iterator[Operation]:
    for region in op.regions:
        block = region.first_block
        while block is not None:
            last, block = block.last_op, block.next_block
            if last and last.has_trait(_LEAVES, value_if_unregistered=False):
                yield last


def _passed_by(terminator: Any, successor: RegionSuccessor) -> Sequence[SSAValue]:
    if not hasattr(terminator, "get_mutable_successor_operands"):
        raise Undecided(f"what '{terminator.name}' passes on is not known")
    passed: Sequence[SSAValue] = terminator.get_mutable_successor_operands(successor)
    return passed


def _complaint(op: Any, passed: Sequence[SSAValue], taken: Sequence[SSAValue]) -> str:
    if len(passed) != len(taken):
        return (
            f"region branch point has {len(passed)} operands, but region successor"
            f" needs {len(taken)} inputs"
        )
    if (index := _mismatch(op, passed, taken)) is not None:
        return (
            f"successor operand type #{index} '{passed[index].type}' should match"
            f" successor input type #{index} '{taken[index].type}'"
        )
    return ""


@native.method("mlir::RegionBranchOpInterface", "getEntrySuccessorOperands")
def no_operands(op: Operation, successor: Any) -> Sequence[SSAValue]:
    return ()


@native.method("mlir::OpTrait::ReturnLike", "getMutableSuccessorOperands")
def all_operands(op: Operation, successor: Any) -> Sequence[SSAValue]:
    return operands_of(op)


@native.trait("mlir::WeightedBranchOpInterface")
class WeighsBlocks(Trait):
    def verify(self, op: Operation) -> None:
        _check_weights(op, "branch", len(op.successors), "successors")


@native.trait("mlir::WeightedRegionBranchOpInterface")
class WeighsRegions(Trait):
    def verify(self, op: Operation) -> None:
        _check_weights(op, "region", len(op.regions), "regions")


def _check_weights(op: Operation, kind: str, count: int, counted: str) -> None:
    if not (weights := attributes.numbers(attribute_of(op, f"{kind}_weights"))):
        return
    if len(weights) != count:
        raise bare(
            f"expects number of {kind} weights to match number of {counted}:"
            f" {len(weights)} vs {count}"
        )
    if not any(weights):
        raise bare("branch weights cannot all be zero")
