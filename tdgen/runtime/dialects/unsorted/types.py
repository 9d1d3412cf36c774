"""Pieces of syntax that the types of several dialects share."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX
from xdsl.ir import Attribute, ParametrizedAttribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from ... import native
from ...syntax.protocol import Out


class Dimensions:
    """`4x?x`, up to the element type."""

    @staticmethod
    def parse(parser: AttrParser, shape: Out[Any]) -> None:
        shape.value = []
        while parser._current_token.text[:1] in tuple("0123456789?"):
            shape.value.append(parser.parse_shape_dimension())
            parser.parse_shape_delimiter()

    @staticmethod
    def print(printer: Printer, shape: Sequence[int]) -> None:
        for size in shape:
            printer.print_string("?x" if size == DYNAMIC_INDEX else f"{size}x")


def parse_nested(parser: AttrParser, dialect: str) -> Attribute:
    """A type within one of `dialect`, where `!dialect.` may be left out."""
    if (whole := parser.parse_optional_type()) is not None:
        return whole
    start = parser.pos
    mnemonic = parser.expect(parser.parse_optional_identifier, "expected a type")
    cls = parser.ctx.get_optional_type(f"{dialect}.{mnemonic}")
    if cls is None or not issubclass(cls, ParametrizedAttribute):
        parser.raise_error(f"unknown type of '{dialect}': {mnemonic}", start)
    return cls.new(cls.parse_parameters(parser))


def print_nested(printer: Printer, type: Attribute, dialect: str) -> None:
    printer.print_string(str(type).removeprefix(f"!{dialect}."))


@native.syntax("!amx.tile")
@native.syntax("!emitc.array")
@native.syntax("!xegpu.mem_desc")
@native.syntax("!xegpu.tensor_desc")
class Shaped:
    """`<4x8xf32>`, with an attribute after a comma for each further parameter."""

    @staticmethod
    def parse(
        parser: AttrParser, shape: Out[Any], elementType: Out[Any], **others: Out[Any]
    ) -> None:
        with parser.in_angle_brackets():
            shape.value, elementType.value = parser.parse_ranked_shape()
            while others and parser.parse_optional_punctuation(","):
                attribute = parser.parse_attribute()
                is_layout = attribute.name in ("xegpu.layout", "xegpu.slice")
                name = "layout" if is_layout and "layout" in others else [*others][0]
                # An encoding of nothing but defaults is the same as none.
                is_default = str(attribute) == "#xegpu.block_tdesc_attr<>"
                others.pop(name).value = None if is_default else attribute

    @staticmethod
    def print(
        printer: Printer,
        shape: Sequence[int],
        elementType: Attribute,
        **others: Attribute | None,
    ) -> None:
        present = [other for other in others.values() if other is not None]
        with printer.in_angle_brackets():
            Dimensions.print(printer, shape)
            printer.print_list([elementType, *present], printer.print_attribute)


@native.syntax("!async.value")
class AsyncValue:
    @staticmethod
    def parse(parser: AttrParser, valueType: Out[Any]) -> None:
        with parser.in_angle_brackets():
            valueType.value = parser.parse_type()

    @staticmethod
    def print(printer: Printer, valueType: Attribute) -> None:
        with printer.in_angle_brackets():
            printer.print_attribute(valueType)


@native.syntax("!pdl.range")
class PdlRange:
    @staticmethod
    def parse(parser: AttrParser, elementType: Out[Any]) -> None:
        with parser.in_angle_brackets():
            elementType.value = parse_nested(parser, "pdl")

    @staticmethod
    def print(printer: Printer, elementType: Attribute) -> None:
        with printer.in_angle_brackets():
            print_nested(printer, elementType, "pdl")
