"""What the methods of MLIR's branch interfaces give.

The point from which control leaves is a terminator, or None for the op around the regions.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from xdsl.ir import Operation, Region, SSAValue, Use

from ..compat import storage
from .opaque import Undecided


class OperandRange(list[SSAValue]):
    """Some of an op's operands, which know where they stand: in the op, or in a field."""

    def __init__(
        self, owner: Operation, start: int, count: int, field: Any = None
    ) -> None:
        super().__init__([*storage.operands_of(owner)][start : start + count])
        self.owner, self.start, self._field = owner, start, field

    def __eq__(self, other: object) -> bool:
        """Other ranges of values are tuples."""
        return isinstance(other, Sequence) and tuple(self) == tuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def part(self, start: int, count: int) -> "OperandRange":
        return OperandRange(self.owner, self.start + start, count, self._field)

    def splice(self, start: int, count: int, values: Sequence[SSAValue]) -> None:
        """Put `values` in the place of `count` operands, here and in the op."""
        op, field, values = self.owner, self._field, list(values)
        around = operands_of(op, field.accessor) if field else None
        whole = list(op.operands if around is None else around)
        first = self.start + start - (0 if around is None else around.start)
        whole[first : first + count] = values
        if field is None:
            op.operands = whole
        else:
            field.write(op, whole if field.is_variadic else next(iter(whole), None))
        self[start : start + count] = values


def watch_operands(
    op: Operation, values: Sequence[SSAValue]
) -> Callable[[], Sequence[SSAValue]]:
    """It gives what stands in their place by then, if `values` are a run of its operands."""
    operands, run = tuple(storage.operands_of(op)), tuple(values)
    spans = (slice(start, start + len(run)) for start in range(len(operands)))
    places = [span for span in spans if operands[span] == run]

    def now() -> Sequence[SSAValue]:
        current = tuple(storage.operands_of(op))
        # An op that has been erased has none.
        found = {current[place] for place in places if place.stop <= len(current)}
        if len(found) > 1:
            raise Undecided("a range of operands that may stand in several places")
        return found.pop() if found else run

    return now


def operands_of(op: Any, accessor: str) -> OperandRange:
    """Those of one of the op's fields."""
    field = getattr(type(op), accessor)
    span = field.groups.spans(op)[field.index]
    return OperandRange(op, span.start, span.stop - span.start, field)


def placed(operands: Sequence[SSAValue]) -> OperandRange:
    if not isinstance(operands, OperandRange):
        raise Undecided("whose operands these are is not known")
    return operands


def uses(operands: Sequence[SSAValue]) -> Sequence[Use]:
    own = placed(operands)
    return [*storage.uses_of(own.owner)[own.start : own.start + len(own)]]


class SuccessorOperands(NamedTuple):
    """What a branch passes to one block."""

    forwarded: Sequence[SSAValue]
    # How many arguments before those get values that the op itself makes.
    produced: int = 0


class RegionSuccessor(NamedTuple):
    """Where control may go: into a region, or with None back to the op around it."""

    region: Region | None
    # The block arguments or results that get the values passed.
    inputs: Sequence[SSAValue] = ()


# Before MLIR 22 a point is a region, and stands for where control goes too.
Point: TypeAlias = Operation | Region | RegionSuccessor | None


def region_of(point: Point) -> Region | None:
    if isinstance(point, RegionSuccessor):
        return point.region
    return point.parent_region() if isinstance(point, Operation) else point
