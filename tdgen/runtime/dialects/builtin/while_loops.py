"""The syntax of a loop with a region for its condition and one for its body."""

from typing import Any

from xdsl.ir import Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from ...syntax import pieces
from ...syntax.loops import Carried, print_carried
from ...syntax.pieces import entry_arguments
from ...syntax.regions import RegionRules

_EXPLICIT = RegionRules()


class WhileSyntax:
    """`(%a = %x) : (types) -> (types) {...} do {...} attributes {...}`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start = parser.pos
        assignments = Carried.parse_assignments(parser)
        parser.parse_punctuation(":")
        type = parser.parse_function_type()
        carried = Carried.resolve(parser, assignments, type.inputs.data, start)
        before = _EXPLICIT.parse(parser, carried.arguments)
        parser.parse_keyword("do")
        return op_class.create(
            operands=carried.values,
            result_types=type.outputs.data,
            regions=[before, parser.parse_region()],
            attributes=pieces.parse_attributes(parser, keyword=True),
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        print_carried(printer, " ", entry_arguments(op), op.operands)
        printer.print_string(" : ")
        printer.print_function_type(op.operand_types, op.result_types)
        printer.print_string(" ")
        _EXPLICIT.print(printer, op.regions[0], arguments=False)
        printer.print_string(" do ")
        _EXPLICIT.print(printer, op.regions[1])
        pieces.print_attributes(printer, op, keyword=True)
