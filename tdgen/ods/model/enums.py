"""Enums and bit enums."""

from dataclasses import dataclass

from .code import cpp_name
from .origins import Origin


@dataclass(frozen=True)
class EnumCase:
    symbol: str
    value: int
    # How the IR spells it.
    keyword: str


@dataclass(frozen=True, eq=False)
class EnumDef:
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

    @property
    def cpp_name(self) -> str:
        return cpp_name(self.cpp_namespace, self.name)
