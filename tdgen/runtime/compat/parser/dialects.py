"""Reads what starts with `#` or `!`: an alias, or a dialect's type or attribute."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from xdsl.dialects.builtin import (
    DenseResourceAttr,
    NoneType,
    StringAttr,
    UnitAttr,
    UnregisteredAttr,
)
from xdsl.ir import Attribute, Data, ParametrizedAttribute

from ..builtin.attributes import DistinctAttr, TypedUnregisteredAttr
from ..builtin.strings import unquoted
from ..builtin.texts import PART, Text, TextAttr, is_long, print_part
from ..builtin.values import int_data, make
from ..tokens import STRING, SUFFIX
from .scanner import Scanner

_NAME = re.compile(rf"[#!]({SUFFIX})", re.ASCII)
_MNEMONIC = re.compile(r"[A-Za-z_][\w$.]*|", re.ASCII)
_MARK = re.compile(rf'{STRING}|->|[<>()\[\]{{}}"]')
_CLOSERS = {"<": ">", "(": ")", "[": "]", "{": "}"}
# The parser may be another package's, so no object of this one can be the key.
_IMPLIED = "implied types"

_unregistered_class = cache(UnregisteredAttr.with_name_and_type)


def closing(parser: Scanner, start: int) -> int:
    """Where the `>` is that closes a body which starts at `start`."""
    wanted = [">"]
    for mark in _MARK.finditer(parser.source, start):
        if (text := mark[0]) in _CLOSERS:
            wanted.append(_CLOSERS[text])
        elif len(text) == 1:
            if text != wanted.pop():
                parser.raise_error(f"unbalanced '{text}' in this body", mark.start())
            if not wanted:
                return mark.start()
    parser.raise_error("this '<' is never closed", start - 1)


def texts_between(parser: Any, start: int, end: int) -> tuple[Text, Text]:
    """Some of the source, with its short aliases spelled out, and to the letter."""
    parts: dict[str, tuple[Attribute, str]] = {}
    lasting: dict[str, tuple[Attribute, str]] = {}

    def shorten(match: re.Match[str]) -> str:
        if (value := _part(parser, match)) is None:
            return match[0]
        print_part(parser.abridger, written := match[0], value)
        text = "".join(pieces := parser.abridger.stream)
        pieces.clear()
        parts[written] = value, text
        if not is_long(text):
            return text
        lasting[written] = value, text
        return written

    source = parser.source[start:end]
    return Text(PART.sub(shorten, source), lasting), Text(source, parts)


def _part(parser: Any, match: re.Match[str]) -> Attribute | None:
    """Only the number of a `distinct` and the name of a resource count."""
    if match[1]:
        return DistinctAttr(int_data(int(match[1])), UnitAttr(), parser.origin)
    if name := match[2]:
        handle = parser.resource(unquoted(name) if name[0] == '"' else name)
        return make(DenseResourceAttr, resource_handle=handle, type=NoneType())
    found: Attribute | None = parser.attribute_aliases.get(match[0])
    return found


def implied_type(parser: Scanner, body: int) -> Attribute | None:
    """The type of the attribute whose body starts there, if what holds it gives one."""
    type: Attribute | None = parser.known[_IMPLIED].get(body)
    return type


def read_dialect_value(
    parser: Scanner, takes_type: bool, type: Attribute | None = None
) -> Any:
    start, source = parser.pos, parser.source
    if (match := _NAME.match(source, start)) is None:
        parser.raise_error(f"expected a name after '{source[start]}'")
    name, end, is_type = match[1], match.end(), source[start] == "!"
    # `#dialect<mnemonic ...>`, as opposed to `#dialect.mnemonic<...>`.
    is_wrapped = "." not in name
    if is_wrapped and not source.startswith("<", end):
        if match[0] not in parser.attribute_aliases:
            parser.raise_error(f"undefined symbol alias '{match[0]}'")
        parser.seek(end)
        return parser.attribute_aliases[match[0]]
    parser.seek(end + is_wrapped)
    if is_wrapped:
        mnemonic: Any = _MNEMONIC.match(source, parser.pos)
        name = f"{name}.{mnemonic[0]}"
        parser.seek(mnemonic.end())
    if type is not None:
        parser.known[_IMPLIED][parser.pos] = type
    context = parser.ctx
    cls = (
        context.get_optional_type(name) if is_type else context.get_optional_attr(name)
    )
    if cls is None:
        parser.raise_error(f"'{name}' is not registered", start)
    if issubclass(cls, UnregisteredAttr):
        return _unregistered(parser, cls, match, takes_type)
    try:
        value = _registered(parser, cls)
        if is_wrapped and not hasattr(cls, "__reads_envelope__"):
            parser.parse_punctuation(">")
    except Exception as error:
        # xDSL's own dialects have only a part of MLIR's. The rest counts as unregistered.
        if not (context.allow_unregistered and cls.__module__.startswith("xdsl.")):
            parser.refuse(error, start)
        cls = _unregistered_class(name, is_type)
        return _unregistered(parser, cls, match, takes_type)
    return value


def _registered(parser: Any, cls: type[Attribute]) -> Attribute:
    outer, parser.in_custom_syntax = parser.in_custom_syntax, True
    try:
        if issubclass(cls, ParametrizedAttribute):
            return cls.new(cls.parse_parameters(parser))
        assert issubclass(cls, Data)
        data: Any = cls
        value: Attribute = data(data.parse_parameter(parser))
        return value
    finally:
        parser.in_custom_syntax = outer


def _unregistered(
    parser: Scanner, cls: Any, head: re.Match[str], takes_type: bool
) -> Attribute:
    end = head.end()
    if parser.source.startswith("<", end):
        end = closing(parser, end + 1) + 1
    parser.seek(end)
    text, letters = texts_between(parser, head.end(), end)
    dialect, dot, mnemonic = head[1].partition(".")
    data = mnemonic + text.written if dot else text.written[1:-1]
    # Both spellings give one value, which is printed in the one that MLIR would choose.
    # A name that ends in `-` has only one, since `->` closes nothing.
    if not data.endswith("-"):
        mnemonic = _MNEMONIC.match(data)[0]  # type: ignore[index]
    rest = data[len(mnemonic) :]
    is_pretty = bool(mnemonic) and (not rest or is_one_body(rest))
    body = rest[1:-1] if is_pretty else rest
    fields: dict[str, object] = {
        "attr_name": StringAttr(f"{dialect}.{mnemonic}"),
        "is_type": int_data(int(head[0][0] == "!")),
        "is_opaque": int_data(int(not is_pretty)),
        "value": (TextAttr(Text(body, text.parts)) if text.parts else StringAttr(body)),
    }
    if letters.parts:
        fields["written"] = Text(head[0] + letters.written, letters.parts)
    if takes_type and parser.parse_optional_characters(":"):
        type = parser.parse_type()
        if not isinstance(type, NoneType):
            return make(TypedUnregisteredAttr, **fields, type=type)
    value: Attribute = make(cls, **fields)
    return value


def is_one_body(text: str) -> bool:
    """Whether it is `<...>`, with something in between."""
    depth = 0
    for mark in _MARK.finditer(text):
        depth += (mark[0] == "<") - (mark[0] == ">")
        if not depth:
            return text[0] == "<" and mark.end() == len(text) > 2
    return False
