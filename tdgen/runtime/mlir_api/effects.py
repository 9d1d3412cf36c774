"""MLIR's memory effects, as xDSL has them."""

from enum import IntEnum
from typing import Any

from xdsl import traits
from xdsl.ir import Operation, Use

from .opaque import Undecided

ALLOCATE, FREE = traits.MemoryEffectKind.ALLOC, traits.MemoryEffectKind.FREE
READ, WRITE = traits.MemoryEffectKind.READ, traits.MemoryEffectKind.WRITE
MEMORY = traits.DefaultResource()


class Speculatability(IntEnum):
    """Whether an op is safe to run where the program would not have run it."""

    NotSpeculatable = 0
    Speculatable = 1
    # If all that it holds is.
    RecursivelySpeculatable = 2


def effect(
    kind: traits.MemoryEffectKind, target: Any, resource: traits.Resource
) -> traits.EffectInstance:
    if isinstance(target, Use):
        target = target.operation.operands[target.index]
    return traits.EffectInstance(kind, target, resource)


def are_stated(op: Operation) -> bool:
    """Whether it has `MemoryEffectOpInterface`, which does not look into regions."""
    stated = [each for each in op.traits if isinstance(each, traits.MemoryEffect)]
    return not all(isinstance(each, traits.RecursiveMemoryEffect) for each in stated)


def is_free_of_effects(op: Operation) -> bool:
    if (found := traits.get_effects(op)) is None:
        raise Undecided(f"the effects of '{op.name}' are not known")
    return not found


def is_pure(op: Operation) -> bool:
    return traits.is_speculatable(op) and traits.is_side_effect_free(op)
