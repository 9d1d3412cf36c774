"""What surrounds the body of a type or attribute: `#d.x<...>` or `#d<x ...>`, and `: type`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.utils.exceptions import ParseError

from ..compat import parsing
from ..compat.builtin.texts import Text
from ..compat.parser.dialects import is_one_body

_PRETTY = re.compile(r"[A-Za-z][\w.]*(<.*>)?", re.ASCII | re.DOTALL)


class Envelope:
    """Made once the mnemonic has been read."""

    def __init__(self, parser: AttrParser, name: str) -> None:
        self._parser = mended = parsing.mended(parser)
        source, mnemonic = mended.source, name.partition(".")[2]
        start = source.rfind(mnemonic or "<", 0, parser.pos) + (not mnemonic)
        self._start = start + len(mnemonic)
        # Neither `#d.x` nor, within another type of the dialect, a bare `x`.
        self._is_wrapped = _opens_dialect(source, start, name)
        is_bare = source[start - 1 : start] != "."
        opening = parser.pos if is_bare else self._start
        self._has_body = self._is_wrapped or source.startswith("<", opening)

    @contextmanager
    def body(self) -> Iterator[None]:
        """Keeps a format from taking what follows a bare `#d.x` for its own."""
        if self._has_body:
            yield
            return
        parser = self._parser
        following, parser.pos = parser.pos, len(parser.source)
        try:
            yield
        except ParseError as error:
            parser.raise_error(error.msg, following)
        parser.pos = following

    def read_text(self) -> Text:
        parser = self._parser
        if not self._is_wrapped:
            return read_bracketed(parser) if self._has_body else Text("")
        return parser.parse_body(self._start)

    def type_ahead(self) -> Attribute | None:
        """The type that follows it, which MLIR reads first."""
        start = self._parser.pos
        self.read_text()
        type, self._parser.pos = self.close(True), start
        return type

    def close(self, takes_type: bool) -> Attribute | None:
        """Read to its end, and give the type that follows it."""
        parser = self._parser
        if self._is_wrapped:
            parser.parse_punctuation(">")
        has_type = takes_type and parser.parse_optional_characters(":")
        return parser.parse_type() if has_type else None


def _opens_dialect(source: str, end: int, name: str) -> bool:
    while end and source[end - 1].isspace():
        end -= 1
    dialect = name.partition(".")[0]
    return source.endswith((f"#{dialect}<", f"!{dialect}<"), 0, end)


def read_bracketed(parser: AttrParser) -> Text:
    """The text from the `<` that is next to the `>` that closes it."""
    body = parsing.mended(parser).parse_body(parser.pos + 1)
    parser.parse_punctuation(">")
    return Text(f"<{body.written}>", body.parts)


def wrap(name: str, body: str) -> str:
    """The spelling that MLIR chooses, without its sigil."""
    dialect, _, mnemonic = name.partition(".")
    if _PRETTY.fullmatch(mnemonic + body) and (
        body[:1] != "<" or len(body) == 2 or is_one_body(body)
    ):
        return name + body
    return f"{dialect}<{mnemonic}{body}>"


def can_stand_alone(body: str, sigil: str, is_text: bool) -> bool:
    """Whether a parser could tell where `body` ends, and that it is not the whole."""
    if is_text:
        return is_one_body(body)
    return body.lstrip()[:1] not in ("", sigil)
