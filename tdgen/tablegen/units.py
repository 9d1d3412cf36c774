"""Turns preprocessed files into syntax, which is cached by content.

`include` pastes tokens, but nearly always between statements, so each file is parsed alone
and shared between roots. Only if one does not parse alone are all spliced into one text.
A long file is parsed in runs of statements, so that an edit costs only its own run.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from operator import itemgetter
from zlib import crc32

from msgspec import Struct

from ..support import cache
from ..support.diagnostics import Location, Source, TdgenError
from .preprocessor import File
from .syntax import Include, Statement

_DEF = re.compile(r"\ndef \w+")
# A run has this many defs at least, and each further one ends it with this chance.
_FEWEST_DEFS = 10
_ONE_IN = 6

# Its offset, its text, and its statements if it parses.
_Run = tuple[int, str, Sequence[Statement] | None]


class Unit(Struct, frozen=True):
    """Statements, and what their offsets mean."""

    statements: Sequence[Statement]
    text: str
    locate: Callable[[int], Location]
    includes: Mapping[int, Unit]
    # What stopped the reading. It comes second to a mistake in the statements before it.
    error: TdgenError | None = None
    # Set for a whole file that parses alone. It does nothing but include its runs.
    source: Source | None = None


class Inseparable(Exception):
    """A file does not parse alone."""


def separate(file: File) -> Unit:
    """The file as a series of runs, each included in turn. Raises `Inseparable`."""
    runs: dict[int, Unit] = {}
    for start, text, statements in _runs(file.text):
        if statements is None:
            raise Inseparable
        included = {
            at - start: inclusion.file
            for at, inclusion in file.includes.items()
            if start <= at < start + len(text)
        }
        shifted = partial(_shifted, file.source, start)
        runs[start] = Unit(statements, text, shifted, _Included(included))
    locate = partial(Location, file.source)
    return Unit([*map(Include, runs)], file.text, locate, runs, source=file.source)


class _Included(Mapping[int, Unit]):
    """Each file is parsed when it is reached. By then another process may have done that."""

    def __init__(self, files: dict[int, File]) -> None:
        self._files = files

    def __getitem__(self, at: int) -> Unit:
        return separate(self._files[at])

    def __iter__(self) -> Iterator[int]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)


def _shifted(source: Source, start: int, offset: int) -> Location:
    return Location(source, start + offset)


@lru_cache(maxsize=1024)
def _runs(text: str) -> list[_Run]:
    runs: list[_Run] = []
    for start, end in _cuts(text):
        statements = _statements(text[start:end])
        if statements is None:  # It may end inside a block, a string or a comment.
            return [*runs, (start, text[start:], _statements(text[start:]))]
        runs.append((start, text[start:end], statements))
    return runs


def _cuts(text: str) -> list[tuple[int, int]]:
    """Cuts at defs chosen by their names, so that a new def moves few other cuts."""
    offsets, last_number = [0], 0
    for number, match in enumerate(_DEF.finditer(text)):
        is_long = number - last_number >= _FEWEST_DEFS
        if is_long and crc32(match[0].encode()) % _ONE_IN == 0:
            offsets.append(match.start())
            last_number = number
    return list(pairwise([*offsets, len(text)]))


def parse_ahead(file: File, done: set[str]) -> None:
    """Fill the cache in the order of need. Within a file it goes backwards, to meet a
    process that has caught up."""
    if file.text not in done:
        done.add(file.text)
        for start, end in reversed(_cuts(file.text)):
            if not cache.has(cache.key("syntax", file.text[start:end])):
                _statements(file.text[start:end])
    for inclusion in file.includes.values():
        parse_ahead(inclusion.file, done)


def _statements(text: str) -> Sequence[Statement] | None:
    def compute() -> Sequence[Statement] | None:
        from .parser import parse

        statements, error = parse(text)
        return None if error else statements

    return cache.cached(cache.key("syntax", text), compute)


def spliced(root: File, error: TdgenError | None) -> Unit:
    from .parser import parse

    starts: list[tuple[int, Location]] = []
    pieces: list[str] = []
    length = 0
    for location, piece in _pieces(root):
        starts.append((length, location))
        pieces.append(piece)
        length += len(piece) + 1
    text = "\n".join(pieces)

    def locate(offset: int) -> Location:
        start, origin = starts[bisect_right(starts, offset, key=itemgetter(0)) - 1]
        size = len(origin.source.text)
        at = size if offset == len(text) else origin.offset + offset - start
        return Location(origin.source, min(at, size))

    statements, mistake = parse(text)
    if mistake and not (error and mistake.offset == len(text)):
        error = TdgenError(mistake.message, locate(mistake.offset))
    return Unit(statements, text, locate, {}, error)


def _pieces(file: File) -> Iterator[tuple[Location, str]]:
    start = 0
    for at, (end, child) in file.includes.items():
        yield Location(file.source, start), file.text[start:at]
        yield from _pieces(child)
        start = end
    yield Location(file.source, start), file.text[start:]
