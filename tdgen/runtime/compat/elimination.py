"""Keeps `cse` and `dce` from going over a block again and again."""

from contextvars import ContextVar
from typing import Any

from xdsl.ir import Operation, OpResult
from xdsl.transforms import common_subexpression_elimination as cse
from xdsl.transforms.dead_code_elimination import LiveSet

from .mends import mend, original

_simplify = original(cse.CSEDriver, "simplify")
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
