"""Verifies an op in MLIR's order and in MLIR's words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from xdsl.ir import Block, Operation
from xdsl.traits import (
    IsolatedFromAbove,
    IsTerminator,
    NoTerminator,
    OpTrait,
    SymbolTable,
)
from xdsl.utils.exceptions import VerifyException

from ..compat.plans import Plan
from ..compat.storage import next_op_of, operands_of, successors_of, type_of_value
from ..compat.symbols import SymbolTables
from ..mlir_api.opaque import Undecided
from . import generic, invariants
from .base import OpBase
from .errors import bare, name_op, report
from .invariants import Check
from .traits import OrderedTraits, PredicateTrait, Trait


class _Traits(OrderedTraits):
    def verification_plan(self) -> Plan:
        """What `verify` runs, in compat/verification.py."""
        return _Checks.of(self._owner).plan


class VerifiedOp(OpBase):
    _ordered_traits: ClassVar[OrderedTraits]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.traits = cls._ordered_traits = _Traits(cls)

    @classmethod
    def has_trait(
        cls, trait: type | OpTrait, *, value_if_unregistered: bool = True
    ) -> bool:
        """As in xDSL, but `trait` may also be an interface or a list of traits."""
        traits = cls._ordered_traits
        answer = traits.answers.get(trait)
        return traits.includes(trait) if answer is None else answer

    @classmethod
    def __generic_maker__(cls) -> type:
        return generic.maker(cls)

    def verify_invariants(self) -> None:
        """Run the checks of this op alone, without the cost of showing where it fails."""
        checks = _Checks.of(type(self))
        try:
            _run(checks.on_entrance, self)
            _run(checks.on_exit, self)
        except VerifyException as error:
            _put_parser_first(self, error)
            name_op(self, error)
            raise

    def verify_regions(self) -> None:
        """As `verify_`, a hook for the op's own checks. It runs after the nested ops."""


class _Checks:
    """What to run for the ops of one class, before and after their nested ops."""

    def __init__(self, cls: type[VerifiedOp]) -> None:
        layout, traits = cls._layout, cls._ordered_traits.ordered
        structural = [t for t in traits if isinstance(t, Trait) and t.is_structural]
        self.on_entrance: list[Check] = [
            invariants.count_check(layout),
            *invariants.segment_checks(layout),
            *_trait_checks(structural, "verify"),
            *invariants.attribute_checks(layout),
            *invariants.type_checks(layout),
            *(
                partial(_check_predicate, t)
                for t in traits
                if isinstance(t, PredicateTrait)
            ),
            *invariants.block_checks(layout),
            *_trait_checks((t for t in traits if t not in structural), "verify"),
        ]
        self.on_exit: list[Check] = list(_trait_checks(traits, "verify_regions"))
        if cls.verify_ is not Operation.verify_:
            self.on_entrance.append(cls.verify_)
        if cls.verify_regions is not VerifiedOp.verify_regions:
            self.on_exit.append(cls.verify_regions)
        self._symbol_users = [t for t in traits if hasattr(t, "verify_symbol_uses")]
        self._is_terminator = cls.has_trait(IsTerminator)
        self.plan = Plan(
            self._enter,
            self._exit,
            self._check_leaf,
            self._check_symbols if self._symbol_users else None,
            is_isolated=cls.has_trait(IsolatedFromAbove),
            is_table=cls.has_trait(SymbolTable),
            is_ordered=not any(getattr(t, "allows_graphs", False) for t in traits),
        )

    def _enter(self, op: VerifiedOp) -> None:
        try:
            _run(self.on_entrance, op)
            if op.regions:
                _check_blocks(op)
        except VerifyException as error:
            _put_parser_first(op, error)
            report(op, error)

    def _exit(self, op: VerifiedOp) -> None:
        try:
            _run(self.on_exit, op)
            if successors_of(op):
                _check_successors(op)
            if not self._is_terminator and next_op_of(op) is None:
                _check_ending(op)
        except VerifyException as error:
            report(op, error)

    def _check_leaf(self, op: VerifiedOp) -> None:
        self._enter(op)
        self._exit(op)

    def _check_symbols(self, op: VerifiedOp, symbols: SymbolTables) -> None:
        try:
            for trait in self._symbol_users:
                with suppress(Undecided):
                    trait.verify_symbol_uses(op, symbols)
        except VerifyException as error:
            report(op, error)

    @staticmethod
    def of(owner: Any) -> _Checks:
        checks: _Checks | None = owner._ordered_traits.checks
        if checks is None:
            checks = owner._ordered_traits.checks = _Checks(owner)
        return checks


def _run(checks: list[Check], op: VerifiedOp) -> None:
    for check in checks:
        try:
            check(op)
        except Undecided:
            continue
        except IndexError:
            # MLIR lets segment sizes leave out a required value, until a check reads it.
            invariants.refuse_empty_segments(op._layout, op)
            raise


def _put_parser_first(op: VerifiedOp, error: VerifyException) -> None:
    """MLIR may have stopped at an attribute as it read the op, ahead of any check."""
    if message := generic.parser_complaint(op):
        error.args = (message,)


def _check_predicate(trait: PredicateTrait, op: Operation) -> None:
    if not trait.holds(op):
        raise VerifyException(f"failed to verify that {trait.summary}")


def _trait_checks(traits: Iterable[OpTrait], method: str) -> Iterator[Check]:
    """Each `method` that does something. One comparison of types may spare several."""
    idle = (None, OpTrait.verify, Trait.verify, Trait.verify_regions)
    spared: list[Check] = []
    for trait in traits:
        if getattr(type(trait), method, None) in idle:
            continue
        if isinstance(trait, Trait) and trait.holds_for_one_type:
            if not spared:
                yield _unless_one_type(spared)
            spared.append(getattr(trait, method))
        else:
            spared = []
            yield getattr(trait, method)


def _unless_one_type(checks: list[Check]) -> Check:
    def check(op: VerifiedOp) -> None:
        if op.results and (operands := operands_of(op)):
            first = type_of_value(operands[0])
            for each in map(type_of_value, operands + op.results):
                if each is not first and each != first:
                    break
            else:
                return
        _run(checks, op)

    return check


def _check_successors(op: Operation) -> None:
    """An op outside any region may branch anywhere."""
    if (region := op.parent_region()) is None:
        return
    if op.next_op is not None:
        raise bare("operation with block successors must terminate its parent block")
    if any(successor.parent is not region for successor in op.successors):
        raise VerifyException("branching to block of a different region")


def _check_ending(op: Operation) -> None:
    """For the last op of a block, if it is no terminator."""
    block = op.parent
    if block is not None and block.parent is not None and _needs_terminator(block):
        raise bare(f"block with no terminator, has '{op.name}'")


def _needs_terminator(block: Block) -> bool:
    owner = block.parent_op()
    is_alone = block.prev_block is None and block.next_block is None
    return not is_alone or not (owner is None or owner.has_trait(NoTerminator))


def _check_blocks(op: Operation) -> None:
    for region in op.regions:
        if region.first_block is not None and region.first_block.first_use is not None:
            raise bare("entry block of region may not have predecessors")
        for block in region.blocks:
            if block.is_empty and _needs_terminator(block):
                raise bare("empty block: expect at least a terminator")
