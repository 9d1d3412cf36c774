"""The syntax of the `spirv` dialect's constants, and of those that are specialized."""

from typing import Any

from xdsl.dialects.builtin import ArrayAttr, SymbolRefAttr, TensorType
from xdsl.ir import Attribute, Block, Operation, Region
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek
from ...ops.inference import type_of
from ...syntax import pieces
from ...syntax.pieces import require, write
from .syntax import parse_called


def _names_its_type(value: Attribute) -> bool:
    """A tensor or a list stands for an array, whose type must follow it."""
    type = type_of(value)
    return type is not None and not isinstance(type, TensorType)


@native.syntax("spirv.Constant")
class Constant:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        value = parser.parse_attribute()
        type: Any = (
            type_of(value)
            if _names_its_type(value)
            else pieces.parse_colon_type(parser)
        )
        return op_class.create(result_types=[type], properties={"value": value})

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(not op.attributes, "the form has no dictionary")
        write(printer, " ", op.value)
        if _names_its_type(op.value):
            require(
                type_of(op.value) == op.constant.type, "the result has another type"
            )
        else:
            write(printer, " : ", op.constant.type)


@native.syntax("spirv.SpecConstant")
class SpecConstant:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        spelt: dict[str, Attribute] = {"sym_name": parser.parse_symbol_name()}
        if numbers := parse_called(parser, "spec_id"):
            (spelt["spec_id"],) = numbers
        parser.parse_punctuation("=")
        return op_class.create(
            attributes=spelt | {"default_value": parser.parse_attribute()}
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(op.attributes.keys() <= {"spec_id"}, "the form has no dictionary")
        write(printer, " ", SymbolRefAttr(op.sym_name))
        if op.attributes:
            write(printer, " spec_id(", op.attributes["spec_id"], ")")
        write(printer, " = ", op.default_value)


@native.syntax("spirv.SpecConstantComposite")
class SpecConstantComposite:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        name = parser.parse_symbol_name()
        parts = ArrayAttr(
            parser.parse_list(parser.Delimiter.PAREN, parser.parse_attribute)
        )
        type = pieces.parse_colon_type(parser)
        return op_class.create(
            properties={"sym_name": name, "constituents": parts, "type": type}
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(op.constituents.data and not op.attributes, "the form loses part")
        write(printer, " ", SymbolRefAttr(op.sym_name), " (", op.constituents.data)
        write(printer, ") : ", op.properties["type"])


@native.syntax("spirv.EXT.SpecConstantCompositeReplicate")
class Replicate:
    """`@name (@constituent) : type`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        spelt: dict[str, Attribute] = {"sym_name": parser.parse_symbol_name()}
        with parser.in_parens():
            spelt["constituent"] = SymbolRefAttr(parser.parse_symbol_name())
        spelt["type"] = pieces.parse_colon_type(parser)
        return op_class.create(properties=spelt)

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        is_flat = not op.constituent.nested_references.data
        require(is_flat and not op.attributes, "the form loses part")
        write(printer, " ", SymbolRefAttr(op.sym_name), " (", op.constituent)
        write(printer, ") : ", op.properties["type"])


@native.syntax("spirv.SpecConstantOperation")
class Wrapper:
    """`wraps "spirv.IAdd"(%a, %b) : (i32, i32) -> i32`, whose result it yields."""

    _YIELD = "spirv.mlir.yield"

    @classmethod
    def parse(cls, parser: Parser, op_class: type[Operation]) -> Operation:
        parser.parse_keyword("wraps")
        if not peek(parser).startswith('"'):
            parser.raise_error("expected an op in generic form")
        start, wrapped = parser.pos, parser.parse_operation()
        if not wrapped.results:
            parser.raise_error("expected an op with a result", start)
        end = parser.ctx.get_op(cls._YIELD).create(operands=wrapped.results[:1])
        op = op_class.create(
            result_types=wrapped.result_types[:1],
            regions=[Region(Block([wrapped, end]))],
            attributes=pieces.parse_attributes(parser),
        )
        op.location = end.location = wrapped.location
        return op

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        wrapped, end = op.body.block.ops
        is_implied = (
            end.name == cls._YIELD
            and tuple(end.operands) == wrapped.results[:1]
            and end.operand_types == op.result_types
        )
        require(is_implied and not end.attributes, "the body would read back changed")
        require(not op.body.block.args, "the form has no arguments")
        printer.print_string(f' wraps "{wrapped.name}"')
        printer.print_op_with_default_format(wrapped)
        pieces.print_attributes(printer, op)
