"""Finds what ODS defines, in any dialect, by its C++ name."""

from typing import TypeAlias

from ...cpp.scopes import CppScopes
from ...ods.model.definitions import Definition
from ...ods.model.dialects import Dialect, Model
from ...ods.model.enums import EnumDef
from ...ods.model.interfaces import Interface
from ...ods.model.ops import Op
from ...ods.model.traits import NativeTrait
from .builtin_classes import BUILTIN_CLASSES
from .sorts import key_of

Entity: TypeAlias = Op | Definition | EnumDef | Interface | Dialect


class Directory:
    """The only way from one dialect's code to the ops of another."""

    def __init__(self, model: Model) -> None:
        self.model = model
        found: list[Entity] = [*model.interfaces, *model.dialects]
        for dialect in (d for d in model.dialects if d.name != "builtin"):
            found += (*dialect.types, *dialect.attrs, *dialect.enums, *dialect.ops)
        self.entities: dict[str, Entity] = {}
        for entity in found:
            if key_of(name := entity.cpp_name) not in BUILTIN_CLASSES:
                self.entities.setdefault(name, entity)
        self._nearby = CppScopes(self.entities.items())
        self._ops = CppScopes((op.cpp_name, op.name) for op in model.ops)

        self._implementers: dict[str, list[Op | Definition]] = {}
        for entity in self.entities.values():
            if isinstance(entity, Op | Definition):
                for trait in entity.traits:
                    if isinstance(trait, Interface | NativeTrait):
                        self._implementers.setdefault(trait.cpp_name, []).append(entity)
        self._traits = CppScopes((name, name) for name in self._implementers)

    def entity(self, cpp_name: str) -> Entity | None:
        return self.entities.get(cpp_name)

    def entity_near(self, name: str, namespace: str) -> Entity | None:
        return self._nearby.find(name, namespace)

    def op_name(self, cpp_name: str, namespace: str) -> str | None:
        """As the IR has it."""
        return self._ops.find(cpp_name, namespace)

    def implementers(self, trait: str) -> list[Op | Definition]:
        """All that have the trait or interface of this C++ name."""
        return self._implementers.get(trait, [])

    def trait_named(self, name: str, namespace: str) -> str | None:
        return self._traits.find(name, namespace)
