"""Structs whose equality leaves some fields out, which msgspec has no option for."""

from functools import cache
from typing import ClassVar

from msgspec import Struct


class Noted(Struct, frozen=True):
    """One with `notes`: fields that say where or how it is spelled, and not what it is."""

    notes: ClassVar[tuple[str, ...]] = ()

    def _meaning(self) -> tuple[object, ...]:
        return tuple([getattr(self, name) for name in _compared(type(self))])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._meaning() == other._meaning()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._meaning())


@cache
def _compared(cls: type[Noted]) -> list[str]:
    return [name for name in cls.__struct_fields__ if name not in cls.notes]
