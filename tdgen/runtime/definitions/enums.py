"""Enums whose members know their keyword in the IR.

A member is declared as its integer, followed by its keyword if that is not its name.
"""

from __future__ import annotations

import enum
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.mlir_lexer import MLIRLexer

from ..compat.parsing import mended, peek, seek, take
from ..identity import has_record


@dataclass
class _Spelling:
    # Every case in order of declaration, aliases too.
    values: dict[str, int] = field(default_factory=dict[str, int])
    # The first keyword of each value.
    keywords: dict[int, str] = field(default_factory=dict[int, str])
    width: int = 32
    separator: str = "|"
    groups_first: bool = False
    quoted: bool = True
    # The keywords that are no identifiers, which MLIR may yet print without quotes.
    odd: list[str] = field(default_factory=list[str])

    @property
    def delimiter(self) -> str:
        return self.separator.strip()


def _spelling(cls: type[Any]) -> _Spelling:
    # A dunder is the one kind of name that cannot clash with a member's.
    if "__spelling__" not in cls.__dict__:
        cls.__spelling__ = _Spelling()
    spelling: _Spelling = cls.__spelling__
    return spelling


def _within_one_enum(operator: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """A member of another enum is an int too, and would mean other flags here."""

    def combine(self: Any, other: Any) -> Any:
        if isinstance(other, enum.Enum) and not isinstance(other, type(self)):
            raise TypeError(f"cannot combine {self!r} with {other!r}")
        return operator(self, other)

    return combine


class _FromRecord(enum.EnumType):
    """As `FromRecord`, whose metaclass an enum cannot have."""

    def __init__(cls, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        # `enum` gives each class of flags its own operators, so none is inherited.
        if enum.Flag in cls.__mro__:
            for name in ("__or__", "__and__", "__xor__"):
                setattr(cls, name, _within_one_enum(getattr(enum.Flag, name)))

    def __subclasscheck__(cls, other: type) -> bool:
        record = vars(cls).get("__record__")
        return cls in other.__mro__ or bool(record and has_record(other, record))

    def __instancecheck__(cls, value: object) -> bool:
        return cls.__subclasscheck__(type(value))


class IntEnum(enum.IntEnum, metaclass=_FromRecord):
    """`str(member)` is the keyword. Calling the class takes an integer or a keyword."""

    __record__ = "an enum"

    def __new__(cls, value: int | str, keyword: str | None = None) -> Self:
        member = int.__new__(cls, value)
        member._value_ = int(value)
        return member

    def __init__(self, value: int | str, keyword: str | None = None) -> None:
        spelling = _spelling(type(self))
        keyword = self._name_ if keyword is None else keyword
        spelling.values.setdefault(keyword, self._value_)
        spelling.keywords.setdefault(self._value_, keyword)
        if keyword and not MLIRLexer.bare_identifier_regex.fullmatch(keyword):
            spelling.odd.append(keyword)

    def __init_subclass__(cls, **spelling: int | str) -> None:
        vars(_spelling(cls)).update(spelling)

    def __str__(self) -> str:
        return _spelling(type(self)).keywords[self._value_]

    @classmethod
    def _missing_(cls, value: object) -> Any:
        spelling = _spelling(cls)
        if isinstance(value, str) and value in spelling.values:
            return cls(spelling.values[value])
        # The IR's integers have no sign, so either reading of the top bit will do.
        size = 1 << spelling.width
        if isinstance(value, int) and -size // 2 <= value < size:
            twin = value + size if value < 0 else value - size
            return cls(twin) if twin in spelling.keywords else None
        return None


class BitEnum(enum.Flag, IntEnum, boundary=enum.KEEP):  # type: ignore[misc]
    """Members combine with `|`. `str()` joins their keywords with the separator."""

    __record__ = "a bit enum"

    def __str__(self) -> str:
        spelling = _spelling(type(self))
        left = self._value_
        if not left:
            return spelling.keywords.get(0, "")
        cases = [case for case in spelling.keywords.items() if case[0]]
        if spelling.groups_first:
            groups = [case for case in reversed(cases) if case[0].bit_count() > 1]
            cases = groups + [case for case in cases if case[0].bit_count() == 1]
        found: list[str] = []
        for bits, keyword in cases:
            if left & bits == bits:
                found.append(keyword)
                if spelling.groups_first:
                    left &= ~bits
        return spelling.separator.join(found)

    @classmethod
    def _missing_(cls, value: object) -> Any:
        spelling = _spelling(cls)
        if isinstance(value, str):
            words = [word.strip() for word in value.split(spelling.delimiter)]
            if value and not spelling.values.keys() >= set(words):
                return None
            return cls(_union([spelling.values.get(word, 0) for word in words]))
        known = _union(list(spelling.keywords))
        if not isinstance(value, int) or (value > 0 and value & ~known):
            return None
        # A negative value is a complement, or has the top bit.
        return cls(value & known) if value < 0 else super()._missing_(value)


def _union(values: list[int]) -> int:
    bits = 0
    for value in values:
        bits |= value
    return bits


_Enum = TypeVar("_Enum", bound=IntEnum)


def parse_optional_enum(
    parser: AttrParser, cls: type[_Enum], joined: bool = False
) -> _Enum | None:
    """A keyword of `cls`, or a string. With `joined`, bits may be listed without quotes."""
    member = _parse_word(parser, cls)
    spelling = _spelling(cls)
    if isinstance(member, BitEnum) and (joined or not spelling.quoted):
        bits, end = member.value, parser.pos
        while parser.parse_optional_characters(spelling.delimiter):
            if (following := _parse_word(parser, cls)) is None:
                # A comma may belong to what comes next.
                if spelling.delimiter != ",":
                    parser.raise_error(_expectation(cls))
                seek(parser, end)
                break
            bits, end = bits | following.value, parser.pos
        return cls(bits)
    return member


def parse_enum(parser: AttrParser, cls: type[_Enum], joined: bool = False) -> _Enum:
    member = parse_optional_enum(parser, cls, joined)
    if member is None:
        parser.raise_error(_expectation(cls))
    return member


def print_enum(printer: Printer, member: IntEnum, joined: bool = False) -> None:
    text, spelling = str(member), _spelling(type(member))
    if isinstance(member, BitEnum) and (joined or not spelling.quoted):
        words = text.split(spelling.separator)
        printer.print_list(
            words, printer.print_identifier_or_string_literal, spelling.separator
        )
    else:
        printer.print_identifier_or_string_literal(text)


def _parse_word(parser: AttrParser, cls: type[_Enum]) -> _Enum | None:
    start = parser.pos
    if (text := parser.parse_optional_str_literal()) is not None:
        try:
            return cls(text)
        except ValueError:
            parser.raise_error(_expectation(cls), start)
    spelling = _spelling(cls)
    for keyword in sorted(spelling.odd, key=len, reverse=True):
        source, end = mended(parser).source, parser.pos + len(keyword)
        if (
            source.startswith(keyword, parser.pos)
            and not source[end : end + 1].isalnum()
        ):
            seek(parser, end)
            return cls(keyword)
    value = spelling.values.get(word := peek(parser))
    if value is None or not word:
        return None
    take(parser)
    return cls(value)


def _expectation(cls: type[IntEnum]) -> str:
    return f"expected {cls.__name__} to be one of: {', '.join(_spelling(cls).values)}"
