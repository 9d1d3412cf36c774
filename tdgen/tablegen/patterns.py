"""The POSIX extended regular expressions of `!match` and `!instances`.

Python's `re` can backtrack without end, so it matches only single characters here. Each
part of a pattern maps all the states before it to all those after it, within the budget.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from msgspec import Struct

from ..support.diagnostics import TdgenError
from .limits import STEPS_PER_OPERATION, Budget
from .values import encoded

_MAX_COUNT = 255
_NO_GROUPS = (None,) * 10
_CLASSES = {
    b"alnum": rb"a-zA-Z0-9",
    b"alpha": rb"a-zA-Z",
    b"blank": rb" \t",
    b"cntrl": rb"\x00-\x1f\x7f",
    b"digit": rb"0-9",
    b"graph": rb"!-~",
    b"lower": rb"a-z",
    b"print": rb" -~",
    b"punct": rb"!-/:-@\[-`{-~",
    b"space": rb" \t-\r",
    b"upper": rb"A-Z",
    b"xdigit": rb"0-9a-fA-F",
}
_SPECIAL = {
    b".": rb".",
    b"^": rb"\A",
    b"$": rb"\Z",
    b"[[:<:]]": rb"\b(?=\w)",
    b"[[:>:]]": rb"\b(?<=\w)",
}
_COUNTS = {b"*": (0, None), b"+": (1, None), b"?": (0, 1)}
_TOKEN = re.compile(
    rb"""\[\[:[<>]:\]\]
    | \[(?P<negated>\^?+)(?P<set>\]?+(?>(?:\[:\w*:\]|\[\..\.\]|\[=.=\]|[^\]])*))\]
    | \\(?P<reference>[1-9])
    | \{(?P<least>\d{1,9})(?P<comma>,?)(?P<most>\d{0,9})\}
    | (?P<unfinished>\[|\\\Z|\{\d)
    | \\?.""",
    re.VERBOSE | re.DOTALL,
)
_SYMBOL = rb"(?:\[[.=](.)[.=]\]|(.))"
_MEMBER = re.compile(rb"\[:(\w*):\]|%b(?:-%b)?" % (_SYMBOL, _SYMBOL), re.DOTALL)


class _Subject(Struct, frozen=True):
    text: bytes
    budget: Budget


# A position in the text, and what each group that is referred to has matched.
_States = set[tuple[int, tuple[bytes | None, ...]]]
_Part = Callable[[_Subject, _States], _States]


@lru_cache(maxsize=256)
def compile_pattern(pattern: str) -> Callable[[str, Budget], bool]:
    """A test of whether `pattern` matches anywhere in a text."""
    try:
        return partial(_search, _Reader(encoded(pattern)).branches(in_group=False))
    except re.error as error:
        message = f"invalid regular expression '{pattern}': {error.msg}"
        raise TdgenError(message) from None


def _search(whole: _Part, text: str, budget: Budget) -> bool:
    data = encoded(text)
    budget.spend(STEPS_PER_OPERATION * len(data))
    starts: _States = {(at, _NO_GROUPS) for at in range(len(data) + 1)}
    return bool(whole(_Subject(data, budget), starts))


def _atom(regex: re.Pattern[bytes], subject: _Subject, states: _States) -> _States:
    text = subject.text
    return {(m.end(), groups) for at, groups in states if (m := regex.match(text, at))}


def _reference(number: int, subject: _Subject, states: _States) -> _States:
    return {
        (at + len(group), groups)
        for at, groups in states
        if (group := groups[number]) is not None and subject.text.startswith(group, at)
    }


def _capture(number: int, part: _Part, subject: _Subject, states: _States) -> _States:
    after: _States = set()
    for state in states:
        for end, groups in part(subject, {state}):
            group = subject.text[state[0] : end]
            subject.budget.spend(STEPS_PER_OPERATION + len(group))
            after.add((end, (*groups[:number], group, *groups[number + 1 :])))
    return after


def _choice(
    branches: Sequence[Sequence[_Part]], subject: _Subject, states: _States
) -> _States:
    after: _States = set()
    for branch in branches:
        current = states
        for part in branch:
            if current:
                subject.budget.spend(STEPS_PER_OPERATION + len(current))
                current = part(subject, current)
        after |= current
    return after


def _repeat(
    part: _Part, least: int, most: int | None, subject: _Subject, states: _States
) -> _States:
    after: _States = set()
    count = 0
    while states:
        if count >= least:
            states = states - after
            after |= states
        if count == most:
            break
        subject.budget.spend(STEPS_PER_OPERATION + len(states))
        states = part(subject, states)
        count += 1
    return after


class _Reader:
    def __init__(self, pattern: bytes) -> None:
        tokens = list(_TOKEN.finditer(pattern))
        self._tokens = iter(tokens)
        self._referred = {int(t["reference"]) for t in tokens if t["reference"]}
        self._opened = 0
        self._closed: set[int] = set()

    def branches(self, in_group: bool) -> _Part:
        branches: list[list[_Part]] = [[]]
        is_closed = may_repeat = False
        for token in self._tokens:
            if is_closed := token[0] == b")":
                break
            is_count = token[0] in _COUNTS or token["least"]
            if token[0] == b"|":
                branches.append([])
            elif not is_count:
                branches[-1].append(self._operand(token))
            elif may_repeat:
                branches[-1].append(
                    partial(_repeat, branches[-1].pop(), *_count(token))
                )
            else:
                raise re.error("an operator lacks its operand")
            may_repeat = not is_count and token[0] not in (b"|", b"^")
        if is_closed != in_group:
            raise re.error("its parentheses do not balance")
        if not all(branches) and (len(branches) > 1 or not in_group):
            raise re.error("an alternative is empty")
        return partial(_choice, branches)

    def _operand(self, token: re.Match[bytes]) -> _Part:
        if token[0] == b"(":
            number = self._opened = self._opened + 1
            part = self.branches(in_group=True)
            self._closed.add(number)
            return partial(_capture, number, part) if number in self._referred else part
        if token["reference"]:
            if (number := int(token["reference"])) not in self._closed:
                raise re.error(f"no group {number} comes before \\{number}")
            return partial(_reference, number)
        if token["unfinished"]:
            raise re.error(f"'{token[0].decode()}' is unfinished")
        if token["set"] is None:
            regex = _SPECIAL.get(token[0]) or re.escape(token[0][-1:])
        else:
            regex = b"[%b%b]" % (token["negated"], _MEMBER.sub(_member, token["set"]))
        return partial(_atom, re.compile(regex, re.DOTALL))


def _count(token: re.Match[bytes]) -> tuple[int, int | None]:
    if token[0] in _COUNTS:
        return _COUNTS[token[0]]
    least = int(token["least"])
    most = int(token["most"] or least)
    if not least <= most <= _MAX_COUNT:
        raise re.error(f"counts must ascend, and end by {_MAX_COUNT}")
    return least, None if token["comma"] and not token["most"] else most


def _member(member: re.Match[bytes]) -> bytes:
    name, *ends = member.groups()
    if name is None:
        return b"-".join(map(re.escape, filter(None, ends)))
    if name not in _CLASSES:
        raise re.error(f"there is no class [:{name.decode()}:]")
    return _CLASSES[name]
