"""What surrounds the body of a type or attribute: `#d.x<...>` or `#d<x ...>`, and `: type`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.utils.mlir_lexer import MLIRToken, MLIRTokenKind

_STRING = r'"(?:[^"\\]|\\.)*"'
_SPACES = re.compile(rf"({_STRING})|\s+")
_ALIAS = re.compile(rf"{_STRING}|[#!][\w$.-]+(?![\w$.<-])")
_PRETTY = re.compile(r"[A-Za-z][\w.]*(<.*>)?", re.ASCII | re.DOTALL)


class Envelope:
    """Made once xDSL has read the mnemonic. It reads the `>` of `#d<x ...>` afterwards."""

    def __init__(self, parser: AttrParser, name: str) -> None:
        self._parser = parser
        source, mnemonic = parser.lexer.input.content, name.partition(".")[2]
        start = source.rfind(mnemonic, 0, parser.pos)
        self._start = start + len(mnemonic)
        # Neither `#d.x` nor, within another type of the dialect, a bare `x`.
        self._is_wrapped = _opens_dialect(source, start, name)
        self._has_body = self._is_wrapped or source.startswith("<", self._start)

    @contextmanager
    def body(self) -> Iterator[None]:
        """Keeps a format from taking what follows a bare `#d.x` for its own."""
        if self._has_body:
            yield
            return
        state = self._parser._parser_state
        following = state.current_token
        state.current_token = MLIRToken(MLIRTokenKind.EOF, following.span)
        yield
        state.current_token = following

    def read_text(self) -> str:
        parser = self._parser
        if not self._is_wrapped:
            return read_bracketed(parser) if self._has_body else ""
        return _read_until(parser, self._start, parser._raw_scan_balanced(self._start))

    def read_type(self) -> Attribute | None:
        parser = self._parser
        closing = parser._current_token
        if self._is_wrapped:
            parser.parse_punctuation(">")
        written = parser.parse_type() if parser.parse_optional_characters(":") else None
        if self._is_wrapped:
            parser.lexer.pos = parser.pos
            parser._parser_state.current_token = closing
        return written


def _opens_dialect(source: str, end: int, name: str) -> bool:
    while end and source[end - 1].isspace():
        end -= 1
    dialect = name.partition(".")[0]
    return source.endswith((f"#{dialect}<", f"!{dialect}<"), 0, end)


def read_bracketed(parser: AttrParser) -> str:
    """The text from the `<` that is next to the `>` that closes it."""
    return _read_until(
        parser, parser.pos, parser._raw_scan_balanced(parser.pos + 1) + 1
    )


def _read_until(parser: AttrParser, start: int, end: int) -> str:
    """Aliases are spelled out, since their definitions are not printed again."""

    def expand(match: re.Match[str]) -> str:
        return str(parser.attribute_aliases.get(match[0], match[0]))

    parser._resume_from(end)
    return _ALIAS.sub(expand, parser.lexer.input.content[start:end])


def without_spaces(text: str) -> str:
    return _SPACES.sub(r"\1", text)


def wrap(name: str, body: str) -> str:
    """The spelling that MLIR chooses, without its sigil."""
    dialect, _, mnemonic = name.partition(".")
    if _PRETTY.fullmatch(mnemonic + body):
        return name + body
    return f"{dialect}<{mnemonic}{body}>"


def can_stand_alone(body: str, sigil: str, is_text: bool) -> bool:
    """Whether a parser could tell where `body` ends, and that it is not the whole."""
    if is_text:
        return body.startswith("<") and body.endswith(">")
    return body.lstrip()[:1] not in ("", sigil)
