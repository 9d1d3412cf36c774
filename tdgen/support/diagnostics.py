"""Places in input files, and the one exception that reports a mistake in them."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from io import StringIO
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from .words import readable

# A longer line is cut around the caret, and more notes lose their middle.
_EXCERPT_WIDTH = 200
_MAX_NOTES = 16


@dataclass(eq=False)
class Source:
    """One input file's text, with line ends normalised to a line feed."""

    path: str
    text: str
    # The path as an `include` spells it: the same on every machine, so fit for output.
    name: str = ""
    included_from: "Location | None" = None

    @property
    def title(self) -> str:
        """The name without its folders, as text whatever its bytes and the locale are."""
        return readable(self.name.rpartition("/")[2])

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(map(len, StringIO(f"{self.text}\n")))][:-1]


class Location(Struct, frozen=True):
    source: Source
    offset: int

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.offset)

    @property
    def column(self) -> int:
        return self.offset - self.source.text.rfind("\n", 0, self.offset)

    def __str__(self) -> str:
        return f"{self.source.path}:{self.line}:{self.column}"

    def shares_line(self, other: "Location") -> bool:
        return self.source is other.source and self.line == other.line

    def excerpt(self) -> str:
        """The line, and under it a caret at this place."""
        text = self.source.text
        start = self.offset - self.column + 1
        if self.column > _EXCERPT_WIDTH:
            start = self.offset - _EXCERPT_WIDTH // 2
        line = text[start : start + _EXCERPT_WIDTH].partition("\n")[0]
        padding = "".join(c if c == "\t" else " " for c in text[start : self.offset])
        return f"{line}\n{padding}^"


class Note(NamedTuple):
    message: str
    location: Location | None = None


class TdgenError(Exception):
    """A mistake in the user's input. `str()` gives the whole report."""

    def __init__(
        self,
        message: str,
        location: Location | None = None,
        notes: Iterable[Note] = (),
    ) -> None:
        super().__init__(message)
        self.message = message
        self.location = location
        self.notes = list(notes)

    def within(self, message: str, location: Location) -> None:
        """Add context as the error climbs. The first context places an unplaced error."""
        if self.location is None:
            self.location = location
        elif location not in (self.location, *(n.location for n in self.notes[-1:])):
            self.notes.append(Note(message, location))

    def __str__(self) -> str:
        parts = [_render("error", self.message, self.location)]
        notes = list(self.notes)
        if (excess := len(notes) - _MAX_NOTES) > 1:
            half = _MAX_NOTES // 2
            notes[half:-half] = [Note(f"{excess} more notes are left out")]
        parts += [_render("note", *note) for note in notes]
        include = self.location.source.included_from if self.location else None
        while include:
            parts.append(f"{include}: note: included from here")
            include = include.source.included_from
        return "\n".join(parts)


def _render(level: str, message: str, location: Location | None) -> str:
    if location is None:
        return f"{level}: {message}"
    return f"{location}: {level}: {message}\n{location.excerpt()}"


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A suffix for a message about the unknown `name`; empty if nothing is close."""
    from difflib import get_close_matches

    matches = get_close_matches(name, sorted(known), n=1, cutoff=0.65)
    return f"; did you mean '{matches[0]}'?" if matches else ""
