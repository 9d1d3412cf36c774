"""C++'s iterators, and the methods of maps and sets that give one."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from operator import eq
from typing import Any, Generic, TypeVar, cast

from .algorithms import sort_key
from .opaque import Undecided
from .strings import of_bytes

_T = TypeVar("_T")
_K = TypeVar("_K")
_T_co = TypeVar("_T_co", covariant=True)


class Cursor(Generic[_T_co]):
    """A place in a sequence. Any two that are at the end are equal."""

    __slots__ = ("index", "items")

    def __init__(self, items: Sequence[_T_co], index: int = 0) -> None:
        if isinstance(items, _Span):
            index += items.start.index
            items = items.start.items
        self.items: Sequence[_T_co] = items
        self.index: int = index

    @property
    def item(self) -> _T_co:
        return self.items[self.index]

    @item.setter
    def item(self, value: Any) -> None:
        changeable: Any = self.items
        changeable[self.index] = value

    def __add__(self, offset: int) -> Cursor[_T_co]:
        if offset and isinstance(self.items, _Alone):
            raise Undecided("an iterator moves on from what a set or a map found")
        return Cursor(self.items, self.index + offset)

    def _place(self) -> int:
        return -1 if self.index == len(self.items) else self.index

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cursor) and self._place() == other._place()

    def __hash__(self) -> int:
        return self._place()


class _Alone(list[_T]):
    """An item of a set or a map, without its neighbours."""


class _Entry(_Alone[tuple[_K, _T]]):
    """The one pair of a map that a cursor sees, and through which it changes the map."""

    def __init__(self, table: dict[_K, _T], key: _K) -> None:
        super().__init__([(key, table[key])])
        self._table, self._key = table, key

    def __getitem__(self, index: Any) -> Any:
        if self._key in self._table:
            super().__setitem__(0, (self._key, self._table[self._key]))
        return super().__getitem__(index)

    def __setitem__(self, index: Any, pair: Any) -> None:
        super().__setitem__(index, pair)
        self._table[pair[0]] = pair[1]


class _Span(list[_T]):
    """The items between two cursors. Its places, and what is stored in it, are the whole's."""

    def __init__(self, start: Cursor[_T], items: Iterable[_T]) -> None:
        super().__init__(items)
        self.start = start

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value)
        overwrite(self.start, self)


class Backwards(list[_T]):
    """What reverse iterators go through. What is stored in it is stored in the whole too."""

    def __init__(self, whole: Sequence[_T]) -> None:
        super().__init__(reversed(whole))
        self._whole = whole

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value)
        overwrite(Cursor(self._whole), self[::-1])


def end(items: Sequence[_T]) -> Cursor[_T]:
    return Cursor(items, len(items))


def between(start: Cursor[_T], stop: Cursor[_T]) -> Sequence[_T]:
    if isinstance(start.items, str):
        return cast(Sequence[_T], of_bytes(start.items[start.index : stop.index]))
    return _Span(start, start.items[start.index : stop.index])


def in_place(items: Sequence[_T]) -> list[_T]:
    """A range that an algorithm is to change."""
    if not isinstance(items, _Span):
        raise Undecided("an algorithm changes a view of a vector")
    return items


def _first(items: Sequence[_T], answers: Iterable[object]) -> Cursor[_T]:
    return Cursor(items, next((n for n, yes in enumerate(answers) if yes), len(items)))


def find(
    items: Sequence[_T], wanted: object, same: Callable[[Any, Any], bool] = eq
) -> Cursor[_T]:
    return _first(items, (same(item, wanted) for item in items))


def find_if(
    items: Sequence[_T], test: Callable[[_T], bool], answer: bool = True
) -> Cursor[_T]:
    return _first(items, (test(item) == answer for item in items))


def adjacent_find(
    items: Sequence[_T], test: Callable[[_T, _T], bool] = eq
) -> Cursor[_T]:
    return _first(items, map(test, items, items[1:]))


def extreme(
    items: Sequence[_T],
    choose: Callable[..., Any],
    less: Callable[[_T, _T], bool] | None = None,
) -> Cursor[_T]:
    return find(items, choose(items, default=None, key=less and sort_key(less)))


def unique(items: list[_T], same: Callable[[_T, _T], bool] = eq) -> Cursor[_T]:
    kept = items[:1]
    for item in items[1:]:
        if not same(kept[-1], item):
            kept.append(item)
    items[: len(kept)] = kept
    return Cursor(items, len(kept))


def remove_if(items: list[_T], test: Callable[[_T], bool]) -> Cursor[_T]:
    kept = [item for item in items if not test(item)]
    items[: len(kept)] = kept
    return Cursor(items, len(kept))


def erase(items: list[_T], start: Cursor[_T], stop: Cursor[_T]) -> Cursor[_T]:
    del items[start.index : stop.index]
    return Cursor(items, start.index)


def overwrite(start: Cursor[Any], items: Sequence[object]) -> None:
    target: Any = start.items
    target[start.index : start.index + len(items)] = items


def bound(items: Sequence[_T], wanted: Any, is_upper: bool) -> Cursor[_T]:
    """Where `wanted` belongs in sorted `items`: after its equals, or ahead of them."""
    ordered: Any = items
    return Cursor(items, (bisect_right if is_upper else bisect_left)(ordered, wanted))


def table_of(pairs: Iterable[tuple[_K, _T]]) -> dict[_K, _T]:
    """Of a key that is repeated, the first counts."""
    table: dict[_K, _T] = {}
    for key, value in pairs:
        table.setdefault(key, value)
    return table


def no_entry() -> Cursor[Any]:
    return Cursor(())


def entry(table: dict[_K, _T], key: _K) -> Cursor[tuple[_K, _T]]:
    return Cursor(_Entry(table, key)) if key in table else no_entry()


def member(members: dict[_K, None], key: _K) -> Cursor[_K]:
    return Cursor(_Alone([key])) if key in members else no_entry()


def insert(
    table: dict[_K, _T], key: _K, value: _T
) -> tuple[Cursor[tuple[_K, _T]], bool]:
    is_new = key not in table
    table.setdefault(key, value)
    return entry(table, key), is_new


def add(members: dict[_K, None], key: _K) -> tuple[Cursor[_K], bool]:
    return Cursor(_Alone([key])), insert(members, key, None)[1]


def discard(table: dict[_K, Any], key: _K) -> bool:
    was_there = key in table
    table.pop(key, None)
    return was_there
