"""The ways in which a format spells an enum."""

from __future__ import annotations

import re
from enum import Flag
from typing import Any

from xdsl.dialects.builtin import IntegerAttr, StringAttr
from xdsl.ir import Attribute
from xdsl.parser import Parser
from xdsl.printer import Printer

from ..definitions.enums import IntEnum, parse_enum, print_enum
from ..ops.fields import AttrField
from .protocol import Unprintable
from .reader import WORD_END
from .styles import Recurring


class Keyword(Recurring):
    """The keyword of an enum that is stored as an integer or a string."""

    def __init__(self, enum: type[IntEnum]) -> None:
        # An empty keyword would match before any token.
        spellings = filter(None, map(str, enum.__members__.values()))
        keywords = "|".join(map(re.escape, spellings))
        word = f"(?:{keywords}){WORD_END}"
        # A set of bits may go on after a keyword.
        super().__init__(f'"|{word}', not issubclass(enum, Flag))
        self._enum = enum

    def bind(self, field: AttrField[Any, Any]) -> None:
        self._convert = field.constraint.convert
        self._attributes: dict[int, Attribute | None] = {}

    def parse(self, parser: Parser) -> Attribute | None:
        member = parse_enum(parser, self._enum)
        if member not in self._attributes:
            assert self._convert is not None
            self._attributes[member] = self._convert(member)
        return self._attributes[member]

    def print(self, printer: Printer, value: Any) -> None:
        keyword = str(self.member(value))
        if not keyword:
            raise Unprintable("no keyword stands for an empty set of bits")
        printer.print_identifier_or_string_literal(keyword)

    def member(self, value: Any) -> IntEnum:
        if isinstance(value, IntegerAttr):
            return self._enum(value.value.data)
        return self._enum(value.data if isinstance(value, StringAttr) else value.value)


class EnumProperty(Keyword):
    """A native property's keywords, within `mnemonic<>` if there is a mnemonic."""

    def __init__(self, enum: type[IntEnum], mnemonic: str = "") -> None:
        super().__init__(enum)
        self._mnemonic = mnemonic
        if mnemonic:
            self.start = re.escape(mnemonic) + WORD_END

    def parse(self, parser: Parser) -> Attribute | None:
        if not self._mnemonic:
            return super().parse(parser)
        parser.parse_keyword(self._mnemonic)
        with parser.in_angle_brackets():
            return super().parse(parser)

    def print(self, printer: Printer, value: Any) -> None:
        printer.print_string(self._mnemonic and f"{self._mnemonic}<")
        print_enum(printer, self.member(value))
        printer.print_string(self._mnemonic and ">")
