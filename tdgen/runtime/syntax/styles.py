"""The ways in which a format spells the value of an attribute or property."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from xdsl.dialects.builtin import (
    AnyFloat,
    ArrayAttr,
    DenseArrayBase,
    IntegerAttr,
    IntegerType,
    Signedness,
    StridedLayoutAttr,
    UnitAttr,
)
from xdsl.ir import Attribute
from xdsl.parser import Parser
from xdsl.printer import Printer

from ..compat import parsing
from ..compat.builtin.attributes import DistinctAttr
from ..compat.builtin.dense import array_items
from ..mlir_api.opaque import Undecided
from ..ops.fields import AttrField
from ..ops.values import boolean, stored_integer, unit, unit_item, with_signedness
from .protocol import Unprintable
from .reader import TYPE_START, WORD_END

if TYPE_CHECKING:
    from ..definitions.base import Definition
    from .writer import Writer

_ATTRIBUTE_START = (
    r'[@#"{\[\d]|-(?!>)|(?:affine_map|affine_set|array|dense|dense_resource|distinct'
    rf"|false|loc|sparse|strided|true|unit){WORD_END}|{TYPE_START}"
)
_NUMBER = IntegerAttr(1, 32)


def _allows_any(accepts: Callable[[Attribute], bool] | None) -> bool:
    """MLIR knows that a field for strings alone has no type, and so reads none."""
    try:
        return accepts is None or accepts(_NUMBER)
    except Undecided:
        return True


class Style:
    """The attribute in full. `start` is a pattern for how that begins."""

    def __init__(self, start: str = _ATTRIBUTE_START) -> None:
        self.start = start
        # Whether a `: type` after a string or an opaque attribute belongs to that.
        self.takes_type = False

    def bind(self, field: AttrField[Any, Any]) -> None:
        """Learn which field it spells."""
        accepts = field.constraint.accepts
        self.takes_type = not field.is_property and _allows_any(accepts)

    def parse(self, parser: Any) -> Attribute | None:
        value: Attribute = (
            parser.parse_typed_attribute()
            if self.takes_type
            else parser.parse_attribute()
        )
        return value

    def read(self, parser: Any) -> Attribute | None:
        """As `parse`, with what short cuts the style has."""
        return self.parse(parser)

    def parse_optional(self, parser: Parser) -> Attribute | None:
        """Called only where the text matches `start`."""
        return self.parse(parser)

    def print(self, printer: Printer, value: Any) -> None:
        printer.print_attribute(value)

    def write(self, writer: Writer, value: Any) -> None:
        """As `print`, with what short cuts the style has."""
        self.print(writer.printer, value)

    def print_optional(self, printer: Printer, value: Any) -> None:
        """Print it where MLIR's parser does not know whether it is there."""
        if isinstance(value, DenseArrayBase | DistinctAttr | StridedLayoutAttr):
            raise Unprintable("MLIR cannot tell whether such an attribute is there")
        self.print(printer, value)


class Recurring(Style):
    """A style for values of which there are few, so that each is read and spelt once."""

    def __init__(self, start: str, is_one_item: bool) -> None:
        """`is_one_item` if a word or a pair of brackets is all of a value."""
        super().__init__(start)
        self._is_one_item = is_one_item
        self._parse, self._print = self.parse, self.print

    def read(self, parser: Any) -> Attribute | None:
        if not self._is_one_item or parser.source.startswith("#", parser.pos):
            return self.parse(parser)
        value: Attribute | None = parser.recall(self._parse, is_whole=False)
        return value

    def write(self, writer: Writer, value: Any) -> None:
        writer.recurring(value, self._print)


class Number(Recurring):
    """An integer or float without its type, which the constraint fixes."""

    def __init__(self, type: Attribute) -> None:
        super().__init__(rf"\d|-(?!>)|#|(?:true|false){WORD_END}", True)
        self._type: Any = type

    def parse(self, parser: Parser) -> Attribute:
        return parsing.mended(parser).parse_attribute_of(self._type)

    def print(self, printer: Printer, value: Any) -> None:
        if value.type is not self._type and value.type != self._type:
            raise Unprintable(f"{value} would read back as {self._type}")
        value.print_without_type(printer)


class DenseArray(Recurring):
    """`[1, 2]` for `array<i64: 1, 2>`."""

    def __init__(self, type: IntegerType | AnyFloat) -> None:
        super().__init__(rf"[\[#]|array{WORD_END}", True)
        self._type: Any = type

    def parse(self, parser: Parser) -> Attribute:
        numbers = parsing.mended(parser).parse_optional_stripped_array(self._type)
        return parser.parse_attribute() if numbers is None else numbers

    def print(self, printer: Printer, value: Any) -> None:
        if value.elt_type != self._type:
            raise Unprintable(f"{value} would read back with {self._type}")
        printer.print_string(f"[{array_items(value)}]")


class SymbolName(Style):
    """`@name` for a string."""

    def __init__(self) -> None:
        super().__init__("@")

    def parse(self, parser: Parser) -> Attribute:
        return parser.parse_symbol_name()

    def print(self, printer: Printer, value: Any) -> None:
        if not value.data:
            raise Unprintable("a symbol needs a name")
        printer.print_symbol_name(value.data)


class Stripped(Recurring):
    """An attribute of the class `cls`, without its mnemonic."""

    def __init__(self, cls: type[Definition]) -> None:
        is_bracketed = bool(cls.syntax and cls.syntax.is_bracketed)
        super().__init__(rf"[<\w]|{_ATTRIBUTE_START}", is_bracketed)
        self._cls = cls

    def parse(self, parser: Parser) -> Attribute:
        return self._cls.parse_stripped(parser)

    def parse_optional(self, parser: Parser) -> Attribute | None:
        return self._cls.parse_optional_stripped(parser)

    def print(self, printer: Printer, value: Any) -> None:
        value.print_stripped(printer)

    def print_optional(self, printer: Printer, value: Any) -> None:
        # MLIR strips it here too, but then cannot read it.
        printer.print_attribute(value)


# The styles below are those of native properties.


class IntegerProperty(Style):
    """A number in the range of `type`. MLIR stores it as a signless integer."""

    def __init__(self, type: IntegerType) -> None:
        super().__init__(r"\d|-(?!>)")
        self._type, self._convert = type, stored_integer(type)

    def parse(self, parser: Parser) -> Attribute:
        start = parser.pos
        try:
            return self._convert(parser.parse_integer(allow_boolean=False))
        except ValueError as error:
            parser.raise_error(str(error), start)

    def print(self, printer: Printer, value: Any) -> None:
        if value.type != IntegerType(self._type.width):
            raise Unprintable(f"{value} would read back with another type")
        if self._type.signedness.data is Signedness.UNSIGNED:
            value = with_signedness(value, Signedness.UNSIGNED)
        printer.print_string(str(value.value.data))


class UnitProperty(Style):
    def __init__(self, *, is_item: bool = False) -> None:
        """An item of an array or an optional is stored even when it is absent."""
        self._convert = unit_item if is_item else unit
        super().__init__(f"unit(?:_absent)?{WORD_END}")

    def parse(self, parser: Parser) -> Attribute | None:
        keyword = parser.parse_keyword_in(("unit", "unit_absent"))
        return self._convert(keyword == "unit")

    def print(self, printer: Printer, value: Any) -> None:
        is_present = isinstance(value, UnitAttr) or value == boolean(True)
        printer.print_string("unit" if is_present else "unit_absent")


class ArrayProperty(Style):
    def __init__(self, item: Style) -> None:
        super().__init__(r"\[")
        self._item = item

    def parse(self, parser: Parser) -> Attribute:
        items: Any = parser.parse_comma_separated_list(
            parser.Delimiter.SQUARE, lambda: self._item.parse(parser)
        )
        return ArrayAttr(items)

    def print(self, printer: Printer, value: Any) -> None:
        with printer.in_square_brackets():
            printer.print_list(value, lambda item: self._item.print(printer, item))


class OptionalProperty(Style):
    """`none`, or the value: within `some<>` if `is_wrapped`."""

    def __init__(self, item: Style, *, is_wrapped: bool = False) -> None:
        super().__init__(f"none{WORD_END}|{'some' if is_wrapped else item.start}")
        self._item, self._is_wrapped = item, is_wrapped

    def parse(self, parser: Parser) -> Attribute:
        if parser.parse_optional_keyword("none"):
            return ArrayAttr([])
        item: Any
        if self._is_wrapped:
            parser.parse_keyword("some")
            with parser.in_angle_brackets():
                item = self._item.parse(parser)
        else:
            item = self._item.parse(parser)
        return ArrayAttr([item])

    def print(self, printer: Printer, value: Any) -> None:
        if not value.data:
            printer.print_string("none")
            return
        printer.print_string("some<" * self._is_wrapped)
        self._item.print(printer, value.data[0])
        printer.print_string(">" * self._is_wrapped)
