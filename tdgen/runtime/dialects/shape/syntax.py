"""The syntax that the `shape` dialect has in C++."""

from typing import Any

from xdsl.dialects.builtin import IndexType, SymbolRefAttr
from xdsl.ir import Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek
from ...ops.values import dense_elements
from ...syntax import pieces
from ...syntax.pieces import require, types_of, write
from ...syntax.regions import RegionRules

_extents = dense_elements(IndexType())


@native.syntax("shape.const_shape")
class ConstShape:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        attributes = pieces.parse_attributes(parser)
        shape = _extents(
            parser.parse_list(parser.Delimiter.SQUARE, parser.parse_integer)
        )
        return op_class.create(
            result_types=[pieces.parse_colon_type(parser)],
            attributes=attributes | {"shape": shape},
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        extents = list(op.shape.get_values())
        require(op.shape == _extents(extents), "the extents are no plain list")
        pieces.print_attributes(printer, op, ["shape"])
        write(printer, f" {extents} : ", op.result_types)


@native.syntax("shape.reduce")
class Reduce:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start, names = parser.pos, pieces.parse_operands(parser, "()")
        shape, types = pieces.parse_colon_type(parser), pieces.parse_result_types(
            parser
        )
        return op_class.create(
            operands=parser.resolve_operands(names, [shape, *types], start),
            result_types=types,
            regions=[parser.parse_region()],
            attributes=pieces.parse_attributes(parser),
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(
            types_of(op.initVals) == list(op.result_types), "results differ in type"
        )
        write(printer, "(", op.operands, ") : ", op.shape.type)
        pieces.print_result_types(printer, op.result_types)
        printer.print_string(" ")
        printer.print_region(op.regions[0])
        pieces.print_attributes(printer, op)


@native.syntax("shape.assuming")
class Assuming:
    _RULES = RegionRules(has_block=True, terminator="shape.assuming_yield")

    @classmethod
    def parse(cls, parser: Parser, op_class: type[Operation]) -> Operation:
        witness: Any = parser.ctx.get_type("shape.witness")
        return op_class.create(
            operands=[parser.parse_operand(witness())],
            result_types=pieces.parse_result_types(parser),
            regions=[cls._RULES.parse(parser)],
            attributes=pieces.parse_attributes(parser),
        )

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        write(printer, " ", op.operands)
        pieces.print_result_types(printer, op.result_types, parenthesised=True)
        printer.print_string(" ")
        cls._RULES.print(printer, op.regions[0])
        pieces.print_attributes(printer, op)


@native.syntax("shape.function_library")
class FunctionLibrary:
    """`@name attributes {...} {functions} mapping {op = @function}`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        name = parser.parse_symbol_name()
        attributes = pieces.parse_attributes(parser, keyword=True)
        body = parser.parse_region()
        parser.parse_keyword("mapping")
        if peek(parser)[:1] not in ("{", "#"):
            parser.raise_error("expected a dictionary")
        spelt = {"sym_name": name, "mapping": parser.parse_attribute()}
        return op_class.create(attributes=attributes | spelt, regions=[body])

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        write(printer, " ", SymbolRefAttr(op.get_attr_or_prop("sym_name")))
        pieces.print_attributes(printer, op, ["mapping", "sym_name"], keyword=True)
        printer.print_string(" ")
        printer.print_region(op.regions[0])
        write(printer, " mapping ", op.mapping)
