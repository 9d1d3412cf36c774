"""The types and attributes of the `async` dialect that C++ code names."""

from typing import Any

from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from ... import native
from ...syntax.protocol import Out

native.named("mlir::async::GroupType", "!async.group")
native.named("mlir::async::TokenType", "!async.token")
native.named("mlir::async::ValueType", "!async.value")


@native.syntax("!async.value")
class AsyncValue:
    @staticmethod
    def parse(parser: AttrParser, valueType: Out[Any]) -> None:
        with parser.in_angle_brackets():
            valueType.value = parser.parse_type()

    @staticmethod
    def print(printer: Printer, valueType: Attribute) -> None:
        with printer.in_angle_brackets():
            printer.print_attribute(valueType)
