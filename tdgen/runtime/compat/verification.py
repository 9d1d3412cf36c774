"""`Operation.verify` as one walk, which checks what MLIR checks across ops.

That is dominance, isolation and the uses of symbols. It takes linear time and no recursion.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from xdsl.ir import (
    Block,
    BlockArgument,
    ErasedSSAValue,
    Operation,
    OpResult,
    SSAValue,
)
from xdsl.traits import IsolatedFromAbove
from xdsl.utils.exceptions import DiagnosticException

from .dialect_attributes import check_discardable, check_signature, packages_around
from .dominance import Dominators
from .garbage import uncollected
from .mends import mend, original
from .plans import Plan, Verdicts, fail, name_of, plan_of, refuse_redefinitions
from .snapshots import forget_verified, remember_verified
from .symbols import SymbolTables, unchanging

_verify_isolation = original(IsolatedFromAbove, "verify")
# The ids of the isolated ops that a walk is inside of.
_walked: set[int] = set()


@mend(Operation)
def verify(self: Operation, verify_nested_ops: bool = True) -> None:
    _refuse_erased(*self._operands)
    plan = plan_of(type(self), is_root=True)
    if verify_nested_ops and self.regions:
        with uncollected(), unchanging() as symbols:
            _Walk(self, symbols).run(plan)
        return
    if self.attributes:
        check_discardable(self, packages_around(self))
    plan.check_leaf(self, set())
    if self.regions:
        check_signature(self, packages_around(self))
    if plan.check_symbols:
        _check_symbols([(self, plan.check_symbols)], SymbolTables())


@mend(IsolatedFromAbove, "verify")
def _verify_unless_walked(self: IsolatedFromAbove, op: Operation) -> None:
    """xDSL's own climbs from each operand to the top, recursively."""
    if id(op) not in _walked:
        _verify_isolation(self, op)


_SymbolUse = tuple[Operation, Callable[[Any, SymbolTables], None]]


class _Operand(NamedTuple):
    user: Operation
    value: SSAValue


class _Scope:
    """The values of one isolated op, or of the op at which the walk starts."""

    def __init__(self) -> None:
        # Values and regions go by their ids, which hash faster.
        # Those that certainly may be used here.
        self.visible: set[int] = set()
        # For each region met, the block that the walk is in, until it leaves.
        self.blocks: dict[int, Block | None] = {}
        self.unordered: set[int] = set()
        self.doubtful: list[_Operand] = []
        self._dominators: dict[Block, Dominators] = {}

    def look_at(self, user: Operation) -> None:
        for value in user._operands:
            if id(value) not in self.visible and not self._is_available(value, user):
                self.doubtful.append(_Operand(user, value))

    def _is_available(self, value: SSAValue, user: Operation) -> bool:
        _refuse_erased(value)
        if not isinstance(value, OpResult | BlockArgument):
            # The parser took a definition inside the op for that of its operand.
            fail(user, "use of undeclared SSA value name")
        home = _block_of(value)
        if home is None or (current := self.blocks.get(id(home.parent))) is None:
            return False
        if current is home:
            return id(home.parent) in self.unordered
        return self._dominators_of(home).dominates(home, current)

    def _dominators_of(self, block: Block) -> Dominators:
        entry: Any = block.parent and block.parent.first_block
        if entry not in self._dominators:
            self._dominators[entry] = Dominators(entry)
        return self._dominators[entry]

    def is_inside(self, value: SSAValue) -> bool:
        home = _block_of(value)
        return home is not None and id(home.parent) in self.blocks

    def check_isolation(self) -> None:
        for user, value in self.doubtful:
            if not self.is_inside(value):
                fail(
                    user, f"'{name_of(user)}' op using value defined outside the region"
                )

    def check_dominance(self) -> None:
        for user, value in self.doubtful:
            block: Any = user.parent
            # Anything goes in a block that cannot be reached.
            if self.is_inside(value) and self._dominators_of(block).reaches(block):
                index = user._operands.index(value)
                fail(user, f"operand #{index} does not dominate this use")


class _Walk:
    def __init__(self, root: Operation, symbols: SymbolTables) -> None:
        self._root = root
        self._packages = packages_around(root)
        self._plans: dict[type[Operation], Plan] = {}
        self._symbols = symbols
        self._verdicts: Verdicts = set()

    def run(self, plan: Plan) -> None:
        root, scope, uses = self._root, _Scope(), list[_SymbolUse]()
        if is_whole := plan.is_isolated and root.parent is None:
            forget_verified(root)
        check_discardable(root, self._packages)
        if plan.check_symbols:
            uses.append((root, plan.check_symbols))
        stack = [self._visit(root, plan, scope, uses)]
        while stack:
            if (nested := next(stack[-1], None)) is None:
                stack.pop()
            else:
                stack.append(nested)
        scope.check_dominance()
        _check_symbols(uses, self._symbols)
        if is_whole and all(own.is_walked for own in self._plans.values()):
            remember_verified(root)

    def _visit(
        self, op: Operation, plan: Plan, scope: _Scope, uses: list[_SymbolUse]
    ) -> Iterator[Any]:
        """Check an op with regions. It yields the visit of each such op within."""
        plan.check_entrance(op, self._verdicts)
        if op.properties or op.attributes:
            check_signature(op, self._packages)
        if plan.is_isolated:
            scope = _Scope()
        if plan.is_table:
            uses = []
        plans, verdicts, visible = self._plans, self._verdicts, scope.visible
        for region in op.regions:
            entry = block = region._first_block
            if entry is not None and not (plan.is_ordered or entry._next_block):
                scope.unordered.add(id(region))
            # The entry block dominates all others, so its values stay for the region.
            lasting: list[int] = []
            while block is not None:
                scope.blocks[id(region)] = block
                defined = [*map(id, block._args)]
                visible.update(defined)
                child = block._first_op
                while child is not None:
                    if (own := plans.get(type(child))) is None:
                        own = plans[type(child)] = plan_of(type(child))
                    for value in child._operands:
                        if id(value) not in visible:
                            scope.look_at(child)
                            break
                    if child.attributes:
                        check_discardable(child, self._packages)
                    if child.regions and own.is_walked:
                        yield self._visit(child, own, scope, uses)
                    else:
                        own.check_leaf(child, verdicts)
                    if own.check_symbols:
                        uses.append((child, own.check_symbols))
                    for result in child.results:
                        visible.add(key := id(result))
                        defined.append(key)
                    child = child._next_op
                if block is entry:
                    lasting = defined
                else:
                    visible.difference_update(defined)
                block = block._next_block
            visible.difference_update(lasting)
            scope.blocks[id(region)] = None
        if plan.is_table:
            _check_table(op, uses, self._symbols)
        if plan.is_isolated:
            _leave_isolated(op, plan, scope, verdicts)
        else:
            plan.check_exit(op, verdicts)


def _leave_isolated(
    op: Operation, plan: Plan, scope: _Scope, verdicts: Verdicts
) -> None:
    if scope.doubtful:
        scope.check_isolation()
    _walked.add(id(op))
    try:
        plan.check_exit(op, verdicts)
    finally:
        _walked.discard(id(op))
    if scope.doubtful:
        scope.check_dominance()


def _check_table(op: Operation, uses: list[_SymbolUse], symbols: SymbolTables) -> None:
    """As in MLIR, a redefinition comes first, and the op's own checks last."""
    try:
        _check_symbols(uses, symbols)
    except DiagnosticException:
        if len(op.regions) == 1 and len(op.regions[0].blocks) == 1:
            refuse_redefinitions(op)
        raise


def _check_symbols(uses: list[_SymbolUse], symbols: SymbolTables) -> None:
    for op, check in uses:
        # An op that is in no table yet passes, so that it can be verified alone.
        if symbols.has_table(op):
            check(op, symbols)


def _refuse_erased(*values: SSAValue) -> None:
    if ErasedSSAValue in map(type, values):
        raise ValueError("Erased SSA value is used by the operation")


def _block_of(value: SSAValue) -> Block | None:
    owner = value.owner
    return owner if isinstance(owner, Block) else owner.parent
