"""The second half of `createOrFold`."""

from collections.abc import Sequence
from typing import Any

from xdsl.builder import Builder
from xdsl.ir import Operation, SSAValue
from xdsl.pattern_rewriter import PatternRewriter

from ..rewrite.traits import folders_of
from .builders import removal_handlers

# As in MLIR, since a folder may go on changing its op for ever.
_MOST_IN_PLACE = 64


def folded(builder: Builder, op: Operation) -> list[SSAValue]:
    """The results of an op that `builder` has just made, or what it folds to and gives way to."""
    values: list[Any] = [*op.results]

    def take(_: Operation, others: Sequence[SSAValue | None]) -> None:
        values[:] = others

    rewriter = PatternRewriter(op)
    rewriter.operation_insertion_handler.append(builder.handle_operation_insertion)
    rewriter.operation_removal_handler += removal_handlers(builder)
    rewriter.operation_replacement_handler.append(take)
    folders = folders_of(type(op))
    for _ in range(_MOST_IN_PLACE):
        rewriter.has_done_action = False
        for folder in folders:
            folder.match_and_rewrite(op, rewriter)
            if op.parent is None:
                return values
        if not rewriter.has_done_action:
            break
    return values
