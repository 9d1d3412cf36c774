"""The syntax that the `bufferization` dialect has in C++."""

from typing import Any

from xdsl.dialects.builtin import IndexType
from xdsl.ir import Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax import pieces
from ...syntax.pieces import require, write


@native.syntax("bufferization.alloc_tensor")
class AllocTensor:
    """`(%sizes) copy(%tensor) size_hint=%count : type`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        sizes = pieces.resolve(parser, pieces.parse_operands(parser, "()"), IndexType())
        copy = (
            pieces.parse_operands(parser, "()")
            if parser.parse_optional_keyword("copy")
            else []
        )
        hint, takes_hint = [], hasattr(op_class, "size_hint")
        if takes_hint and parser.parse_optional_keyword("size_hint"):
            parser.parse_punctuation("=")
            hint.append(parser.parse_operand(IndexType()))
        attributes, type = pieces.parse_attributes(parser), pieces.parse_colon_type(
            parser
        )
        return op_class.create(
            operands=[*sizes, *pieces.resolve(parser, copy, type), *hint],
            result_types=[type],
            properties=pieces.segment_sizes(sizes, copy, *[hint] * takes_hint),
            attributes=attributes,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        write(printer, "(", op.dynamic_sizes, ")")
        if op.copy is not None:
            require(op.copy.type == op.result.type, "the copy has another type")
            write(printer, " copy(", op.copy, ")")
        if getattr(op, "size_hint", None) is not None:
            write(printer, " size_hint=", op.size_hint)
        pieces.print_attributes(printer, op)
        write(printer, " : ", op.result.type)
