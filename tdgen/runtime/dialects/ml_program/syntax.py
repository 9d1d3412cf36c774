"""The syntax that the `ml_program` dialect has in C++."""

from typing import Any

from xdsl.dialects.builtin import StringAttr
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax.pieces import require, write
from ...syntax.protocol import Out


@native.directive("mlir::ml_program::SymbolVisibility")
class SymbolVisibility:
    @staticmethod
    def parse(parser: Parser, visibility: Out[Any]) -> None:
        visibility.value = parser.parse_visibility_keyword()

    @staticmethod
    def print(printer: Printer, visibility: StringAttr | None) -> None:
        require(visibility is not None, "the visibility would read back as set")
        write(printer, visibility.data if visibility else "")
