"""Splits preprocessed text into the tokens of tablegen.lark."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec import Struct


class TextError(Exception):
    """A mistake at an offset of some text, before it is known which file that is."""

    def __init__(self, message: str, offset: int) -> None:
        self.message = message
        self.offset = offset


class Token(Struct, gc=False):
    """All that lark needs of a token, and quicker to make than its own."""

    type: str
    text: str
    at: int


# Groups repeat as `(?>(?:...)*)`, since early releases of Python 3.11 get `(?:...)*+` wrong.
STRING = r'"[^"\\\n]*+(?>(?:\\.[^"\\\n]*+)*)"'
# As in llvm-tblgen, a `}` takes the next character with it, so `}}]` closes nothing.
CODE_BLOCK = r"\[\{[^}]*+(?>(?:\}[^\]][^}]*+)*)\}\]"
# For looking ahead only: it does not know that comments nest.
GAP = r"(?>(?:[ \t\n]+|//.*|/\*[\s\S]*?\*/)*)"

_TOKEN = re.compile(
    rf"""[ \t\n]*+(?>(?://.*[ \t\n]*+)*)
    (?: (?P<word>[a-zA-Z_]\w*|[,:;=<>()\]{{}}?]|\[(?!\{{))
      | (?P<STRING_LITERAL>{STRING})
      | (?P<VARIABLE>\$[a-zA-Z_]\w*)
      | (?P<CODE_BLOCK>{CODE_BLOCK})
      | (?P<BINARY>0b[01]+)
      | (?P<NUMBER>0x[0-9a-fA-F]+|[-+]\d+|\d++(?:(?!\w)|(?=x[0-9a-fA-F]|b[01])))
      | (?P<LAST_PASTE>\#(?={GAP}[:;{{]))
      | (?P<rare_word>\w+|\.\.\.|[-.\#])
      | (?P<CHOICE>!(?:cond|switch)(?![a-zA-Z]))
      | (?P<BANG>![a-zA-Z]+)
      | (?P<comment>/\*)
      | (?P<end>\Z)
      | (?P<STRAY>.)
    )""",
    re.VERBOSE | re.ASCII,
)
_COMMENT_MARK = re.compile(r"/\*|\*/")
_ESCAPE = re.compile(r"\\(.)")
_ESCAPES = {"\\": "\\", "'": "'", '"': '"', "t": "\t", "n": "\n"}


@lru_cache(maxsize=1024)  # Each root goes through the same files.
def comment_end(text: str, start: int) -> int:
    """The offset past the block comment that opens at `start`. Comments nest."""
    depth = 0
    for mark in _COMMENT_MARK.finditer(text, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
    raise TextError("this comment has no closing '*/'", start)


def string_value(literal: str, start: int) -> str:
    def replace(match: re.Match[str]) -> str:
        if match[1] not in _ESCAPES:
            raise TextError(f"invalid escape '{match[0]}'", start + 1 + match.start())
        return _ESCAPES[match[1]]

    text = literal[1:-1]
    return _ESCAPE.sub(replace, text) if "\\" in text else text


def tokenize(text: str, words: Mapping[str, str], start: int = 0) -> Iterator[Token]:
    """`words` gives the terminal of each keyword and punctuation mark."""
    terminal = words.get
    while True:
        for match in _TOKEN.finditer(text, start):
            if word := match[1]:  # Most are words, and a group's name is slow to find.
                yield Token(terminal(word, "ID"), word, match.start(1))
                continue
            kind = match.lastgroup or ""
            word = match[kind]
            if kind == "rare_word":
                yield Token(terminal(word, "ID"), word, match.start(kind))
            elif kind == "comment":
                start = comment_end(text, match.start(kind))
                break
            elif kind == "end":
                return
            else:
                yield Token(kind, word, match.start(kind))


def closing_offsets(text: str, start: int) -> tuple[int, int]:
    """Where the first `(` or `[` from `start` closes, and where the next token is."""
    depth, tokens = 0, tokenize(text, {}, start)
    for token in tokens:
        if token.text in ("(", "["):
            depth += 1
        elif token.text in (")", "]") and (depth := depth - 1) == 0:
            return token.at, next(tokens, token).at
    return start, start
