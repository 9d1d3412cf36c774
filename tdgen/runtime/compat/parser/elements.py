"""Reads dense and sparse elements and dense arrays, many numbers at a time."""

from __future__ import annotations

import re
from binascii import a2b_hex
from collections.abc import Iterator
from functools import cache
from math import prod
from typing import Any

from xdsl.dialects.builtin import (
    BytesAttr,
    ComplexType,
    DenseArrayBase,
    IndexType,
    IntegerType,
    ShapedType,
    StringAttr,
    TensorType,
    i64,
)
from xdsl.ir import Attribute

from ..builtin import dense, packing, strings
from ..builtin.attributes import (
    DenseStringElementsAttr,
    SparseElementsAttr,
    UnreadElementsAttr,
)
from ..builtin.floats import FloatType
from ..builtin.values import array, make
from ..tokens import NUMBER, STRING
from .scanner import Scanner
from .types import is_foreign

_CHUNK = 1 << 18
_NUMERIC = (IntegerType, IndexType, FloatType, ComplexType)
_LITERAL = rf"(?:-\s*+)?+(?:{NUMBER})|true|false|\""
# Brackets open before an item and close after it. Whether they match is seen later.
_ITEMS = re.compile(
    rf"(?:[\[(\s]*+(?:{_LITERAL}|(?<=\[)|(?<=\s)(?=\]))[\])\s]*+,)*+", re.ASCII
)
_BLANKS = b" \t\n\r\f\v"
_NOT_STRUCTURE = bytes(byte for byte in range(256) if byte not in b"[](),")


@cache
def _pattern(text: str) -> re.Pattern[str]:
    """For the patterns that few texts need."""
    return re.compile(text, re.ASCII)


class _Literal:
    """The text of some elements, which is read once their type is known."""

    def __init__(self, parser: Scanner, end: int) -> None:
        self._parser, self._place = parser, parser.pos
        self._text, self._start, self._end = parser.source, parser.pos, end
        self._strings: list[str] = []
        parser.seek(end)

    @classmethod
    def until_angle(cls, parser: Scanner) -> _Literal:
        source, start = parser.source, parser.pos
        end = source.find(">", start)
        is_hex = (
            source.startswith('"0x', start) and source.find('"', start + 1) == end - 1
        )
        if end < 0 or (not is_hex and cls._is_mixed(source, start, end)):
            pattern = _pattern(rf'(?:[^>"/]++|{STRING}|//.*)*+')
            end = pattern.match(source, start).end()  # type: ignore[union-attr]
        return cls(parser, end)

    @staticmethod
    def _is_mixed(text: str, start: int, end: int) -> bool:
        return text.find('"', start, end) >= 0 or text.find("/", start, end) >= 0

    def hex_data(self) -> bytes | None:
        text, start = self._text, self._start
        if not text.startswith('"', start):
            return None
        end = text.index('"', start + 1)
        self._end, rest = end, text[end + 1 : self._end].partition("//")[0]
        try:
            if text.startswith('"0x', start) and not rest.strip():
                return a2b_hex(text[start + 3 : end])
        except ValueError:
            pass
        raise ValueError("expected a string of hex digits that starts with `0x`")

    def _set_strings_aside(self) -> None:
        """Each leaves a quote in its place, and a comment leaves nothing."""

        def aside(match: re.Match[str]) -> str:
            if match[0][0] != '"':
                return ""
            self._strings.append(strings.unquoted(match[0]))
            return '"'

        if self._is_mixed(self._text, self._start, self._end):
            whole = self._text[self._start : self._end]
            self._text = _pattern(f"{STRING}|//.*").sub(aside, whole)
            self._start, self._end = 0, len(self._text)

    def _chunks(self) -> Iterator[list[str]]:
        """The literals, some at a time. Afterwards, `_structure` has all but them."""
        self._set_strings_aside()
        text, start, structure = self._text, self._start, []
        while start <= self._end != self._start:
            end = text.find(",", start + _CHUNK, self._end)
            end = self._end if end < 0 else end
            chunk = text[start:end] + ","
            if (valid := _ITEMS.match(chunk)) and valid.end() < len(chunk):
                found = chunk[valid.end() :].partition(",")[0].strip()[:40]
                raise ValueError(f"expected an element, but got '{found}'")
            data = chunk.encode()
            structure.append(data.translate(None, _NOT_STRUCTURE))
            yield data.translate(None, b"[]()" + _BLANKS).decode().split(",")[:-1]
            start = end + 1
        self._structure = b"".join(structure)[:-1]

    def read(self, element: Any) -> tuple[Any, tuple[int, ...] | None]:
        """Its bytes or its strings, and its shape. That is None for `dense<>`."""
        is_numeric, scalar = isinstance(element, _NUMERIC), packing.scalar_of(element)
        parts, count, gaps = [], 0, 0
        for literals in self._chunks():
            if "" in literals:
                gaps += literals.count("")
                literals = list(filter(None, literals))
            count += len(literals)
            if is_numeric and not self._strings:
                parts.append(packing.from_literals(literals, scalar))
        if len(self._strings) != (0 if is_numeric else count):
            raise ValueError(
                f"expected {'numbers' if is_numeric else 'strings'} for {element}"
            )
        structure = self._structure
        if scalar is not element:
            if 2 * structure.count(b"(,)") != count:
                raise ValueError(f"expected pairs such as '(1, 2)' for {element}")
            structure = structure.replace(b"(,)", b"")
        if gaps and count:
            raise ValueError("the rows of these elements differ in length")
        shape = _shape(structure, is_empty=not count) if count or gaps else None
        return b"".join(parts) if is_numeric else self._strings, shape

    def array_items(self, element: Any, needs_words: bool = False) -> bytes:
        parts = []
        try:
            for literals in self._chunks():
                if needs_words and set(literals) - {"true", "false"}:
                    raise ValueError("expected 'true' or 'false'")
                if "" in literals or self._strings:
                    raise ValueError("expected a number")
                parts.append(packing.from_literals(literals, element))
            if not parts or self._structure.strip(b","):
                raise ValueError("expected numbers with commas between them")
        except ValueError as error:
            self._parser.raise_error(str(error), self._place)
        return b"".join(parts)

    def elements(self, type: Any) -> Any:
        element, wanted = type.get_element_type(), tuple(type.get_shape())
        try:
            if isinstance(element, _NUMERIC) and (raw := self.hex_data()) is not None:
                return dense.elements(
                    type, packing.from_raw(raw, element, prod(wanted))
                )
            data, found = self.read(element)
        except ValueError as error:
            self._parser.raise_error(str(error), self._place)
        if found not in ((), wanted) and (found is not None or prod(wanted)):
            shown = "no elements" if found is None else f"the shape {list(found)}"
            self._parser.raise_error(f"{type} cannot have {shown}", self._place)
        if isinstance(data, bytes):
            return dense.elements(type, data)
        items = data[:1] if len(set(data)) == 1 else data
        return DenseStringElementsAttr(type, array(map(StringAttr, items)))


def _shape(structure: bytes, is_empty: bool) -> tuple[int, ...]:
    """That of lists within lists, of which only the brackets and commas are left."""
    rank = len(structure) - len(structure.lstrip(b"["))
    shape: list[int] = []
    row = b""
    for depth in range(1, rank + 1):
        length = structure.find(b"]" * depth) + depth - (rank - depth)
        size = max((length - 1) // (len(row) + 1), 1)
        shape.insert(0, 0 if is_empty and depth == 1 else size)
        row = b"[" + (row + b",") * (size - 1) + row + b"]"
    if row != structure:
        raise ValueError(
            "the rows of these elements differ in length, or are not closed"
        )
    return tuple(shape)


def _shaped_type(parser: Scanner, type: Any) -> Any:
    start = parser.pos
    if type is None:
        parser.parse_punctuation(":", " after the elements")
        start, type = parser.pos, parser.parse_type()
    is_static = isinstance(type, ShapedType) and type.has_static_shape()
    if not (is_static or is_foreign(type)):
        parser.raise_error(
            f"elements need a type with a static shape, not {type}", start
        )
    return type


def read_dense(parser: Scanner, type: Any = None) -> Any:
    parser.parse_punctuation("<", " after 'dense'")
    start, literal = parser.pos, _Literal.until_angle(parser)
    end = parser.pos
    parser.parse_punctuation(">", " after the elements")
    if is_foreign(type := _shaped_type(parser, type)):
        return UnreadElementsAttr(
            type, StringAttr(f"dense<{parser.source[start:end]}>")
        )
    return literal.elements(type)


def read_array(parser: Scanner) -> Attribute:
    parser.parse_punctuation("<", " after 'array'")
    start, element = parser.pos, parser.parse_type()
    if not isinstance(element, IntegerType | FloatType) or (
        element.bitwidth % 8 and not packing.is_bit(element)
    ):
        parser.raise_error(f"a dense array cannot hold {element}", start)
    data = b""
    if parser.parse_optional_characters(":"):
        data = _Literal.until_angle(parser).array_items(
            element, packing.is_bit(element)
        )
    parser.parse_punctuation(">", " after the elements")
    return make(DenseArrayBase, elt_type=element, data=make(BytesAttr, data=data))


def read_stripped_array(parser: Scanner, element: Any) -> Attribute:
    """`[1, 2]`, as a format spells `array<i64: 1, 2>`."""
    data = b""
    if not parser.parse_optional_characters("]"):
        end = _pattern(r"(?:[^\]/]++|//.*)*+").match(parser.source, parser.pos).end()  # type: ignore[union-attr]
        data = _Literal(parser, end).array_items(element)
        parser.parse_punctuation("]")
    return make(DenseArrayBase, elt_type=element, data=make(BytesAttr, data=data))


def read_sparse(parser: Scanner, type: Any = None) -> Attribute:
    parser.parse_punctuation("<", " after 'sparse'")
    start = parser.pos
    indices = _Literal(parser, _end_of_indices(parser))
    if parser.peek() != ">" or parser.pos != start:
        parser.parse_punctuation(",")
    values = _Literal.until_angle(parser)
    end = parser.pos
    parser.parse_punctuation(">", " after the elements")
    if is_foreign(type := _shaped_type(parser, type)):
        return UnreadElementsAttr(
            type, StringAttr(f"sparse<{parser.source[start:end]}>")
        )
    sizes = type.get_shape()
    try:
        data, shape = indices.read(i64)
    except ValueError as error:
        parser.raise_error(str(error), start)
    if not shape:
        shape = (0 if shape is None else 1, len(sizes))
    if shape[1:] != (len(sizes),) and (
        len(shape) != 1 or (len(sizes) != 1 and shape[0])
    ):
        parser.raise_error(
            f"{type} cannot have indices of the shape {list(shape)}", start
        )
    places: Any = dense.elements(TensorType(i64, shape), data)
    for n, index in enumerate(places.iter_values()):
        if not 0 <= index < sizes[n % len(sizes)]:
            parser.raise_error(
                f"sparse index #{n // len(sizes)} is not within {type}", start
            )
    stored = values.elements(TensorType(type.get_element_type(), shape[:1]))
    return SparseElementsAttr(type, places, stored)


def _end_of_indices(parser: Scanner) -> int:
    depth = 0
    for mark in _pattern(r"//.*|[\[\],>]").finditer(parser.source, parser.pos):
        depth += (mark[0] == "[") - (mark[0] == "]")
        if mark[0] == ">" or (mark[0] == "," and not depth):
            return mark.start()
    parser.raise_error("expected indices and values")
