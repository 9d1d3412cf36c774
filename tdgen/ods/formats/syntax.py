"""Parses an `assemblyFormat` into a tree, before its names mean anything.

`at` is an offset into the format's text.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec import Struct

from ...support.diagnostics import Location, TdgenError
from ...support.grammars import load_grammar
from ...support.memo import memoized

if TYPE_CHECKING:
    from lark import Lark


class Literal(Struct, frozen=True):
    at: int
    text: str


class String(Struct, frozen=True):
    """A C++ expression in quotes, as an argument of `custom`."""

    at: int
    code: str


class Variable(Struct, frozen=True):
    at: int
    name: str


class Directive(Struct, frozen=True):
    """`attr-dict`, `operands`, `type(...)`, `struct(...)` and the like."""

    at: int
    name: str
    arguments: tuple[Element, ...]


class Custom(Struct, frozen=True):
    at: int
    name: str
    arguments: tuple[Element, ...]


class Oilist(Struct, frozen=True):
    at: int
    clauses: tuple[tuple[Element, ...], ...]


class OptionalGroup(Struct, frozen=True):
    at: int
    then: tuple[Element, ...]
    otherwise: tuple[Element, ...]


class Anchor(Struct, frozen=True):
    at: int
    element: Element


Element: TypeAlias = (
    Literal | String | Variable | Directive | Custom | Oilist | OptionalGroup | Anchor
)


class Spacing:
    """Where MLIR's printers put spaces. Show it each element in order."""

    def __init__(self) -> None:
        self.wants_space = True
        self.after_punctuation = False

    def literal(self, text: str) -> str:
        """What is printed for a keyword, punctuation, a space or the empty literal."""
        if not text.strip():
            self.wants_space, self.after_punctuation = False, not text
            return text
        tight = ">)}]," if self.after_punctuation else "<>(){}[],"
        is_spaced = self.wants_space and text not in tuple(tight)
        self.wants_space = text not in tuple("<({[")
        self.after_punctuation = not (text[0].isalpha() or text[0] == "_")
        return " " * is_spaced + text

    def value(self) -> str:
        """What is printed before a variable or a directive."""
        is_spaced = self.wants_space or not self.after_punctuation
        self.wants_space, self.after_punctuation = True, False
        return " " * is_spaced


def parse_format(text: str, location: Location) -> tuple[Element, ...]:
    """`location` is where the format was set."""
    parsed = _parse(text)
    if isinstance(parsed, int):
        rest = text[parsed:].split()
        found = f"'{rest[0]}' in" if rest else "end of"
        message = f"unexpected {found} the assembly format"
        raise format_error(message, text, parsed, location)
    return parsed


def format_error(message: str, text: str, at: int, location: Location) -> TdgenError:
    """An error at `text[at]`, if the file holds the format as one literal."""
    start = location.source.text.find(text, location.offset)
    if start >= 0 and ";" not in location.source.text[location.offset : start]:
        location = Location(location.source, start + at)
    return TdgenError(message, location)


@memoized
def _parse(text: str) -> tuple[Element, ...] | int:
    """The elements, or where the first mistake is."""
    from lark import UnexpectedInput

    try:
        elements: Any = _parser().parse(text)
    except UnexpectedInput as error:
        is_at_end = getattr(error, "token", None) == ""
        return len(text.rstrip()) if is_at_end else error.pos_in_stream or 0
    return tuple(elements)


@cache
def _parser() -> Lark:
    return load_grammar(Path(__file__).with_name("format.lark"), transformer=_Builder())


class _Builder:
    elements = otherwise = arguments = staticmethod(tuple)

    def start(self, c: list[Any]) -> Any:
        return c[0]

    def literal(self, c: list[Any]) -> Element:
        return Literal(c[0].start_pos, c[0][1:-1])

    def string(self, c: list[Any]) -> Element:
        return String(c[0].start_pos, c[0][1:-1].replace('\\"', '"'))

    def variable(self, c: list[Any]) -> Element:
        return Variable(c[0].start_pos, c[0][1:])

    def word(self, c: list[Any]) -> Element:
        return Directive(c[0].start_pos, c[0].value, ())

    def directive(self, c: list[Any]) -> Element:
        return Directive(c[0].start_pos, c[0].value, c[1] or ())

    def custom(self, c: list[Any]) -> Element:
        return Custom(c[0].start_pos, c[1].value, c[2] or ())

    def oilist(self, c: list[Any]) -> Element:
        return Oilist(c[0].start_pos, tuple(c[1:]))

    def optional(self, c: list[Any]) -> Element:
        return OptionalGroup(c[0].start_pos, c[1], c[2] or ())

    def anchor(self, c: list[Any]) -> Element:
        return Anchor(c[0].at, c[0])
