"""The syntax of `warp_execute_on_lane_0`, which went from `vector` to `gpu`."""

from typing import Any

from xdsl.dialects.builtin import IntegerAttr, i64
from xdsl.ir import Operation, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ...compat.builtin.values import INDEX
from ...syntax import pieces
from ...syntax.pieces import types_of, write
from ...syntax.regions import RegionRules


class WarpSyntax:
    """`(%lane)[32] args(%a : type) -> (types) {body}`"""

    rules: RegionRules

    @classmethod
    def parse(cls, parser: Parser, op_class: type[Operation]) -> Operation:
        with parser.in_parens():
            operands: list[SSAValue] = [parser.parse_operand(INDEX)]
        with parser.in_square_brackets():
            size = IntegerAttr(parser.parse_integer(), i64)
        if parser.parse_optional_keyword("args"):
            operands += pieces.parse_typed_operands(parser, "()")
        return op_class.create(
            operands=operands,
            result_types=pieces.parse_result_types(parser),
            regions=[cls.rules.parse(parser)],
            attributes=pieces.parse_attributes(parser) | {"warp_size": size},
        )

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        lane, *passed = op.operands
        write(printer, "(", lane, f")[{op.warp_size.value.data}]")
        if passed:
            write(printer, " args(", passed, " : ", types_of(passed), ")")
        pieces.print_result_types(printer, op.result_types, parenthesised=True)
        printer.print_string(" ")
        cls.rules.print(printer, op.regions[0])
        pieces.print_attributes(printer, op, ["warp_size"])
