"""Verifies an op in MLIR's order and in MLIR's words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import ClassVar

from xdsl.ir import Block, ErasedSSAValue, Operation
from xdsl.traits import IsTerminator, NoTerminator, OpTrait
from xdsl.utils.exceptions import VerifyException

from ..compat.storage import next_op_of, operands_of, successors_of, type_of_value
from ..mlir_api.opaque import Undecided
from . import generic, invariants
from .base import OpBase
from .errors import name_op, report
from .invariants import Check
from .traits import OrderedTraits, PredicateTrait, Trait


class VerifiedOp(OpBase):
    _ordered_traits: ClassVar[OrderedTraits]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.traits = cls._ordered_traits = OrderedTraits(cls)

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

    def verify(self, verify_nested_ops: bool = True) -> None:
        checks = self._ordered_traits.checks or _Checks.of(type(self))
        for operand in operands_of(self):
            if type(operand) is ErasedSSAValue:
                raise ValueError("Erased SSA value is used by the operation")
        try:
            _run(checks.on_entrance, self)
            if next_op_of(self) is None or successors_of(self):
                _check_position(self)
            if self.regions:
                _check_blocks(self)
        except VerifyException as error:
            _put_parser_first(self, error)
            report(self, error)
        if verify_nested_ops:
            for region in self.regions:
                region.verify()
        try:
            _run(checks.on_exit, self)
        except VerifyException as error:
            report(self, error)

    def verify_invariants(self) -> None:
        """Run the checks of this op alone, without the cost of showing where it fails."""
        checks = self._ordered_traits.checks or _Checks.of(type(self))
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

    @staticmethod
    def of(owner: type[VerifiedOp]) -> _Checks:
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


def _check_position(op: Operation) -> None:
    """For an op that branches or ends its block. One outside any region may do either."""
    block = op.parent
    if block is None or block.parent is None:
        return
    if op.next_op is not None:
        raise VerifyException(
            "operation with block successors must terminate its parent block"
        )
    if any(successor.parent is not block.parent for successor in op.successors):
        raise VerifyException("branching to block of a different region")
    if not op.has_trait(IsTerminator) and _needs_terminator(block):
        raise VerifyException("ends a block with no terminator")


def _needs_terminator(block: Block) -> bool:
    owner = block.parent_op()
    is_alone = block.prev_block is None and block.next_block is None
    return not is_alone or not (owner is None or owner.has_trait(NoTerminator))


def _check_blocks(op: Operation) -> None:
    for region in op.regions:
        if region.first_block is not None and region.first_block.first_use is not None:
            raise VerifyException("entry block of region may not have predecessors")
        for block in region.blocks:
            if block.is_empty and _needs_terminator(block):
                raise VerifyException("empty block: expect at least a terminator")
