"""The syntax that the `arith` dialect has in C++."""

from typing import Any

from xdsl.dialects.builtin import ShapedType, i1
from xdsl.ir import Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax import pieces
from ...syntax.pieces import require, write


@native.syntax("arith.select")
class Select:
    """`%c, %a, %b : type`, with the condition's type first if that has a shape."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start = parser.pos
        operands = pieces.parse_operands(parser)
        attributes = pieces.parse_attributes(parser)
        condition, result = i1, pieces.parse_colon_type(parser)
        if parser.parse_optional_punctuation(","):
            condition, result = result, parser.parse_type()
        return op_class.create(
            operands=parser.resolve_operands(
                operands, [condition, result, result], start
            ),
            result_types=[result],
            attributes=attributes,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        condition, then, otherwise = op.operands
        (result,) = op.results
        require([then.type, otherwise.type] == [result.type] * 2, "the types differ")
        write(printer, " ", condition, ", ", then, ", ", otherwise)
        pieces.print_attributes(printer, op)
        if isinstance(condition.type, ShapedType):
            write(printer, " : ", condition.type, ", ", result.type)
        else:
            write(printer, " : ", result.type)
