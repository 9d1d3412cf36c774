"""Keeps one op for each constant, at the top of its function, as MLIR's folder does."""

from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Block, Operation, Region
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.rewriter import InsertPoint, Rewriter
from xdsl.traits import IsolatedFromAbove

from ..mlir_api.locations import UNKNOWN
from ..mlir_api.matchers import constant_of
from .pattern import is_valid_alone
from .traits import MayKeepConstants


class ConstantPool:
    def __init__(self, scope: Operation, rewriter: PatternRewriter) -> None:
        self._scope, self._rewriter = scope, rewriter
        self._by_value: dict[object, Operation] = {}
        self._kept: set[Operation] = set()
        self._homes: dict[object, Block] = {}
        self._objections: dict[object, bool] = {}

    def add(self, op: Operation) -> bool:
        """Whether `op` stays. If not, an equal constant has taken its place."""
        value, block = constant_of(op), op.parent
        if value is None or block is None or op.operands:
            return True
        home = self._home(op, block)
        key = (home, op.name, value, op.results[0].type, *op.attributes.items())
        first = self._by_value.setdefault(key, op)
        if first is not op:
            self._rewriter.replace(op, (), first.results)
            first.location = UNKNOWN
            return False
        if block is not home or not (op.prev_op is None or op.prev_op in self._kept):
            _move(op, InsertPoint.at_start(home))
        if block is not home:
            op.location = UNKNOWN
        self._kept.add(op)
        return True

    def _home(self, constant: Operation, block: Block) -> Block:
        result = constant.results[0]
        kind = type(constant), result.type, result.first_use is None
        if (home := self._homes.get((block, kind))) is None:
            region = block.parent
            while region and (op := region.parent) and not self._is_closed(op, region):
                if (key := (type(op), kind)) not in self._objections:
                    self._objections[key] = _must_hold(op, constant)
                if self._objections[key]:
                    break
                region = op.parent_region()
            assert region and region.first_block
            home = self._homes[block, kind] = region.first_block
        return home

    def _is_closed(self, op: Operation, region: Region) -> bool:
        trait = op.get_trait(MayKeepConstants)
        return (
            op is self._scope
            or bool(trait and trait.keeps(region))
            or isinstance(op, UnregisteredOp)
            or op.has_trait(IsolatedFromAbove)
        )


def _must_hold(owner: Operation, constant: Operation) -> bool:
    """Whether `owner` verifies only with the constant inside it. MLIR moves it regardless."""
    place = InsertPoint.after(constant)
    _move(constant, InsertPoint.before(owner))
    is_indifferent = is_valid_alone(owner)
    _move(constant, place)
    return not is_indifferent and is_valid_alone(owner)


def _move(op: Operation, place: InsertPoint) -> None:
    assert op.parent is not None
    Rewriter.insert_op(op.parent.detach_op(op), place)
