"""The syntax that the `pdl_interp` dialect has in C++."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import UnitAttr
from xdsl.ir import Operation, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax import pieces
from ...syntax.pieces import require, write
from ...syntax.protocol import Out
from ..pdl import syntax as pdl


@native.directive("mlir::pdl_interp::CreateOperationOpResults")
class CreatedResults:
    """`-> (%types : types)`, `-> <inferred>`, or nothing."""

    @staticmethod
    def parse(
        parser: Parser, names: Out[list[Any]], types: Out[list[Any]], inferred: Out[Any]
    ) -> None:
        if not parser.parse_optional_punctuation("->"):
            return
        if parser.parse_optional_punctuation("<"):
            parser.parse_keyword("inferred")
            parser.parse_punctuation(">")
            inferred.value = UnitAttr()
            return
        with parser.in_parens():
            names.value = pieces.parse_operands(parser)
            parser.parse_punctuation(":")
            types.value = pieces.parse_types(parser)

    @staticmethod
    def print(
        printer: Printer, values: Sequence[SSAValue], types: Any, inferred: Any
    ) -> None:
        if inferred is not None:
            require(not values, "inferred results have no types")
            printer.print_string("-> <inferred>")
        elif values:
            write(printer, "-> (", values, " : ", types, ")")


@native.directive("mlir::pdl_interp::RangeType")
class RangeType(pdl.RangeType):
    pass


@native.syntax("pdl_interp.foreach")
class ForEach:
    """`%op : !pdl.operation in %ops {...} -> ^next`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        member = pieces.parse_argument(parser)
        parser.parse_keyword("in")
        make: Any = parser.ctx.get_type("pdl.range")
        values = parser.parse_operand(make(member.type))
        body = parser.parse_region([member])
        attributes = pieces.parse_attributes(parser)
        parser.parse_punctuation("->")
        return op_class.create(
            operands=[values],
            regions=[body],
            attributes=attributes,
            successors=[parser.parse_successor()],
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        (member,), whole = pieces.entry_arguments(op), op.operands[0].type
        require(whole == type(whole)(member.type), "the range has other members")
        pieces.print_arguments(printer, " ", [member], " in ", " : ")
        write(printer, op.operands, " ")
        printer.print_region(op.regions[0], False, False)
        pieces.print_attributes(printer, op)
        printer.print_string(" -> ")
        printer.print_block_name(op.successor)
