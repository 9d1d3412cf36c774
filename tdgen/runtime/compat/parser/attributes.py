"""Reads attributes."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from functools import cached_property
from typing import Any

from xdsl.dialects.builtin import (
    AffineMapAttr,
    AffineSetAttr,
    DenseResourceAttr,
    DictionaryAttr,
    FloatAttr,
    FloatData,
    IndexType,
    IntegerAttr,
    IntegerType,
    NoneType,
    ShapedType,
    StringAttr,
    SymbolRefAttr,
    UnitAttr,
    UnrankedMemRefType,
    UnrankedTensorType,
    f64,
    i64,
)
from xdsl.ir import Attribute
from xdsl.parser import AttrParser

from ..builtin import floats, integers, strings
from ..builtin.attributes import DistinctAttr, TypedStringAttr
from ..builtin.floats import FloatType
from ..builtin.resources import ResourceHandle
from ..builtin.texts import Text
from ..builtin.values import array, int_data, make
from ..mends import reopen
from ..tokens import SKIP, STRING, WORD, token
from . import affine, elements, locations
from .dialects import closing, read_dialect_value, texts_between
from .scanner import TYPED_ITEM, Scanner
from .types import is_foreign, read_type

_UNIT = UnitAttr()
_CONSTANTS = {
    "unit": _UNIT,
    "true": IntegerAttr.from_bool(True),
    "false": IntegerAttr.from_bool(False),
}
_KEY = token(rf"({WORD}|{STRING}){SKIP}(=)?")
_NESTED = token(f":{SKIP}:")
_texts = itertools.count()


def read_attribute(parser: Any, takes_type: bool = True) -> Any:
    """Only with `takes_type` is a `: type` after a string or an opaque attribute its own."""
    first = parser.source[parser.pos : parser.pos + 1]
    if first == '"':
        text = parser.parse_optional_str_literal()
        if takes_type and parser.parse_optional_characters(":"):
            type = parser.parse_type()
            if not isinstance(type, NoneType):
                return TypedStringAttr(text, type)
        return make(StringAttr, data=text)
    if first == "#":
        return read_dialect_value(parser, takes_type)
    if first == "[":
        item = parser.parse_typed_attribute
        return array(parser.parse_list(parser.Delimiter.SQUARE, item))
    if first == "{":
        return DictionaryAttr(_read_entries(parser))
    if first == "@":
        return _symbol_reference(parser)
    start = parser.pos
    if (literal := parser.parse_optional_literal()) is not None:
        type = parser.parse_type() if parser.parse_optional_characters(":") else None
        return number(parser, literal, type, start)
    word = parser.peek()
    if word in _CONSTANTS:
        return _CONSTANTS[parser.take()]
    if read := _KEYWORDS.get(word):
        parser.take()
        return read(parser)
    return read_type(parser)


def _read_bare_attribute(parser: Scanner) -> Any:
    return read_attribute(parser, takes_type=False)


def number(parser: Scanner, literal: str, type: Any, start: int) -> Attribute:
    if type is None:
        type = f64 if "." in literal else i64
    try:
        if isinstance(type, IntegerType | IndexType):
            value = int_data(integers.from_literal(literal, type))
            return make(IntegerAttr, value=value, type=type)
        if isinstance(type, FloatType):
            data = make(FloatData, data=floats.from_literal(literal, type))
            return make(FloatAttr, value=data, type=type)
    except ValueError as error:
        parser.raise_error(str(error), start)
    parser.raise_error(f"a number cannot have the type {type}", start)


def _read_entries(parser: Attributes) -> dict[str, Attribute]:
    entries: dict[str, Attribute] = {}

    def read_entry() -> None:
        start, match = parser.pos, parser.accept(_KEY)
        if match is None or match[1] == '""':
            parser.raise_error("expected an attribute's name", start)
        name = strings.unquoted(match[1]) if match[1][0] == '"' else match[1]
        if name in entries:
            parser.raise_error(f"Duplicate key '{name}' in dictionary attribute", start)
        entries[name] = parser.parse_typed_attribute() if match[2] else _UNIT

    parser.parse_list(parser.Delimiter.BRACES, read_entry)
    return entries


def _symbol_reference(parser: Scanner) -> Attribute:
    root, nested = parser.parse_symbol_name(), []
    while parser.accept(_NESTED):
        nested.append(parser.parse_symbol_name())
    return make(SymbolRefAttr, root_reference=root, nested_references=array(nested))


def _distinct(parser: Any) -> Attribute:
    with parser.in_square_brackets():
        start, number = parser.pos, parser.parse_integer(False, False)
    with parser.in_angle_brackets():
        referenced = _UNIT if parser.peek() == ">" else parser.parse_typed_attribute()
    made = DistinctAttr(int_data(number), referenced, parser.origin)
    first: DistinctAttr = parser.known[_distinct].setdefault(number, made)
    if first.referenced != referenced:
        parser.raise_error(f"distinct[{number}] is already {first.referenced}", start)
    return first


def _resource(parser: Any, type: Any = None) -> Attribute:
    with parser.in_angle_brackets():
        name = parser.parse_identifier_or_str_literal()
    if type is None:
        parser.parse_punctuation(":")
        start, type = parser.pos, parser.parse_type()
        unranked = (UnrankedTensorType, UnrankedMemRefType)
        if not (isinstance(type, (ShapedType, *unranked)) or is_foreign(type)):
            parser.raise_error(f"expected a shaped type, but got {type}", start)
    return make(DenseResourceAttr, resource_handle=parser.resource(name), type=type)


def _in_angles(cls: type, read: Callable[[Scanner], object]) -> Callable[[Any], Any]:
    def read_whole(parser: Scanner) -> object:
        with parser.in_angle_brackets():
            return make(cls, data=read(parser))

    return read_whole


_KEYWORDS: dict[str, Callable[[Any], Attribute]] = {
    "affine_map": _in_angles(AffineMapAttr, affine.read_map),
    "affine_set": _in_angles(AffineSetAttr, affine.read_set),
    "array": elements.read_array,
    "dense": elements.read_dense,
    "dense_resource": _resource,
    "distinct": _distinct,
    "loc": locations.read_parenthesised,
    # MLIR dropped this in release 16.
    "opaque": AttrParser._parse_builtin_opaque_attr,
    "sparse": elements.read_sparse,
    "strided": AttrParser._parse_strided_layout_attr,
}


@reopen(AttrParser)
class Attributes(Scanner):
    @cached_property
    def in_custom_syntax(self) -> bool:
        """Whether the caller is an op's or a dialect's own parser.

        Those written for xDSL expect a colon after a string to be left for them.
        """
        return False

    @cached_property
    def origin(self) -> Attribute:
        """Tells this text from all others."""
        return int_data(id(_texts) + (next(_texts) << 64))

    @cached_property
    def resources(self) -> dict[str, ResourceHandle]:
        return {}

    def parse_optional_attribute(self) -> Attribute | None:
        read = _read_bare_attribute if self.in_custom_syntax else read_attribute
        value: Attribute | None = self.recall(read, TYPED_ITEM)
        return value

    def parse_attribute(self) -> Attribute:
        if (value := self.parse_optional_attribute()) is None:
            self.raise_error("attribute expected")
        return value

    def parse_optional_typed_attribute(self) -> Attribute | None:
        """As MLIR reads one: a string or an opaque attribute takes a `: type` after it."""
        value: Attribute | None = self.recall(read_attribute, TYPED_ITEM)
        return value

    def parse_typed_attribute(self) -> Attribute:
        if (value := self.parse_optional_typed_attribute()) is None:
            self.raise_error("attribute expected")
        return value

    def parse_attribute_of(self, type: Attribute) -> Attribute:
        """An attribute that is written without its type, which is known."""
        start = self.pos
        if (literal := self.parse_optional_literal()) is not None:
            return number(self, literal, type, start)
        if word := self.parse_optional_keyword_in(
            ("dense", "dense_resource", "sparse")
        ):
            read: Any = _KEYWORDS[word]
            found: Attribute = read(self, type)
            return found
        if self.source.startswith("#", start):
            value: Attribute = read_dialect_value(self, False, type)
        else:
            value = self.expect(
                lambda: _read_bare_attribute(self), "attribute expected"
            )
        if isinstance(value, AffineMapAttr | AffineSetAttr):
            # The type has no bearing on these.
            self.readings.add(start, self.pos, value)
        is_typed = self.source[start] == '"' and not isinstance(type, NoneType)
        return TypedStringAttr(vars(value)["data"], type) if is_typed else value

    def parse_optional_dictionary_attr_dict(self) -> dict[str, Attribute]:
        start = self.pos
        if not self.source.startswith("{", start) or self.source.startswith(
            "{-#", start
        ):
            return {}
        return self.recall(_read_entries).copy()

    def parse_optional_builtin_int_or_float_attr(self) -> Any:
        word = self.peek()
        is_number = word[:1].isdigit() or word in ("-", "true", "false")
        return self.parse_attribute() if is_number else None

    def parse_optional_symbol_name(self) -> StringAttr | None:
        if not self.source.startswith("@", self.pos):
            return None
        start, name = self.pos, self.take()[1:]
        if not name:
            self.raise_error("expected a name or a string after '@'", start)
        return make(StringAttr, data=strings.unquoted(name) if name[0] == '"' else name)

    def parse_dense_int_or_fp_elements_attr(self, type: Any) -> Any:
        return elements.read_dense(self, type)

    def parse_optional_stripped_array(self, element: Attribute) -> Attribute | None:
        if not self.parse_optional_characters("["):
            return None
        return elements.read_stripped_array(self, element)

    def resource(self, name: str) -> StringAttr:
        return StringAttr(self.resources.setdefault(name, ResourceHandle(name)))

    def parse_body(self, start: int) -> Text:
        """From `start` up to the `>` that ends it."""
        self.pos = closing(self, start)
        return texts_between(self, start, self.pos)[0]

    def parse_affine_map(self) -> Any:
        return affine.read_map(self)

    def parse_affine_set(self) -> Any:
        return affine.read_set(self)

    def parse_optional_location(self) -> Any:
        if not self.source.startswith("loc", self.pos):
            return None
        return self.recall(locations.read_trailing)
