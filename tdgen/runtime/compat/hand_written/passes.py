"""Mends those of xDSL's passes whose results differ from MLIR's."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import IntegerAttr
from xdsl.ir import Operation, SSAValue
from xdsl.ir.affine import AffineBinaryOpExpr, AffineBinaryOpKind, AffineExpr
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.traits import Commutative, HasCanonicalizationPatternsTrait

from ..mends import before_use, mend, once_used, original

_Values = Sequence[SSAValue]

_get_patterns = original(HasCanonicalizationPatternsTrait, "get_patterns")


@mend(HasCanonicalizationPatternsTrait)
def get_patterns(self: HasCanonicalizationPatternsTrait, op: type[Operation]) -> Any:
    patterns = _get_patterns(self, op)
    for pattern in patterns:
        before_use(type(pattern))
    return patterns


@once_used("xdsl.transforms.canonicalization_patterns.arith")
def _mend_swapping(patterns: Any) -> None:
    owner = patterns.SignlessIntegerBinaryOperationConstantProp
    fold, value_of = (
        original(owner, "match_and_rewrite"),
        patterns.const_evaluate_operand,
    )

    @mend(owner)
    def match_and_rewrite(self: Any, op: Any, rewriter: PatternRewriter, /) -> None:
        """xDSL makes a new op, without the flags, attributes and location."""
        if (
            isinstance(op, patterns.arith.SignlessIntegerBinaryOperation)
            and op.has_trait(Commutative)
            and value_of(op.lhs) is not None
            and value_of(op.rhs) is None
        ):
            op.operands = op.rhs, op.lhs
            rewriter.notify_op_modified(op)
        else:
            fold(self, op, rewriter)


@once_used("xdsl.transforms.lower_affine")
def _mend_expressions(lowering: Any) -> None:
    expand, arith = original(lowering, "affine_expr_ops"), lowering.arith

    @mend(lowering)
    def affine_expr_ops(
        expr: AffineExpr, dims: _Values, symbols: _Values
    ) -> tuple[list[Operation], SSAValue]:
        """xDSL's `mod` is negative for a negative dividend."""
        ops, value = expand(expr, dims, symbols)
        if isinstance(expr, AffineBinaryOpExpr) and expr.kind is AffineBinaryOpKind.Mod:
            zero = arith.ConstantOp(IntegerAttr.from_index_int_value(0))
            is_negative = arith.CmpiOp(value, zero, "slt")
            raised = arith.AddiOp(value, ops[-1].rhs)
            chosen = arith.SelectOp(is_negative, raised, value)
            return [*ops, zero, is_negative, raised, chosen], chosen.result
        return ops, value

    @mend(lowering)
    def insert_affine_map_ops(
        map: Any, operands: _Values, symbols: _Values
    ) -> tuple[list[Operation], list[SSAValue]]:
        """xDSL takes all the operands of an access for dimensions."""
        if map is None:
            return [], list(operands)
        count, values = map.data.num_dims, [*operands, *symbols]
        parts = [
            affine_expr_ops(expr, values[:count], values[count:])
            for expr in map.data.results
        ]
        return [op for ops, _ in parts for op in ops], [value for _, value in parts]

    @mend(lowering.LowerAffineFor)
    def match_and_rewrite(self: Any, op: Any, rewriter: PatternRewriter, /) -> None:
        """xDSL fails on a bound that has operands, or several results."""
        if not isinstance(op, lowering.affine.ForOp):
            return

        def bound(map: Any, operands: _Values, choose: Any) -> SSAValue:
            ops, (value, *others) = insert_affine_map_ops(map, operands, ())
            rewriter.insert(ops)
            for other in others:
                value = rewriter.insert(choose(value, other)).result
            return value

        start = bound(op.lowerBoundMap, op.lowerBoundOperands, arith.MaxSIOp)
        end = bound(op.upperBoundMap, op.upperBoundOperands, arith.MinSIOp)
        step = rewriter.insert(arith.ConstantOp(op.step))
        body = rewriter.move_region_contents_to_new_regions(op.body)
        rewriter.replace(op, lowering.scf.ForOp(start, end, step, op.inits, body))
