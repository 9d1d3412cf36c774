"""Enums and bit enums."""

from msgspec import Struct

from .code import cpp_name
from .origins import Origin
from .parts import Part


class EnumCase(Struct, frozen=True):
    symbol: str
    value: int
    # How the IR spells it.
    keyword: str


class EnumDef(Part, frozen=True):
    origin: Origin
    name: str
    cpp_namespace: str
    summary: str
    description: str
    cases: tuple[EnumCase, ...]
    width: int
    is_bit_enum: bool
    separator: str
    prints_groups: bool
    # Whether several bits are printed as one string rather than as bare keywords.
    is_quoted: bool
    # Whether mlir-tblgen writes a class of integer attributes for it, `NameAttr`.
    has_attribute_class: bool

    @property
    def cpp_name(self) -> str:
        return cpp_name(self.cpp_namespace, self.name)
