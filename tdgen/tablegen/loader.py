"""Loads roots one after another, and evaluates what they have in common once.

The statements between two includes of a file are a passage. What a passage defines
follows from its text and from what the names that it looks up mean. So a later root in
which those mean the same takes over its records, in whatever order it includes its files.
Each root gets the records that it would get alone, but for the numbers of anonymous ones.
"""

import os
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from ..support.diagnostics import TdgenError
from .database import Database, Records, SharedClassChanges
from .limits import Budget, room_to_recurse
from .preprocessor import File, Preprocessor
from .statements import Interpreter
from .syntax import Include
from .tables import Trace
from .units import Inseparable, Unit, parse_ahead, separate, spliced

StrPath = str | os.PathLike[str]

# The ways in which one passage has come out. More would take longer to try than they save.
_MOST_OUTCOMES = 8


class Loader:
    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._parsed_ahead: set[str] = set()
        self._database = Database()
        self._outcomes: dict[Hashable, list[dict[str, Trace[Any, Any]]]] = {}

    def load(
        self,
        root: StrPath,
        include_dirs: Sequence[StrPath] = (),
        defines: Iterable[str] = (),
        *,
        yielding: StrPath | None = None,
    ) -> Records:
        """The records that `root` and its includes define. Raises `TdgenError`.

        `yielding` is one of `include_dirs`. Other files may define its names again, and
        theirs hold from then on.
        """
        preprocessor, file = self._open(root, include_dirs, defines)
        stop = None
        try:
            preprocessor.process(file)
        except TdgenError as error:
            stop = error
        size = sum(map(len, preprocessor.texts.values()))
        prefix = None if yielding is None else os.path.join(yielding, "")
        with room_to_recurse():
            database = None if stop else self._shared(file, size, prefix)
            database = database or _alone(spliced(file, stop), size, prefix)
        absent = tuple(sorted(preprocessor.absent))
        return database.records(preprocessor.texts, absent)

    def parse_ahead(
        self, root: StrPath, include_dirs: Sequence[StrPath], defines: Iterable[str]
    ) -> None:
        """Leave the syntax of `root` in the cache, for another process that loads it."""
        preprocessor, file = self._open(root, include_dirs, defines)
        preprocessor.process(file)
        parse_ahead(file, self._parsed_ahead)

    def _open(
        self, root: StrPath, include_dirs: Sequence[StrPath], defines: Iterable[str]
    ) -> tuple[Preprocessor, File]:
        folders = [os.fspath(each) for each in include_dirs]
        preprocessor = Preprocessor(folders, defines, self._texts)
        file = preprocessor.open(os.fspath(root), os.path.basename(root))
        return preprocessor, file

    def _shared(self, file: File, size: int, prefix: str | None) -> Database | None:
        """None if its files must be spliced."""
        database, is_first = self._database, not self._outcomes
        with suppress(Inseparable):
            unit = separate(file)
            try:
                database.start(Budget(size), prefix)
                self._run(Interpreter(database, unit), unit)
                return database
            except (TdgenError, SharedClassChanges) as error:
                if is_first and isinstance(error, TdgenError):
                    raise
            # A report must lead back through this root's own includes.
            return _alone(unit, size, prefix)
        return None

    def _run(self, interpreter: Interpreter, file: Unit) -> None:
        source = file.source
        if source is None or not all(map(_includes_at_top, file.includes.values())):
            interpreter.run(file)
            return
        place = (source.path, source.name, file.text, self._database.yielding)
        groups = groupby(_parts(file), key=lambda part: part.source is not None)
        for number, (are_files, parts) in enumerate(groups):
            if are_files:
                for included in parts:
                    self._run(interpreter, included)
            elif source.included_from:
                self._run_passage(interpreter, parts, (place, number))
            else:  # A root's own records say that they are a root's, so they fit no other.
                for part in parts:
                    interpreter.run(part)

    def _run_passage(
        self, interpreter: Interpreter, parts: Iterable[Unit], key: Hashable
    ) -> None:
        tables = self._database.tables
        outcomes = self._outcomes.setdefault(key, [])
        for traces in outcomes:
            if all(trace.holds_for(tables[name]) for name, trace in traces.items()):
                for name, trace in traces.items():
                    trace.repeat_in(tables[name])
                return
        with self._database.traced() as traces:
            for part in parts:
                interpreter.run(part)
        outcomes[:] = [*outcomes[: _MOST_OUTCOMES - 1], traces]


def _alone(unit: Unit, size: int, prefix: str | None) -> Database:
    database = Database()
    database.start(Budget(size), prefix)
    Interpreter(database, unit).run(unit)
    return database


def _includes_at_top(run: Unit) -> bool:
    """An include within `let` or another block defines other records than it does alone."""
    return len(run.includes) == [*map(type, run.statements)].count(Include)


def _parts(file: Unit) -> Iterator[Unit]:
    """In order, the files that it includes and its own statements between them."""
    for run in file.includes.values():
        for kind, group in groupby(run.statements, lambda s: type(s) is Include):
            if kind:
                yield from (run.includes[statement.at] for statement in group)
            else:
                yield replace(run, statements=[*group])
