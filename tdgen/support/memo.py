"""Hands the many small results of one build, such as parsed C++, on to the next.

They travel as one entry of the cache, since reading a file for each would cost more than
computing it.
"""

import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from . import cache

_Arguments = TypeVarTuple("_Arguments")
_T = TypeVar("_T")

_MISSING = object()

# By function and arguments: what this build has used, and what the last one did.
_used: dict[tuple[object, ...], Any] = {}
_earlier: dict[tuple[object, ...], Any] = {}


def memoized(function: Callable[[*_Arguments], _T]) -> Callable[[*_Arguments], _T]:
    """As `functools.cache`, for a pure function of strings and numbers.

    Its results must be fit for `pickle`, and must not be changed.
    """
    name = f"{function.__module__}.{function.__qualname__}"

    @wraps(function)
    def recall(*arguments: *_Arguments) -> _T:
        key = (name, *arguments)
        result: _T | Any = _used.get(key, _MISSING)
        if result is _MISSING:
            result = _earlier.get(key, _MISSING)
            _used[key] = result = function(*arguments) if result is _MISSING else result
        return result

    return recall


@contextmanager
def handed_on(key: str) -> Iterator[None]:
    """Start from the results kept under `key`, and keep there those that get used."""
    _used.clear()
    _earlier.clear()
    if data := cache.get(key):
        _earlier.update(pickle.loads(data))
    yield
    if _used.keys() != _earlier.keys():
        with suppress(RecursionError):  # Too deeply nested to keep.
            cache.put(key, pickle.dumps(dict(_used)))
