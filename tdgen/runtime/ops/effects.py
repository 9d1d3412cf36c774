"""Memory effects on ops and on their values, in the form that xDSL's passes read."""

from dataclasses import dataclass, replace
from typing import Any

from xdsl import traits
from xdsl.ir import Operation
from xdsl.traits import EffectInstance, MemoryEffect, MemoryEffectKind

from ..compat.mends import shared
from ..identity import FromRecord
from .fields import GroupField

_MEMORY = traits.DefaultResource()


@shared
@dataclass(frozen=True)
class Resource(traits.Resource):
    """What an effect acts on."""

    cpp_name: str

    def name(self) -> str:
        return self.cpp_name.rpartition("::")[2]


def allocates(resource: traits.Resource = _MEMORY) -> EffectInstance:
    return EffectInstance(MemoryEffectKind.ALLOC, resource=resource)


def frees(resource: traits.Resource = _MEMORY) -> EffectInstance:
    return EffectInstance(MemoryEffectKind.FREE, resource=resource)


def reads(resource: traits.Resource = _MEMORY) -> EffectInstance:
    return EffectInstance(MemoryEffectKind.READ, resource=resource)


def writes(resource: traits.Resource = _MEMORY) -> EffectInstance:
    return EffectInstance(MemoryEffectKind.WRITE, resource=resource)


class Effects(MemoryEffect, FromRecord):
    """The effects that the records list for an op as a whole."""


@dataclass(frozen=True)
class EffectOn(MemoryEffect):
    """An effect on each value of an operand or result, or on an attribute's symbol."""

    field: Any
    effect: EffectInstance

    def get_effects(self, op: Operation) -> set[EffectInstance]:  # type: ignore[override]
        field = self.field
        targets = field.items(op) if isinstance(field, GroupField) else [field.read(op)]
        return {replace(self.effect, value=t) for t in targets if t is not None}
