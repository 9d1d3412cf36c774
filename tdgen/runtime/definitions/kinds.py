"""What a parameter of a type or attribute can hold, and how the IR spells it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, Generic, TypeVar

from xdsl.dialects.builtin import (
    AffineMapAttr,
    ArrayAttr,
    DenseArrayBase,
    FloatData,
    IntAttr,
    IntegerAttr,
    IntegerType,
    NoneAttr,
    Signedness,
    StringAttr,
    SymbolRefAttr,
    f64,
    i1,
)
from xdsl.ir import Attribute, TypeAttribute
from xdsl.ir.affine import AffineMap
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.mlir_lexer import MLIRLexer

from ..compat import parsing
from ..compat.builtin import floats
from ..compat.builtin.dense import array_items
from ..mlir_api.apfloat import TypedFloat
from ..mlir_api.apint import SizedInt
from ..mlir_api.opaque import NULL
from ..ops import values
from ..syntax.protocol import Unprintable
from .base import Definition, print_stripped, read_stripped
from .enums import IntEnum, parse_enum, parse_optional_enum, print_enum
from .parameters import Boxed, Kind

_T = TypeVar("_T")
_Enum = TypeVar("_Enum", bound=IntEnum)
_Attribute = TypeVar("_Attribute", bound=Attribute)
_Definition = TypeVar("_Definition", bound=Definition)


def _unwrapped(value: object) -> object:
    """The plain value in one of an attribute's `parameters`."""
    return value.data if isinstance(value, IntAttr | FloatData | StringAttr) else value


class _Integer(Kind[int]):
    summary = "an integer"

    def __init__(self, width: int = 0, is_signed: bool = True) -> None:
        """With no `width`, there is no limit."""
        signedness = Signedness.SIGNED if is_signed else Signedness.UNSIGNED
        self._type = IntegerType(width, signedness) if width else None

    def convert(self, value: object) -> int:
        number = _unwrapped(value)
        if self._type is not None:
            return values.checked_int(number, self._type)
        if isinstance(number, SizedInt):
            return number
        return int(values.expect(number, int))

    def key(self, value: int) -> Hashable:
        return (value, value.width) if isinstance(value, SizedInt) else value

    def wrap(self, value: int) -> Attribute:
        return IntAttr(value)

    def parse_optional(self, parser: AttrParser) -> int | None:
        return parser.parse_optional_integer()

    def print(self, printer: Printer, value: int) -> None:
        printer.print_string(str(value))


class _Boolean(Kind[bool]):
    summary = "'true' or 'false'"

    def convert(self, value: object) -> bool:
        if isinstance(value, IntAttr):
            return bool(value.data)
        return values.expect(value, bool)

    def wrap(self, value: bool) -> Attribute:
        return IntAttr(int(value))

    def parse_optional(self, parser: AttrParser) -> bool | None:
        start, number = parser.pos, parser.parse_optional_integer()
        if number not in (None, 0, 1):
            parser.raise_error(f"expected {self.summary}", start)
        return None if number is None else bool(number)

    def print(self, printer: Printer, value: bool) -> None:
        printer.print_string("true" if value else "false")


class _Float(Kind[float]):
    summary = "a number"

    def convert(self, value: object) -> float:
        if isinstance(value, TypedFloat):
            return value
        return values.checked_float(_unwrapped(value), f64)

    def key(self, value: float) -> Hashable:
        return FloatData(value)

    def wrap(self, value: float) -> Attribute:
        return FloatData(value)

    def parse_optional(self, parser: AttrParser) -> float | None:
        start, literal = parser.pos, parsing.mended(parser).parse_optional_literal()
        if literal is None or "0x" not in literal:
            return None if literal is None else float(literal)
        try:
            return floats.from_literal(literal, f64)
        except ValueError as error:
            parser.raise_error(str(error), start)

    def print(self, printer: Printer, value: float) -> None:
        printer.print_float(value, f64)


class _String(Kind[str]):
    summary = "a string"

    def convert(self, value: object) -> str:
        return values.expect(_unwrapped(value), str)

    def wrap(self, value: str) -> Attribute:
        return StringAttr(value)

    def parse_optional(self, parser: AttrParser) -> str | None:
        return parser.parse_optional_str_literal()

    def print(self, printer: Printer, value: str) -> None:
        printer.print_string_literal(value)


class _Keyword(_String):
    summary = "a keyword"

    def parse_optional(self, parser: AttrParser) -> str | None:
        return parser.parse_optional_identifier()

    def print(self, printer: Printer, value: str) -> None:
        if not MLIRLexer.bare_identifier_regex.fullmatch(value):
            raise Unprintable(f"'{value}' is not a keyword")
        printer.print_string(value)


class _AffineMap(Kind[AffineMap]):
    summary = "an affine map"

    def convert(self, value: object) -> AffineMap:
        return values.expect(
            value.data if isinstance(value, AffineMapAttr) else value, AffineMap
        )

    def wrap(self, value: AffineMap) -> Attribute:
        return AffineMapAttr(value)

    def parse_optional(self, parser: AttrParser) -> AffineMap | None:
        return parser.parse_affine_map() if parsing.peek(parser) == "(" else None

    def print(self, printer: Printer, value: AffineMap) -> None:
        printer.print_string(str(value))


class Case(Kind[_Enum]):
    def __init__(self, enum: type[_Enum], joined: bool = False) -> None:
        """With `joined`, the bits of a bit enum are listed without quotes."""
        self.enum = enum
        self._joined = joined

    def convert(self, value: object) -> _Enum:
        value = values.native_value(_unwrapped(value))
        # A member of another enum is an int too, and must not pass for one of this.
        if isinstance(value, str) or type(value) is int:
            return self.enum(value)
        return self.enum(values.expect(value, self.enum))

    def wrap(self, value: _Enum) -> Attribute:
        return IntAttr(value.value)

    def parse(self, parser: AttrParser) -> _Enum:
        return parse_enum(parser, self.enum, self._joined)

    def parse_optional(self, parser: AttrParser) -> _Enum | None:
        return parse_optional_enum(parser, self.enum, self._joined)

    def print(self, printer: Printer, value: _Enum) -> None:
        print_enum(printer, value, self._joined)


class AttrOf(Kind[_Attribute]):
    """An attribute that is spelled in full. `plain` converts a Python value to one."""

    summary = "an attribute"

    def __init__(
        self,
        cls: type[_Attribute],
        plain: Callable[[Any], Attribute | None] | None = None,
    ) -> None:
        self._cls = cls
        self._plain = plain

    def convert(self, value: object) -> _Attribute:
        if self._plain and not isinstance(value, Attribute):
            value = self._plain(value)
        return values.expect(value, self._cls)

    def parse_optional(self, parser: AttrParser) -> Any:
        if self._cls is StringAttr:
            return parser.parse_optional_attribute()
        return parsing.mended(parser).parse_optional_typed_attribute()

    def print(self, printer: Printer, value: _Attribute) -> None:
        printer.print_attribute(value)

    print_qualified = print


class TypeOf(AttrOf[_Attribute]):
    summary = "a type"

    def convert(self, value: object) -> _Attribute:
        if not isinstance(value, TypeAttribute):
            raise TypeError(f"expected a type, but got {value!r}")
        return super().convert(value)

    def parse_optional(self, parser: AttrParser) -> Any:
        return parser.parse_optional_type()


class _Narrowed(AttrOf[_Attribute]):
    """A class of MLIR's that is only part of one of xDSL's."""

    def __init__(
        self,
        cls: type[_Attribute],
        plain: values.Converter,
        summary: str,
        accepts: Callable[[_Attribute], bool],
    ) -> None:
        super().__init__(cls, plain)
        self.summary = summary
        self._accepts = accepts

    def convert(self, value: object) -> _Attribute:
        attribute = super().convert(value)
        if not self._accepts(attribute):
            raise TypeError(f"expected {self.summary}, but got {attribute}")
        return attribute


class DenseArray(AttrOf[DenseArrayBase]):
    """`[1, 2]`, which is `array<i64: 1, 2>` stripped."""

    def __init__(self, element: Any) -> None:
        super().__init__(DenseArrayBase, values.dense_array(element))
        self._element = element

    def convert(self, value: object) -> DenseArrayBase:
        array = super().convert(value)
        if array.elt_type != self._element:
            raise TypeError(f"expected an array of {self._element}, but got {array}")
        return array

    def parse_optional(self, parser: AttrParser) -> Any:
        items = parsing.mended(parser).parse_optional_stripped_array(self._element)
        return super().parse_optional(parser) if items is None else items

    def print(self, printer: Printer, value: DenseArrayBase[Any]) -> None:
        printer.print_string(f"[{array_items(value)}]")


class Defined(Kind[_Definition]):
    """A generated type or attribute. Its module may still be loading, hence the function."""

    def __init__(self, cls: Callable[[], type[_Definition]]) -> None:
        self._load = cls

    @cached_property
    def _cls(self) -> type[_Definition]:
        return self._load()

    def convert(self, value: Any) -> _Definition:
        if isinstance(value, IntEnum) and len(self._cls._fields) == 1:
            return self._cls(value)
        if self._cls._is_named_as(value):
            return value
        raise TypeError(f"expected {self._cls.__name__}, but got {value!r}")

    def parse(self, parser: AttrParser) -> _Definition:
        return read_stripped(parser, self._cls)

    def parse_optional(self, parser: AttrParser) -> _Definition | None:
        return self._cls._parse_as_parameter(parser)

    def print(self, printer: Printer, value: _Definition) -> None:
        print_stripped(printer, value)

    def print_qualified(self, printer: Printer, value: _Definition) -> None:
        printer.print_attribute(value)


class Array(Kind[tuple[_T, ...]], Generic[_T]):
    """Items with commas between them."""

    def __init__(self, item: Kind[_T]) -> None:
        self._item = item

    def convert(self, value: object) -> tuple[_T, ...]:
        # Only translated C++ passes a null item where none is optional.
        null: Any = object() if isinstance(self._item, Maybe) else NULL
        convert: Any = self._item.convert
        items: Any = values.items_of(value)
        return tuple(null if v is null else convert(v) for v in items)

    def key(self, value: tuple[_T, ...]) -> Hashable:
        return tuple(map(self._item.key, value))

    def wrap(self, value: tuple[_T, ...]) -> Attribute:
        return ArrayAttr(map(self._item.wrap, value))

    def parse(self, parser: AttrParser) -> tuple[_T, ...]:
        return self.parse_optional(parser) or ()

    def parse_optional(self, parser: AttrParser) -> tuple[_T, ...] | None:
        items: list[_T] = []
        end = parser.pos
        while (item := self._item.parse_optional(parser)) is not None:
            items.append(item)
            end = parser.pos
            if not parser.parse_optional_characters(","):
                return tuple(items)
        if not items:
            return None
        # The last comma belongs to what comes next.
        parsing.seek(parser, end)
        return tuple(items)

    def print(self, printer: Printer, value: tuple[_T, ...]) -> None:
        printer.print_list(value, lambda item: self._item.print(printer, item))

    def print_qualified(self, printer: Printer, value: tuple[_T, ...]) -> None:
        printer.print_list(value, lambda x: self._item.print_qualified(printer, x))


class Maybe(Kind[_T | None], Generic[_T]):
    def __init__(self, present: Kind[_T]) -> None:
        self._present = present

    def convert(self, value: object) -> _T | None:
        is_absent = value is None or isinstance(value, NoneAttr)
        return None if is_absent else self._present.convert(value)

    def key(self, value: _T | None) -> Hashable:
        return None if value is None else self._present.key(value)

    def wrap(self, value: _T | None) -> Attribute:
        return NoneAttr() if value is None else self._present.wrap(value)

    def parse_optional(self, parser: AttrParser) -> _T | None:
        return self._present.parse_optional(parser)

    parse = parse_optional

    def print(self, printer: Printer, value: _T | None) -> None:
        if value is not None:
            self._present.print(printer, value)

    def print_qualified(self, printer: Printer, value: _T | None) -> None:
        if value is not None:
            self._present.print_qualified(printer, value)


class _Foreign(Kind[Any]):
    """A C++ value of no known class. Only a native can parse and print one."""

    def convert(self, value: object) -> Any:
        hash(value)
        return value.data if isinstance(value, Boxed) else value


INT8, INT16, INT32, INT64 = (_Integer(width) for width in (8, 16, 32, 64))
UINT8, UINT16, UINT32, UINT64 = (_Integer(width, False) for width in (8, 16, 32, 64))
APINT = _Integer()
BOOL = _Boolean()
FLOAT = _Float()
STRING = _String()
KEYWORD = _Keyword()
AFFINE_MAP = _AffineMap()
ATTRIBUTE: Kind[Attribute] = AttrOf(Attribute)
TYPE: Kind[Attribute] = TypeOf(Attribute)
BOOL_ATTR: Kind[IntegerAttr] = _Narrowed(
    IntegerAttr, values.boolean, BOOL.summary, lambda a: a.type == i1
)
FLAT_SYMBOL: Kind[SymbolRefAttr] = _Narrowed(
    SymbolRefAttr, values.symbol, "a flat symbol", lambda a: not a.nested_references
)
FOREIGN = _Foreign()
