"""Tells whether a whole piece of IR is still as it was when it was read, or last verified.

xDSL does not announce changes, so all of it but locations and names is listed and compared.
That takes a fraction of the time of the checks that the printer would have to make.
"""

from functools import cached_property
from itertools import compress, count

from xdsl.ir import Operation, SSAValue

from .echoes import Readings

_READ, _VERIFIED = "__read__", "__verified__"


class Original:
    """A module as it was read from a text."""

    def __init__(self, root: Operation, readings: Readings) -> None:
        self.parts, self.readings = _snapshot(root), readings

    def has(self, op: Operation) -> bool:
        """Whether `op` and its operands' types are as they were, but for the ops within."""
        spans, places = self._spans, self._places
        return (
            id(op) in spans
            and self.parts[spans[id(op)]] == _snapshot(op, is_alone=True)
            and all(
                id(value) in places and self.parts[places[id(value)] + 1] is value._type
                for value in op._operands
            )
        )

    def _find(self, base: type) -> list[int]:
        classes = {cls for cls in set(map(type, self.parts)) if base in cls.__mro__}
        return [*compress(count(), map(classes.__contains__, map(type, self.parts)))]

    @cached_property
    def _places(self) -> dict[int, int]:
        return {id(self.parts[place]): place for place in self._find(SSAValue)}

    @cached_property
    def _spans(self) -> dict[int, slice]:
        starts, spans = self._find(Operation), {}
        for start, end in zip(starts, [*starts[1:], len(self.parts)], strict=True):
            # Those are the ends of blocks.
            while self.parts[end - 1] is None:
                end -= 1
            spans[id(self.parts[start])] = slice(start, end)
        return spans


def remember_read(root: Operation, readings: Readings) -> None:
    vars(root)[_READ] = Original(root, readings)


def remember_verified(root: Operation) -> None:
    vars(root)[_VERIFIED] = _snapshot(root)


def forget_verified(root: Operation) -> None:
    vars(root).pop(_VERIFIED, None)


def history_of(root: Operation) -> tuple[bool, bool, Original | None]:
    """Whether it is as it was when it verified, and when it was read; and how that was."""
    verified, original = vars(root).get(_VERIFIED), vars(root).get(_READ)
    now = _snapshot(root) if verified or original else []
    return now == verified, bool(original and now == original.parts), original


def _snapshot(root: Operation, is_alone: bool = False) -> list[object]:
    parts: list[object] = []
    add, firsts = parts.append, list[Operation | None]([root])
    for op in firsts:
        while op is not None:
            parts += op, op._operands, op._successors
            for result in op.results:
                parts += result, result._type
            # Copies would be more work for the collector.
            if entries := op.properties:
                parts += entries
                parts += entries.values()
            if entries := op.attributes:
                add(None)
                parts += entries
                parts += entries.values()
            for region in op.regions:
                add(region)
                block = region._first_block
                while block is not None:
                    parts += block, block._first_op is None
                    for argument in block._args:
                        parts += argument, argument._type
                    firsts.append(block._first_op)
                    block = block._next_block
            if is_alone:
                return parts
            op = op._next_op
        add(None)
    return parts
