"""What to run for the ops of one class, in MLIR's order, before and after their nested ops."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block, Operation
from xdsl.traits import (
    IsolatedFromAbove,
    IsTerminator,
    NoTerminator,
    OpTrait,
    SymbolTable,
)
from xdsl.utils.exceptions import VerifyException

from ..compat.plans import Plan, Verdicts
from ..compat.storage import (
    next_op_of,
    operands_of,
    signature,
    successors_of,
    type_of_value,
)
from ..compat.symbols import SymbolTables
from . import faults, generic, invariants
from .errors import bare, name_op, report
from .invariants import Check
from .traits import PredicateTrait, Trait


class _Step(NamedTuple):
    check: Check
    # Its verdict follows from the op's types and properties.
    is_local: bool


class _Steps:
    def __init__(self, steps: list[_Step]) -> None:
        self.whole = [step.check for step in steps]
        # What is left for an op like one that has passed.
        self.rest = [step.check for step in steps if not step.is_local]


class Checks:
    def __init__(
        self, cls: Any, verify: Check | None, verify_regions: Check | None
    ) -> None:
        layout, traits = cls._layout, cls._ordered_traits.ordered
        structural = [t for t in traits if isinstance(t, Trait) and t.is_structural]
        entrance = [
            *_local(
                [invariants.count_check(layout), *invariants.segment_checks(layout)]
            ),
            *_trait_steps(cls, structural, "verify"),
            *_local(invariants.attribute_checks(layout)),
            *_local(invariants.type_checks(layout)),
            *(
                _Step(partial(_check_predicate, t), t.is_local)
                for t in traits
                if isinstance(t, PredicateTrait)
            ),
            *(_Step(check, False) for check in invariants.block_checks(layout)),
            *_trait_steps(cls, (t for t in traits if t not in structural), "verify"),
            *([_Step(verify, False)] if verify else ()),
        ]
        exit = [
            *_trait_steps(cls, traits, "verify_regions"),
            *([_Step(verify_regions, False)] if verify_regions else ()),
        ]
        self._entrance, self._leaf = _Steps(entrance), _Steps(entrance + exit)
        self._exit = _Steps(exit)
        self._inherent = frozenset(layout.property_names)
        self._of_symbols: list[Callable[..., None]] = [
            step.check for step in _trait_steps(cls, traits, "verify_symbol_uses")
        ]
        self._is_terminator = cls.has_trait(IsTerminator)
        self.plan = Plan(
            self._check_entrance,
            self._check_exit,
            self._check_leaf,
            self._check_symbols if self._of_symbols else None,
            is_isolated=cls.has_trait(IsolatedFromAbove),
            is_table=cls.has_trait(SymbolTable),
            is_ordered=not any(getattr(t, "allows_graphs", False) for t in traits),
        )

    def check_alone(self, op: Operation, verdicts: Verdicts) -> None:
        try:
            self._run_once(self._leaf, op, verdicts, op.regions and _outline(op))
        except VerifyException as error:
            _put_parser_first(op, error)
            name_op(op, error)
            raise

    def _run_once(
        self, steps: _Steps, op: Operation, verdicts: Verdicts, inner: object = None
    ) -> None:
        """The IR keeps its types and attributes alive, so their ids stand for them."""
        key = signature(op, (steps, inner) if inner else steps)
        if op.attributes and not self._inherent.isdisjoint(op.attributes):
            _run(steps.whole, op)
        elif key not in verdicts:
            _run(steps.whole, op)
            verdicts.add(key)
        elif steps.rest:
            _run(steps.rest, op)

    def _check_entrance(self, op: Operation, verdicts: Verdicts) -> None:
        try:
            self._run_once(self._entrance, op, verdicts)
            _check_blocks(op)
        except VerifyException as error:
            _put_parser_first(op, error)
            report(op, error)

    def _check_exit(self, op: Operation, verdicts: Verdicts) -> None:
        try:
            if len(self._exit.rest) < len(self._exit.whole):
                self._run_once(self._exit, op, verdicts, _outline(op))
            else:
                _run(self._exit.whole, op)
            self._check_place(op)
        except VerifyException as error:
            report(op, error)

    def _check_leaf(self, op: Operation, verdicts: Verdicts) -> None:
        try:
            self._run_once(self._leaf, op, verdicts)
            if op.regions:
                _check_blocks(op)
            if successors_of(op) or not (self._is_terminator or op.next_op):
                self._check_place(op)
        except VerifyException as error:
            _put_parser_first(op, error)
            report(op, error)

    def _check_place(self, op: Operation) -> None:
        """An op outside any region may branch anywhere, and end its block."""
        is_ending = not self._is_terminator and next_op_of(op) is None
        if not (is_ending or successors_of(op)):
            return
        if (block := op.parent) is None or block.parent is None:
            return
        if next_op_of(op) is not None:
            raise bare(
                "operation with block successors must terminate its parent block"
            )
        if any(target.parent is not block.parent for target in successors_of(op)):
            raise VerifyException("branching to block of a different region")
        if is_ending and _needs_terminator(block):
            raise bare(f"block with no terminator, has '{op.name}'")

    def _check_symbols(self, op: Operation, symbols: SymbolTables) -> None:
        try:
            _run([partial(check, symbols=symbols) for check in self._of_symbols], op)
        except VerifyException as error:
            report(op, error)


def _outline(op: Operation) -> tuple[object, ...]:
    """What local checks see of regions: each block's arguments and terminator."""
    parts: list[object] = []
    for region in op.regions:
        block = region.first_block
        while block is not None:
            parts += map(id, map(type_of_value, block.args))
            if (last := block.last_op) is not None:
                parts.append(type(last))
                parts += map(id, map(type_of_value, operands_of(last)))
                parts += map(id, last.properties.values())
            parts.append("block")
            block = block.next_block
        parts.append("region")
    return tuple(parts)


def _run(checks: list[Check], op: Any) -> None:
    for check in checks:
        try:
            check(op)
        except Exception as error:
            # MLIR lets segment sizes leave out a required value, until a check reads it.
            if isinstance(error, IndexError):
                invariants.refuse_empty_segments(op._layout, op)
            if not faults.is_undecided(error):
                raise


def _put_parser_first(op: Any, error: VerifyException) -> None:
    """MLIR may have stopped at an attribute as it read the op, ahead of any check."""
    if message := generic.parser_complaint(op):
        error.args = (message,)


def _local(checks: Iterable[Check]) -> list[_Step]:
    return [_Step(check, True) for check in checks]


def _check_predicate(trait: PredicateTrait, op: Operation) -> None:
    if not trait.holds(op):
        raise VerifyException(f"failed to verify that {trait.summary}")


def _trait_steps(cls: Any, traits: Iterable[OpTrait], method: str) -> Iterator[_Step]:
    """Each `method` that does something. One comparison of types may spare several."""
    idle = (None, OpTrait.verify, Trait.verify, Trait.verify_regions)
    spared: list[Check] = []
    for trait in traits:
        if getattr(type(trait), method, None) in idle:
            continue
        is_local = isinstance(trait, Trait) and trait.is_local_on(cls)
        if is_local and getattr(trait, "holds_for_one_type", False):
            if not spared:
                yield _Step(_unless_one_type(spared), True)
            spared.append(getattr(trait, method))
        else:
            spared = []
            yield _Step(getattr(trait, method), is_local)


def _unless_one_type(checks: list[Check]) -> Check:
    def check(op: Operation) -> None:
        if op.results and (operands := operands_of(op)):
            found = [*map(type_of_value, operands + op.results)]
            if found.count(found[0]) == len(found):
                return
        _run(checks, op)

    return check


def _needs_terminator(block: Block) -> bool:
    owner = block.parent_op()
    is_alone = block.prev_block is None and block.next_block is None
    is_free = owner is None or type(owner) is ModuleOp or owner.has_trait(NoTerminator)
    return not (is_alone and is_free)


def _check_blocks(op: Operation) -> None:
    for region in op.regions:
        block = region.first_block
        if block is not None and block.first_use is not None:
            raise bare("entry block of region may not have predecessors")
        while block is not None:
            if block.first_op is None and _needs_terminator(block):
                raise bare("empty block: expect at least a terminator")
            block = block.next_block
