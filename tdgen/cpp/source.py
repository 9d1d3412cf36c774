"""Makes C++ text fit for tree-sitter, without a preprocessor.

Comments, directives and the macros that only annotate become blanks, so every line stays
what it was.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from .macros import CHAR, COMMENT, STRING, expand_macros, split_arguments

if TYPE_CHECKING:
    import tree_sitter

# Stands for `{}` as a default argument, which the grammar lacks.
EMPTY_BRACES = "$$"

_SPECIAL = re.compile(
    rb"(?=[/\"'#<={A-Z])(?:"
    rb"(?P<comment>%s)"
    rb'|R"(?P<fence>\w{0,16})\(.*?(?:\)(?P=fence)"|\Z)|%s|%s'
    rb"|(?P<directive>#[ \t]*(?P<word>\w*)(?P<rest>(?:\\\r?\n|/\*.*?\*/|(?!//)[^\n])*+))"
    # A spaced `<` that no `>` follows soon is a comparison, not a template's.
    rb"|(?P<less>(?<= )< (?=[^<>;]{0,200}?(?:&&|\|\||\?)))"
    rb"|(?<== )(?P<braces>\{\})(?=\s*[,)])"
    rb"|\b(?P<macro>[A-Z][A-Z0-9]*+_[A-Z0-9_]++)\b)" % (COMMENT, STRING, CHAR),
    re.DOTALL,
)
# They annotate a declaration, or do nothing in a release build.
_IDLE_MACRO = re.compile(
    rb"LLVM_(?:DEBUG|ATTRIBUTE_\w+|NODISCARD|FALLTHROUGH|ABI\w*|DUMP_METHOD|READONLY"
    rb"|READNONE|LIFETIME_BOUND|LIBRARY_VISIBILITY|DEPRECATED|MARK_AS_BITMASK_ENUM|PREFERRED_TYPE)"
    rb"|DEBUG_WITH_TYPE|ABSL_(?:ATTRIBUTE_\w+|MUST_USE_RESULT|CONST_INIT|DEPRECATED)"
    rb"|\w+_(?:EXPORT|EXPORTED|TYPE_ID)"
)
_NEVER = re.compile(rb"if 0|ifndef NDEBUG|if !defined\(NDEBUG\)")
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


@dataclass(frozen=True)
class Source:
    original: bytes
    root: tree_sitter.Node
    # The spans whose meaning only a preprocessor knows.
    doubts: tuple[range, ...]
    # Each `#define` with no parameters: its name, its text and its offset.
    defines: tuple[tuple[str, str, int], ...]

    def text(self, node: tree_sitter.Node) -> str:
        return self.original[node.start_byte : node.end_byte].decode(errors="replace")

    def is_doubtful(self, node: tree_sitter.Node) -> bool:
        start, end = node.start_byte, node.end_byte
        return any(span.start < end and start < span.stop for span in self.doubts)


def read_source(data: bytes) -> Source:
    data = expand_macros(data)
    cleaner = _Cleaner(data)
    root = _parser().parse(cleaner.clean()).root_node
    return Source(data, root, tuple(cleaner.doubts), tuple(cleaner.defines))


@cache
def _parser() -> tree_sitter.Parser:
    import tree_sitter
    import tree_sitter_cpp

    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_cpp.language()))


@dataclass
class _Condition:
    start: int
    # Where the branch that is left out began, while inside it.
    skipped_from: int | None
    is_known: bool


class _Cleaner:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._text = bytearray(data)
        self._conditions: list[_Condition] = []
        self.doubts: list[range] = []
        self.defines: list[tuple[str, str, int]] = []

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
                case "braces":
                    self._text[start:position] = EMPTY_BRACES.encode()
                case "macro":
                    position = self._macro(match)
        return bytes(self._text)

    def _blank(self, start: int, end: int) -> None:
        self._text[start:end] = self._data[start:end].translate(_BLANKS)

    def _directive(self, match: re.Match[bytes]) -> None:
        word, rest, (start, end) = match["word"], match["rest"], match.span()
        self._blank(start, end)
        if word.startswith(b"if"):
            is_never = bool(_NEVER.fullmatch(b" ".join([word, *rest.split()])))
            self._conditions.append(_Condition(start, is_never * end or None, is_never))
        if word.startswith((b"if", b"el", b"endif")) and self._conditions:
            if not self._conditions[-1].is_known:
                self.doubts.append(range(start, end))
            if not word.startswith(b"if"):
                self._end_branch(word, start)
        elif word == b"include":
            self.doubts.append(range(start, end))
        elif word == b"define" and (named := re.match(rb"\s+(\w+)\s+(?=\S)", rest)):
            text = re.sub(rb"\\\r?\n", b" ", rest[named.end() :])
            if all(condition.skipped_from is None for condition in self._conditions):
                self.defines.append(
                    (named[1].decode(), text.decode(errors="replace"), start)
                )

    def _end_branch(self, word: bytes, offset: int) -> None:
        """Of several branches the first is read, and is in doubt."""
        condition = self._conditions[-1]
        if condition.skipped_from is not None:
            self._blank(condition.skipped_from, offset)
        if word == b"endif":
            self._conditions.pop()
        elif condition.is_known:
            self._conditions[-1] = _Condition(offset, None, word == b"else")
        else:
            self.doubts.append(range(condition.start, offset))
            condition.skipped_from = offset

    def _macro(self, match: re.Match[bytes]) -> int:
        """Where to read on. A macro that stands for definitions would spoil the next."""
        data, (start, end) = self._data, match.span()
        is_idle = _IDLE_MACRO.fullmatch(match[0])
        starts_line = data[start - 1 : start] in (b"", b"\n")
        is_called = data[end : end + 1] == b"("
        if not (is_idle or (starts_line and is_called)):
            return end
        if is_called:
            _, end = split_arguments(data, end)
        if not is_idle:
            self.doubts.append(range(start, end))
        self._blank(start, end)
        return end
