"""Runs the stages only if something that they read has changed since the last time."""

import gc
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from threading import RLock
from typing import TypeVar

from msgspec import Struct

from ..cpp.folders import MAX_FILE_MIB, is_too_large, list_sources
from ..emit.output import Output
from ..support import cache, memo
from ..support.stack import with_room
from .observations import Observations, still_hold, surroundings
from .settings import Settings

_T = TypeVar("_T")

Progress = Callable[[str], None]

# The stages change what all threads share: the recursion limit, the collector, the memo.
_TURN = RLock()


class Generated(Struct, frozen=True):
    output: Output
    op_count: int
    # The defs of the dialects generated.
    dialect_records: frozenset[str]
    # The passes, as a pipeline names them.
    passes: frozenset[str]
    observations: Observations
    # The packages that it imports.
    used: tuple[str, ...]


def generate(
    settings: Settings, progress: Progress | None = None, may_fork: bool = False
) -> Generated:
    """`may_fork` is for a process of tdgen's own, which is known to have no threads."""
    inputs, target, options = settings.inputs, settings.target, settings.options
    for path in filter(is_too_large, list_sources(options.cpp).files):
        message = f"not read, since it is over {MAX_FILE_MIB} MiB"
        print(
            f"{path}: warning: {message}; what it defines is unknown", file=sys.stderr
        )

    def compute(seen: Observations) -> Generated:
        from .pipeline import Pipeline

        pipeline = Pipeline(inputs, seen, progress)
        with pipeline.on_all_cores(target, options.cpp) if may_fork else nullcontext():
            model = pipeline.model()
            output = pipeline.emit(model, target, options)
        dialects = [d for d in model.dialects if d.name in output.dialects]
        records = frozenset(d.origin.record or d.name for d in dialects)
        used = tuple(each.package for each in pipeline.completed(options).used)
        op_count = sum(len(dialect.ops) for dialect in dialects)
        passes = frozenset(each.argument for each in model.passes)
        return Generated(output, op_count, records, passes, seen, used)

    return remembered(("generate", inputs, target, options), compute)


def remembered(question: object, compute: Callable[[Observations], _T]) -> _T:
    """What `compute` gives. It notes in its argument each path that it looks at."""
    key = cache.key(surroundings(), repr(question))
    # What was seen is kept apart too, so that a stale result, which is large, goes unread.
    seen_key = cache.key("seen", key)
    result: _T
    data = cache.get(seen_key)
    if data and still_hold(seen := pickle.loads(data)) and (data := cache.get(key)):
        its_seen, result = pickle.loads(data)
        if its_seen == seen:  # Another build may have written one of the two.
            return result
    seen = {}
    with _TURN, _no_collection(), memo.handed_on(cache.key("memo", key)):
        result = with_room(lambda: compute(seen))
    cache.put(key, pickle.dumps((seen, result), pickle.HIGHEST_PROTOCOL))
    cache.put(seen_key, pickle.dumps(seen))
    return result


@contextmanager
def _no_collection() -> Iterator[None]:
    """The stages keep nearly all that they make, so a search for garbage is wasted."""
    if was_enabled := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
