"""What xDSL's class for an op permits its passes, and the op's own definition does not.

xDSL takes `acc.parallel` to write nothing and `arith.ceildivsi` never to trap, and so would
erase the one and hoist the other.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

from xdsl.ir import Operation, OpTraits
from xdsl.traits import (
    AlwaysSpeculatable,
    ConditionallySpeculatable,
    MemoryEffect,
    MemoryEffectKind,
    NoMemoryEffect,
    OpTrait,
    RecursiveMemoryEffect,
)

# A kind of effect, or the trait that stands for the effects of its regions or for a trap.
Hazard = MemoryEffectKind | type[OpTrait]


def hazards(op: Operation) -> set[Hazard]:
    """What its class says may happen when it runs. Effects that are unknown add nothing."""
    traits = [trait for trait in op.traits if isinstance(trait, MemoryEffect)]
    found: set[Hazard] = set() if traits else {*MemoryEffectKind, RecursiveMemoryEffect}
    for trait in traits:
        if isinstance(trait, RecursiveMemoryEffect):
            found.add(RecursiveMemoryEffect)
        else:
            found.update(effect.kind for effect in trait.get_effects(op) or ())
    if not op.has_trait(AlwaysSpeculatable):
        found.add(ConditionallySpeculatable)
    return found


@cache
def cautious(twin: Any, overlooked: frozenset[Hazard]) -> type[Operation]:
    """A subclass without the traits that deny those hazards."""
    has_effects = bool(overlooked - {ConditionallySpeculatable})

    def traits() -> Iterator[OpTrait]:
        for trait in twin.traits:
            if not isinstance(trait, MemoryEffect | AlwaysSpeculatable):
                yield trait
            elif isinstance(trait, MemoryEffect) and not has_effects:
                yield NoMemoryEffect() if isinstance(trait, NoMemoryEffect) else trait

    members = {"__module__": twin.__module__, "traits": OpTraits(lambda: (*traits(),))}
    return type(twin.__name__, (twin,), members)
