"""Tables of names, and a record of what some statements did with one."""

from collections.abc import Hashable, Iterator, MutableMapping
from itertools import repeat
from operator import is_
from typing import Any, TypeVar

_K = TypeVar("_K", bound=Hashable)
_V = TypeVar("_V")

_ABSENT: Any = object()


class Trace(MutableMapping[_K, _V]):
    """Stands in for `table`, and notes what is read from it and written to it."""

    def __init__(self, table: MutableMapping[_K, _V]) -> None:
        self.table = table
        # What each name that was looked up meant at the start.
        self._read: dict[_K, _V] = {}
        self._deleted: list[_K] = []
        self._written: dict[_K, _V] = {}
        self._was_listed = False

    def holds_for(self, table: MutableMapping[_K, _V]) -> bool:
        """Whether the same statements would find the same in `table`."""
        found = map(table.get, self._read, repeat(_ABSENT))
        return not self._was_listed and all(map(is_, found, self._read.values()))

    def repeat_in(self, table: MutableMapping[_K, _V]) -> None:
        for key in self._deleted:
            table.pop(key, None)
        table.update(self._written)

    @property
    def written(self) -> Iterator[_V]:
        return iter(self._written.values())

    def get(self, key: _K, default: Any = None) -> Any:
        value = self.table.get(key, _ABSENT)
        if key not in self._written:
            self._read.setdefault(key, value)
        return default if value is _ABSENT else value

    def __contains__(self, key: Any) -> bool:
        return self.get(key, _ABSENT) is not _ABSENT

    def __getitem__(self, key: _K) -> _V:
        self.get(key)
        return self.table[key]

    def __setitem__(self, key: _K, value: _V) -> None:
        self.table[key] = self._written[key] = value

    def __delitem__(self, key: _K) -> None:
        del self.table[key]
        self._written.pop(key, None)
        self._deleted.append(key)

    def __iter__(self) -> Iterator[_K]:
        self._was_listed = True
        return iter(self.table)

    def __len__(self) -> int:
        self._was_listed = True
        return len(self.table)
