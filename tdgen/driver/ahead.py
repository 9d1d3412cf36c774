"""A second process that fills the cache ahead of a build.

It passes on nothing but cache entries, so it can change when a build ends and never what
the build gives. The build does for itself whatever that process leaves undone.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ..support import cache


@contextmanager
def working_ahead(work: Callable[[], None]) -> Iterator[None]:
    child = None
    if _is_worthwhile():
        # An ended child must keep its id until it is waited for.
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        with suppress(OSError):
            child = os.fork()
    if child == 0:
        try:
            work()
        finally:
            os._exit(0)  # In silence: the build meets the same mistake, and reports it.
    try:
        yield
    finally:
        if child:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _is_worthwhile() -> bool:
    # Elsewhere there is no fork, or the system's libraries do not survive one.
    has_cores = sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1
    return has_cores and cache.is_writable()
