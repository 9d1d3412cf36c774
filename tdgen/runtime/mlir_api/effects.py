"""MLIR's memory effects, as xDSL has them."""

from enum import IntEnum
from typing import Any

from xdsl import traits
from xdsl.ir import Operation, Use

from ..compat.twins import is_generated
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
    return bool(_statements(op))


def _stated(op: Operation) -> list[traits.MemoryEffect]:
    return [t for t in op.traits if isinstance(t, traits.MemoryEffect)]


def _statements(op: Operation) -> list[traits.MemoryEffect]:
    found = _stated(op)
    return [t for t in found if not isinstance(t, traits.RecursiveMemoryEffect)]


def stated(op: Operation) -> list[traits.EffectInstance]:
    found: list[traits.EffectInstance] = []
    for trait in _statements(op):
        if (own := trait.get_effects(op)) is None:
            raise Undecided(f"the effects of '{op.name}' are not known")
        found += own
    return found


def kinds(op: Operation) -> list[traits.MemoryEffectKind]:
    return [each.kind for each in stated(op)]


def is_free_of_effects(op: Operation) -> bool:
    if not _stated(op):
        # Only a class made from ODS is sure to list what C++ has.
        if is_generated(type(op)):
            return False
        raise Undecided(f"the effects of '{op.name}' are not known")
    is_recursive = op.has_trait(traits.RecursiveMemoryEffect)
    nested = (inner for r in op.regions for block in r.blocks for inner in block.ops)
    return not stated(op) and (not is_recursive or all(map(is_free_of_effects, nested)))


def is_pure(op: Operation) -> bool:
    return traits.is_speculatable(op) and traits.is_side_effect_free(op)
