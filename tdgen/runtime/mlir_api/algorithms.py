"""LLVM's algorithms and arithmetic, where Python has no word for them."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cmp_to_key, reduce
from itertools import count, dropwhile, pairwise, takewhile, zip_longest
from math import copysign, inf, nan
from operator import lt
from typing import Any, TypeVar

from xdsl.ir import Attribute

from .opaque import Undecided, same_type
from .structs import Plan, copied, some

_T = TypeVar("_T")

counting = count
fold = reduce


def same_items(first: object, second: object) -> bool:
    """Equality, where a list is as good as a tuple."""
    if isinstance(first, Attribute) and isinstance(second, Attribute):
        return same_type(first, second)
    if isinstance(first, list | tuple | range) and isinstance(
        second, list | tuple | range
    ):
        return len(first) == len(second) and all(map(same_items, first, second))
    return first == second


def all_equal(items: Sequence[object]) -> bool:
    return all(item == items[0] or same_items(item, items[0]) for item in items[1:])


def is_sorted(items: Sequence[Any]) -> bool:
    return all(left <= right for left, right in pairwise(items))


def is_permutation(first: Sequence[object], second: Sequence[object]) -> bool:
    return Counter(first) == Counter(second)


def last(items: Sequence[_T], number: int) -> Sequence[_T]:
    return items[max(len(items) - number, 0) :]


def drop_while(items: Sequence[_T], test: Callable[[_T], bool]) -> Sequence[_T]:
    return tuple(dropwhile(test, items))


def take_while(items: Sequence[_T], test: Callable[[_T], bool]) -> Sequence[_T]:
    return tuple(takewhile(test, items))


def kept(items: Iterable[_T], test: Callable[[_T], bool]) -> list[_T]:
    return [item for item in items if test(item)]


def set_bits(bits: Sequence[bool]) -> Sequence[int]:
    return [index for index, bit in enumerate(bits) if bit]


def for_each(items: Iterable[_T], function: Callable[[_T], object]) -> None:
    for item in items:
        function(item)


def interleave(
    items: Iterable[_T], each: Callable[[_T], object], between: Callable[[], object]
) -> None:
    for index, item in enumerate(items):
        if index:
            between()
        each(item)


def resize(items: list[_T], size: int, filler: _T, plan: Plan = True) -> None:
    items[size:] = repeated(max(size - len(items), 0), filler, plan)


def padded(items: list[_T], size: int, filler: _T) -> list[_T]:
    resize(items, size, filler)
    return items


def swap(first: list[_T], second: list[_T]) -> None:
    first[:], second[:] = list(second), list(first)


def sort_key(less: Callable[[Any, Any], bool]) -> Callable[[Any], Any]:
    return cmp_to_key(lambda a, b: -1 if less(a, b) else int(less(b, a)))


def binary_search(
    items: Sequence[_T], wanted: _T, less: Callable[[Any, Any], bool] = lt
) -> bool:
    index = bisect_left(items, True, key=lambda item: not less(item, wanted))
    return index < len(items) and not less(wanted, items[index])


def fold_as(
    narrow: Callable[[int], int],
    function: Callable[[int, int], int],
    items: Iterable[int],
    start: int,
) -> int:
    """`std::accumulate` keeps each step's result in the type of `start`."""
    return reduce(lambda total, item: narrow(function(total, item)), items, start)


def sort(items: list[Any], less: Callable[[Any, Any], bool] | None = None) -> None:
    key = less and sort_key(less)
    items[:] = sorted(items, key=key)  # A part of a vector passes this on to the whole.


def erase_if(items: list[_T], test: Callable[[_T], bool]) -> None:
    items[:] = [item for item in items if not test(item)]


def chosen(key: str, cases: Mapping[str, object], default: object) -> Any:
    """`llvm::StringSwitch`."""
    return cases.get(key, default)


def real_quotient(dividend: float, divisor: float) -> float:
    if divisor == 0:
        return dividend * copysign(inf, divisor) if dividend else nan
    return dividend / divisor


def single(number: float) -> float:
    """The nearest C++ `float`."""
    return array("f", [number])[0]


def is_power_of_two(number: int) -> bool:
    return number > 0 and number.bit_count() == 1


def log2_ceiling(number: int) -> int:
    return (number - 1).bit_length() if number > 0 else 64


def quotient(dividend: int, divisor: int) -> int:
    """C++ rounds towards zero."""
    if divisor == 0:
        raise Undecided("division by zero")
    size = abs(dividend) // abs(divisor)
    return size if (dividend < 0) == (divisor < 0) else -size


def remainder(dividend: int, divisor: int) -> int:
    return dividend - divisor * quotient(dividend, divisor)


def shifted_left(number: int, distance: int) -> int:
    return number << _checked(distance)


def shifted_right(number: int, distance: int) -> int:
    return number >> _checked(distance)


def _checked(distance: int) -> int:
    if not 0 <= distance < 64:
        raise Undecided(f"a shift by {distance}")
    return distance


def repeated(size: int, item: Any, plan: Plan = True) -> tuple[Any, ...]:
    if not 0 <= size < 1 << 24:
        raise Undecided(f"a list of {size} items")
    if copied(item, plan) is item:
        return (item,) * size
    return tuple(copied(item, plan) for _ in range(size))


class Window(list[_T]):
    """A slice of a `MutableArrayRef`. What is stored in it is stored in the whole too."""

    def __init__(self, whole: list[_T], start: int, stop: int) -> None:
        super().__init__(whole[start:stop])
        self._whole, self._start = whole, start

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value)
        self._whole[self._start : self._start + len(self)] = self


def ranked(number: float | None) -> tuple[float, ...]:
    """What compares as an optional does, of which an empty one is the least."""
    return () if number is None else (number,)


def padded_pairs(first: Iterable[Any], second: Iterable[Any]) -> list[tuple[Any, Any]]:
    return list(zip_longest(map(some, first), map(some, second)))


def in_order(keys: Iterable[_T]) -> list[_T]:
    """As a `std::set` has them. Handles go by their addresses there, so any order will do."""
    listed: list[Any] = list(keys)
    return sorted(listed) if all(map(_has_order, listed)) else listed


def _has_order(key: object) -> bool:
    if isinstance(key, tuple):
        return all(map(_has_order, key))
    return isinstance(key, int | float | str)
