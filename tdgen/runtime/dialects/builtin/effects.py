"""The effects of an op that states them in C++."""

from typing import Any

from xdsl.traits import EffectInstance, MemoryEffect

from ... import native
from ...ops.effects import EffectOn, Effects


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
        return set(effects)
