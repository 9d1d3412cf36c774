"""The body of a type or attribute whose syntax is not known.

Aliases may refer to one another, as those of debug information do, so that to spell them out
would double the text at each step. A long one thus stays an alias, and texts are compared by
their abridgements, in which a digest stands for what long brackets hold. A `distinct` number
and a resource's name belong to the file that they were read from, and so are parts too.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property
from io import StringIO
from typing import Any

from xdsl.dialects.builtin import StringAttr
from xdsl.ir import Attribute
from xdsl.printer import Printer

from ..mends import shared
from .attributes import BuiltinData, DistinctAttr

_STRING = r'"(?:[^"\\]++|\\.)*+"'
PART = re.compile(
    rf"{_STRING}|[#!][\w$.-]++(?!<)|\bdistinct\s*\[\s*(\d+)\s*\]"
    rf"|\bdense_resource\s*<\s*([\w$.]+|{_STRING})\s*>",
    re.ASCII,
)
_MARK = re.compile(rf"{_STRING}|->|[<>()\[\]{{}}]")
_OPENERS = {">": "<", ")": "(", "]": "[", "}": "{"}
# Between two words, a space is all that keeps them apart.
_SPACES = re.compile(rf"({_STRING})|(?<=[\w$.])(\s)\s*(?=[\w$.])|\s+")
_LONG = 256
# It starts what only an abridgement has.
ABRIDGED = "\2"


def without_spaces(text: str) -> str:
    return _SPACES.sub(lambda match: match[1] or " " * bool(match[2]), text)


def is_long(abridgement: str) -> bool:
    return len(abridgement) > _LONG or ABRIDGED in abridgement


def abridged(text: str) -> str:
    """It is the same whether or not parts of `text` have been abridged before."""
    if len(text) <= _LONG:
        return text
    pieces, opened, done = list[str](), list[int](), 0
    for mark in _MARK.finditer(text):
        pieces.append(text[done : mark.start()])
        piece, done = mark[0], mark.end()
        if piece[0] == '"':
            piece = f'"{_digest(piece)}"' if len(piece) > _LONG else piece
        elif piece in "<([{":
            opened.append(len(pieces))
        # In an affine set, `<=` and `>=` are no brackets.
        elif opened and piece in _OPENERS:
            while piece != ">" and opened[1:] and pieces[opened[-1]] == "<":
                opened.pop()
            if pieces[opened[-1]] == _OPENERS[piece]:
                start = opened.pop() + 1
                pieces[start:] = [_shortened("".join(pieces[start:]))]
        pieces.append(piece)
    return "".join(pieces) + text[done:]


def _shortened(held: str) -> str:
    if len(held) > _LONG and len(bare := without_spaces(held)) > _LONG:
        return _digest(bare)
    return held


def _digest(text: str) -> str:
    """An `@` shows that the text may refer to a symbol."""
    # It loads OpenSSL, which few runs need.
    from hashlib import blake2b

    digest = blake2b(text.encode(errors="surrogateescape"), digest_size=16).hexdigest()
    return ABRIDGED + digest + "@" * ("@" in text)


def print_part(printer: Any, written: str, value: Any) -> None:
    if written[0] in "#!":
        printer.print_alias(written, value)
    elif type(value) is DistinctAttr:
        printer.print_string(f"distinct[{printer.distinct_number(value)}]")
    else:
        value.print_without_type(printer)


@shared
class Text:
    def __init__(
        self, written: str, parts: Mapping[str, tuple[Attribute, str]] = {}
    ) -> None:
        """`parts` has the value and the abridgement of each that is left in `written`."""
        self.written, self.parts = written, parts

    @cached_property
    def abridgement(self) -> str:
        def abridge(match: re.Match[str]) -> str:
            return self.parts[match[0]][1] if match[0] in self.parts else match[0]

        text = PART.sub(abridge, self.written) if self.parts else self.written
        return abridged(text)

    def print(self, printer: Any) -> None:
        if getattr(printer, "abridges", False):
            printer.print_string(self.abridgement, indent=0)
            return
        done = 0
        for match in PART.finditer(self.written) if self.parts else ():
            if match[0] in self.parts:
                printer.print_string(self.written[done : match.start()], indent=0)
                print_part(printer, match[0], self.parts[match[0]][0])
                done = match.end()
        printer.print_string(self.written[done:], indent=0)

    def spelled_out(self) -> str:
        printer: Any = Printer(stream := StringIO())
        with printer.buffered():
            self.print(printer)
        return stream.getvalue()


@shared
@StringAttr.register
class TextAttr(BuiltinData[str]):
    """An unregistered attribute's body that has parts. It passes for a `StringAttr`."""

    name = StringAttr.name

    text: Text

    def __init__(self, text: Text) -> None:
        vars(self).update(text=text)

    def __getattr__(self, name: str) -> str:
        if name != "data":
            raise AttributeError(name)
        return self.text.spelled_out()

    def __eq__(self, other: Any) -> bool:
        is_text = other.__class__ is self.__class__
        return is_text and self.text.abridgement == other.text.abridgement

    def __hash__(self) -> int:
        return hash(self.text.abridgement)

    def __repr__(self) -> str:
        return f"TextAttr({self.text.written!r})"

    def print_builtin(self, printer: Printer) -> None:
        printer.print_string_literal(self.data)
