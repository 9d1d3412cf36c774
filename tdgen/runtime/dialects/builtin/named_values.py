"""Values that an op names as it would attributes."""

import re
from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import ArrayAttr
from xdsl.ir import Attribute, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax import pieces
from ...syntax.pieces import write
from ...syntax.protocol import Out
from ...syntax.writer import Writer

_DICTIONARY = re.compile(r"\{")


@native.directive("mlir::irdl::AttributesOp")
@native.directive("mlir::pdl::OperationOpAttributes")
@native.directive("mlir::pdl_interp::CreateOperationOpAttributes")
class NamedValues:
    """`{"name" = %a, ...}`, or nothing."""

    @staticmethod
    def parse(parser: Parser, values: Out[list[Any]], names: Out[Any]) -> None:
        def parse_one() -> Attribute:
            name = pieces.parse_string(parser)
            parser.parse_punctuation("=")
            values.value.append(parser.parse_unresolved_operand())
            return name

        braces = parser.Delimiter.BRACES
        listed = parser.parse_optional_comma_separated_list(braces, parse_one)
        names.value = ArrayAttr(listed or [])

    @staticmethod
    def print(printer: Printer, values: Sequence[SSAValue], names: Any) -> None:
        if not (pairs := list(zip(names, values, strict=True))):
            Writer.of(printer).must_not_precede(_DICTIONARY)
            return
        with printer.in_braces():
            printer.print_list(
                pairs, lambda pair: write(printer, pair[0], " = ", pair[1])
            )
