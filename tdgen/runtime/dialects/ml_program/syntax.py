"""The syntax that the `ml_program` dialect has in C++."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import (
    StringAttr,
)
from xdsl.ir import Attribute, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import parse_attribute, peek
from ...compat.symbols import VISIBILITIES
from ...syntax import pieces
from ...syntax.pieces import require, write
from ...syntax.protocol import Out


@native.directive("mlir::ml_program::SymbolVisibility")
class Visibility:
    @staticmethod
    def parse(parser: Parser, visibility: Out[Any]) -> None:
        visibility.value = StringAttr(parser.parse_keyword_in(sorted(VISIBILITIES)))

    @staticmethod
    def print(printer: Printer, visibility: StringAttr | None) -> None:
        keyword = "" if visibility is None else visibility.data
        require(keyword in VISIBILITIES, "the form needs a visibility")
        printer.print_string(keyword)


@native.directive("mlir::ml_program::TypedInitialValue")
class ValueAndType:
    """`(value) : type`, where the value may be missing."""

    @staticmethod
    def parse(parser: Parser, type: Out[Any], value: Out[Any]) -> None:
        if peek(parser) == "(":
            with parser.in_parens():
                value.value = parse_attribute(parser)
        type.value = pieces.parse_colon_type(parser)

    @staticmethod
    def print(printer: Printer, type: Attribute, value: Attribute | None) -> None:
        if value is not None:
            write(printer, "(", value, ")")
        write(printer, " : ", type)


@native.directive("mlir::ml_program::TokenOrdering")
class Ordering:
    """`ordering(%a, %b -> type)`, with `()` for no tokens."""

    @staticmethod
    def parse(parser: Parser, consumed: Out[list[Any]], produced: Out[Any]) -> None:
        parser.parse_keyword("ordering")
        with parser.in_parens():
            if parser.parse_optional_punctuation("("):
                parser.parse_punctuation(")")
            else:
                consumed.value = pieces.parse_operands(parser)
            parser.parse_punctuation("->")
            produced.value = parser.parse_type()

    @staticmethod
    def print(printer: Printer, consumed: Sequence[SSAValue], produced: Any) -> None:
        write(printer, " ordering(", consumed or "()", " -> ", produced, ")")
