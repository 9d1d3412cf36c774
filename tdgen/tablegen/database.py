"""The records of one root, and the values that stand for a record or one of its fields."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterator, MutableMapping
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from ..support.diagnostics import Location, Note, TdgenError
from .entries import Multiclass
from .limits import MAX_DEPTH, STEPS_PER_RECORD, Budget, too_deep
from .records import Record, bind, explain
from .tables import Trace
from .types import BIT, DAG, INT, STRING, Type
from .values import Compound, Open, Resolver, Value, brief, key_of, show

_BUILTIN_TYPES = {"bit": BIT, "int": INT, "string": STRING, "code": STRING, "dag": DAG}
_TABLES = (
    "defs classes multiclasses globals global_places type_names _instances".split()
)


class Call(Struct, frozen=True):
    """`cls<...>`, apart from its arguments' values."""

    cls: Record
    names: tuple[str, ...]
    # How many arguments are given by position.
    positional: int


class Records(Struct, frozen=True):
    """All that one root file and its includes define, in order of definition."""

    defs: dict[str, Record]
    classes: dict[str, Record]
    # The text of each file read, and the paths at which an include was sought in vain.
    texts: dict[str, str]
    absent: tuple[str, ...]
    budget: Budget

    @property
    def files(self) -> tuple[str, ...]:
        return tuple(self.texts)

    def derived_from(self, class_name: str) -> Iterator[Record]:
        return (r for r in self.defs.values() if class_name in r.superclasses)


class SharedClassChanges(Exception):
    """A class that other roots have as a declaration is to get its definition."""


class _Instance(Struct, frozen=True):
    record: Record
    # The instances that it needs, which a root that has it has before it.
    parts: tuple[_Instance, ...]


class Database:
    """What the root being read has defined so far. Open values look names up in it."""

    defs: MutableMapping[str, Record]
    classes: MutableMapping[str, Record]
    multiclasses: MutableMapping[str, Multiclass]
    globals: MutableMapping[str, Value]
    global_places: MutableMapping[str, Location]
    type_names: MutableMapping[str, Type]
    # Those that looked a def up by name, and so hold for this root alone.
    _instances: MutableMapping[Hashable, Record]

    def __init__(self) -> None:
        self.shared_classes: set[Record] = set()
        self._shared_instances: dict[Hashable, _Instance] = {}
        self._anonymous_count = self._lookups = 0

    def start(self, budget: Budget, yielding: str | None) -> None:
        """Begin another root."""
        self.budget = budget
        self.yielding = yielding
        self.tables: dict[str, dict[Any, Any]] = {name: {} for name in _TABLES}
        self.tables["type_names"] |= _BUILTIN_TYPES
        vars(self).update(self.tables)
        # For each instance being filled, the others that it has needed so far.
        self._filling: list[list[_Instance]] = []
        # The instances in `defs`, or while that is traced, those that the trace has.
        self._added: set[Record] = set()

    @contextmanager
    def traced(self) -> Iterator[dict[str, Trace[Any, Any]]]:
        """Gives what is done to each table meanwhile."""
        traces = {name: Trace(table) for name, table in self.tables.items()}
        vars(self).update(traces)
        self._added.clear()
        yield traces
        vars(self).update(self.tables)
        self.shared_classes.update(traces["classes"].written)

    def records(self, texts: dict[str, str], absent: tuple[str, ...]) -> Records:
        defs, classes = self.tables["defs"], self.tables["classes"]
        return Records(defs, classes, texts, absent, self.budget)

    def find(self, name: str) -> Record | None:
        """The def of a name that an operator has computed."""
        self._lookups += 1
        return self.defs.get(name)

    def find_all(self, class_name: str) -> list[Record]:
        self._lookups += 1
        self.budget.spend(len(self.defs))
        return [r for r in self.defs.values() if class_name in r.superclasses]

    def yields(self, first: Location, second: Location) -> bool:
        """Whether a definition at `first` gives way to one of the same name at `second`."""
        return (
            self.yielding is not None
            and first.source.path.startswith(self.yielding)
            and not second.source.path.startswith(self.yielding)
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
        instance = self._shared_instances.get(key)
        if instance is None:
            if record := self._instances.get(key):
                self._lookups += 1
                return record
            lookups = self._lookups
            instance = self._new_instance(call, values, location)
            if self._lookups == lookups:
                self._shared_instances[key] = instance
            else:
                self._instances[key] = instance.record
        if self._filling:
            self._filling[-1].append(instance)
        if instance.record not in self._added:
            self._add(instance)
        return instance.record

    def _add(self, instance: _Instance) -> None:
        for part in instance.parts:
            if part.record not in self._added:
                self._add(part)
        self._added.add(instance.record)
        self.defs[instance.record.name] = instance.record

    def _new_instance(
        self, call: Call, values: tuple[Value, ...], location: Location
    ) -> _Instance:
        record = Record(self.anonymous_name(), location, is_anonymous=True)
        record.arguments = dict(zip(call.names, values, strict=True))
        self._filling.append([])
        try:
            self._fill(record, call.cls)
        except TdgenError as error:
            error.within(f"while instantiating '{call.cls.name}'", location)
            raise
        return _Instance(record, tuple(self._filling.pop()))

    def _fill(self, record: Record, cls: Record) -> None:
        if len(self._filling) > MAX_DEPTH:
            raise TdgenError(
                too_deep("class instances") + "; does a recursion not end?"
            )
        self.budget.spend(STEPS_PER_RECORD)
        bindings = bind(cls.parameters, record.arguments)
        record.inherit(cls, Resolver(bindings, self.budget, record))
        record.settle(self.budget)
        if (
            record.name in self.tables["defs"]
        ):  # Not traced, since the name is a new one.
            self._require_new(record)
        for check in record.checks:
            check.run()


class OpenInstance(Open):
    __slots__ = ("call", "database", "location")

    def __init__(
        self,
        database: Database,
        call: Call,
        values: tuple[Value, ...],
        location: Location,
    ) -> None:
        super().__init__(values, call.cls.type)
        self.database = database
        self.call = call
        self.location = location

    def resolve(self, resolver: Resolver) -> Value:
        # llvm-tblgen makes the record when the arguments change without meeting a
        # variable that stays, even one that folds away.
        misses = resolver.misses
        values = resolver.each(self.items)
        if resolver.misses != misses:
            return OpenInstance(self.database, self.call, values, self.location)
        if not self.has_variables and [*map(key_of, values)] == [
            *map(key_of, self.items)
        ]:
            return self
        return self.database.instantiate(self.call, values, self.location)

    def __str__(self) -> str:
        cls, names, positional = astuple(self.call)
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
