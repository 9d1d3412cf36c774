"""The effects of an op that states them in C++, and whether it can run early."""

from typing import Any

from xdsl.ir import Operation
from xdsl.traits import (
    AlwaysSpeculatable,
    ConditionallySpeculatable,
    EffectInstance,
    MemoryEffect,
    RecursivelySpeculatable,
)

from ... import native
from ...mlir_api.effects import Speculatability
from ...ops.effects import EffectOn, Effects
from ...ops.faults import is_undecided
from ...ops.interfaces import unbound


@native.trait("mlir::MemoryEffectOpInterface")
class DeclaredEffects(MemoryEffect):
    """They are unknown, unless the records list them or a native `getEffects` does."""

    @classmethod
    def get_effects(cls, op: Any) -> set[EffectInstance] | None:
        effects: list[EffectInstance] = []
        try:
            op.get_effects(effects)
        except NotImplementedError:
            if not (op.has_trait(Effects) or op.has_trait(EffectOn)):
                return None
        except Exception as error:
            if not is_undecided(error):
                raise
            return None
        return set(effects)


@native.method("mlir::ConditionallySpeculatable", "getSpeculatability")
@native.method("mlir::OpTrait::AlwaysSpeculatableImplTrait", "getSpeculatability")
@native.method("mlir::OpTrait::RecursivelySpeculatableImplTrait", "getSpeculatability")
def speculatability(op: Operation) -> Speculatability:
    if op.has_trait(AlwaysSpeculatable):
        return Speculatability.Speculatable
    if op.has_trait(RecursivelySpeculatable):
        return Speculatability.RecursivelySpeculatable
    raise unbound(op, "getSpeculatability")


@native.trait("mlir::ConditionallySpeculatable")
class DeclaredSpeculation(ConditionallySpeculatable):
    """Where `getSpeculatability` has no answer, the op stays where it is."""

    @classmethod
    def is_speculatable(cls, op: Any) -> bool:
        try:
            answer = op.get_speculatability()
        except Exception as error:
            if not (isinstance(error, NotImplementedError) or is_undecided(error)):
                raise
            return False
        if answer == Speculatability.RecursivelySpeculatable:
            return bool(RecursivelySpeculatable.is_speculatable(op))
        return bool(answer == Speculatability.Speculatable)
