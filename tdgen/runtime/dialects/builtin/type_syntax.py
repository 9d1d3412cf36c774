"""Pieces of syntax that the types of several dialects share."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX
from xdsl.ir import Attribute, ParametrizedAttribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from ...compat.parsing import peek
from ...compat.printing import text_of
from ...syntax.protocol import Out


class Dimensions:
    """`4x?x`, up to the element type."""

    @staticmethod
    def parse(parser: AttrParser, shape: Out[Any]) -> None:
        shape.value = []
        while peek(parser)[:1] in tuple("0123456789?"):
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
    printer.print_string(text_of(printer, type).removeprefix(f"!{dialect}."))


class Shaped:
    """`<4x8xf32>`, with an attribute after a comma for each further parameter."""

    @classmethod
    def parse(
        cls,
        parser: AttrParser,
        shape: Out[Any],
        elementType: Out[Any],
        **others: Out[Any],
    ) -> None:
        with parser.in_angle_brackets():
            shape.value, elementType.value = parser.parse_ranked_shape()
            while others and parser.parse_optional_punctuation(","):
                cls.assign(parser.parse_attribute(), others)

    @staticmethod
    def assign(attribute: Attribute, unset: dict[str, Out[Any]]) -> None:
        """Set the parameter that `attribute` is for, and take it out of `unset`."""
        unset.pop(next(iter(unset))).value = attribute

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
