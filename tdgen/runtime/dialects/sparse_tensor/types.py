"""The syntax of the `sparse_tensor` dialect's types and attributes."""

from typing import Any

from xdsl.parser import AttrParser
from xdsl.printer import Printer

from ... import native
from ...syntax.protocol import Out


@native.directive("mlir::sparse_tensor::LevelRange")
class Levels:
    """`0 to 2`, or `1` for that level alone."""

    @staticmethod
    def parse(parser: AttrParser, low: Out[Any], high: Out[Any]) -> None:
        start, low.value = parser.pos, parser.parse_integer(False, False)
        has_end = parser.parse_optional_keyword("to")
        high.value = parser.parse_integer(False, False) if has_end else low.value + 1
        if high.value <= low.value:
            parser.raise_error("the range holds no level", start)

    @staticmethod
    def print(printer: Printer, low: int, high: int) -> None:
        printer.print_string(str(low) if high == low + 1 else f"{low} to {high}")


@native.syntax("#sparse_tensor.slice")
class Slice:
    """`(offset, size, stride)`, any of which may be `?`."""

    _DYNAMIC = -1

    @classmethod
    def parse(cls, parser: AttrParser, **numbers: Out[Any]) -> None:
        for lead, number in zip("(,,", numbers.values(), strict=True):
            parser.parse_characters(lead)
            is_dynamic = parser.parse_optional_punctuation("?")
            number.value = (
                cls._DYNAMIC if is_dynamic else parser.parse_integer(False, False)
            )
        parser.parse_punctuation(")")

    @classmethod
    def print(cls, printer: Printer, **numbers: int) -> None:
        texts = ("?" if n == cls._DYNAMIC else str(n) for n in numbers.values())
        printer.print_string(f"({', '.join(texts)})")
