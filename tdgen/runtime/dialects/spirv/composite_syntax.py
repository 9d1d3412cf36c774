"""The syntax of the `spirv` ops that leave out the type of a composite's member."""

import re
from collections.abc import Iterable
from typing import Any

from xdsl.dialects.builtin import ArrayAttr
from xdsl.ir import Attribute, Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.builtin.texts import without_spaces
from ...syntax import pieces
from ...syntax.pieces import require, write

_ELEMENT = re.compile(r"(?:vector|!spirv\.\w+)<(?:\d+ ?x ?)*(.*)>", re.DOTALL)


def _member(composite: Attribute, indices: Iterable[int]) -> str:
    """As text, which is how a struct is kept."""
    text = str(composite)
    for index in indices:
        if not (match := _ELEMENT.fullmatch(text)):
            raise ValueError(f"{text} has no members")
        parts = pieces.split_at_commas(match[1])
        if not text.startswith("!spirv.struct"):
            text = parts[0]
            continue
        members = pieces.split_at_commas(
            next(p for p in parts if p.startswith("("))[1:-1]
        )
        if not 0 <= index < len(members):
            raise ValueError(f"index {index} is out of bounds for {text}")
        # What follows in square brackets decorates the member.
        text = re.sub(r"\s*\[[^][]*\]$", "", members[index])
    return text


def _require_member(type: Attribute, text: str) -> None:
    require(without_spaces(str(type)) == without_spaces(text), "a member differs")


def _numbers(indices: Any) -> list[int]:
    return [index.value.data for index in indices]


@native.syntax("spirv.IAddCarry")
@native.syntax("spirv.ISubBorrow")
@native.syntax("spirv.SMulExtended")
@native.syntax("spirv.UMulExtended")
class Extended:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        attributes = pieces.parse_attributes(parser)
        names, pair = pieces.parse_operands(parser), pieces.parse_colon_type(parser)
        type = pieces.read_type(parser, _member(pair, [0]))
        return op_class.create(
            operands=pieces.resolve(parser, names, type),
            result_types=[pair],
            attributes=attributes,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        for type in op.operand_types:
            _require_member(type, _member(op.result.type, [0]))
        pieces.print_attributes(printer, op)
        write(printer, " ", op.operands, " : ", op.result_types)


@native.syntax("spirv.CompositeExtract")
class Extract:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        name, indices = parser.parse_unresolved_operand(), _parse_indices(parser)
        type = pieces.parse_colon_type(parser)
        member = pieces.read_type(parser, _member(type, _numbers(indices)))
        return op_class.create(
            operands=[parser.resolve_operand(name, type)],
            result_types=[member],
            properties={"indices": indices},
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(not op.attributes, "the form has no dictionary")
        type = op.composite.type
        _require_member(op.component.type, _member(type, _numbers(op.indices)))
        write(printer, " ", op.operands, op.indices, " : ", type)


@native.syntax("spirv.CompositeInsert")
class Insert:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start, names = parser.pos, pieces.parse_operands(parser)
        indices, member = _parse_indices(parser), pieces.parse_colon_type(parser)
        parser.parse_keyword("into")
        type = parser.parse_type()
        return op_class.create(
            operands=parser.resolve_operands(names, [member, type], start),
            result_types=[type],
            properties={"indices": indices},
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        member, type = op.operand_types
        require(type == op.result.type and not op.attributes, "the form loses part")
        write(printer, " ", op.operands, op.indices, " : ", member, " into ", type)


def _parse_indices(parser: Parser) -> Attribute:
    square = parser.Delimiter.SQUARE
    return ArrayAttr(parser.parse_list(square, parser.parse_attribute))
