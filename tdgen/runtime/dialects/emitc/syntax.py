"""The syntax that the `emitc` dialect has in C++."""

from collections.abc import Sequence
from typing import Any, cast

from xdsl.dialects.builtin import (
    FunctionType,
    IndexType,
    NoneType,
    TensorType,
    UnitAttr,
    i1,
)
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import parse_attribute
from ...compat.printing import name_like
from ...syntax import pieces
from ...syntax.pieces import require, types_of, write
from ...syntax.protocol import Out
from ...syntax.regions import RegionRules
from ..builtin.switches import RegionCases

_BLOCK = RegionRules(has_block=True)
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


@native.syntax("emitc.do")
class Do:
    """`{body} while {condition} attributes {...}`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        body = _BLOCK.parse(parser)
        parser.parse_keyword("while")
        return op_class.create(
            regions=[body, parser.parse_region()],
            attributes=pieces.parse_attributes(parser, keyword=True),
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        printer.print_string(" ")
        _BLOCK.print(printer, op.regions[0])
        printer.print_string(" while ")
        printer.print_region(op.regions[1])
        pieces.print_attributes(printer, op, keyword=True)


@native.directive("mlir::emitc::SwitchCases")
class SwitchCases(RegionCases):
    pass


@native.syntax("emitc.expression", having="$defs")
class Expression:
    """`%a, %b noinline : (i32, i32) -> i32 {...}`. Its arguments have the operands' names."""

    @classmethod
    def parse(cls, parser: Parser, op_class: type[Operation]) -> Operation:
        start, names = parser.pos, pieces.parse_operands(parser)
        flag = pieces.parse_flag(parser, "noinline", "do_not_inline")
        type = pieces.parse_colon_type(parser, FunctionType)
        if len(type.outputs) != 1:
            parser.raise_error("expected one result type", start)
        return op_class.create(
            operands=parser.resolve_operands(names, type.inputs.data, start),
            result_types=type.outputs.data,
            properties=flag,
            regions=[cls._parse_body(parser, names, type.inputs.data)],
        )

    @staticmethod
    def _parse_body(
        parser: Parser, names: Sequence[UnresolvedOperand], types: Sequence[Attribute]
    ) -> Region:
        """`%a#1` is no name for an argument, so the region is read with those in place."""
        start, entry = parser.pos, Block(arg_types=types)
        unbound = Block(arg_types=[NoneType()]).args[0]
        scope: dict[str, tuple[SSAValue, ...]] = {}
        for name, argument in zip(names, entry.args, strict=True):
            group = [*scope.get(name.operand_name, ())]
            group += [unbound] * (name.index + 1 - len(group))
            if group[name.index] is not unbound:
                parser.raise_error("an expression takes each value once", name.span)
            group[name.index] = argument
            scope[name.operand_name] = tuple(group)
        outer = parser.ssa_values, parser.forward_ssa_references
        parser.ssa_values, parser.forward_ssa_references = scope, {}
        try:
            body = parser.parse_region([])
            is_open = unbound.uses or parser.forward_ssa_references
        finally:
            parser.ssa_values, parser.forward_ssa_references = outer
        if is_open:
            parser.raise_error("the body uses a value that is no operand", start)
        first = body.blocks[0]
        for index, argument in enumerate(entry.args):
            argument.replace_all_uses_with(first.insert_arg(argument.type, index))
        return body

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        arguments, operands = pieces.entry_arguments(op), list(op.operands)
        require(not op.attributes, "the form has no dictionary")
        require(len(set(operands)) == len(operands), "two arguments would share a name")
        require(
            types_of(arguments) == types_of(operands), "the body has other arguments"
        )
        write(printer, " " * bool(operands), operands)
        printer.print_string(" noinline : " if op.properties else " : ")
        printer.print_function_type(op.operand_types, op.result_types)
        for argument, operand in zip(arguments, operands, strict=True):
            name_like(printer, argument, operand)
        printer.print_string(" ")
        printer.print_region(op.regions[0], False, False)


def _value_type(type: Any) -> Attribute:
    """An array's initial value is a tensor."""
    is_array = type.name == "emitc.array"
    return (
        TensorType(type.elementType, type.shape) if is_array else cast(Attribute, type)
    )


@native.directive("mlir::emitc::EmitCFieldOpTypeAndInitialValue")
@native.directive("mlir::emitc::EmitCGlobalOpTypeAndInitialValue")
class TypeAndValue:
    """`type = value`, where the value has no type of its own, and may be missing."""

    @staticmethod
    def _may_initialize(value: Any) -> bool:
        is_opaque = value.name == "emitc.opaque"
        return is_opaque or hasattr(value, "print_without_type")

    @classmethod
    def parse(cls, parser: Parser, type: Out[Any], value: Out[Any]) -> None:
        type.value = parser.parse_type()
        if parser.parse_optional_punctuation("="):
            start, value.value = parser.pos, parse_attribute(
                parser, _value_type(type.value)
            )
            if not cls._may_initialize(value.value):
                parser.raise_error(
                    "expected a number, elements or #emitc.opaque", start
                )

    @classmethod
    def print(cls, printer: Printer, type: Attribute, value: Any) -> None:
        write(printer, type)
        if value is None:
            return
        require(cls._may_initialize(value), "the form does not take such a value")
        printer.print_string(" = ")
        if value.name == "emitc.opaque":
            write(printer, value)
        else:
            pieces.print_elements(printer, value, _value_type(type))
