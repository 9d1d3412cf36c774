"""The syntax that the `emitc` dialect's commonest ops have in C++."""

from typing import Any

from xdsl.dialects.builtin import IndexType, UnitAttr, i1
from xdsl.ir import Attribute, Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax import pieces
from ...syntax.pieces import require, write
from ...syntax.regions import RegionRules

_YIELDING = RegionRules(has_block=True, terminator="emitc.yield")


@native.syntax("emitc.include")
class Include:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        is_standard = parser.parse_optional_punctuation("<")
        spelt: dict[str, Attribute] = {"include": pieces.parse_string(parser)}
        if is_standard:
            parser.parse_punctuation(">")
            spelt["is_standard_include"] = UnitAttr()
        return op_class.create(properties=spelt)

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(not op.attributes, "the form has no dictionary")
        is_standard = "is_standard_include" in op.properties
        write(printer, " ", "<" * is_standard, op.include, ">" * is_standard)


@native.syntax("emitc.if")
class If:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        return op_class.create(
            operands=[parser.parse_operand(i1)],
            regions=_YIELDING.parse_branches(parser),
            attributes=pieces.parse_attributes(parser),
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        write(printer, " ", op.operands)
        _YIELDING.print_branches(printer, op)
        pieces.print_attributes(printer, op)


@native.syntax("emitc.for")
class For:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        counter, bounds = parser.parse_argument(expect_type=False), []
        for word in ("=", "to", "step"):
            parser.parse_characters(word)
            bounds.append(parser.parse_unresolved_operand())
        has_type = parser.parse_optional_punctuation(":")
        type = parser.parse_type() if has_type else IndexType()
        return op_class.create(
            operands=pieces.resolve(parser, bounds, type),
            regions=[_YIELDING.parse(parser, [counter.resolve(type)])],
            attributes=pieces.parse_attributes(parser),
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        (counter,), (start, stop, step) = pieces.entry_arguments(op), op.operands
        require(set(op.operand_types) == {counter.type}, "bounds differ in type")
        write(printer, " ", counter, " = ", start, " to ", stop, " step ", step, " ")
        if counter.type != IndexType():
            write(printer, ": ", counter.type, " ")
        _YIELDING.print(printer, op.regions[0], arguments=False)
        pieces.print_attributes(printer, op)
