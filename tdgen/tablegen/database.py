"""The records of one root, and the values that stand for a record or one of its fields."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..support.diagnostics import Location, Note, TdgenError
from .limits import MAX_DEPTH, STEPS_PER_RECORD, Budget, too_deep
from .records import Record, bind
from .types import Type
from .values import Compound, Open, Resolver, Value, brief, key_of, show


class Call(NamedTuple):
    """`cls<...>`, apart from its arguments' values."""

    cls: Record
    names: tuple[str, ...]
    # How many arguments are given by position.
    positional: int


class Records:
    """All that one root file and its includes define, in order of definition."""

    def __init__(
        self,
        texts: dict[str, str],
        absent: tuple[str, ...],
        budget: Budget,
        yielding: str | None,
    ) -> None:
        self.defs: dict[str, Record] = {}
        self.classes: dict[str, Record] = {}
        # The text of each file read, and the paths at which an include was sought in vain.
        self.texts = texts
        self.absent = absent
        self.budget = budget
        self._yielding = yielding
        self._instances: dict[Hashable, Record] = {}
        self._anonymous_count = 0
        self._depth = 0

    @property
    def files(self) -> tuple[str, ...]:
        return tuple(self.texts)

    def derived_from(self, class_name: str) -> Iterator[Record]:
        return (r for r in self.defs.values() if class_name in r.superclasses)

    def yields(self, first: Location, second: Location) -> bool:
        """Whether a definition at `first` gives way to one of the same name at `second`."""
        return (
            self._yielding is not None
            and first.source.path.startswith(self._yielding)
            and not second.source.path.startswith(self._yielding)
        )

    def anonymous_name(self) -> str:
        self._anonymous_count += 1
        return f"anonymous_{self._anonymous_count - 1}"

    def define(self, record: Record) -> None:
        """Settle, check and add a def."""
        try:
            if record.is_anonymous and record.name in self.defs:
                record.name = self.anonymous_name()
            elif record.expanded_at and self._repeats_anonymous_defm(record):
                message = f"a second '{record.name}' is dropped; give this defm a name"
                print(f"{record.expanded_at[-1]}: warning: {message}", file=sys.stderr)
                return
            record.settle(self.budget)
            self._require_new(record)
            record.require_resolved()
            for check in record.checks:
                check.run()
        except TdgenError as error:
            explain(error, record)
            raise
        self.defs[record.name] = record

    def _repeats_anonymous_defm(self, record: Record) -> bool:
        """A loop gives an anonymous `defm` one name, and llvm-tblgen keeps the first defs."""
        return record.name in self.defs and "anonymous_" in record.name

    def _require_new(self, record: Record) -> None:
        first = self.defs.get(record.name)
        if first and self.yields(first.location, record.location):
            del self.defs[record.name]
        elif first:
            note = Note("the first definition is here", first.location)
            message = f"def '{record.name}' is already defined"
            raise TdgenError(message, record.location, [note])

    def instantiate(
        self, call: Call, values: tuple[Value, ...], location: Location
    ) -> Value:
        """The anonymous def for a class and its arguments. Equal ones share it."""
        for value in values:
            if isinstance(value, Compound):
                if value.has_variables:
                    return OpenInstance(self, call, values, location)
                self.budget.spend(value.size)
        key = (call, *map(key_of, values))
        record = self._instances.get(key)
        if record is None:
            record = Record(self.anonymous_name(), location, is_anonymous=True)
            record.arguments = dict(zip(call.names, values, strict=True))
            try:
                self._fill(record, call.cls)
            except TdgenError as error:
                error.within(f"while instantiating '{call.cls.name}'", location)
                raise
            self._instances[key] = record
        return record

    def _fill(self, record: Record, cls: Record) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise TdgenError(
                too_deep("class instances") + "; does a recursion not end?"
            )
        self.budget.spend(STEPS_PER_RECORD)
        bindings = bind(cls.parameters, record.arguments)
        record.inherit(cls, Resolver(bindings, self.budget, record))
        record.settle(self.budget)
        self._require_new(record)
        self.defs[record.name] = record
        for check in record.checks:
            check.run()
        self._depth -= 1


def explain(error: TdgenError, record: Record) -> None:
    """Add to `error` the def in which it arose, and each `defm` that led there."""
    error.within(f"in the definition of '{record.name}'", record.location)
    for location in record.expanded_at:
        error.within("instantiated from this multiclass", location)


class OpenInstance(Open):
    __slots__ = ("call", "location", "records")

    def __init__(
        self,
        records: Records,
        call: Call,
        values: tuple[Value, ...],
        location: Location,
    ) -> None:
        super().__init__(values, call.cls.type)
        self.records = records
        self.call = call
        self.location = location

    def resolve(self, resolver: Resolver) -> Value:
        # llvm-tblgen makes the record when the arguments change without meeting a
        # variable that stays, even one that folds away.
        misses = resolver.misses
        values = resolver.each(self.items)
        if resolver.misses != misses:
            return OpenInstance(self.records, self.call, values, self.location)
        if not self.has_variables and [*map(key_of, values)] == [
            *map(key_of, self.items)
        ]:
            return self
        return self.records.instantiate(self.call, values, self.location)

    def __str__(self) -> str:
        cls, names, positional = self.call
        labels = [*range(positional), *(f'"{cls}:{n}"' for n in names[positional:])]
        pairs = zip(labels, self.items, strict=True)
        return f"{cls}<{', '.join([f'{label}: {show(v)}' for label, v in pairs])}>"


class FieldOf(Open):
    __slots__ = ("name",)

    def __init__(self, record: Value, name: str, type: Type) -> None:
        super().__init__((record,), type)
        self.name = name

    def resolve(self, resolver: Resolver) -> Value:
        record = resolver.one(self.items[0])
        if record is self.items[0]:
            return self
        if record is resolver.record is not None:
            message = f"'{resolver.record}' cannot read its own '{self.name}' by name"
            raise TdgenError(message, resolver.record.location)
        return field_of(record, self.name, self.type)

    def obstacle(self) -> str:
        record = self.items[0]
        if isinstance(record, Open):
            return record.obstacle()
        value = record.fields.get(self.name) if isinstance(record, Record) else None
        if isinstance(value, Open):
            return value.obstacle()
        return f"{brief(record)} has no field '{self.name}'"

    def __str__(self) -> str:
        return f"{show(self.items[0])}.{self.name}"


def field_of(record: Value, name: str, type: Type) -> Value:
    if isinstance(record, Record) and name in record.fields:
        value = record.fields[name]
        if not isinstance(value, Open):
            return value
    return FieldOf(record, name, type)
