"""How control and values flow through the regions of the `scf` dialect's ops."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX, IndexType, IntegerAttr
from xdsl.ir import Attribute, Operation, Region, SSAValue, Use

from ... import native
from ...compat.storage import operands_of, uses_of
from ...mlir_api.control_flow import RegionSuccessor
from ...mlir_api.operations import entry_arguments
from ..builtin.checks import integers, terminator

# The bounds and the step of `scf.for` come before the values that it carries.
CONTROLS = 3


def _exit(op: Operation) -> RegionSuccessor:
    return RegionSuccessor(None, op.results)


def _entry(region: Region) -> RegionSuccessor:
    return RegionSuccessor(region, entry_arguments(region))


@native.method("scf.execute_region", "getSuccessorRegions")
@native.method("scf.if", "getSuccessorRegions")
@native.method("scf.index_switch", "getSuccessorRegions")
def through_one_region(op: Any, point: Any, regions: list[Any]) -> None:
    if point is not None:
        regions.append(_exit(op))
        return
    # An `scf.if` with no `else` may run nothing.
    regions += [RegionSuccessor(r) if r.first_block else _exit(op) for r in op.regions]


@native.method("scf.forall", "getSuccessorRegions")
@native.method("scf.parallel", "getSuccessorRegions")
def through_parallel(op: Any, point: Any, regions: list[Any]) -> None:
    """No value passes from one turn to another, or straight to a result."""
    regions += [RegionSuccessor(op.regions[0]), RegionSuccessor(None)]


@native.method("scf.reduce", "getMutableSuccessorOperands")
def passed_by_reduce(op: Any, successor: Any) -> Sequence[SSAValue]:
    return ()


# scf.for


@native.method("scf.for", "getSuccessorRegions")
def through_for(op: Any, point: Any, regions: list[Any]) -> None:
    regions += [RegionSuccessor(op.regions[0], carried_by_for(op)), _exit(op)]


@native.method("scf.for", "getEntrySuccessorOperands")
def passed_into_for(op: Any, successor: Any) -> Sequence[SSAValue]:
    return tuple(operands_of(op))[CONTROLS:]


@native.method("scf.for", "getInitsMutable")
def inits_of_for(op: Any) -> Sequence[Use]:
    return uses_of(op)[CONTROLS:]


@native.method("scf.for", "getRegionIterArgs")
def carried_by_for(op: Any) -> Sequence[SSAValue]:
    return tuple(entry_arguments(op.regions[0]))[1:]


@native.method("scf.for", "getLoopInductionVars")
def counter_of_for(op: Any) -> Sequence[SSAValue] | None:
    return tuple(entry_arguments(op.regions[0]))[:1]


@native.method("scf.for", "getLoopResults")
def results_of_for(op: Any) -> Sequence[SSAValue] | None:
    return tuple(op.results)


@native.method("scf.for", "getYieldedValuesMutable")
@native.method("scf.while", "getYieldedValuesMutable")
def yielded(op: Any) -> Sequence[Use] | None:
    last = terminator(op.regions[-1])
    return None if last is None else uses_of(last)


# scf.while


@native.method("scf.while", "getSuccessorRegions")
def through_while(op: Any, point: Any, regions: list[Any]) -> None:
    before, after = op.regions
    if point is before or (
        isinstance(point, Operation) and point.parent_region() is before
    ):
        regions += [_exit(op), _entry(after)]
    else:
        regions.append(_entry(before))


@native.method("scf.while", "getEntrySuccessorOperands")
def passed_into_while(op: Any, successor: Any) -> Sequence[SSAValue]:
    return tuple(operands_of(op))


@native.method("scf.condition", "getMutableSuccessorOperands")
def passed_by_condition(op: Any, successor: Any) -> Sequence[SSAValue]:
    return tuple(operands_of(op))[1:]


@native.method("scf.while", "getRegionIterArgs")
def carried_by_while(op: Any) -> Sequence[SSAValue]:
    return tuple(entry_arguments(op.regions[0]))


# scf.forall and scf.parallel


@native.method("scf.forall", "getDpsInitsMutable")
def destinations(op: Any) -> Sequence[SSAValue]:
    return tuple(op.outputs)


@native.method("scf.forall", "getInitsMutable")
def inits_of_forall(op: Any) -> Sequence[Use]:
    return uses_of(op)[len(operands_of(op)) - len(op.outputs) :]


@native.method("scf.forall", "getRegionIterArgs")
def shared_by_forall(op: Any) -> Sequence[SSAValue]:
    return tuple(entry_arguments(op.regions[0]))[len(op.staticLowerBound) :]


@native.method("scf.forall", "getLoopInductionVars")
def counters_of_forall(op: Any) -> Sequence[SSAValue] | None:
    return tuple(entry_arguments(op.regions[0]))[: len(op.staticLowerBound)]


@native.method("scf.parallel", "getLoopInductionVars")
def counters_of_parallel(op: Any) -> Sequence[SSAValue] | None:
    return tuple(entry_arguments(op.regions[0]))


@native.method("scf.parallel", "getInitsMutable")
@native.method("scf.parallel", "getRegionIterArgs")
def carries_nothing(op: Any) -> Sequence[Any]:
    return ()


# The bounds of loops, with an entry for each counter.


@native.method("scf.for", "getLoopRegions")
@native.method("scf.forall", "getLoopRegions")
@native.method("scf.parallel", "getLoopRegions")
@native.method("scf.while", "getLoopRegions")
def loop_regions(op: Operation) -> Sequence[Region]:
    return tuple(op.regions)


def _bounds(op: Any, name: str) -> Sequence[SSAValue | Attribute]:
    if op.name != "scf.forall":
        found = getattr(op, name)
        return (found,) if isinstance(found, SSAValue) else tuple(found)
    name = name[0].upper() + name[1:]
    values = iter(getattr(op, f"dynamic{name}"))
    return tuple(
        next(values) if n == DYNAMIC_INDEX else IntegerAttr(n, IndexType())
        for n in integers(op, f"static{name}")
    )


@native.method("scf.for", "getLoopLowerBounds")
@native.method("scf.forall", "getLoopLowerBounds")
@native.method("scf.parallel", "getLoopLowerBounds")
def lower_bounds(op: Operation) -> Sequence[SSAValue | Attribute] | None:
    return _bounds(op, "lowerBound")


@native.method("scf.for", "getLoopUpperBounds")
@native.method("scf.forall", "getLoopUpperBounds")
@native.method("scf.parallel", "getLoopUpperBounds")
def upper_bounds(op: Operation) -> Sequence[SSAValue | Attribute] | None:
    return _bounds(op, "upperBound")


@native.method("scf.for", "getLoopSteps")
@native.method("scf.forall", "getLoopSteps")
@native.method("scf.parallel", "getLoopSteps")
def steps(op: Operation) -> Sequence[SSAValue | Attribute] | None:
    return _bounds(op, "step")
