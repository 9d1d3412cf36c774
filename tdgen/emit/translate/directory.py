"""Finds what ODS defines, in any dialect, by its C++ name."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

from ...cpp.scopes import CppScopes
from ...ods.model.definitions import Definition
from ...ods.model.dialects import Dialect, Model
from ...ods.model.enums import EnumDef
from ...ods.model.interfaces import Interface
from ...ods.model.ops import Op
from ...ods.model.traits import NativeTrait
from ..cpp_index import Owner
from .builtin_classes import BUILTIN_CLASSES
from .sorts import key_of

Entity: TypeAlias = Op | Definition | EnumDef | Interface | Dialect
Implementers: TypeAlias = Sequence[Op | Definition]
# The name of a method, and its arguments.
Question: TypeAlias = tuple[Any, ...]

_T = TypeVar("_T")


class Directory:
    """The only way from one dialect's code to the ops of another.

    Each method notes what it is asked, since that code is good while the answers stay.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self._asked: set[Question] = set()
        found: list[Entity] = [*model.interfaces, *model.dialects]
        for dialect in (d for d in model.dialects if d.name != "builtin"):
            found += (*dialect.types, *dialect.attrs, *dialect.enums, *dialect.ops)
        self._entities: dict[str, Entity] = {}
        for entity in found:
            if key_of(name := entity.cpp_name) not in BUILTIN_CLASSES:
                self._entities.setdefault(name, entity)
        owners: list[Owner] = [
            *model.dialects,
            *model.ops,
            *model.definitions,
            *model.interfaces,
        ]
        self._owners = {owner.cpp_name: owner for owner in reversed(owners)}
        self._nearby = CppScopes(self._entities.items())
        self._ops = CppScopes((op.cpp_name, op.name) for op in model.ops)

        self._implementers: dict[str, list[Op | Definition]] = {}
        for entity in self._entities.values():
            if isinstance(entity, Op | Definition):
                for trait in entity.traits:
                    if isinstance(trait, Interface | NativeTrait):
                        self._implementers.setdefault(trait.cpp_name, []).append(entity)
        self._traits = CppScopes((name, name) for name in self._implementers)

    @contextmanager
    def noting(self) -> Iterator[set[Question]]:
        """Gives what is asked meanwhile."""
        self._asked = set()
        yield self._asked
        self._asked = set()

    def entity(self, cpp_name: str) -> Entity | None:
        self._asked.add(("entity", cpp_name))
        return self._entities.get(cpp_name)

    def has_entity_called(self, last_name: str) -> bool:
        """In any namespace. One such question spares one for each that a name may be in."""
        self._asked.add(("has_entity_called", last_name))
        return self._nearby.has(last_name)

    def entity_near(self, name: str, namespace: str) -> Entity | None:
        self._asked.add(("entity_near", name, namespace))
        return self._nearby.find(name, namespace)

    def owner(self, cpp_name: str) -> Owner | None:
        """What mlir-tblgen makes a class of, in the builtin dialect too."""
        self._asked.add(("owner", cpp_name))
        return self._owners.get(cpp_name)

    def op_name(self, cpp_name: str, namespace: str) -> str | None:
        """As the IR has it."""
        self._asked.add(("op_name", cpp_name, namespace))
        return self._ops.find(cpp_name, namespace)

    def implementers(self, trait: str, summary: Callable[[Implementers], _T]) -> _T:
        """What a module's function makes of all that have the trait or interface."""
        self._asked.add(("implementers", trait, summary))
        return summary(self._implementers.get(trait, ()))

    def trait_named(self, name: str, namespace: str) -> str | None:
        self._asked.add(("trait_named", name, namespace))
        return self._traits.find(name, namespace)
