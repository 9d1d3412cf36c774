"""Shares independent jobs out among this process and copies of it.

A copy passes on nothing but results, so it can change when a build ends and never what the
build gives. This process does for itself whatever a copy leaves undone.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain
from tempfile import TemporaryFile
from typing import IO, TypeVar

_Job = TypeVar("_Job")
_T = TypeVar("_T")

# The numbers of the jobs wait in a pipe, which is sure to hold 4096 bytes.
_NUMBER_BYTES = 2
_MOST_QUEUED = 4096 // _NUMBER_BYTES


def cores() -> int:
    # Elsewhere there is no fork, or the system's libraries do not survive one.
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1


@contextmanager
def forked(work: Callable[[], None]) -> Iterator[Callable[[], None]]:
    """Meanwhile, a copy of this process does `work`. Gives a function that waits for it."""
    # An ended child must keep its id until it is waited for.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    children = []
    with suppress(OSError):
        children.append(os.fork())
    if children == [0]:
        try:
            work()
        finally:
            os._exit(0)  # In silence: the build meets the same mistake, and reports it.

    def wait() -> None:
        while children:
            os.waitpid(children.pop(), 0)

    try:
        yield wait
    finally:
        for child in children:
            os.kill(child, signal.SIGKILL)
        wait()


def shared_out(
    work: Callable[[_Job], _T],
    jobs: Sequence[_Job],
    size: Callable[[_Job], int],
    processes: int,
) -> list[_T]:
    """As `map`, and it fails as `map` would. Each result must be fit for `pickle`."""
    done: dict[int, _T] = {}
    if processes > 1:
        # What is left for the end is small, so that all end together.
        numbers = sorted(range(len(jobs)), key=lambda number: -size(jobs[number]))
        with suppress(Exception):  # The first of the jobs' mistakes is met below.
            done |= _together(lambda number: work(jobs[number]), numbers, processes)
    return [done[n] if n in done else work(job) for n, job in enumerate(jobs)]


def _together(
    work: Callable[[int], _T], numbers: list[int], processes: int
) -> Iterator[tuple[int, _T]]:
    with ExitStack() as stack:
        queue, parent = stack.enter_context(_queue(numbers[1:])), os.getpid()

        def help_out(results: IO[bytes]) -> None:
            for number in queue:
                pickle.dump((number, work(number)), results, pickle.HIGHEST_PROTOCOL)
                results.flush()
                if os.getppid() != parent:
                    return

        helpers = []
        for _ in range(processes - 1):
            # Not `os.memfd_create`, which conda's Python lacks.
            results = stack.enter_context(TemporaryFile())
            wait = stack.enter_context(forked(partial(help_out, results)))
            helpers.append((wait, results))
        # This process takes the largest, and later copies start from what it has learned.
        yield from ((number, work(number)) for number in chain(numbers[:1], queue))
        for wait, results in helpers:
            wait()
            results.seek(0)
            with suppress(EOFError, pickle.UnpicklingError):
                while True:
                    yield pickle.load(results)


@contextmanager
def _queue(numbers: list[int]) -> Iterator[Iterable[int]]:
    """Each of `numbers` goes to whichever process asks for it first."""
    outlet, inlet = os.pipe()
    with open(outlet, "rb", buffering=0) as waiting:
        with open(inlet, "wb") as file:
            file.writelines(n.to_bytes(_NUMBER_BYTES) for n in numbers[:_MOST_QUEUED])
        yield map(int.from_bytes, iter(partial(waiting.read, _NUMBER_BYTES), b""))
