"""Reads enums and bit enums."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator

from ...tablegen import Record
from ..model.code import cpp_name
from ..model.enums import EnumCase, EnumDef
from . import fields
from .ledger import Ledger, Table


def is_enum(record: Record) -> bool:
    return record.is_a("EnumInfo") or record.is_a("EnumAttrInfo")


class EnumReader:
    def __init__(self, ledger: Ledger) -> None:
        self._known: Table[Hashable, EnumDef] = ledger.table("enums")
        self._by_name: Table[str, EnumDef] = ledger.table("enum names")

    def behind(self, constraint: Record) -> EnumDef | None:
        """The enum whose values an attribute or property holds."""
        record = constraint if is_enum(constraint) else fields.child(constraint, "enum")
        return self.read(record) if record and is_enum(record) else None

    def is_hidden(self, enum: EnumDef) -> bool:
        """Whether its C++ name means an earlier enum."""
        return self._by_name[enum.cpp_name] is not enum

    def read(self, record: Record) -> EnumDef:
        enum = self._known.read(record, _keyed)
        self._by_name.setdefault(enum.cpp_name, enum)
        return enum


def _keyed(record: Record) -> tuple[Hashable, EnumDef]:
    enum = _read(record)
    return (enum.cpp_name, enum.cases), enum


def _read(record: Record) -> EnumDef:
    underlying = re.search(r"\d+", fields.text(record, "underlyingType"))
    width = fields.number(record, "bitwidth", int(underlying[0]) if underlying else 32)
    is_bit_enum = record.is_a("BitEnumBase") or record.is_a("BitEnumAttr")
    return EnumDef(
        origin=fields.origin(record),
        name=fields.text(record, "className"),
        cpp_namespace=cpp_name(fields.text(record, "cppNamespace")),
        summary=fields.text(record, "summary"),
        description=fields.prose(record, "description"),
        cases=tuple(_cases(record, width, is_bit_enum)),
        width=width,
        is_bit_enum=is_bit_enum,
        separator=str(record.fields.get("separator") or "|"),
        prints_groups=fields.flag(record, "printBitEnumPrimaryGroups"),
        is_quoted=bool(record.fields.get("printBitEnumQuoted", True)),
        has_attribute_class=bool(record.fields.get("genSpecializedAttr", True)),
    )


def _cases(record: Record, width: int, is_bit_enum: bool) -> Iterator[EnumCase]:
    following = 0
    for case in fields.children(record, "enumerants"):
        value = fields.number(case, "value")
        if is_bit_enum:
            # TableGen's integers are signed, so bit 63 arrives as a negative number.
            value %= 1 << width
        elif value < 0 and case.is_a("StrEnumAttrCase"):
            value = following
        following = value + 1
        yield EnumCase(fields.text(case, "symbol"), value, str(case["str"]))
