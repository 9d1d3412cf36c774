"""The syntax that the `pdl` dialect has in C++."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Attribute
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...mlir_api.opaque import ir_name
from ...syntax import pieces
from ...syntax.pieces import require, write
from ...syntax.protocol import Out
from .types import kin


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
