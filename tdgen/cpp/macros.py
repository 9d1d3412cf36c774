"""Expands function-like macros: those that a file defines, and those of headers.

Dialects stamp out the same method for many ops with them. An expansion stands on the
first line of its use, so every line keeps its number.
"""

import re
from collections.abc import Mapping

from msgspec import Struct

STRING = rb'"(?:\\.|[^"\\\n])*+"?'
CHAR = rb"'(?:\\.|[^'\\\n]){1,4}'"
COMMENT = rb"//[^\n]*|/\*.*?(?:\*/|\Z)"

# A use that would pass either limit is left as it is.
MAX_NESTING = 8
MAX_GROWTH = 1 << 22

_DEFINITION = re.compile(rb"#[ \t]*define[ \t]+(\w+)\(([\w\s,.\\]*)\)")
_INERT = b"|".join([COMMENT, STRING, CHAR])
_PUNCTUATION = re.compile(rb"[(),]|" + _INERT, re.DOTALL)
_USE = re.compile(
    rb"%s|(?P<directive>#(?:\\\r?\n|[^\n])*+)|\b(?P<name>\w++)[ \t]*(?=\()" % _INERT,
    re.DOTALL,
)
_CAPITALS = re.compile(rb"[A-Z](?<!\w.)[A-Z0-9_]{2,}+(?=[ \t]*\()")
_WORD = re.compile(rb"%s|\s*##\s*|(#\s*)?(\w+)" % _INERT, re.DOTALL)


class Macro(Struct, frozen=True):
    parameters: list[bytes]
    text: bytes


def expand_macros(data: bytes, shared: Mapping[bytes, Macro] = {}) -> bytes:
    """`shared` are those that the file has from headers."""
    has_any = shared or _DEFINITION.search(data)
    return _Expander(shared).expand(data) if has_any else data


def macros_of(header: bytes) -> Mapping[bytes, Macro | None]:
    """Those that hold at its end."""
    expander = _Expander({})
    if _DEFINITION.search(header):
        expander.expand(header)
    return expander.macros


def macro_names(header: bytes) -> list[bytes]:
    """All that `macros_of` may give, found without expanding any."""
    return [name for name, _ in _DEFINITION.findall(header)]


def possible_uses(data: bytes) -> set[bytes]:
    """The words in capitals that it calls."""
    return set(_CAPITALS.findall(data))


def split_arguments(data: bytes, opening: int) -> tuple[list[bytes], int]:
    """What stands in the parentheses at `opening`, and where they end."""
    arguments, depth, start = [], 0, opening + 1
    for token in _PUNCTUATION.finditer(data, opening):
        depth += (token[0] == b"(") - (token[0] == b")")
        if depth == 0 or (depth == 1 and token[0] == b","):
            arguments.append(data[start : token.start()])
            start = token.end()
        if depth == 0:
            return arguments, start
    return [], len(data)


class _Expander:
    def __init__(self, shared: Mapping[bytes, Macro]) -> None:
        # None for one with two definitions, between which an `#if` chooses.
        self.macros: dict[bytes, Macro | None] = {}
        self._shared = shared
        self._room = MAX_GROWTH
        # How many conditions are open, from an `#if 0` on.
        self._dead = 0

    def expand(self, data: bytes, active: tuple[bytes, ...] = ()) -> bytes:
        pieces, copied, position = [], 0, 0
        while match := _USE.search(data, position):
            name, position = match["name"], match.end()
            if match["directive"]:
                self._note(match[0])
            elif (
                macro := self.macros.get(name, self._shared.get(name))
            ) and name not in active:
                arguments, position = split_arguments(data, position)
                text = self._substituted(macro, arguments)
                if text is not None and len(active) < MAX_NESTING:
                    lines = b"\n" * data.count(b"\n", match.start(), position)
                    text = self.expand(text, (*active, name))
                    pieces += [data[copied : match.start()], text, lines]
                    copied = position
        return b"".join([*pieces, data[copied:]])

    def _note(self, directive: bytes) -> None:
        if self._dead:
            word = directive[1:].lstrip()
            is_over = word.startswith(b"endif") or (
                self._dead == 1 and word[:2] == b"el"
            )
            self._dead += word.startswith(b"if") - is_over
        elif re.fullmatch(rb"#\s*if\s+0\s*(?:/[/*].*)?", directive):
            self._dead = 1
        elif head := _DEFINITION.match(directive):
            parameters = re.findall(rb"\w+", head[2].replace(b"...", b"__VA_ARGS__"))
            macro = Macro(parameters, _on_one_line(directive[head.end() :]))
            self.macros[head[1]] = None if head[1] in self.macros else macro
        elif undefined := re.match(rb"#\s*undef\s+(\w+)", directive):
            self.macros.pop(undefined[1], None)

    def _substituted(self, macro: Macro, arguments: list[bytes]) -> bytes | None:
        count, given = len(macro.parameters), list(map(_on_one_line, arguments))
        if macro.parameters[-1:] == [b"__VA_ARGS__"]:
            given[count - 1 :] = [b", ".join(given[count - 1 :])]
        if len(given) != max(count, 1) or self._room < 0:
            return None
        values = dict(zip(macro.parameters, given, strict=False))

        def replace(word: re.Match[bytes]) -> bytes:
            if word[0].strip() == b"##":
                return b""
            value = values.get(word[2], word[0]) if self._room >= 0 else b""
            self._room -= len(value)
            return b'"%s"' % re.sub(rb'["\\]', rb"\\\g<0>", value) if word[1] else value

        self._room -= len(macro.text)
        text = _WORD.sub(replace, macro.text)
        return text if self._room >= 0 else None


def _on_one_line(text: bytes) -> bytes:
    bare = _PUNCTUATION.sub(lambda m: b" " if m[0][:1] == b"/" else m[0], text)
    return re.sub(rb"\\?\r?\n", b" ", bare).strip()
