"""Reads the model from many roots, and after an edit only from those that it bears on."""

import pickle
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

from msgspec import Struct

from ..ods.model.dialects import Model
from ..ods.model.digests import known_digests, restore_digests
from ..ods.readers.ledger import Reading
from ..support import cache
from ..tablegen import Records
from .observations import Observations, still_hold

# TableGen's number for an anonymous def depends on which roots were evaluated before.
_NUMBERED = re.compile(rb"anonymous_\d")
_NOTHING = pickle.dumps((None, [], {}))


class Root(Struct, frozen=True):
    seen: Observations
    texts: dict[str, str]
    reading: Reading


# Evaluates a root, and tells what it looked at.
Load = Callable[[Path], tuple[Records, Observations]]


def read_roots(
    paths: Sequence[Path],
    new_load: Callable[[], Load],
    key: str,
    start: Callable[[Callable[[], None]], object],
) -> tuple[Model, list[Root]]:
    """`key` stands for all that loading depends on, besides the files that it looks at.

    With none, nothing is kept. `start` is given the work of keeping, which can take its time.
    """
    if not key:
        return _read(paths, new_load(), [], set())
    former: list[Root]
    model, former, digests = pickle.loads(cache.get(key) or _NOTHING)
    restore_digests(digests)
    all_seen = {item for root in former for item in root.seen.items()}
    changed = {item for item in all_seen if not still_hold(dict([item]))}
    if model and not changed:
        return model, former
    model, roots = _read(paths, new_load(), former, changed)
    fresh = [
        new.reading for new, old in zip(roots, former, strict=False) if new is not old
    ]
    if fresh and not _pickled(fresh):
        model, roots = _read(paths, new_load(), [], set())
    added = (entry.value for root in roots for entry in root.reading.added)
    kept = model, roots, known_digests([*model.dialects, *added])
    start(lambda: cache.put(key, _pickled(kept) or _NOTHING))
    return model, roots


def _pickled(parts: object) -> bytes | None:
    """None if they are not fit to keep."""
    with suppress(RecursionError):  # Too deeply nested.
        data = pickle.dumps(parts, pickle.HIGHEST_PROTOCOL)
        return None if _NUMBERED.search(data) else data
    return None


def _read(
    paths: Sequence[Path],
    load: Load,
    former: list[Root],
    changed: set[tuple[str, str | bool]],
) -> tuple[Model, list[Root]]:
    from ..ods.readers.dialects import ModelReader

    reader, roots = ModelReader(), []
    for path, root in zip_longest(paths, former):
        if not (
            root
            and changed.isdisjoint(root.seen.items())
            and reader.ledger.repeat(root.reading)
        ):
            records, seen = load(path)
            with reader.ledger.noting(root.reading if root else None) as reading:
                reader.add(records)
            root = Root(seen, records.texts, reading)
        roots.append(root)
    return reader.finish(), roots
