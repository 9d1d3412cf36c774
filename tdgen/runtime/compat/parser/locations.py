"""Reads locations."""

from __future__ import annotations

from typing import Any

from xdsl.dialects.builtin import (
    CallSiteLoc,
    FileLineColLoc,
    FusedLoc,
    LocationAttr,
    NameLoc,
    NoneAttr,
    StringAttr,
    UnknownLoc,
)
from xdsl.ir import Attribute

from ..builtin.attributes import FileLineColRange
from ..builtin.values import array, int_data, make
from ..tokens import SKIP, SUFFIX, token
from .scanner import Scanner
from .types import is_foreign

_ABSENT = NoneAttr()
# Not xDSL's `UNKNOWN_LOC`, which stands where no location was given at all.
_UNKNOWN = UnknownLoc()
_ALIASED = token(rf"\({SKIP}(#{SUFFIX}){SKIP}\)")


def read_trailing(parser: Any) -> Attribute | None:
    """That of an op or an argument, which may be an alias that is yet to be defined."""
    if not parser.parse_optional_keyword("loc"):
        return None
    match = _ALIASED.match(parser.source, parser.pos)
    if match and match[1] not in parser.attribute_aliases:
        later = parser.later_aliases.get(match[1])
        if later is not None:
            parser.pos = match.end()
            return _checked(parser, later, match.start(1))
    return read_parenthesised(parser)


def read_parenthesised(parser: Scanner) -> Attribute:
    parser.parse_punctuation("(")
    parser.descend()
    location = _read(parser)
    parser.depth -= 1
    parser.parse_punctuation(")")
    return location


def _checked(parser: Scanner, value: Attribute, start: int) -> Attribute:
    if not (isinstance(value, LocationAttr) or is_foreign(value)):
        parser.raise_error(f"expected a location, but found {value}", start)
    return value


def _read(parser: Any) -> Attribute:
    start = parser.pos
    if (text := parser.parse_optional_str_literal()) is not None:
        name = make(StringAttr, data=text)
        if parser.parse_optional_characters(":"):
            return _in_file(parser, name)
        has_child = parser.source.startswith("(", parser.pos)
        child = read_parenthesised(parser) if has_child else _ABSENT
        return make(
            NameLoc, desc=name, location=_ABSENT if child is _UNKNOWN else child
        )
    if parser.source.startswith("#", start):
        return _checked(parser, parser.parse_attribute(), start)
    word = parser.take()
    if word == "unknown":
        return _UNKNOWN
    if word not in ("callsite", "fused"):
        parser.raise_error("expected a location", start)
    parser.descend()
    location = _call_site(parser) if word == "callsite" else _fused(parser)
    parser.depth -= 1
    return location


def _call_site(parser: Scanner) -> Attribute:
    parser.parse_punctuation("(")
    callee = _read(parser)
    parser.parse_keyword("at")
    caller = _read(parser)
    parser.parse_punctuation(")")
    return make(CallSiteLoc, callee=callee, caller=caller)


def _fused(parser: Any) -> Attribute:
    metadata = _ABSENT
    if parser.parse_optional_characters("<"):
        metadata = parser.parse_typed_attribute()
        parser.parse_punctuation(">")
    parts = parser.parse_list(parser.Delimiter.SQUARE, lambda: _read(parser))
    return make(FusedLoc, locations=array(parts), metadata=metadata)


def _number(parser: Scanner) -> Attribute:
    start, number = parser.pos, parser.parse_optional_integer(False, False)
    if number is None or number >> 32:
        parser.raise_error("expected a line or column number", start)
    return int_data(number)


def _in_file(parser: Scanner, name: StringAttr) -> Attribute:
    line, column = _number(parser), int_data(0)
    end = None
    if parser.parse_optional_characters(":"):
        column = _number(parser)  # type: ignore[assignment]
        if parser.parse_optional_keyword("to"):
            end_line = line if parser.peek() == ":" else _number(parser)
            parser.parse_punctuation(":")
            end = end_line, _number(parser)
    place = {"filename": name, "line": line, "column": column}
    if end is None or end == (line, column):
        return make(FileLineColLoc, **place)
    return make(FileLineColRange, **place, end_line=end[0], end_column=end[1])
