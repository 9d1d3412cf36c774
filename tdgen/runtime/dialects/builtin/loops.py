"""What MLIR asks of loops, and of the ops that combine a parallel loop's results."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Operation, SSAValue, Use
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...mlir_api.operations import types_of
from ...ops.errors import bare
from ...ops.traits import Trait
from .checks import first_difference, through_methods


@native.method("mlir::LoopLikeOpInterface", "getYieldedValuesMutable")
@native.method("mlir::LoopLikeOpInterface", "getLoopResults")
def not_exposed(op: Operation) -> None:
    return None


def uses_of(op: Operation, start: int = 0) -> Sequence[Use]:
    """For the methods that give operands as `OpOperand`s: those from `start` on."""
    return [Use(op, index) for index in range(start, len(op.operands))]


def _used(uses: Sequence[Use]) -> list[SSAValue]:
    return [use.operation.operands[use.index] for use in uses]


@native.trait("mlir::LoopLikeOpInterface")
class CarriesValues(Trait):
    @through_methods
    def verify_regions(self, op: Any) -> None:
        carried = ("region iter_arg", op.get_region_iter_args())
        pairs = [(("init", _used(op.get_inits_mutable())), carried)]
        if (yielded := op.get_yielded_values_mutable()) is not None:
            pairs.append((carried, ("yielded value", _used(yielded))))
        if (results := op.get_loop_results()) is not None:
            pairs.append((carried, ("loop result", results)))
        for (noun, ours), (other, theirs) in pairs:
            if len(ours) != len(theirs):
                raise VerifyException(
                    f"different number of {noun}s and {other}s:"
                    f" {len(ours)} != {len(theirs)}"
                )
        for (noun, ours), (other, theirs) in pairs:
            index = first_difference(types_of(ours), types_of(theirs)) if ours else None
            if index is not None:
                raise VerifyException(
                    f"{index}-th {noun} and {index}-th {other} have different type:"
                    f" '{ours[index].type}' != '{theirs[index].type}'"
                )


@native.trait("mlir::InParallelOpInterface")
class CombinesResults(Trait):
    def verify(self, op: Operation) -> None:
        if len(op.regions) != 1:
            raise bare("expected single region op")
        if len(op.regions[0].blocks) != 1:
            raise bare("expected single block op region")
