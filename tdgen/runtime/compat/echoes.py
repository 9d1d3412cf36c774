"""Tells whether an op prints as the text that it was read from, and so reads back the same.

That holds for an op which is unchanged since, and spares the printer its checks. Only an
op's own text counts: the ops in its regions answer for themselves. Blanks and comments may
differ, and the printer may rename values, and spell types and attributes in its own way.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from typing import Any, TypeVar

from xdsl.dialects.builtin import DictionaryAttr
from xdsl.ir import Attribute, Operation, SSAValue

from .mends import replace
from .tokens import BLANK, TOKEN

# The start and end of what is not an op's own text, and what stands for it.
Cut = tuple[int, int, str]
_Text = TypeVar("_Text", str, list[str])

# For a region, by whether its entry block has a label. No text has these.
REGION = ("\1", "\1^")
# In place of a part whose text does not tell how it reads back.
UNTOLD_IN_READING, UNTOLD_IN_PRINTING = "\1?", "\1!"
# A longer text is data, which is not worth keeping twice.
_LONGEST = 1 << 14

# What follows an op's name in its custom form, and how a value is referred to.
for _owner in (Operation, SSAValue):
    replace(_owner, "__text__", "")
# A pattern for what must not follow that text, since the op's parser would take it.
replace(Operation, "__absent__", "")


class Readings:
    """Where a text has a type, an attribute or a dictionary that was read as a whole."""

    def __init__(self) -> None:
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.values: list[Any] = []

    def add(self, start: int, end: int, value: object) -> None:
        starts = self.starts
        # Its parts were read first, and a parser may have gone back.
        while starts and self.ends[-1] > start:
            del starts[-1], self.ends[-1], self.values[-1]
        starts.append(start)
        self.ends.append(end)
        self.values.append(value)

    def respelt(self, text: str, offset: int, spell: Callable[[Any], str]) -> str:
        """`text` starts at `offset` in the whole."""
        pieces, done = list[str](), 0
        first, last = (bisect_left(self.starts, offset + n) for n in (0, len(text)))
        for index in range(first, last):
            start, end = self.starts[index] - offset, self.ends[index] - offset
            if type(value := self.values[index]) is dict:
                value = DictionaryAttr(dict(sorted(value.items())))
            pieces += text[done:start], spell(value)
            done = start + len(text[start:end].rstrip())
        return "".join([*pieces, text[done:]])


def own_text(source: str, start: int, end: int, cuts: list[Cut]) -> str:
    """For `__text__`. It takes the op's cuts off the list."""
    if cuts and cuts[-1][0] >= start:
        text = _outside(source, start, end, cuts, "")
    else:
        text = source[start : min(end, start + _LONGEST)]
    return text.rstrip() if len(text) < _LONGEST else ""


def shows_regions(op: Any) -> bool:
    """Whether its text has all that its regions hold, so that a change there shows too."""
    count: int = op.__text__.count(REGION[0])
    return count == len(op.regions) or not any(r._first_block for r in op.regions)


def _outside(whole: _Text, start: int, end: int, cuts: list[Cut], own: _Text) -> _Text:
    while cuts and cuts[-1][0] >= start:
        first, last, mark = cuts.pop()
        between: Any = mark if isinstance(whole, str) else [mark]
        own, end = between + whole[last:end] + own, first
    return whole[start:end] + own


class Echoes:
    """For one module, while it is printed into `pieces`."""

    def __init__(
        self,
        pieces: list[str],
        readings: Readings,
        spell: Callable[[Attribute], str],
        is_kept: Callable[[Operation], bool] | None,
    ) -> None:
        # If the module has changed since it was read, this tells the ops that have not.
        self.is_kept = is_kept
        self._pieces, self._readings, self._spell = pieces, readings, spell
        # By a value's printed name, the one that it was written with, if that differs.
        self.names: dict[str, str] = {}
        self.cuts: list[Cut] = []

    def repeats(self, op: Any, start: int) -> bool:
        """Whether the pieces from `start` on are the op's text."""
        if (cuts := self.cuts) and cuts[-1][0] >= start:
            pieces = _outside(self._pieces, start, len(self._pieces), cuts, [])
        else:
            pieces = self._pieces[start:]
        names = self.names
        printed = "".join(map(names.get, pieces, pieces) if names else pieces)
        return printed == op.__text__ or self._means(printed, op)

    def _means(self, printed: str, op: Any) -> bool:
        # After a cut, the places are no longer those of the whole.
        head, cut, rest = op.__text__.partition(REGION[0])
        written = self._readings.respelt(head, op.__offset__, self._spell) + cut + rest
        return printed == written or _tokens(printed) == _tokens(written)


def _tokens(text: str) -> list[str]:
    return TOKEN.findall(text, BLANK.match(text).end())  # type: ignore[union-attr]
