"""Room on Python's stack, for the stages that recurse."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

_T = TypeVar("_T")


@contextmanager
def deeper(frames: int) -> Iterator[None]:
    """Meanwhile there may be this many more, however deep the caller is."""
    previous = sys.getrecursionlimit()
    sys.setrecursionlimit(previous + frames)
    try:
        yield
    finally:
        sys.setrecursionlimit(previous)


def with_room(work: Callable[[], _T]) -> _T:
    """Keeps `work` from asking the system for memory over and over.

    CPython holds frames in chunks of 16 KB. It maps a chunk for the call that crosses into it,
    and unmaps it when that call returns, which a build does a hundred thousand times.
    """
    return work()


# A frame of just over a megabyte gets a chunk of two, whose rest serves all that it calls.
with_room.__code__ = with_room.__code__.replace(co_stacksize=1 << 17)
