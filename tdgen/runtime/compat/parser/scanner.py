"""Words, punctuation and literals, read straight from the text."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any, NoReturn, TypeVar

from xdsl.parser import AttrParser
from xdsl.parser.generic_parser import GenericParser
from xdsl.utils.exceptions import ParseError
from xdsl.utils.lexer import Input, Span
from xdsl.utils.mlir_lexer import MLIRLexer, MLIRToken

from .. import printing
from ..builtin import integers, strings
from ..echoes import Readings
from ..mends import mend, original, reopen, replace
from ..nesting import MAX_DEPTH, SHALLOW, make_room
from ..tokens import BLANK, NUMBER, SKIP, STRING, TOKEN, token

_T = TypeVar("_T")


def _bracketed(depth: int) -> str:
    inner = f"|{_bracketed(depth - 1)}" if depth else ""
    return rf'[<(\[{{](?:[^<>()\[\]{{}}"-]++|->?+|"[^"]*+"{inner})*+[>)\]}}]'


# Where a type or an attribute seems to end. A text is remembered only if a true reading
# ended there too, so these need only see to it that nothing which follows could go on.
_ITEM = rf'(?:"[^"]*+"|[-+\w#!@.$]*+(?:{_bracketed(2)})?+)'
ITEM = token(rf"({_ITEM}(?:(?<=\)) -> {_ITEM})?+)(?!{SKIP}<)")
TYPED_ITEM = token(rf"({_ITEM}(?: : {_ITEM})?+)(?!{SKIP}(?:[<:]|->))")
_REACH = 4096

_NUMBER = token(rf"(-?){SKIP}({NUMBER})")
_DIMENSION = token(r"(\d++(?!\.)|\?)")
_MAX_SHOWN = 400

_print_with_context = original(Span, "print_with_context")


def _unfinished(source: str, start: int) -> str:
    """What is wrong with the string at `start`."""
    end = start + len(re.match(STRING[:-1], source[start:])[0])  # type: ignore[index]
    if source.startswith("\\", end):
        return f"unknown escape '{source[end : end + 2]}' in string literal"
    return f"End of {'line' if source[end:] else 'file'} reached before closing string literal."


@reopen(AttrParser)
class Scanner(AttrParser):
    """Its state is made on first use, since a parser may be older than this module."""

    @cached_property
    def pos(self) -> int:
        """Where the next token starts."""
        start: int = self._first_state.current_token.span.start
        return start

    @cached_property
    def source(self) -> str:
        return self.input.content

    @cached_property
    def input(self) -> Input[str]:
        found: Input[str] = self._first_state.lexer.input
        return found

    @cached_property
    def dialect_stack(self) -> list[str]:
        stack: list[str] = self._first_state.dialect_stack
        return stack

    @cached_property
    def depth(self) -> int:
        return 0

    @cached_property
    def abridger(self) -> Any:
        return printing.abridger()

    @cached_property
    def known(self) -> defaultdict[object, dict[Any, Any]]:
        """For each way to read, what each text has been read as."""
        return defaultdict(dict)

    @cached_property
    def readings(self) -> Readings:
        return Readings()

    def peek(self) -> str:
        """The text of the next token, which is empty at the end."""
        return TOKEN.match(self.source, self.pos)[1]  # type: ignore[index]

    def take(self) -> str:
        match: Any = TOKEN.match(self.source, self.pos)
        self.pos = match.end()
        text: str = match[1]
        return text

    def seek(self, position: int) -> None:
        self.pos = BLANK.match(self.source, position).end()  # type: ignore[union-attr]

    def accept(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """`pattern` comes from `token`."""
        if match := pattern.match(self.source, self.pos):
            self.pos = match.end()
        return match

    def recall(
        self,
        read: Callable[[Any], _T],
        extent: re.Pattern[str] = ITEM,
        is_whole: bool = True,
    ) -> _T:
        """`read(self)`, or what that gave for the same text before.

        `is_whole` if it would also read the value as `print_attribute` spells it.
        """
        start, known = self.pos, self.known[read]
        match = extent.match(self.source, start, start + _REACH)
        end = match.end() if match else -1
        # Near its reach, the pattern cannot tell what follows.
        if match and end < start + _REACH - 2:
            value: _T | None = known.get(match[1])
            if value is not None:
                self.pos = end
                if is_whole:
                    self.readings.add(start, end, value)
                return value
        self.descend()
        try:
            value = read(self)
        finally:
            self.depth -= 1
        if match and self.pos == end:
            known[match[1]] = value
        if is_whole and value is not None:
            self.readings.add(start, self.pos, value)
        return value

    def descend(self) -> None:
        """Go one level deeper. The caller takes one from `depth` when it is done."""
        self.depth += 1
        if self.depth > SHALLOW:
            if self.depth > MAX_DEPTH:
                self.raise_error(f"the text nests more than {MAX_DEPTH} levels deep")
            make_room(self.depth)

    def span(self, start: int) -> Span[str]:
        """That of the token at `start`."""
        match: Any = TOKEN.match(self.source, start)
        return Span(start, match.end(1), self.input)

    def raise_error(
        self, msg: str, at_position: Any = None, end_position: int | None = None
    ) -> NoReturn:
        if at_position is None:
            at_position = self.pos
            if self.peek() == '"':
                msg = _unfinished(self.source, at_position)
        if end_position is not None:
            at_position = Span(at_position, end_position, self.input)
        elif isinstance(at_position, int):
            at_position = self.span(at_position)
        raise ParseError(at_position, msg)

    def refuse(self, error: Exception, start: int, lead: str = "") -> NoReturn:
        """xDSL's classes refuse bad values with exceptions of many kinds, and no place."""
        if isinstance(error, ParseError | RecursionError | MemoryError):
            raise error
        reason = str(error) or type(error).__name__
        raise ParseError(self.span(start), lead + reason) from error

    # For code that works with tokens, the parser stands in for its own `ParserState`.

    @property
    def _parser_state(self) -> Any:
        return self

    @_parser_state.setter
    def _parser_state(  # pyright: ignore[reportIncompatibleVariableOverride]
        self, state: Any
    ) -> None:
        self.__dict__["_parser_state"] = state

    @property
    def _first_state(self) -> Any:
        return self.__dict__["_parser_state"]

    @property
    def current_token(self) -> MLIRToken:
        state = self._first_state
        if state.current_token.span.start != self.pos:
            state.lexer.pos = self.pos
            state.current_token = state.lexer.lex()
        found: MLIRToken = state.current_token
        return found

    @current_token.setter
    def current_token(self, token: MLIRToken) -> None:
        self._first_state.current_token, self.pos = token, token.span.start

    @property
    def lexer(self) -> Any:
        self.current_token  # noqa: B018
        return self._first_state.lexer

    def _resume_from(self, pos: Any) -> None:
        self.seek(pos)

    # xDSL's own methods.

    def parse_optional_characters(self, text: str) -> str | None:
        if self.source.startswith(text, self.pos):
            match: Any = TOKEN.match(self.source, self.pos)
            if match[1] == text:
                self.pos = match.end()
                return text
        return None

    parse_optional_keyword = parse_optional_characters  # type: ignore[assignment]
    parse_optional_punctuation = parse_optional_characters  # type: ignore[assignment]

    def parse_punctuation(self, punctuation: Any, context_msg: str = "") -> Any:
        if not self.parse_optional_characters(punctuation):
            self.raise_error(f"Expected '{punctuation}'{context_msg}")
        return punctuation

    parse_keyword = parse_punctuation  # type: ignore[assignment]

    def parse_optional_keyword_in(self, keywords: Collection[str]) -> str | None:
        return self.take() if self.peek() in keywords else None

    def parse_optional_identifier(self) -> str | None:
        first = self.source[self.pos : self.pos + 1]
        is_word = (first.isalpha() and first.isascii()) or first == "_"
        return self.take() if is_word else None

    def parse_optional_str_literal(self) -> str | None:
        if not self.source.startswith('"', self.pos):
            return None
        if (literal := self.take()) == '"':
            self.pos = self.source.rindex('"', 0, self.pos)
            self.raise_error("expected a string")
        return strings.unquoted(literal)

    def parse_optional_boolean(self) -> bool | None:
        word = self.parse_optional_keyword_in(("true", "false"))
        return None if word is None else word == "true"

    def parse_optional_literal(self) -> str | None:
        """The text of a number, with its sign."""
        if match := self.accept(_NUMBER):
            return match[1] + match[2]
        if self.parse_optional_characters("-"):
            self.raise_error("Expected integer or float literal after '-'")
        return None

    def parse_optional_integer(
        self, allow_boolean: bool = True, allow_negative: bool = True
    ) -> int | None:
        match = _NUMBER.match(self.source, self.pos)
        if match is None:
            flag = self.parse_optional_boolean() if allow_boolean else None
            return None if flag is None else int(flag)
        if "." in match[2] or (match[1] and not allow_negative):
            return None
        self.pos, value = match.end(), integers.magnitude(match[2])
        return -value if match[1] else value

    def parse_optional_number(
        self, *, allow_boolean: bool = False
    ) -> int | float | None:
        if (integer := self.parse_optional_integer(allow_boolean)) is not None:
            return integer
        literal = self.parse_optional_literal()
        return None if literal is None else float(literal)

    def parse_shape_dimension(self, allow_dynamic: bool = True) -> int:
        start, match = self.pos, self.accept(_DIMENSION)
        if match is None or (match[1] == "?" and not allow_dynamic):
            self.raise_error("expected the size of a dimension", start)
        if match[1] == "?":
            return -(1 << 63)
        if (size := integers.magnitude(match[1])) >> 63:
            self.raise_error("invalid dimension", start)
        return size

    def sees_dimension(self) -> bool:
        return _DIMENSION.match(self.source, self.pos) is not None

    def _parse_optional_shape_delimiter(self) -> str | None:
        if not self.source.startswith("x", self.pos):
            return None
        self.seek(self.pos + 1)
        return "x"

    def parse_dimension_list(self) -> list[int]:
        sizes, end = [], self.pos
        while self.sees_dimension():
            sizes.append(self.parse_shape_dimension())
            end = self.pos
            if not self._parse_optional_shape_delimiter():
                break
        self.pos = end  # pyright: ignore[reportIncompatibleMethodOverride]
        return sizes

    def parse_list(
        self,
        delimiter: GenericParser.Delimiter,
        parse: Callable[[], _T],
        separator: str = ",",
        context_msg: str = "",
    ) -> list[_T]:
        brackets: Any = delimiter._value_
        if brackets:
            self.parse_characters(brackets[0], context_msg)
            if self.parse_optional_characters(brackets[1]):
                return []
        items = [parse()]
        while self.parse_optional_characters(separator):
            items.append(parse())
        if brackets:
            self.parse_characters(brackets[1], context_msg)
        return items


@mend(Span)
def print_with_context(self: Span[Any], msg: str | None = None) -> str:
    """Shows only a part of a line that is very long, as one with dense elements is."""
    text = self.input.content
    start = self.input.get_start_of_line(self.start)
    end = self.input.get_end_of_line(self.start)
    if end - start <= _MAX_SHOWN or isinstance(text, bytes):
        shown: str = _print_with_context(self, msg)
        return shown
    start = max(start, self.start - 40)
    line, margin = text[start : min(end, start + 100)], " " * (self.start - start)
    return f"{self.get_location()}\n{line}\n{margin}^\n{margin}{msg or ''}\n"


# xDSL's own pattern takes exponential time to refuse a string that is never closed.
replace(MLIRLexer, "_unescaped_characters_regex", re.compile(STRING))
