"""Keeps deep recursion from asking the system for memory over and over.

CPython holds frames in chunks of 16 KB. It maps a chunk for the call that crosses into it, and
unmaps it when that call returns, which a recursive stage does a hundred thousand times.
"""

from collections.abc import Callable
from typing import TypeVar

_T = TypeVar("_T")


def with_room(work: Callable[[], _T]) -> _T:
    return work()


# A frame of just over a megabyte gets a chunk of two, whose rest serves all that it calls.
with_room.__code__ = with_room.__code__.replace(co_stacksize=1 << 17)
