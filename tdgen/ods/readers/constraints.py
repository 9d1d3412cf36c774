"""Reads constraints, and gives an anonymous one a name."""

from __future__ import annotations

import re
from collections.abc import Hashable

from ...support.diagnostics import Location
from ...tablegen import List, Record, Value
from ..model.code import cpp_name
from ..model.constraints import Constraint, ConstraintKind
from ..model.predicates import Cpp
from . import fields
from .enums import EnumReader
from .ledger import Ledger, Table
from .predicates import PredicateReader

_OPTIONAL_LEVEL = re.compile(r'"none";[^"]*("some<")?')
_DIALECT_PREFIX = re.compile(r"^[A-Za-z]+_(?=[A-Za-z])")


# An enum is slow to go through.
_KINDS = [(kind.value, kind) for kind in ConstraintKind]


def kind_of(record: Record) -> ConstraintKind | None:
    for class_name, kind in _KINDS:
        if class_name in record.superclasses:
            return kind
    return None


def instances_of(cpp_class: str, place: Location) -> Constraint:
    """The constraint of an attribute for which only a C++ class is given."""
    name = cpp_class.strip().rpartition("::")[2]
    return Constraint(
        kind=ConstraintKind.ATTRIBUTE,
        name=f"Any{name}",
        is_anonymous=True,
        location=place,
        classes=frozenset(),
        summary=name,
        predicate=Cpp(f"::llvm::isa<{cpp_class}>($_self)"),
        cpp_type=cpp_name(cpp_class),
        return_type="",
        conversion="",
        builder="",
        value_type=None,
        base=None,
        element=None,
        enum=None,
    )


class ConstraintReader:
    """Equal constraints are one object, across units too."""

    def __init__(
        self, ledger: Ledger, predicates: PredicateReader, enums: EnumReader
    ) -> None:
        self._predicates = predicates
        self._enums = enums
        self._known: Table[Hashable, Constraint] = ledger.table("constraints")

    def read(self, record: Record) -> Constraint:
        return self._known.read(record, self._keyed)

    def _keyed(self, record: Record) -> tuple[Hashable, Constraint]:
        new = self._read(record)
        key = (
            new.kind,
            new.name,
            new.summary,
            new.predicate,
            new.builder,
            new.cpp_type,
            new.says_some,
        )
        return key, new

    def _optional(self, record: Record, *names: str) -> Constraint | None:
        for name in names:
            if (found := fields.child(record, name)) and kind_of(found):
                return self.read(found)
        return None

    def _read(self, record: Record) -> Constraint:
        kind = kind_of(record) or ConstraintKind.TYPE
        class_fields = (
            ("cppType", "cppClassName") if kind is ConstraintKind.TYPE else ()
        )
        cpp_type = fields.text(record, *class_fields, "storageType")
        if record.is_a("TypeDef") and "cppType" not in record.fields:
            dialect = fields.required_child(record, "dialect")
            cpp_type = cpp_name(fields.text(dialect, "cppNamespace"), cpp_type)
        # A container keeps no record of its item, but has the item's C++ within its own.
        printer = fields.text(record, "printer") if record.is_a("Property") else ""
        enum, tested = self._enums.behind(record), record
        if enum and self._enums.is_hidden(enum):
            # Its own predicate would test for the other enum's attribute class.
            tested = fields.child(record, "baseAttrClass") or record
        return Constraint(
            kind=kind,
            name=_spell(record, is_inner=False),
            is_anonymous=record.is_anonymous,
            location=record.location,
            classes=frozenset(record.superclasses),
            summary=str(record.fields.get("summary") or ""),
            predicate=self._predicates.read(fields.child(tested, "predicate")),
            cpp_type=cpp_name(cpp_type),
            return_type=cpp_name(fields.text(record, "returnType", "interfaceType")),
            conversion=fields.text(record, "convertFromStorage"),
            builder=fields.text(record, "builderCall", "constBuilderCall"),
            value_type=self._optional(record, "valueType"),
            base=self._optional(record, "baseAttr", "baseProperty", "baseType"),
            element=self._optional(record, "elementAttr"),
            enum=enum,
            mnemonic=fields.text(record, "mnemonic"),
            has_optional_parser=bool(fields.text(record, "optionalParser")),
            says_some=tuple(map(bool, _OPTIONAL_LEVEL.findall(printer))),
            holds_units='"unit_absent"' in printer,
        )


def _spell(value: Value, separator: str = "_", is_inner: bool = True) -> str:
    if isinstance(value, List):
        return separator.join(filter(None, map(_spell, value)))
    if not isinstance(value, Record):
        text = "" if value is None else str(value)
        return text if text.isalnum() else ""
    if not value.is_anonymous:
        return _DIALECT_PREFIX.sub("", value.name) if is_inner else value.name
    if value.is_a("Pred") or not value.parents:
        return ""
    cls, arguments = value.parents[0].name, list(value.arguments.values())
    if cls in ("AnyAttrOf", "AnyTypeOf") and arguments:
        return _spell(arguments[0], "_or_")
    if cls.startswith(("DefaultValued", "OptionalAttr")) and arguments:
        return _spell(arguments[0])
    head = "" if cls.startswith("Confined") else _DIALECT_PREFIX.sub("", cls)
    return "_".join(filter(None, (head, *map(_spell, arguments))))
