"""What `Involution`, `Idempotent`, `Commutative` and `CastOpInterface` allow."""

from xdsl.ir import Operation, OpResult, SSAValue
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern
from xdsl.traits import ConstantLike


class CancelInvolution(RewritePattern):
    """`f(f(x))` is `x`."""

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        if inner := _inner(op):
            _forward(op, inner.operands[0], rewriter)


class DropRepetition(RewritePattern):
    """`f(f(x))` is `f(x)`, and `f(x, x)` is `x`."""

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        operands = op.operands
        if _inner(op) or (len(operands) == 2 and operands[0] is operands[1]):
            _forward(op, operands[0], rewriter)


class DropIdleCast(RewritePattern):
    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        values = list(op.operands)
        is_idle = values and [value.type for value in values] == list(op.result_types)
        if is_idle and all(value.owner is not op for value in values):
            rewriter.replace(op, (), values)


class MoveConstantsRight(RewritePattern):
    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        operands = list(op.operands)
        ordered = sorted(operands, key=_is_constant)
        if ordered != operands:
            op.operands = ordered
            rewriter.notify_op_modified(op)


def _is_constant(value: SSAValue) -> bool:
    return type(value) is OpResult and value.op.has_trait(
        ConstantLike, value_if_unregistered=False
    )


def _inner(op: Operation) -> Operation | None:
    """The op of the same kind that defines its one operand."""
    owner = op.operands[0].owner if len(op.operands) == 1 else None
    return owner if isinstance(owner, Operation) and owner.name == op.name else None


def _forward(op: Operation, value: SSAValue, rewriter: PatternRewriter) -> None:
    if op.result_types == (value.type,) and value.owner is not op:
        rewriter.replace(op, (), [value])
