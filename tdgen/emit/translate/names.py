"""All that the translator asks of a target: what Python has for a C++ name."""

from collections.abc import Mapping
from typing import Protocol

from ...ods.model.definitions import Definition
from ...ods.model.enums import EnumDef
from ...ods.model.interfaces import Interface, Method
from ...ods.model.ops import Attribute, Field, Group, Op
from ..natives.lookup import Native
from ..python.code import Expr, Symbol
from .terms import Missing


class Names(Protocol):
    def class_of(self, owner: Op | Definition | EnumDef) -> Symbol: ...

    def accessors(self, op: Op) -> Mapping[Field, str]: ...

    def parameters(self, op: Op) -> Mapping[Group | Attribute, str]:
        """Those of its Python constructor."""

    def inferred(self, op: Op) -> set[Group]:
        """The results whose types that constructor can work out."""

    def enum_member(self, enum: EnumDef, symbol: str) -> Expr | None: ...

    def method_name(self, interface: Interface, method: Method) -> str: ...

    def record_of(self, interface: Interface) -> str:
        """The name by which every generated package knows it."""

    def is_generated(self, dialect: str) -> bool:
        """If it is not, the IR may hold another package's classes for it."""

    def native(
        self, kind: str, name: str, namespace: str, used: tuple[str, ...] = ()
    ) -> Native | None:
        """What `name` means in `namespace`, or else in the first of `used` that has it."""

    def unreadable(self, definition: Definition) -> Missing | None:
        """What it lacks, if it is kept as text, without its parameters."""

    def claim(self, path: str, wanted: str) -> Symbol:
        """A new name for something that is translated from the file `path`."""
