"""Where each thing is documented, and what a constraint or a C++ type refers to."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from msgspec import Struct

from ...cpp.scopes import CppScopes
from ...ods.model.constraints import Constraint
from ...ods.model.definitions import Definition
from ...ods.model.dialects import Dialect, Model
from ...ods.model.enums import EnumDef
from ...ods.model.interfaces import Interface
from ...ods.model.ops import Op
from ...ods.model.passes import Pass
from ...ods.model.predicates import cpp_text

Member: TypeAlias = Op | Definition | EnumDef | Interface | Pass
Target: TypeAlias = Definition | EnumDef | Interface

_QUALIFIED_NAME = re.compile(r"\w+(?:::\w+)*")


class Link(Struct, frozen=True):
    name: str
    # Empty if no page of this build has it.
    url: str


def title(member: Member) -> str:
    if isinstance(member, Definition):
        is_spelled = member.has_mnemonic and not member.is_struct
        return member.spelling if is_spelled else member.class_name
    return member.argument if isinstance(member, Pass) else member.name


def anchor(member: Member) -> str:
    match member:
        case Definition():
            name = f"{'type' if member.is_type else 'attr'}-{member.cpp_name}"
        case EnumDef():
            name = f"enum-{member.cpp_name}"
        case Interface():
            name = f"interface-{member.cpp_name}"
        case Op():
            name = f"op-{member.name}"
        case Pass():
            name = f"pass-{member.argument}"
    return re.sub(r"[^\w.-]+", "-", name, flags=re.ASCII)


class Links:
    """The links of one page."""

    def __init__(self, model: Model, pages: Mapping[Dialect, str], page: str) -> None:
        """`pages` has the file of each dialect whose types, attributes and enums have one."""
        self._page = page
        self._pages: dict[Target, str] = {}
        for dialect, name in pages.items():
            for members in (dialect.types, dialect.attrs, dialect.enums):
                self._pages.update((member, name) for member in members)
        self._has_interfaces = page in pages.values()
        targets: list[Target] = [*model.definitions, *model.interfaces]
        targets += (enum for dialect in model.dialects for enum in dialect.enums)
        self._targets = CppScopes((target.cpp_name, target) for target in targets)
        self._by_constraint: dict[tuple[Constraint, str], list[Link]] = {}
        # Those that the page has linked to, and must therefore hold.
        self.interfaces: dict[Interface, None] = {}

    def to(self, target: Target) -> Link:
        page = self._pages.get(target)
        if isinstance(target, Interface) and self._has_interfaces:
            self.interfaces[target], page = None, self._page
        if page is None:
            return Link(title(target), "")
        return Link(title(target), f"{page * (page != self._page)}#{anchor(target)}")

    def of_cpp(self, cpp: str, namespace: str) -> list[Link]:
        """A link to each documented thing that the C++ names."""
        names = dict.fromkeys(_QUALIFIED_NAME.findall(cpp))
        return self._linked(self._targets.find(name, namespace) for name in names)

    def of_constraint(self, constraint: Constraint, namespace: str) -> list[Link]:
        if (key := (constraint, namespace)) not in self._by_constraint:
            cpp = f"{constraint.cpp_type} {cpp_text(constraint.predicate)}"
            links = self.of_cpp(cpp, namespace) + self._linked([constraint.enum])
            for inner in filter(None, (constraint.base, constraint.element)):
                links += self.of_constraint(inner, namespace)
            self._by_constraint[key] = list(dict.fromkeys(links))
        return self._by_constraint[key]

    def _linked(self, targets: Iterable[Target | None]) -> list[Link]:
        # MLIR's own type interfaces are in nearly every predicate, and tell nothing.
        wanted = (
            target
            for target in targets
            if target
            and not (isinstance(target, Interface) and target.cpp_namespace == "mlir")
        )
        return [link for link in dict.fromkeys(map(self.to, wanted)) if link.url]
