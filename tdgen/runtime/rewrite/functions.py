"""Patterns that are functions. Unlike a rule, one may make and change ops anywhere."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from xdsl.context import Context
from xdsl.ir import Operation
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.traits import IsTerminator, Pure
from xdsl.utils.exceptions import DiagnosticException

from ..compat.contexts import one_per_thread
from ..compat.storage import operands_of
from ..mlir_api.heirs import passing_on
from ..mlir_api.op_names import CONTEXT
from ..mlir_api.opaque import Undecided
from ..mlir_api.packages import package_of
from .pattern import Pattern, is_valid_alone, may_give_up


class Unfinished(DiagnosticException):
    """A pattern could not go on once it had changed the IR, which may now be invalid."""


class Canonicalizer(Pattern[Any]):
    """If the function fails and has only made ops, those are erased."""

    def __init__(
        self,
        root: type[Operation],
        function: Callable[[Any, PatternRewriter], object],
        name: str = "",
        benefit: int = 1,
    ) -> None:
        self.root, self.benefit = root, benefit
        self._function, self._name = function, name

    @property
    def name(self) -> str:
        return self._name or f"the canonicalizer of '{self.root.name}'"

    def rewrite(self, op: Operation, rewriter: PatternRewriter) -> None:
        made: list[Operation] = []
        changed: list[Operation] = []
        before = _outline(op)
        rewriter.operation_insertion_handler.append(partial(_admit, made))
        rewriter.operation_modification_handler.append(changed.append)
        rewriter.operation_removal_handler.append(changed.append)
        failure, outer = None, CONTEXT.set(context_around(self.root.__module__))
        try:
            with passing_on(op, rewriter):
                has_failed = self._function(op, rewriter) is False
        except Exception as error:
            if not may_give_up(error):
                raise
            has_failed, failure = True, error
        finally:
            CONTEXT.reset(outer)
            rewriter.operation_insertion_handler.pop()
            rewriter.operation_modification_handler.pop()
            rewriter.operation_removal_handler.pop()
        is_there = op.parent is not None
        rewriter.has_done_action |= not is_there
        if not (failure or (has_failed and made)):
            return
        is_whole = is_there and before == _outline(op)
        if is_whole and _are_apart(made, changed):
            for each in reversed(made):
                if each.parent is not None:
                    rewriter.erase(each, safe_erase=False)
            rewriter.has_done_action = False
        elif failure:
            reason = str(failure).partition("\n")[0] or type(failure).__name__
            raise Unfinished(
                f"{self.name} has changed the IR, and cannot finish: {reason}"
            ) from failure


def _outline(op: Operation) -> list[object]:
    """What C++ may change without a word to the rewriter."""
    return [operands_of(op), *(region.first_block for region in op.regions)]


def _admit(made: list[Operation], op: Operation) -> None:
    """A constant is complete as soon as it is made. Other ops may yet be changed."""
    made.append(op)
    is_constant = not (op.operands or op.regions) and op.has_trait(Pure)
    if is_constant and op.results and op.parent_op() and not is_valid_alone(op):
        raise Undecided(f"it would make an invalid '{op.name}'")


@one_per_thread
def context_around(module: str) -> Context:
    """In which C++ finds an op or a dialect by its name."""
    context: Context = import_module(package_of(module)).new_context()
    return context


def _are_apart(made: list[Operation], changed: list[Operation]) -> bool:
    """Whether the IR would be as it was without the ops that were `made`."""
    new = set(made)
    held = [op for each in made if each.parent for op in each.walk()]
    users = (use.operation for op in held for v in op.results for use in v.uses)
    # A builder may supply a terminator in silence.
    others = (op for op in held if op.operands or not op.has_trait(IsTerminator))
    return new.issuperset([*changed, *users, *others])
