"""What the methods of MLIR's branch interfaces give.

The point from which control leaves is a terminator, or None for the op around the regions.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias, overload

from xdsl.ir import Operation, Region, SSAValue, Use

from ..compat import storage
from ..ops.fields import as_value
from .opaque import Undecided

_CHANGES = """__delitem__ __iadd__ __imul__ __setitem__ append clear extend insert pop
remove reverse sort""".split()


class OperandRange(list[SSAValue]):
    """Some of an op's operands, which know where they stand: in the op, or in a field.

    A change to the list is made to the op too.
    """

    def __init__(
        self, owner: Operation, start: int, count: int, field: Any = None
    ) -> None:
        super().__init__(storage.operands_of(owner)[start : start + count])
        self.owner, self._field = owner, field
        # Other fields may yet grow, and so may this one through another range.
        around = self._around()
        self._offset = start - around.start
        self._is_whole = count == around.stop - around.start

    def _around(self) -> slice:
        if self._field is None:
            return slice(0, len(storage.operands_of(self.owner)))
        span: slice = self._field.span(self.owner)
        return span

    @property
    def start(self) -> int:
        return int(self._around().start + self._offset)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is a plain list, since to fill a range would change the op."""
        return list, (list(self),)

    def refresh(self) -> None:
        """Take the values that the op has now."""
        values = storage.operands_of(self.owner)[self._around()][self._offset :]
        list.__init__(self, values if self._is_whole else values[: len(self)])

    def __eq__(self, other: object) -> bool:
        """Other ranges of values are tuples."""
        return isinstance(other, Sequence) and tuple(self) == tuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def part(self, start: int, count: int) -> "OperandRange":
        return OperandRange(self.owner, self.start + start, count, self._field)

    def splice(self, start: int, count: int, values: Iterable[SSAValue]) -> None:
        """Put `values` in the place of `count` operands, here and in the op."""
        op, field = self.owner, self._field
        values = [as_value(value, op) for value in values]
        whole, first = [*storage.operands_of(op)[self._around()]], self._offset + start
        whole[first : first + count] = values
        if field is None:
            op.operands = whole
        else:
            field.assign(op, whole)
        list.__setitem__(self, slice(start, start + count), values)


def _written_through(method: Callable[..., Any]) -> Callable[..., Any]:
    def change(self: OperandRange, *arguments: Any, **keywords: Any) -> Any:
        self.refresh()
        found = method(values := list(self), *arguments, **keywords)
        self.splice(0, len(self), values)
        return self if found is values else found

    return change


for _name in _CHANGES:
    setattr(OperandRange, _name, _written_through(getattr(list, _name)))


class _Row(NamedTuple):
    """Passes for a field, which is one list of a `NestedOperand`."""

    rows: Any
    number: int

    def span(self, op: Operation) -> slice:
        first = self.rows.span(op).start
        start, stop = self.rows.bounds(op)[self.number : self.number + 2]
        return slice(first + start, first + stop)

    def assign(self, op: Operation, values: Sequence[SSAValue]) -> None:
        rows = list(self.rows.read(op))
        rows[self.number] = values
        self.rows.write(op, rows)


class Rows(Sequence[OperandRange]):
    """The lists of a `NestedOperand`. A switch asks for one of thousands at a time."""

    def __init__(self, op: Operation, accessor: str) -> None:
        self._op, self._field = op, getattr(type(op), accessor)

    def __len__(self) -> int:
        return len(self._field.bounds(self._op)) - 1

    @overload
    def __getitem__(self, index: int) -> OperandRange: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[OperandRange]: ...
    def __getitem__(self, index: Any) -> Any:
        if isinstance(numbers := range(len(self))[index], range):
            return [self[number] for number in numbers]
        return _whole(self._op, _Row(self._field, numbers))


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
    return _whole(op, getattr(type(op), accessor))


def _whole(op: Operation, field: Any) -> OperandRange:
    span = field.span(op)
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
