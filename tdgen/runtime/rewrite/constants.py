"""Keeps one op for each constant, at the top of its function, as MLIR's folder does."""

from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Block, Operation, Region
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.traits import IsolatedFromAbove

from ..mlir_api.locations import UNKNOWN
from ..mlir_api.matchers import constant_of
from .traits import MayKeepConstants


class ConstantPool:
    def __init__(self, scope: Operation, rewriter: PatternRewriter) -> None:
        self._scope, self._rewriter = scope, rewriter
        self._by_value: dict[object, Operation] = {}
        self._kept: set[Operation] = set()
        self._homes: dict[Block, Block] = {}

    def add(self, op: Operation) -> bool:
        """Whether `op` stays. If not, an equal constant has taken its place."""
        value, block = constant_of(op), op.parent
        if value is None or block is None or op.operands:
            return True
        home = self._home(block)
        key = (home, op.name, value, op.results[0].type, *op.attributes.items())
        first = self._by_value.setdefault(key, op)
        if first is not op:
            self._rewriter.replace(op, (), first.results)
            first.location = UNKNOWN
            return False
        if block is not home or not (op.prev_op is None or op.prev_op in self._kept):
            block.detach_op(op)
            assert home.first_op is not None
            home.insert_op_before(op, home.first_op)
        if block is not home:
            op.location = UNKNOWN
        self._kept.add(op)
        return True

    def _home(self, block: Block) -> Block:
        if block not in self._homes:
            region = block.parent
            while region and (op := region.parent) and not self._is_closed(op, region):
                region = op.parent_region()
            assert region and region.first_block
            self._homes[block] = region.first_block
        return self._homes[block]

    def _is_closed(self, op: Operation, region: Region) -> bool:
        trait = op.get_trait(MayKeepConstants)
        return (
            op is self._scope
            or bool(trait and trait.keeps(region))
            or isinstance(op, UnregisteredOp)
            or op.has_trait(IsolatedFromAbove)
        )
