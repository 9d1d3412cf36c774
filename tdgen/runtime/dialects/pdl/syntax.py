"""The syntax that the `pdl` dialect has in C++."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import ArrayAttr
from xdsl.ir import Attribute, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...mlir_api.opaque import ir_name
from ...syntax import pieces
from ...syntax.pieces import require, write
from ...syntax.protocol import Out
from .types import kin


@native.directive("mlir::pdl::OperationOpAttributes")
class NamedValues:
    """`{"name" = %value, ...}`"""

    @staticmethod
    def parse(parser: Parser, values: Out[list[Any]], names: Out[Any]) -> None:
        def parse_one() -> Attribute:
            name = pieces.parse_string(parser)
            parser.parse_punctuation("=")
            values.value.append(parser.parse_unresolved_operand())
            return name

        braces = parser.Delimiter.BRACES
        found = parser.parse_optional_comma_separated_list(braces, parse_one)
        names.value = ArrayAttr(found or [])

    @staticmethod
    def print(printer: Printer, values: Sequence[SSAValue], names: Any) -> None:
        for index, (name, value) in enumerate(zip(names, values, strict=True)):
            write(printer, ", " if index else "{", name, " = ", value)
        printer.print_string("}" * bool(values))


def _range_of(type: Attribute) -> Attribute:
    return type if ir_name(type) == "!pdl.range" else kin(type, "RangeType", type)


@native.directive("mlir::pdl::RangeType")
class RangeType:
    """It follows from the first argument, if there is one."""

    @staticmethod
    def parse(parser: Parser, arguments: Sequence[Attribute], result: Out[Any]) -> None:
        result.value = (
            _range_of(arguments[0]) if arguments else pieces.parse_colon_type(parser)
        )

    @staticmethod
    def print(printer: Printer, arguments: Sequence[Attribute], result: Any) -> None:
        if arguments:
            require(result == _range_of(arguments[0]), "the range has another type")
        else:
            write(printer, ": ", result)


@native.directive("mlir::pdl::ResultsValueType")
class ResultsValueType:
    """Without an index, it is a range of values."""

    @staticmethod
    def parse(parser: Parser, index: Attribute | None, result: Out[Any]) -> None:
        if index is None:
            result.value = pieces.read_type(parser, "!pdl.range<value>")
        else:
            parser.parse_punctuation("->")
            result.value = parser.parse_type()

    @staticmethod
    def print(printer: Printer, index: Attribute | None, result: Attribute) -> None:
        if index is None:
            require(result == _range_of(kin(result, "ValueType")), "expected values")
        else:
            write(printer, "-> ", result)
