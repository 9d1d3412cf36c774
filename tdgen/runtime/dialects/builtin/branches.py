"""The interfaces of ops that branch between blocks or regions, and what they check."""

from collections.abc import Sequence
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
from .checks import through_methods, used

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
            if (index := _mismatch(op, used(forwarded), taken[produced:])) is not None:
                raise bare(
                    f"type mismatch for bb argument #{produced + index} of successor"
                    f" #{number}"
                )


@native.trait("mlir::RegionBranchOpInterface")
class PassesThroughRegions(Trait):
    is_local = True

    @through_methods
    def verify_regions(self, op: Any) -> None:
        for point in _branch_points(op):
            successors: list[RegionSuccessor] = []
            op.get_successor_regions(point, successors)
            passing = (
                op.get_entry_successor_operands if point is None else _passing(point)
            )
            for successor in successors:
                passed, taken = used(passing(successor)), _inputs(op, successor)
                if (passed or taken) and types_of(passed) != types_of(taken):
                    _check_edge(op, point, RegionSuccessor(successor[0], taken), passed)


def _inputs(op: Any, successor: RegionSuccessor) -> Sequence[SSAValue]:
    """After MLIR 22, a successor does not hold them, and the op is asked."""
    ask = getattr(op, "get_successor_inputs", None)
    return successor[1] or (ask(successor) if ask else ())


def _branch_points(op: Operation) -> list[Any]:
    points: list[Operation | None] = [None]
    for region in op.regions:
        block = region.first_block
        while block is not None:
            last, block = block.last_op, block.next_block
            if last and last.has_trait(_LEAVES, value_if_unregistered=False):
                points.append(last)
    return points


def _passing(terminator: Operation) -> Any:
    if method := getattr(terminator, "get_mutable_successor_operands", None):
        return method
    raise Undecided(f"what '{terminator.name}' passes on is not known")


def _check_edge(
    op: Any, point: Any, successor: RegionSuccessor, passed: Sequence[SSAValue]
) -> None:
    region, taken = successor
    source = "parent" if point is None else f"Operation {point.name}"
    target = "parent" if region is None else f"Region #{op.regions.index(region)}"
    edge = f"along control flow edge from {source} to {target}"
    if len(passed) != len(taken):
        raise VerifyException(
            f"{edge}: region branch point has {len(passed)} operands, but region"
            f" successor needs {len(taken)} inputs"
        )
    if (index := _mismatch(op, passed, taken)) is not None:
        raise VerifyException(
            f"{edge}: successor operand type #{index} '{passed[index].type}' should match"
            f" successor input type #{index} '{taken[index].type}'"
        )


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
