"""The syntax that the `smt` dialect has in C++."""

import re
from typing import Any

from xdsl.dialects.builtin import IntegerAttr, IntegerType, Signedness
from xdsl.ir import Attribute, Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek, take
from ...syntax import pieces
from ...syntax.pieces import require, write

_WIDEST = 2**63 - 1


def _type(parser: Parser, mnemonic: str) -> Attribute:
    return pieces.read_type(parser, f"!smt.{mnemonic}")


@native.syntax("smt.distinct")
@native.syntax("smt.eq")
class Comparison:
    """`%a, %b, %c : type`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        names = pieces.parse_operands(parser)
        return op_class.create(
            attributes=pieces.parse_attributes(parser),
            operands=pieces.resolve(parser, names, pieces.parse_colon_type(parser)),
            result_types=[_type(parser, "bool")],
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(len(set(op.operand_types)) == 1, "the operands need one type")
        write(printer, " ", op.operands)
        pieces.print_attributes(printer, op)
        write(printer, " : ", op.operand_types[0])


@native.syntax("smt.bv.repeat")
class Repeat:
    """`4 times %a : type`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start, count = parser.pos, parser.parse_integer(allow_boolean=False)
        parser.parse_keyword("times")
        name, attributes = parser.parse_unresolved_operand(), pieces.parse_attributes(
            parser
        )
        vector: Any = parser.ctx.get_type("smt.bv")
        type = pieces.parse_colon_type(parser, vector)
        if not 0 < count * type.width <= _WIDEST:
            parser.raise_error(f"the result must have 1 to {_WIDEST} bits", start)
        return op_class.create(
            operands=[parser.resolve_operand(name, type)],
            result_types=[vector(count * type.width)],
            attributes=attributes,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        count, rest = divmod(op.result.type.width, op.input.type.width)
        require(count > 0 and not rest, "the result is no multiple of the operand")
        write(printer, f" {count} times ", op.input)
        pieces.print_attributes(printer, op)
        write(printer, " : ", op.input.type)


def _integer(literal: str) -> Attribute:
    """MLIR stores the bits as unsigned, with four for each digit and one for a sign."""
    digits = literal.removeprefix("-")
    is_hex = digits.startswith("0x")
    digits = digits.removeprefix("0x").lstrip("0")
    size = int(digits or "0", 16 if is_hex else 10)
    width = max(4 * len(digits), size.bit_length() + 1) if size else 64
    bits = (-size if literal.startswith("-") else size) % (1 << width)
    return IntegerAttr(bits, IntegerType(width, Signedness.UNSIGNED))


@native.syntax("smt.int.constant")
class IntConstant:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        sign = parser.parse_optional_punctuation("-") or ""
        if not re.fullmatch(r"\d+|0x[\da-fA-F]+", peek(parser)):
            parser.raise_error("expected an integer")
        value = _integer(sign + take(parser))
        return op_class.create(
            result_types=[_type(parser, "int")],
            attributes=pieces.parse_attributes(parser) | {"value": value},
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        half = 1 << (op.value.type.bitwidth - 1)
        number = (op.value.value.data + half) % (2 * half) - half
        literals = [n for n in (str(number), hex(number)) if _integer(n) == op.value]
        require(literals, "the number would read back with another type")
        printer.print_string(f" {literals[0]}")
        pieces.print_attributes(printer, op, ["value"])
