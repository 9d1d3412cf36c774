"""Lets a native spell an op's enum attribute, whose classes only the package has."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from xdsl.dialects.builtin import IntegerAttr
from xdsl.ir import Attribute
from xdsl.parser import Parser

from ..definitions.enums import IntEnum, parse_enum, parse_optional_enum


class EnumField(NamedTuple):
    attribute: str
    # The name of a class among the enums of the op's dialect.
    enum: str
    # The keyword or integer that is meant where there is none, and is then stored.
    implied: str | int | None = None

    def parse(self, parser: Parser, op_class: Any) -> dict[str, Attribute]:
        """A keyword or a string, as a dictionary of one property."""
        enum = self._class(op_class)
        if self.implied is None:
            return self.property(op_class, parse_enum(parser, enum))
        member = parse_optional_enum(parser, enum)
        return self.property(op_class, self.implied if member is None else member)

    def property(self, op_class: Any, value: str | int) -> dict[str, Attribute]:
        field = next(f for f in op_class._layout.attributes if f.name == self.attribute)
        member = self._class(op_class)(value)
        if field.constraint.convert is None:
            wrapper = getattr(sibling(op_class, "attrs"), f"{self.enum}Attr")
            return {self.attribute: wrapper(member)}
        return {self.attribute: field.convert(member)}

    def keyword(self, op: Any) -> str:
        """Empty for the implied value."""
        enum, stored = self._class(type(op)), op.properties[self.attribute]
        if isinstance(stored, IntegerAttr):
            member = enum(stored.value.data)
        else:
            member = enum(getattr(stored, stored._fields[0].accessor))
        return (
            ""
            if self.implied is not None and member == enum(self.implied)
            else str(member)
        )

    def spaced(self, op: Any) -> str:
        keyword = self.keyword(op)
        return keyword and f" {keyword}"

    def _class(self, op_class: Any) -> type[IntEnum]:
        enum: type[IntEnum] = getattr(sibling(op_class, "enums"), self.enum)
        return enum


def sibling(op_class: Any, module: str) -> ModuleType:
    """A module of the generated dialect, even if `op_class` is a user's subclass."""
    generated = next(cls for cls in op_class.__mro__ if "_layout" in vars(cls))
    return import_module(f"..{module}", generated.__module__)
