"""What a run saw on disk. While all of it is unchanged, the run's result still holds."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO, TextIOWrapper

from ..support.disk import digest, read_if_present

# By path: the digest of what was read, or, if that is all that mattered, whether there
# was a file at all.
Observations = dict[str, str | bool]

_UNSTEADY = "changed while it was being read"


def surroundings() -> str:
    """What relative paths, and the names of installed packages, are found by."""
    return repr([os.getcwd(), *sys.path])


def observe(*paths: str | os.PathLike[str]) -> Observations:
    return {os.fspath(path): _fingerprint(os.fspath(path)) for path in paths}


def observe_text(seen: Observations, path: str, text: str) -> None:
    """Note a file from which `text` was read. If it has changed since, `seen` never holds."""
    data = _read(path) or b""
    lines = TextIOWrapper(BytesIO(data), encoding="utf-8-sig", errors="replace")
    state = digest(data) if lines.read() == text else _UNSTEADY
    merge(seen, {path: state})


def change_times(paths: Iterable[str]) -> dict[str, int]:
    """Of those that exist. No tool can set a file's change time back."""
    times = {}
    for path in paths:
        with suppress(OSError):
            status = os.stat(path)
            # On Windows the first is when the file was made.
            times[path] = status.st_ctime_ns + status.st_mtime_ns
    return times


def distrust_changed(seen: Observations, times: dict[str, int]) -> None:
    """If a file has been written since `times`, `seen` never holds."""
    for path, _ in times.items() - change_times(times).items():
        seen[path] = _UNSTEADY


def merge(seen: Observations, more: Observations) -> None:
    """If the two disagree about a path, `seen` never holds."""
    for path, state in more.items():
        known = seen.setdefault(path, state)
        if known is True and state:
            seen[path] = state
        elif known != state and not (state is True and known):
            seen[path] = _UNSTEADY


def probe(seen: Observations, path: str | os.PathLike[str]) -> bool:
    """Is there a file at `path`? The answer goes into `seen`."""
    if (name := os.fspath(path)) not in seen:
        seen[name] = os.path.isfile(name)
    return bool(seen[name])


def dependencies(seen: Observations) -> list[str]:
    """The files and folders that were read."""
    return [path for path, state in seen.items() if state and state is not True]


def still_hold(seen: Observations) -> bool:
    return all(
        state
        == (os.path.isfile(path) if isinstance(state, bool) else _fingerprint(path))
        for path, state in seen.items()
    )


def _read(path: str) -> bytes | None:
    """Reading a pipe would take its text from the build."""
    return read_if_present(path) if os.path.isfile(path) else None


def _fingerprint(path: str) -> str:
    """A file counts by its bytes, a folder by the names in it, and nothing as empty."""
    if (data := _read(path)) is not None:
        return digest(data)
    try:
        return digest(os.fsencode("/".join(["", *sorted(os.listdir(path))])))
    except OSError:
        return ""
