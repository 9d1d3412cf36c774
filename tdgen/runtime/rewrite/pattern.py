"""The base class of generated patterns, and what their code calls."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern
from xdsl.utils.exceptions import VerifyException

from ..identity import FromRecord
from ..mlir_api.opaque import Undecided
from ..ops.faults import is_from_translation

_Op = TypeVar("_Op", bound=Operation)


class Pattern(RewritePattern, FromRecord, Generic[_Op]):
    """A rewrite of ops of one kind. Of those that match an op, the highest benefit wins."""

    root: type[_Op]
    benefit: int = 1

    def rewrite(self, op: _Op, rewriter: PatternRewriter) -> None:
        """Change nothing unless `op` matches. Raise `Undecided` to give up at any point."""

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        if op.name == self.root.name:
            attempt(self.rewrite, op, rewriter)

    @property
    def name(self) -> str:
        return type(self).__name__

    def __repr__(self) -> str:
        return f"{self.name}()"


def attempt(
    rewrite: Callable[[Any, PatternRewriter], object],
    op: Operation,
    rewriter: PatternRewriter,
) -> None:
    previous = op.prev_op
    try:
        rewrite(op, rewriter)
    except Exception as error:
        give_up(error, op, previous, rewriter)


def may_give_up(error: Exception) -> bool:
    """C++ would have asserted, crashed or reported an error."""
    return isinstance(error, Undecided) or is_from_translation(error)


def give_up(
    error: Exception,
    op: Operation,
    previous: Operation | None,
    rewriter: PatternRewriter,
) -> None:
    """A rewrite that cannot be finished leaves nothing between `previous` and `op`."""
    is_intact = op.parent is not None and (not previous or previous.parent is op.parent)
    if not (may_give_up(error) and is_intact):
        raise error
    while (made := op.prev_op) is not previous and made is not None:
        rewriter.erase(made)
    rewriter.has_done_action = False


def is_valid_alone(op: Operation) -> bool:
    """Whether a generated op passes its own checks. Any other is taken to."""
    try:
        if verify := getattr(op, "verify_invariants", None):
            verify()
    except VerifyException:
        return False
    return True


def either(a: SSAValue, b: SSAValue) -> list[tuple[SSAValue, SSAValue]]:
    return [(a, b), (b, a)]


def listed(values: Sequence[SSAValue] | SSAValue | None) -> Sequence[SSAValue]:
    """The values of an operand or result, whatever its arity."""
    return [values] if isinstance(values, SSAValue) else values or ()


def types_of(values: Sequence[SSAValue] | SSAValue | None) -> list[Attribute]:
    return [value.type for value in listed(values)]


def type_of(values: Sequence[SSAValue] | SSAValue | None) -> Any:
    """For one result, which may be optional."""
    types = types_of(values)
    if len(types) > 1:
        raise Undecided("one result cannot replace several")
    return types[0] if types else None
