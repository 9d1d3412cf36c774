"""Lets `cse` work on regions of several blocks, and keeps it and `dce` linear."""

from contextvars import ContextVar
from typing import Any

from xdsl.ir import Block, Operation, OpResult, Region
from xdsl.transforms import common_subexpression_elimination as cse
from xdsl.transforms.dead_code_elimination import LiveSet

from .dominance import Dominators
from .mends import mend, original

_simplify = original(cse.CSEDriver, "simplify")
_simplify_alone = original(cse.CSEDriver, "_simplify_region")
_has_write_between = original(cse, "has_other_side_effecting_op_in_between")
# For an op that reads, the last of its equals before which nothing writes.
_clear = ContextVar[dict[Operation, Operation] | None]("clear", default=None)


@mend(cse.CSEDriver)
def simplify(self: cse.CSEDriver, thing: Any) -> None:
    outer = _clear.set({})
    try:
        _simplify(self, thing)
    finally:
        _clear.reset(outer)


@mend(cse.CSEDriver)
def _simplify_region(self: cse.CSEDriver, region: Region) -> None:
    """xDSL passes over a region of several blocks, and all that it holds."""
    if (entry := region.first_block) is None or entry.next_block is None:
        _simplify_alone(self, region)
        return
    outer, dominators = self._known_ops, Dominators(entry)
    self._known_ops = cse.KnownOps(outer)
    known = self._known_ops._known_ops
    # The blocks that dominate this one, each with how many ops were known before it.
    above: list[tuple[Block, int]] = []
    for block in dominators.in_order():
        while above and not dominators.dominates(above[-1][0], block):
            count = above.pop()[1]
            while len(known) > count:
                known.popitem()
        above.append((block, len(known)))
        self._simplify_block(block)
    self._known_ops = outer


@mend(cse)
def has_other_side_effecting_op_in_between(
    from_op: Operation, to_op: Operation
) -> bool:
    """xDSL starts from the first load for each of its equals."""
    clear = _clear.get()
    clear = {} if clear is None else clear
    if _has_write_between(clear.get(from_op, from_op), to_op):
        return True
    clear[from_op] = to_op
    return False


@mend(LiveSet)
def set_live(self: LiveSet, op: Operation) -> None:
    """With all that it uses. xDSL takes a sweep for each use that precedes its definition."""
    pending, live = [op], self._live_ops
    while pending:
        if (op := pending.pop()) not in live:
            live.add(op)
            self.changed = True
            pending += (v.op for v in op._operands if type(v) is OpResult)
