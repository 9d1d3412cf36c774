"""Applies patterns until none matches, in the order in which MLIR's greedy driver would."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from xdsl.ir import Operation, OpResult, Region, SSAValue
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern
from xdsl.rewriter import InsertPoint
from xdsl.traits import ConstantLike
from xdsl.transforms.dead_code_elimination import region_dce, would_be_trivially_dead
from xdsl.utils.exceptions import DiagnosticException

from ..compat.implicit import no_implicit_builder
from .constants import ConstantPool
from .pattern import Pattern, give_up
from .traits import folders_of

_MAX_SWEEPS = 100
# How often the outcome of a rewrite may be rewritten again, beyond twice for each op.
_MAX_SUCCESSION = 1000

MorePatterns = Callable[[type[Operation]], Iterable[RewritePattern]]


class NonConvergence(DiagnosticException):
    """Patterns undo one another, or grow the IR without end. The IR stays well formed."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self.patterns = sorted(patterns)
        super().__init__(
            "the rewrites do not converge; these keep applying: "
            + ", ".join(self.patterns)
        )


def apply(
    op: Operation,
    patterns: Iterable[RewritePattern],
    *,
    fold: bool = True,
    top_down: bool = False,
) -> bool:
    """Rewrite all that `op` holds until no pattern matches. Returns whether it changed.

    Unused ops without effects are erased. With `fold`, ops are folded too, and equal
    constants become one at the top of their function.
    """
    return Driver(op, patterns, fold, top_down).run()


class Limits(NamedTuple):
    """Where a user would have the driver stop early. A negative number is no limit."""

    sweeps: int = -1
    rewrites_a_sweep: int = -1
    # Whether it is an error to stop for one of those.
    must_converge: bool = False
    # Whether unreachable blocks are erased.
    prunes: bool = True


_NO_LIMITS = Limits()


class _Step(NamedTuple):
    name: str
    run: Callable[[Operation, PatternRewriter], None]
    # Any other may have moved ops to where new ones go, which giving up would erase.
    may_give_up: bool


class _Rewriter(PatternRewriter):
    """Keeps the ops that are yet to be visited. The last comes first."""

    def __init__(self, root: Operation) -> None:
        super().__init__(root)
        self.pending: dict[Operation, None] = {}
        self.made: list[Operation] = []
        # New ops go before the one being rewritten, unless the pattern has moved on.
        self.root = root
        self.moved: InsertPoint | None = None

    @property
    def insertion_point(self) -> InsertPoint:
        return self.moved or InsertPoint.before(self.root)

    @insertion_point.setter
    def insertion_point(  # pyright: ignore[reportIncompatibleVariableOverride]
        self, point: InsertPoint
    ) -> None:
        self.moved = point

    def erase(self, op: Operation, safe_erase: bool = True) -> None:
        if op is (self.root if self.moved is None else self.moved.insert_before):
            self.moved = InsertPoint.after(op)
        super().erase(op, safe_erase)

    def handle_operation_insertion(self, op: Operation) -> None:
        for made in op.walk(region_first=True) if op.regions else (op,):
            self.pending[made] = None
            self.made.append(made)
        super().handle_operation_insertion(op)

    def handle_operation_modification(self, op: Operation) -> None:
        self.pending[op] = None
        super().handle_operation_modification(op)

    def handle_operation_removal(self, op: Operation) -> None:
        gone = list(op.walk()) if op.regions else [op]
        for each in gone:
            for value in each.operands:
                if type(value) is OpResult and _has_one_user_besides(value, each):
                    self.pending[value.op] = None
        for each in gone:
            self.pending.pop(each, None)
        super().handle_operation_removal(op)


def _has_one_user_besides(value: SSAValue, op: Operation) -> bool:
    """Or none. Its definition may then be dead, or match a pattern that wants one use."""
    other = None
    for use in value.uses:
        if use.operation is not op and use.operation is not other:
            if other is not None:
                return False
            other = use.operation
    return True


class Driver:
    def __init__(
        self,
        scope: Operation,
        patterns: Iterable[RewritePattern],
        fold: bool,
        top_down: bool,
        more: MorePatterns | None = None,
        limits: Limits = _NO_LIMITS,
    ) -> None:
        self._scope, self._fold, self._top_down = scope, fold, top_down
        self._more, self._limits = more, limits
        # Those that are xDSL's alone say nothing of their root, and so meet every op.
        self._by_root: dict[str | None, list[RewritePattern]] = defaultdict(list)
        for pattern in patterns:
            if not isinstance(pattern, RewritePattern):
                raise TypeError(f"{pattern!r} is not an instance of RewritePattern")
            root = pattern.root.name if isinstance(pattern, Pattern) else None
            self._by_root[root].append(pattern)
        self._plans: dict[type[Operation], Sequence[_Step]] = {}
        self._constant_classes: set[type[Operation]] = set()
        # How many rewrites, each of the outcome of the last, have led to an op.
        self._succession: dict[Operation, int] = {}
        self._limit = 0
        self._suspects: set[str] = set()

    @no_implicit_builder()
    def run(self) -> bool:
        first = next(_within(self._scope, True, []), None)
        if first is None:
            return False
        rewriter = _Rewriter(first)
        is_changed = False
        is_limited = self._limits.sweeps >= 0
        sweeps = self._limits.sweeps if is_limited else _MAX_SWEEPS
        for sweep in range(sweeps):
            is_changed |= self._gather(rewriter)
            self._limit = self._limit or _MAX_SUCCESSION + 2 * len(rewriter.pending)
            if not self._drain(rewriter, is_late=sweep >= sweeps // 2):
                return is_changed
            is_changed = True
        if is_limited and not self._limits.must_converge:
            return is_changed
        raise NonConvergence(self._suspects)

    def _holds(self, op: Operation | None) -> bool:
        return op is not None and self._scope.is_ancestor(op)

    def _gather(self, rewriter: _Rewriter) -> bool:
        """Make every op pending. Returns whether blocks or constants were dropped."""
        branching: list[Region] = []
        ops = list(_within(self._scope, self._top_down, branching))
        # In a block that nothing reaches, an op may be its own operand.
        if not self._limits.prunes:
            branching.clear()
        pruned = [self._holds(each.parent) and region_dce(each) for each in branching]
        if any(pruned):
            ops = list(_within(self._scope, self._top_down, []))
        rewriter.has_done_action = False
        for cls in set(map(type, ops)) - self._plans.keys():
            self._plan(cls)
        if self._fold and (constant := self._constant_classes):
            pool = ConstantPool(self._scope, rewriter)
            ops = [op for op in ops if type(op) not in constant or pool.add(op)]
        rewriter.pending = dict.fromkeys(reversed(ops) if self._top_down else ops)
        return any(pruned) or rewriter.has_done_action

    def _drain(self, rewriter: _Rewriter, is_late: bool) -> bool:
        pending, plans, is_changed = rewriter.pending, self._plans, False
        is_top = self._scope.parent is None
        rewrites_left = self._limits.rewrites_a_sweep
        while pending and rewrites_left:
            op = pending.popitem()[0]
            # The definition of an operand may lie outside a scope that is not the top.
            if op.parent is None or not (is_top or self._holds(op.parent_op())):
                continue
            for result in op.results:
                if result.first_use is not None:
                    break
            else:
                if would_be_trivially_dead(op):
                    rewriter.erase(op)
                    is_changed = True
                    continue
            steps = plans.get(type(op))
            if steps is None:
                steps = self._plan(type(op))
            if not steps:
                continue
            rewriter.has_done_action, rewriter.root, rewriter.moved = False, op, None
            rewriter.current_operation, previous = op, op.prev_op
            if rewriter.name_hint:
                rewriter.name_hint = None
            for name, run, may_give_up in steps:
                try:
                    run(op, rewriter)
                except Exception as error:
                    if not may_give_up:
                        raise
                    give_up(error, op, previous, rewriter)
                if rewriter.has_done_action:
                    self._count(op, name, rewriter.made, is_late)
                    is_changed, rewrites_left = True, rewrites_left - 1
                    break
        return is_changed

    def _count(
        self, op: Operation, name: str, made: list[Operation], is_late: bool
    ) -> None:
        count = self._succession.get(op, 0) + 1
        if is_late or count > self._limit // 2:
            self._suspects.add(name)
            if count > self._limit:
                raise NonConvergence(self._suspects)
        if op.parent is None:
            self._succession.pop(op, None)
        else:
            made.append(op)
        while made:
            self._succession[made.pop()] = count

    def _plan(self, cls: type[Operation]) -> Sequence[_Step]:
        """What to try on ops of one class, in order."""
        if cls.has_trait(ConstantLike, value_if_unregistered=False):
            self._constant_classes.add(cls)
        patterns = [*self._by_root[cls.name], *self._by_root[None]]
        patterns += self._more(cls) if self._more else ()
        patterns = list({id(pattern): pattern for pattern in patterns}.values())
        patterns.sort(key=lambda pattern: -getattr(pattern, "benefit", 1))
        folders = folders_of(cls) if self._fold else []
        steps = self._plans[cls] = [_step(each) for each in (*folders, *patterns)]
        return steps


def name_of(pattern: RewritePattern) -> str:
    return getattr(pattern, "name", type(pattern).__name__)


def _step(pattern: RewritePattern) -> _Step:
    if isinstance(pattern, Pattern):
        return _Step(name_of(pattern), pattern.rewrite, True)
    return _Step(name_of(pattern), pattern.match_and_rewrite, False)


def _within(
    scope: Operation, parents_first: bool, branching: list[Region]
) -> Iterator[Operation]:
    for region in scope.regions:
        if region.first_block is not region.last_block:
            branching.append(region)
        for block in region.blocks:
            op = block.first_op
            while op is not None:
                if parents_first:
                    yield op
                if op.regions:
                    yield from _within(op, parents_first, branching)
                if not parents_first:
                    yield op
                op = op.next_op
