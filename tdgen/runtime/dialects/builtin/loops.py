"""What MLIR asks of loops, and of the ops that combine a parallel loop's results."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...mlir_api.blocks import move
from ...mlir_api.operations import types_of
from ...ops.errors import bare
from ...ops.traits import Trait
from .checks import first_difference, through_methods, used


@native.method("mlir::LoopLikeOpInterface", "getYieldedValuesMutable")
@native.method("mlir::LoopLikeOpInterface", "getLoopResults")
def not_exposed(op: Operation) -> None:
    return None


@native.method("mlir::LoopLikeOpInterface", "isDefinedOutsideOfLoop")
def is_from_outside(loop: Operation, value: SSAValue) -> bool:
    return value.owner is loop or not loop.is_ancestor(value.owner)


@native.method("mlir::LoopLikeOpInterface", "moveOutOfLoop")
def hoist(loop: Operation, op: Operation) -> None:
    move([op], loop.parent, loop)


@native.trait("mlir::LoopLikeOpInterface")
class CarriesValues(Trait):
    is_local = True

    @through_methods
    def verify_regions(self, op: Any) -> None:
        yielded, results = op.get_yielded_values_mutable(), op.get_loop_results()
        carried = types_of(op.get_region_iter_args())
        for noun, values in (
            ("init", used(op.get_inits_mutable())),
            ("yielded value", None if yielded is None else used(yielded)),
            ("loop result", results),
        ):
            if values is not None and (found := types_of(values)) != carried:
                pair = [("region iter_arg", carried), (noun, found)]
                _require_same(*(reversed(pair) if noun == "init" else pair))


def _require_same(*named: tuple[str, Sequence[Attribute]]) -> None:
    (noun, ours), (other, theirs) = named
    if len(ours) != len(theirs):
        raise VerifyException(
            f"different number of {noun}s and {other}s: {len(ours)} != {len(theirs)}"
        )
    if (index := first_difference(ours, theirs)) is not None:
        raise VerifyException(
            f"{index}-th {noun} and {index}-th {other} have different type:"
            f" '{ours[index]}' != '{theirs[index]}'"
        )


@native.trait("mlir::InParallelOpInterface")
class CombinesResults(Trait):
    def verify(self, op: Operation) -> None:
        if len(op.regions) != 1:
            raise bare("expected single region op")
        if len(op.regions[0].blocks) != 1:
            raise bare("expected single block op region")
