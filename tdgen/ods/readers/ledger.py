"""The tables in which the readers gather what all roots define, and what each root did there.

A root depends on the earlier ones only through the entries that it finds. So while those
are there, and its own are not, its entries can be added again without reading it.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, force_setattr

from ...tablegen import Record
from ..model.digests import digest

_K = TypeVar("_K", bound=Hashable)
_V = TypeVar("_V")


class _Entry(Struct, eq=False):
    table: str
    key: Any
    value: Any


class Reading(Struct, frozen=True):
    """What one root did."""

    added: list[_Entry]
    found: list[_Entry]


class Ledger:
    def __init__(self) -> None:
        self._tables: dict[str, dict[Any, _Entry]] = {}
        self._present: set[_Entry] = set()
        # Of the root that is being read. `_former` is what it added before it was edited.
        self._added: list[_Entry] = []
        self.touched: set[_Entry] = set()
        self._former: dict[tuple[str, Any], _Entry] = {}

    def table(self, name: str) -> "Table[Any, Any]":
        return Table(self, name, self._tables.setdefault(name, {}))

    def repeat(self, reading: Reading) -> bool:
        """False, with nothing done, if the root would now come out otherwise."""
        if not self._fits(reading):
            return False
        for entry in reading.added:
            self._tables[entry.table][entry.key] = entry
        self._present.update(reading.added)
        return True

    def _fits(self, reading: Reading) -> bool:
        return self._present.issuperset(reading.found) and not any(
            entry.key in self._tables[entry.table] for entry in reading.added
        )

    @contextmanager
    def noting(self, former: Reading | None) -> Iterator[Reading]:
        """Gives what is done meanwhile, which is complete at the end."""
        reading = Reading([], [])
        self._added, self.touched = reading.added, set()
        if former and self._fits(
            former
        ):  # Otherwise its parts hold some that are gone.
            self._former = {(entry.table, entry.key): entry for entry in former.added}
        yield reading
        reading.found.extend(self.touched.difference(reading.added))
        self._added, self._former = [], {}

    def once(self, read: Callable[[Record], _V]) -> Callable[[Record], _V]:
        """As `functools.cache`, for a record that several roots share.

        Each of them still depends on the entries that reading it came upon.
        """
        known: dict[Record, tuple[_V, set[_Entry]]] = {}

        def recall(record: Record) -> _V:
            if record not in known:
                others, self.touched = self.touched, set()
                known[record] = read(record), self.touched
                self.touched = others
            value, entries = known[record]
            self.touched |= entries
            return value

        return recall

    def add(self, table: str, key: object, value: object) -> _Entry:
        """What an edit has left as it was stays the same object, which other roots hold."""
        entry = self._former.get((table, key)) if self._former else None
        if entry and digest(entry.value) == digest(value):
            _move(entry.value, value)
            entry.key = key
        else:
            entry = _Entry(table, key, value)
        self._tables[table][key] = entry
        self._present.add(entry)
        self._added.append(entry)
        return entry


def _move(old: Any, new: Any) -> None:
    """Gives `old` the places that `new` has. Its lists of parts stay, since others hold those."""
    if isinstance(old, Struct):
        for name, value in asdict(new).items():
            if type(value) is not tuple:
                force_setattr(old, name, value)


class Table(Generic[_K, _V]):
    """The first value that is given for a key stays."""

    def __init__(self, ledger: Ledger, name: str, entries: dict[_K, _Entry]) -> None:
        self._ledger, self._name, self._entries = ledger, name, entries
        self._by_record: dict[Record, _Entry] = {}

    def get(self, key: _K) -> _V | None:
        entry = self._entries.get(key)
        return None if entry is None else self._value(entry)

    def __getitem__(self, key: _K) -> _V:
        return self._value(self._entries[key])

    def setdefault(self, key: _K, value: _V) -> _V:
        return self._value(self._entry(key, value))

    def read(self, record: Record, keyed: Callable[[Record], tuple[_K, _V]]) -> _V:
        """As `setdefault`, with what `keyed` makes of a record that has not been read."""
        if (entry := self._by_record.get(record)) is None:
            entry = self._by_record[record] = self._entry(*keyed(record))
        return self._value(entry)

    def contents(self) -> dict[_K, _V]:
        """For use once all roots are read."""
        return {key: entry.value for key, entry in self._entries.items()}

    def _entry(self, key: _K, value: _V) -> _Entry:
        return self._entries.get(key) or self._ledger.add(self._name, key, value)

    def _value(self, entry: _Entry) -> _V:
        self._ledger.touched.add(entry)
        value: _V = entry.value
        return value
