"""Parses the C++ inside ODS strings. What cannot be read is `Unknown`, never an error.

Where a function takes a `line`, that is the line on which its text starts.
"""

from __future__ import annotations

import re
from functools import cache

from ..support.memo import memoized
from ..support.stack import deeper
from . import nodes as cpp
from .reading.statements import Reader
from .reading.types import MAX_FRAMES
from .source import read_source

_PLAIN_NAME = re.compile(r"\s*(?:::)?(\w+(?:::\w+)*)\s*")


@cache
def parse_body(text: str, line: int = 1) -> tuple[cpp.Statement, ...]:
    """The statements of a function, without its braces."""
    match _definitions(f"void f() {{{text}\n}}", line):
        case (cpp.Function("f", body=[*body]),):
            return tuple(body)
    return (_unknown(text, line),)


def parse_expression(text: str) -> cpp.Expression:
    match parse_body(f"return {text}\n;"):
        case (cpp.Return(value),) if value is not None:
            return value
        case (cpp.Unknown(_, construct),):
            return _unknown(text, construct=construct)
    return _unknown(text)


@memoized  # Each build needs the types of all interface methods.
def parse_type(text: str) -> cpp.Type:
    """Text that is no type gives a type of that name, which no table knows."""
    if plain := _PLAIN_NAME.fullmatch(text):
        return cpp.Type(plain[1])
    match parse_body(f"using T = {text}\n;"):
        case (cpp.Alias(_, type_),):
            return type_
    return cpp.Type(_unknown(text).text)


@cache
def parse_parameters(text: str) -> tuple[cpp.Parameter, ...] | None:
    """`Type type, bool flag = false`; None if that is not what it is."""
    match _definitions(f"void f({text}\n) {{}}"):
        case (cpp.Function(_, parameters, body=()),):
            return parameters
    return None


@cache
def parse_class(text: str, line: int = 1) -> cpp.Class:
    """Of what stands between its braces, less what cannot be read."""
    match _definitions(f"struct S {{{text}\n}};", line):
        case (cpp.Class() as made, *_):
            return made
    return cpp.Class("S", (), ())


@deeper(MAX_FRAMES)
def _definitions(text: str, line: int = 1) -> list[cpp.Definition]:
    source = read_source(text.encode(errors="replace"))
    nodes, reader = source.root.named_children, Reader(source, line)
    if len(nodes) != 1:
        return []
    return reader.definitions(nodes[0])


def _unknown(text: str, line: int = 1, construct: str = "syntax error") -> cpp.Unknown:
    return cpp.Unknown(" ".join(text.split()), construct, line=line)
