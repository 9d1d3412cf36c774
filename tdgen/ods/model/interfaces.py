"""Op, type and attribute interfaces."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from ...tablegen import Record
from ..readers import fields
from ..readers.fields import Origin


class InterfaceKind(Enum):
    OP = "OpInterface"
    TYPE = "TypeInterface"
    ATTRIBUTE = "AttrInterface"


@dataclass(frozen=True)
class Method:
    name: str
    description: str
    return_type: str
    # Each one's name and C++ type.
    parameters: tuple[tuple[str, str], ...]
    is_static: bool


@dataclass(frozen=True, eq=False)
class Interface:
    origin: Origin
    kind: InterfaceKind
    name: str
    cpp_namespace: str
    description: str
    bases: tuple[Interface, ...]
    methods: tuple[Method, ...]
    verifier: str

    @property
    def cpp_name(self) -> str:
        return fields.cpp_name(self.cpp_namespace, self.name)


def interface_kind(record: Record) -> InterfaceKind | None:
    return next((kind for kind in InterfaceKind if record.is_a(kind.value)), None)


class InterfaceReader:
    def __init__(self) -> None:
        # By C++ name, so `DeclareOpInterfaceMethods<I>` is `I`.
        self.known: dict[str, Interface] = {}

    def read(self, record: Record) -> Interface:
        declared = record.arguments.get("interface")
        if record.is_a("DeclareInterfaceMethods") and isinstance(declared, Record):
            record = declared
        name = fields.text(record, "cppInterfaceName", "cppClassName")
        namespace = fields.cpp_name(fields.text(record, "cppNamespace"))
        key = fields.cpp_name(namespace, name)
        if key not in self.known:
            self.known[key] = Interface(
                origin=fields.origin(record),
                kind=interface_kind(record) or InterfaceKind.OP,
                name=name,
                cpp_namespace=namespace,
                description=fields.prose(record, "description"),
                bases=tuple(map(self.read, fields.children(record, "baseInterfaces"))),
                methods=tuple(map(_method, fields.children(record, "methods"))),
                verifier=fields.text(record, "verify"),
            )
        return self.known[key]


def _method(record: Record) -> Method:
    return Method(
        name=fields.text(record, "name"),
        description=fields.prose(record, "description"),
        return_type=fields.text(record, "returnType"),
        parameters=tuple((name, str(v)) for v, name in fields.dag(record, "arguments")),
        is_static=record.is_a("StaticInterfaceMethod"),
    )
