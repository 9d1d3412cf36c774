"""Reads interfaces and their methods."""

from __future__ import annotations

from ...tablegen import Record
from ..model.code import cpp_name
from ..model.interfaces import Interface, InterfaceKind, Method
from . import fields
from .builders import read_arguments
from .ledger import Ledger, Table

# An enum is slow to go through.
_KINDS = [(kind.value, kind) for kind in InterfaceKind]


def interface_kind(record: Record) -> InterfaceKind | None:
    for name, kind in _KINDS:
        if name in record.superclasses:
            return kind
    return None


class InterfaceReader:
    def __init__(self, ledger: Ledger) -> None:
        # By C++ name, so `DeclareOpInterfaceMethods<I>` is `I`.
        self.known: Table[str, Interface] = ledger.table("interfaces")

    def read(self, record: Record) -> Interface:
        return self.known.read(record, self._keyed)

    def _keyed(self, record: Record) -> tuple[str, Interface]:
        declared = record.arguments.get("interface")
        if record.is_a("DeclareInterfaceMethods") and isinstance(declared, Record):
            record = declared
        name = fields.text(record, "cppInterfaceName", "cppClassName")
        namespace = cpp_name(fields.text(record, "cppNamespace"))
        key = cpp_name(namespace, name)
        if (interface := self.known.get(key)) is None:
            interface = Interface(
                origin=fields.origin(record),
                kind=interface_kind(record) or InterfaceKind.OP,
                name=name,
                cpp_namespace=namespace,
                description=fields.prose(record, "description"),
                bases=tuple(map(self.read, fields.children(record, "baseInterfaces"))),
                methods=tuple(map(_method, fields.children(record, "methods"))),
                verifier=fields.code(record, "verify"),
                verifies_regions=fields.flag(record, "verifyWithRegions"),
                declarations=fields.code(record, "extraClassDeclaration"),
                trait_declarations=fields.code(record, "extraTraitClassDeclaration"),
                shared_declarations=fields.code(record, "extraSharedClassDeclaration"),
                class_of=fields.code(record, "extraClassOf"),
            )
        return key, interface


def _method(record: Record) -> Method:
    return Method(
        name=fields.text(record, "name"),
        description=fields.prose(record, "description"),
        return_type=fields.text(record, "returnType"),
        parameters=tuple(each[:2] for each in read_arguments(record, "arguments")),
        is_static=record.is_a("StaticInterfaceMethod"),
        body=fields.given_code(record, "body"),
        default_body=fields.given_code(record, "defaultBody"),
    )
