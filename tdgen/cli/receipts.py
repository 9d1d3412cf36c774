"""Answers a repeated `tdgen build` that has nothing to do, before anything else is loaded.

A build leaves a receipt under its arguments and working folder: what it saw on disk, and
what to touch and say if the same command finds the same again.
"""

import marshal
import os
from collections.abc import Sequence

from ..driver.observations import Observations, still_hold, surroundings
from ..support import cache


def keep(
    arguments: Sequence[str], seen: Observations, stamp: str, message: str
) -> None:
    cache.put(_key(arguments), marshal.dumps((seen, stamp, message)))


def replay(arguments: Sequence[str]) -> bool:
    """Do all that the command would, if a receipt shows that to be next to nothing."""
    receipt = cache.get(_key(arguments)) if "build" in arguments[:1] else None
    if receipt is None:
        return False
    seen, stamp, message = marshal.loads(receipt)
    if not still_hold(seen):
        return False
    try:
        if stamp:
            os.utime(stamp)
    except OSError:
        return False
    if message:
        print(message)
    return True


def _key(arguments: Sequence[str]) -> str:
    return cache.key("receipt", surroundings(), *arguments)
