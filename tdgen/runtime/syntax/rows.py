"""Directives that spell parallel lists a row at a time: `%a : i32 -> @f, %b : f32 -> @g`."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from xdsl.dialects.builtin import ArrayAttr, SymbolRefAttr
from xdsl.ir import Attribute
from xdsl.parser import Parser
from xdsl.printer import Printer

from ..compat.parsing import parse_attribute
from ..definitions.enums import IntEnum, parse_enum
from .pieces import require, write
from .protocol import Out


class Column(NamedTuple):
    parse: Callable[[Parser], Any]
    print: Callable[[Printer, Any], None] = write
    # Whether its argument is an array attribute, and not a list of operands or types.
    is_array: bool = True


def parse_symbol(parser: Parser) -> Attribute:
    start, symbol = parser.pos, parser.parse_optional_attribute()
    if not isinstance(symbol, SymbolRefAttr):
        parser.raise_error("expected a symbol", start)
    return symbol


def print_symbol(printer: Printer, symbol: Attribute) -> None:
    require(isinstance(symbol, SymbolRefAttr), "only a symbol has a place here")
    write(printer, symbol)


def enum_of(parser: Parser, attribute: str) -> type[IntEnum]:
    """The enum that the attribute of this name wraps."""
    wrapper: Any = parser.ctx.get_attr(attribute)
    enum: type[IntEnum] = wrapper._fields[0].kind.enum
    return enum


def make_case(parser: Parser, attribute: str, case: str | int) -> Any:
    wrapper: Any = parser.ctx.get_attr(attribute)
    return wrapper(case)


def parse_case(parser: Parser, attribute: str) -> Any:
    """The enum attribute of this name, from its keyword alone."""
    return make_case(parser, attribute, parse_enum(parser, enum_of(parser, attribute)))


def print_case(printer: Printer, attribute: Any) -> None:
    printer.print_string(str(attribute.value))


OPERAND = Column(lambda parser: parser.parse_unresolved_operand(), is_array=False)
TYPE = Column(lambda parser: parser.parse_type(), is_array=False)
ATTRIBUTE = Column(parse_attribute)
SYMBOL = Column(parse_symbol, print_symbol)


class Rows:
    """One or more rows, with commas between."""

    # One for each argument of the directive.
    COLUMNS: ClassVar[tuple[Column, ...]]
    # The text of a row, in which a digit stands for the column at that index.
    ROW: ClassVar[str]
    _parts: ClassVar[list[str | int]]

    def __init_subclass__(cls) -> None:
        parts = re.findall(r"\d|\D+", cls.ROW)
        cls._parts = [int(part) if part.isdigit() else part for part in parts]

    @classmethod
    def parse(cls, parser: Parser, *outs: Out[Any]) -> None:
        lists: list[list[Any]] = [[] for _ in cls.COLUMNS]

        def parse_row() -> None:
            for part in cls._parts:
                if isinstance(part, int):
                    lists[part].append(cls.COLUMNS[part].parse(parser))
                else:
                    for token in part.replace(":", " : ").split():
                        parser.parse_characters(token)

        parser.parse_list(parser.Delimiter.NONE, parse_row)
        for out, column, items in zip(outs, cls.COLUMNS, lists, strict=True):
            out.value = ArrayAttr(items) if column.is_array else items

    @classmethod
    def print(cls, printer: Printer, *lists: Any) -> None:
        def print_row(row: tuple[Any, ...]) -> None:
            for part in cls._parts:
                if isinstance(part, int):
                    cls.COLUMNS[part].print(printer, row[part])
                else:
                    printer.print_string(part)

        printer.print_list(rows_of(*lists), print_row)


def rows_of(*lists: Any) -> list[tuple[Any, ...]]:
    """In a printer: the rows of lists and arrays that must be equally long, and not empty."""
    require(all(items is not None for items in lists), "a list is missing")
    lengths = {len(items) for items in lists}
    require(len(lengths) == 1 and 0 not in lengths, "the lists are empty or uneven")
    return list(zip(*lists, strict=True))
