"""What the methods of MLIR's branch interfaces give.

The point from which control leaves is a terminator, or None for the op around the regions.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from xdsl.ir import Operation, Region, SSAValue, Use

from .opaque import Undecided


class OperandRange(tuple[SSAValue, ...]):
    """Some of an op's operands, which know where they stand."""

    owner: Operation
    start: int

    def __new__(cls, owner: Operation, start: int, count: int) -> "OperandRange":
        made = super().__new__(cls, owner.operands[start : start + count])
        made.owner, made.start = owner, start
        return made


def operands_of(op: Any, accessor: str) -> OperandRange:
    """Those of one of the op's fields."""
    field = getattr(type(op), accessor)
    earlier = op._layout.operands.fields[: field.index]
    start = sum(len(each.items(op)) for each in earlier)
    return OperandRange(op, start, len(field.items(op)))


def placed(operands: Sequence[SSAValue]) -> OperandRange:
    if not isinstance(operands, OperandRange):
        raise Undecided("whose operands these are is not known")
    return operands


def start_of(operands: Sequence[SSAValue]) -> int:
    if not isinstance(operands, OperandRange):
        raise Undecided("whose operands these are is not known")
    return operands.start


def uses(operands: Sequence[SSAValue]) -> Sequence[Use]:
    own = placed(operands)
    return [Use(own.owner, own.start + index) for index in range(len(own))]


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
