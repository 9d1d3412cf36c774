"""What a loop or a multiclass holds.

Its body is read once, into entries with open values, and those are resolved for each
iteration or `defm`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from ..support.diagnostics import Location, TdgenError
from .conversions import as_int
from .limits import EXHAUSTED, STEPS_PER_OPERATION, STEPS_PER_RECORD, Budget
from .records import Check, Parameter, Record, explain
from .values import List, Open, Resolver, Value, Variable, brief


class Loop(NamedTuple):
    """A `foreach`, or one arm of an `if`, which runs once or never."""

    location: Location
    # The loop's variable and list, or the arm's truth value and the condition.
    key: str | bool
    subject: Value
    entries: list[Entry]


Entry: TypeAlias = Record | Loop | Check


class Multiclass(Struct, frozen=True):
    location: Location
    name_variable: Variable
    parameters: dict[str, Parameter]
    entries: list[Entry]


def records_in(entries: Iterable[Entry]) -> Iterator[Record]:
    for entry in entries:
        if isinstance(entry, Loop):
            yield from records_in(entry.entries)
        elif isinstance(entry, Record):
            yield entry


class Expansion:
    """Copies entries under bindings, and unrolls each loop that it can."""

    def __init__(self, budget: Budget, final: bool, defm: Location | None = None):
        self._budget = budget
        # Nothing later could tell more, so each loop must unroll now.
        self._final = final
        self._defm = defm

    def of(
        self, entries: Iterable[Entry], bindings: dict[str, Value]
    ) -> Iterator[Entry]:
        for entry in entries:
            if isinstance(entry, Record):
                yield self._record(entry, bindings)
            elif isinstance(entry, Check):
                yield entry.resolve(Resolver(bindings, self._budget))
            else:
                yield from self._loop(entry, bindings)

    def _record(self, template: Record, bindings: dict[str, Value]) -> Record:
        record = template.copy(self._budget)
        if self._defm:
            record.expanded_at += (self._defm,)
        try:
            record.resolve(Resolver(bindings, self._budget, record))
        except TdgenError as error:
            explain(error, record)
            raise
        return record

    def _loop(self, loop: Loop, bindings: dict[str, Value]) -> Iterator[Entry]:
        location, key, subject, entries = loop
        subject = Resolver(bindings, self._budget).one(subject)
        if isinstance(key, bool) and self._final:
            subject = Resolver(bindings, self._budget, final=True).one(subject)
        if isinstance(key, str) and isinstance(subject, List):
            if _least_steps([loop._replace(subject=subject)]) > self._budget.left:
                raise TdgenError(EXHAUSTED, location)
            self._budget.spend(STEPS_PER_OPERATION * len(subject.items))
            for item in subject:
                yield from self.of(entries, {**bindings, key: item})
        elif isinstance(key, bool) and (truth := as_int(subject)) is not None:
            if bool(truth) == key:
                yield from self.of(entries, bindings)
        elif not self._final:
            self._budget.spend(STEPS_PER_RECORD)
            yield Loop(location, key, subject, list(self.of(entries, bindings)))
        else:
            what = "this loop's list" if isinstance(key, str) else "this condition"
            why = subject.obstacle() if isinstance(subject, Open) else brief(subject)
            raise TdgenError(f"cannot resolve {what}: {why}", location)


def _least_steps(entries: Iterable[Entry]) -> int:
    """A lower bound on the cost of `entries`, to refuse a vast loop before it starts."""
    steps = 0
    for entry in entries:
        if isinstance(entry, Record):
            steps += STEPS_PER_RECORD + len(entry.fields)
        elif isinstance(entry, Loop) and isinstance(entry.subject, List):
            each = STEPS_PER_OPERATION + _least_steps(entry.entries)
            steps += len(entry.subject.items) * each
    return steps
