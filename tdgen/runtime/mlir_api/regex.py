"""`llvm::Regex`, which is POSIX's: of the matches that start first, it takes the longest.

Python's `re` takes the first that it finds, and so gives other groups.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from string import ascii_letters, digits, hexdigits, punctuation, whitespace

from .opaque import Undecided
from .strings import as_bytes, of_bytes

_COUNTS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_TOKEN = re.compile(
    r"\\.|\[\^?+\]?+(?:\[:\w+:\]|[^\]])*\]|\{\d+(?:,\d*)?\}|.", re.DOTALL
)
_MEMBER = re.compile(r"\[:(\w+):\]|(.)(?:-(.))?", re.DOTALL)
_CLASSES = {
    "alnum": ascii_letters + digits,
    "alpha": ascii_letters,
    "blank": " \t",
    "digit": digits,
    "lower": ascii_letters[:26],
    "punct": punctuation,
    "space": whitespace,
    "upper": ascii_letters[26:],
    "xdigit": hexdigits,
}


@dataclass(frozen=True, eq=False)
class _Atom:
    """A group of `branches`, an anchor or one of `letters`, some number of times."""

    letters: frozenset[str] = frozenset()
    is_negated: bool = False
    anchor: str = ""
    branches: tuple[tuple["_Atom", ...], ...] = ()
    group: int = 0
    least: int = 1
    most: int | None = 1


class _Reader:
    def __init__(self, pattern: str) -> None:
        self._pattern, self._tokens = pattern, _TOKEN.findall(pattern)[::-1]
        self.groups = 0
        self.whole = self._group()
        if self._tokens:
            raise self._unknown()

    def _unknown(self) -> Undecided:
        return Undecided(f"the regular expression {self._pattern}")

    def _group(self) -> _Atom:
        number, self.groups = self.groups, self.groups + 1
        branches: list[list[_Atom]] = [[]]
        while self._tokens and self._tokens[-1] != ")":
            if (token := self._tokens.pop()) == "|":
                branches.append([])
            else:
                branches[-1].append(self._counted(self._atom(token)))
        if not all(branches):
            raise self._unknown()
        return _Atom(branches=tuple(map(tuple, branches)), group=number)

    def _atom(self, token: str) -> _Atom:
        if token == "(":
            group = self._group()
            if not self._tokens:
                raise self._unknown()
            self._tokens.pop()
            return group
        if token in ("^", "$"):
            return _Atom(anchor=token)
        if token == ".":
            return _Atom(is_negated=True)
        if re.fullmatch(r"[*+?[\\]|\\[1-9]|\{.+|\[.*\[[.=].*", token):
            raise self._unknown()
        if token[0] != "[":
            return _Atom(frozenset(token[-1]))
        is_negated = token[1] == "^"
        members = _MEMBER.findall(token[1 + is_negated : -1])
        return _Atom(frozenset().union(*map(self._letters, members)), is_negated)

    def _letters(self, member: tuple[str, str, str]) -> Iterable[str]:
        named, first, last = member
        if named in _CLASSES:
            return _CLASSES[named]
        if named or (last and not first <= last < "\x80"):
            raise self._unknown()
        return map(chr, range(ord(first), ord(last or first) + 1))

    def _counted(self, atom: _Atom) -> _Atom:
        token = self._tokens[-1] if self._tokens else ""
        if token in _COUNTS:
            least, most = _COUNTS[token]
        elif token[1:] and token[0] == "{":
            bounds = token[1:-1].split(",")
            least, most = int(bounds[0]), int(bounds[-1]) if bounds[-1] else None
        else:
            return atom
        if atom.anchor or (most is not None and most < least):
            raise self._unknown()
        self._tokens.pop()
        return replace(atom, least=least, most=most)


class _Search:
    """Each step gives all the places at which a part of the pattern can end."""

    def __init__(self, text: str, groups: int) -> None:
        self._text = text
        self.groups = [""] * groups
        self.once = cache(self._once)

    def _once(self, atom: _Atom, start: int) -> set[int]:
        if atom.branches:
            return {end for each in atom.branches for end in self._run(each, start)}
        if atom.anchor:
            return {start} & {len(self._text) if atom.anchor == "$" else 0}
        letter = self._text[start : start + 1]
        fits = letter and (letter in atom.letters) != atom.is_negated
        return {start + 1} if fits else set()

    def _repeated(self, atom: _Atom, places: set[int]) -> set[int]:
        found, done = set() if atom.least else set(places), 0
        while places and done != atom.most:
            places = {end for start in places for end in self.once(atom, start)}
            if (done := done + 1) >= atom.least:
                places -= found
                found |= places
        return found

    def _run(self, atoms: tuple[_Atom, ...], start: int) -> set[int]:
        places = {start}
        for atom in atoms:
            places = self._repeated(atom, places)
        return places

    def divide(self, group: _Atom, start: int, stop: int) -> None:
        """From the left, each part takes the most that lets the rest match."""
        self.groups[group.group] = of_bytes(self._text[start:stop])
        atoms = next(each for each in group.branches if stop in self._run(each, start))
        while any(atom.branches for atom in atoms):
            atom, atoms = atoms[0], atoms[1:]
            ends = sorted(self._repeated(atom, {start}), reverse=True)
            end = next(end for end in ends if stop in self._run(atoms, end))
            if atom.branches and end > start:
                self.divide(atom, self._last_turn(atom, start, end), end)
            start = end

    def _last_turn(self, atom: _Atom, start: int, stop: int) -> int:
        """LLVM makes each turn as long as it can be, and ends with an empty one if it may."""
        if atom.most == 1:
            return start
        turns = [start]
        while ends := [end for end in self.once(atom, start) if start < end <= stop]:
            turns.append(start := max(ends))
        if start != stop or atom.most is not None or atom.least > 1:
            raise Undecided("which turn a group of a regular expression holds")
        return stop if stop in self.once(atom, stop) else turns[-2]


_read = lru_cache(_Reader)


def match(pattern: str, text: str, groups: list[str] | None = None) -> bool:
    reader, text = _read(as_bytes(pattern)), as_bytes(text)
    search = _Search(text, reader.groups)
    for start in range(len(text) + 1):
        if ends := search.once(reader.whole, start):
            if groups is not None:
                search.divide(reader.whole, start, max(ends))
                groups[:] = search.groups
            return True
    return False
