"""Makes C++ text fit for tree-sitter, without a preprocessor.

Comments, directives and the macros that only annotate become blanks, so every line stays
what it was.
"""

from __future__ import annotations

import re
import time
from bisect import bisect_right
from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct

from .macros import CHAR, COMMENT, STRING, expand_macros, split_arguments

if TYPE_CHECKING:
    import tree_sitter

# Stands for `{}` as a default argument, which the grammar lacks.
EMPTY_BRACES = b"$$"

# tree-sitter reads megabytes a second, but is quadratic on some nonsense.
MAX_SECONDS = 10
_CHUNK = 1 << 14
# A statement with more `<` than this is made a syntax error, which is quick to skip.
_MAX_ANGLES = 2000

_SPECIAL = re.compile(
    rb"(?=[/\"'#<={A-Z&])(?:"
    rb"(?P<comment>%s)"
    rb'|R"(?P<fence>\w{0,16})\(.*?(?:\)(?P=fence)"|\Z)|%s|%s'
    rb"|(?P<directive>#[ \t]*(?P<word>\w*)(?P<rest>(?:\\\r?\n|/\*.*?(?:\*/|\Z)|%s|(?!//)[^\n])*+))"
    # A spaced `<` that no `>` follows soon is a comparison, not a template's.
    rb"|(?P<less>(?<= )< (?=[^<>;]{0,200}?(?:&&|\|\||\?)))"
    # `(f(x)) && (y)` is no cast of `&&(y)`.
    rb"|(?<=\)\) )(?P<conjunction>&&)(?= \()"
    rb"|=\s*+(?P<braces>\{[ \t]*\})(?=\s*[,)])"
    rb"|\b(?P<macro>[A-Z][A-Z0-9]*+_[A-Z0-9_]++)\b)" % (COMMENT, STRING, CHAR, STRING),
    re.DOTALL,
)
# They annotate a declaration, or do nothing in a release build.
IDLE_MACRO = re.compile(
    rb"LLVM_(?:DEBUG|ATTRIBUTE_\w+|NODISCARD|FALLTHROUGH|ABI\w*|DUMP_METHOD|READONLY"
    rb"|READNONE|LIFETIME_BOUND|LIBRARY_VISIBILITY|DEPRECATED|MARK_AS_BITMASK_ENUM|PREFERRED_TYPE)"
    rb"|DEBUG_WITH_TYPE|ABSL_(?:ATTRIBUTE_\w+|MUST_USE_RESULT|CONST_INIT|DEPRECATED)"
    rb"|\w+_(?:EXPORT|EXPORTED|TYPE_ID)"
)
_OPENING = re.compile(rb"[ \t]*\(")
_NEVER = re.compile(rb"if 0|ifndef NDEBUG|if !defined\(NDEBUG\)")
_GUARD = re.compile(rb"#\s*ifndef\s+(\w+)\s*#\s*define\s+\1\b")
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


class Source(Struct, frozen=True):
    original: bytes
    root: tree_sitter.Node
    # The spans whose meaning only a preprocessor knows, apart and in order.
    doubts: tuple[range, ...]
    # Each `#define` with no parameters: its name and its text. With those of each branch.
    defines: tuple[tuple[str, str], ...]
    # From each `#if` whose condition is not known, but a header's guard, to its `#endif`.
    branches: tuple[range, ...]

    def text(self, node: tree_sitter.Node) -> str:
        return self.original[node.start_byte : node.end_byte].decode(errors="replace")

    def is_doubtful(self, node: tree_sitter.Node) -> bool:
        return _touches(self.doubts, node)

    def is_conditional(self, node: tree_sitter.Node) -> bool:
        return _touches(self.branches, node)


def _touches(spans: tuple[range, ...], node: tree_sitter.Node) -> bool:
    index = bisect_right(spans, node.start_byte, key=lambda span: span.stop)
    return index < len(spans) and spans[index].start < node.end_byte


def _cover(spans: list[range], start: int, end: int) -> None:
    """They stay apart and in order."""
    while spans and spans[-1].stop > start:
        start = min(start, spans.pop().start)
    spans.append(range(start, end))


def read_source(data: bytes) -> Source:
    data = expand_macros(data)
    cleaner = _Cleaner(data)
    root = _parse(cleaner.clean())
    return Source(
        data,
        root,
        tuple(cleaner.doubts),
        tuple(cleaner.defines),
        tuple(cleaner.branches),
    )


def _parse(text: bytes) -> tree_sitter.Node:
    """What is not reached in `MAX_SECONDS` is left out."""
    if text.count(b"<") > _MAX_ANGLES:
        text = b";".join(
            part.replace(b"<", b"@") if part.count(b"<") > _MAX_ANGLES else part
            for part in text.split(b";")
        )
    deadline = time.process_time() + MAX_SECONDS

    def read(offset: int, _: object) -> bytes:
        return text[offset : offset + _CHUNK] if time.process_time() < deadline else b""

    return _parser().parse(text if len(text) < _CHUNK else read).root_node


@cache
def _parser() -> tree_sitter.Parser:
    import tree_sitter
    import tree_sitter_cpp

    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_cpp.language()))


class _Condition(Struct):
    start: int
    # Where the branch that is left out began, while inside it.
    skipped_from: int | None
    is_known: bool
    # How many conditions are open within the branch that is left out.
    skipped_inner: int = 0


class _Cleaner:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._text = bytearray(data)
        self._conditions: list[_Condition] = []
        self.doubts: list[range] = []
        self.branches: list[range] = []
        self.defines: list[tuple[str, str]] = []

    def clean(self) -> bytes:
        position = 0
        while match := _SPECIAL.search(self._data, position):
            start, position = match.span()
            match match.lastgroup:
                case "comment":
                    self._blank(start, position)
                case "directive":
                    self._directive(match)
                case "less":
                    # The reader tells this from `<=` by the original text.
                    self._text[start:position] = b"<="
                case "conjunction":
                    # The reader tells this from `|` by the original text too.
                    self._text[start:position] = b"| "
                case "braces":
                    start = match.start("braces")
                    self._text[start:position] = EMPTY_BRACES.ljust(position - start)
                case "macro":
                    position = self._macro(match)
        return bytes(self._text)

    def _blank(self, start: int, end: int) -> None:
        self._text[start:end] = self._data[start:end].translate(_BLANKS)

    def _directive(self, match: re.Match[bytes]) -> None:
        word, rest, (start, end) = match["word"], match["rest"], match.span()
        self._blank(start, end)
        conditions = self._conditions
        is_skipping = bool(conditions) and conditions[-1].skipped_from is not None
        if is_skipping and (word.startswith(b"if") or conditions[-1].skipped_inner):
            conditions[-1].skipped_inner += word.startswith(b"if") - (word == b"endif")
        elif word.startswith(b"if"):
            is_never = bool(_NEVER.fullmatch(b" ".join([word, *rest.split()])))
            conditions.append(_Condition(start, end if is_never else None, is_never))
            if not is_never:
                _cover(self.doubts, start, end)
        elif word.startswith((b"el", b"endif")) and conditions:
            self._end_branch(word, start, end)
        elif word == b"include" and not is_skipping:
            _cover(self.doubts, start, end)
        elif word == b"define" and not (is_skipping and conditions[-1].is_known):
            self._define(rest)

    def _define(self, text: bytes) -> None:
        if named := re.match(rb"\s+(\w+)\s+(?=\S)", text):
            value = re.sub(rb"\\\r?\n", b" ", text[named.end() :])
            self.defines.append((named[1].decode(), value.decode(errors="replace")))

    def _end_branch(self, word: bytes, start: int, end: int) -> None:
        """Of several branches the first is read, and is in doubt."""
        condition = self._conditions[-1]
        if condition.skipped_from is not None:
            self._blank(condition.skipped_from, start)
        if word == b"endif":
            self._conditions.pop()
            if not (condition.is_known or _GUARD.match(self._data, condition.start)):
                _cover(self.branches, condition.start, end)
        elif condition.is_known:
            self._conditions[-1] = _Condition(start, None, word == b"else")
        else:
            _cover(self.doubts, condition.start, end)
            condition.skipped_from = start

    def _macro(self, match: re.Match[bytes]) -> int:
        """Where to read on. A macro that stands for definitions would spoil the next."""
        data, (start, end) = self._data, match.span()
        is_idle = IDLE_MACRO.fullmatch(match[0])
        starts_line = data[start - 1 : start] in (b"", b"\n")
        opening = _OPENING.match(data, end)
        if not (is_idle or (starts_line and opening)):
            return end
        if opening:
            _, end = split_arguments(data, opening.end() - 1)
        if not is_idle:
            _cover(self.doubts, start, end)
        self._blank(start, end)
        return end
