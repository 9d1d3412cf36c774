"""Reads a root file and its includes, and applies `#define`, `#ifdef` and their kin.

Inactive text and directives are blanked, not removed, so offsets stay true.
"""

import os
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from ..support.diagnostics import Location, Note, Source, TdgenError
from .lexer import CODE_BLOCK, GAP, STRING, TextError, comment_end, string_value
from .limits import MAX_FILE, MAX_INCLUDE_DEPTH, MAX_INCLUDES, MAX_INPUT

_DIRECTIVE = r"\#(?P<directive>ifdef|ifndef|else|endif|define)(?=[ \t\n]|/[/*]|\Z)"
# Skips to the next thing that matters here.
_ACTIVE = re.compile(
    rf"""(?>(?: [^"/\[\#i]+ | {STRING} | {CODE_BLOCK} | //.* | \[(?!\{{) | i(?!nclude)
      | \#(?![ide]) )*)
    (?: {_DIRECTIVE} | (?<![\w$])(?P<keyword>include){GAP}(?P<include>{STRING})
      | (?P<comment>/\*) | (?P<code>\[\{{) | . )""",
    re.VERBOSE,
)
# In inactive text only the start of a line counts.
_INACTIVE = re.compile(r"\n[ \t]*(?=\#|/\*)")
_INACTIVE_DIRECTIVE = re.compile(_DIRECTIVE)
_BLANKS = re.compile(r"[ \t]*")
_MACRO = re.compile(r"[ \t]*([a-zA-Z_]\w*)", re.ASCII)


class MissingInclude(TdgenError):
    """`name` is the file as the `include` spells it."""

    def __init__(self, name: str, location: Location, notes: Iterable[Note]) -> None:
        super().__init__(f"could not find include file '{name}'", location, notes)
        self.name = name


class Inclusion(NamedTuple):
    end: int
    file: "File"


class File:
    """One reading of a file. After an error it holds what came before that."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = ""
        # By the offset of the `include` keyword.
        self.includes: dict[int, Inclusion] = {}


class _Conditional(Struct, frozen=True):
    offset: int
    # Whether its text counts, and whether the text around it does.
    active: bool
    reached: bool
    seen_else: bool = False


class Preprocessor:
    def __init__(
        self, include_dirs: Sequence[str], defines: Iterable[str], known: dict[str, str]
    ) -> None:
        """`known` has the text of each file that this or an earlier root has read."""
        self._known = known
        self._folders = ("", *include_dirs)
        self._defines = set(defines)
        for name in sorted(self._defines):
            if not (name.isascii() and name.isidentifier()):
                raise TdgenError(f"invalid macro name '{name}'")
        self._found: dict[str, str] = {}
        # The files being read, each with the number of macros that it began with.
        self._open: list[tuple[str, int]] = []
        self._readings = self._characters = 0
        # Every file read, in order, with its text.
        self.texts: dict[str, str] = {}
        # Paths tried for an include and not found: a file put there changes the result.
        self.absent: set[str] = set()

    def open(self, path: str, name: str, origin: Location | None = None) -> File:
        if path not in self._known:
            self._known[path] = _read(path, origin)
        self.texts[path] = self._known[path]
        self._readings += 1
        self._characters += len(self.texts[path])
        if self._readings > MAX_INCLUDES or self._characters > MAX_INPUT:
            raise TdgenError(
                f"the includes add up to more than {MAX_INCLUDES:,} files"
                f" or {MAX_INPUT:,} characters",
                origin,
            )
        return File(Source(path, self.texts[path], name, origin))

    def process(self, file: File) -> None:
        source = file.source
        state = (source.path, len(self._defines))
        if state in self._open:
            message = f"'{source.name}' includes itself without end"
            note = Note("guard it with #ifndef, #define and #endif")
            raise TdgenError(message, source.included_from, [note])
        if len(self._open) > MAX_INCLUDE_DEPTH:
            message = f"includes nest more than {MAX_INCLUDE_DEPTH} deep"
            raise TdgenError(message, source.included_from)
        self._open.append(state)
        try:
            self._scan(file)
        except TextError as error:
            raise TdgenError(error.message, Location(source, error.offset)) from None
        self._open.pop()

    def _scan(self, file: File) -> None:
        text = file.source.text
        conditionals: list[_Conditional] = []
        blanked: list[tuple[int, int]] = []
        position = 0
        # Where the last comment to open a line ends: a directive may follow it.
        comments_end = -1
        try:
            while match := _next_active_mark(text, position):
                kind, position = match.lastgroup, match.end()
                if kind == "comment":
                    opens_line = _opens_line(text, position - 2, comments_end)
                    position -= 2  # An unclosed comment is no part of the text.
                    position = comment_end(text, position)
                    comments_end = position if opens_line else -1
                elif kind == "code":
                    position -= 2
                    hint = "; write '}}]' as '} }]'" * ("}}]" in text[position:])
                    message = "this code block has no closing '}]'" + hint
                    raise TextError(message, position)
                elif kind == "include":
                    position = match.start("keyword")
                    self._include(file, match)
                    position = match.end()
                elif kind == "directive":
                    start = match.start(kind) - 1
                    if _opens_line(text, start, comments_end):
                        position = start
                        position = self._skip(text, match, conditionals)
                        blanked.append((start, position))
            position = len(text)
            if conditionals:
                opening = Location(file.source, conditionals[-1].offset)
                note = Note("the conditional is here", opening)
                end = Location(file.source, position)
                raise TdgenError("expected #endif", end, [note])
        finally:
            file.text = _active_text(text, tuple(blanked), position)

    def _skip(
        self, text: str, match: re.Match[str], conditionals: list[_Conditional]
    ) -> int:
        """Carry out a directive, and return the offset at which text counts again."""
        position = self._apply(text, match, conditionals)
        while conditionals and not conditionals[-1].active:
            if (position := _next_inactive_mark(text, position)) == len(text):
                break
            if directive := _INACTIVE_DIRECTIVE.match(text, position):
                position = self._apply(text, directive, conditionals)
        return position

    def _apply(
        self, text: str, match: re.Match[str], conditionals: list[_Conditional]
    ) -> int:
        """Carry out one directive, and return the offset past it."""
        directive, start = match["directive"], match.start("directive") - 1
        active = not conditionals or conditionals[-1].active
        end = match.end()
        if directive in ("else", "endif"):
            if not conditionals:
                raise TextError(f"#{directive} without #ifdef or #ifndef", start)
            last = conditionals.pop()
            if directive == "else":
                if last.seen_else:
                    raise TextError("this conditional already has an #else", start)
                active = last.reached and not last.active
                conditionals.append(_Conditional(start, active, last.reached, True))
        elif directive == "define" and not active:
            return end
        elif macro := _MACRO.match(text, end):
            end = macro.end()
            if directive == "define":
                self._defines.add(macro[1])
            else:
                taken = (macro[1] in self._defines) == (directive == "ifdef")
                conditionals.append(_Conditional(start, active and taken, active))
        else:
            raise TextError(f"expected a macro name after #{directive}", end)
        end = _past_comments(text, end)
        if end < len(text) and not text.startswith(("\n", "//"), end):
            raise TextError(f"only comments may follow #{directive} on its line", end)
        return end

    def _include(self, file: File, match: re.Match[str]) -> None:
        origin = Location(file.source, match.start("keyword"))
        name = string_value(match["include"], match.start("include"))
        if name not in self._found:
            self._found[name] = self._find(name, origin)
        child = self.open(self._found[name], name, origin)
        file.includes[origin.offset] = Inclusion(match.end(), child)
        self.process(child)

    def _find(self, name: str, origin: Location) -> str:
        for folder in self._folders:
            path = os.path.join(folder, name)
            if os.path.isfile(path):
                return path
            self.absent.add(path)
        searched = ", ".join(["the working folder", *self._folders[1:]])
        notes = [Note(f"searched {searched}")]
        beside = os.path.dirname(origin.source.path)
        if os.path.isfile(os.path.join(beside, name)):
            notes.append(Note(f"it is beside the file that includes it: -I {beside}"))
        raise MissingInclude(name, origin, notes)


# Roots have most of their files in common.
_next_active_mark = lru_cache(maxsize=8192)(_ACTIVE.match)


@lru_cache(maxsize=1024)
def _active_text(text: str, blanked: tuple[tuple[int, int], ...], end: int) -> str:
    pieces: list[str] = []
    copied = 0
    for start, stop in blanked:
        pieces += text[copied:start], " " * (stop - start)
        copied = stop
    return "".join([*pieces, text[copied:end]]).rstrip()


@lru_cache(maxsize=1024)  # A guarded file is skipped each time that it is included.
def _next_inactive_mark(text: str, position: int) -> int:
    line = _INACTIVE.search(text, position)
    return _past_comments(text, line.end()) if line else len(text)


def _opens_line(text: str, offset: int, comments_end: int) -> bool:
    while offset and text[offset - 1] in " \t":
        offset -= 1
    return offset in (0, comments_end) or text[offset - 1] == "\n"


def _past_comments(text: str, position: int) -> int:
    """The first offset from `position` that is neither a blank nor in a block comment."""
    while blanks := _BLANKS.match(text, position):
        position = blanks.end()
        if not text.startswith("/*", position):
            break
        position = comment_end(text, position)
    return position


def _read(path: str, origin: Location | None) -> str:
    try:
        with open(path, encoding="utf-8-sig") as stream:
            text = stream.read(MAX_FILE + 1)
    except OSError as error:
        raise TdgenError(f"cannot read '{path}': {error.strerror}", origin) from None
    except UnicodeDecodeError as error:
        before = Source(path, error.object[: error.start].decode(), path, origin)
        raise TdgenError(
            f"byte {error.object[error.start]:#x} is not UTF-8; save the file as UTF-8",
            Location(before, len(before.text)),
        ) from None
    if "\0" in text[:2]:
        start = Location(Source(path, "", path, origin), 0)
        raise TdgenError("this looks like UTF-16; save the file as UTF-8", start)
    if len(text) > MAX_FILE:
        raise TdgenError(f"'{path}' has more than {MAX_FILE:,} characters", origin)
    return text
