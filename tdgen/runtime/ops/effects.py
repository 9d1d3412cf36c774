"""Memory effects on ops and on their values, in the form that xDSL's passes read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from xdsl import traits
from xdsl.ir import Operation
from xdsl.traits import EffectInstance, MemoryEffect

from .fields import GroupField


@dataclass(frozen=True)
class Resource(traits.Resource):
    """What an effect acts on."""

    cpp_name: str

    def name(self) -> str:
        return self.cpp_name.rpartition("::")[2]


class Effects(MemoryEffect):
    """The effects of an op as a whole."""

    effects: ClassVar[Sequence[EffectInstance]] = ()

    @classmethod
    def get_effects(cls, op: Operation) -> frozenset[EffectInstance]:
        return frozenset(cls.effects)


@dataclass(frozen=True)
class EffectOn(MemoryEffect):
    """An effect on each value of an operand or result, or on an attribute's symbol."""

    field: Any
    effect: EffectInstance

    def get_effects(self, op: Operation) -> set[EffectInstance]:  # type: ignore[override]
        field = self.field
        targets = field.items(op) if isinstance(field, GroupField) else [field.read(op)]
        return {replace(self.effect, value=t) for t in targets if t is not None}
