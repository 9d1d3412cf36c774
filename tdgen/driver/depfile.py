"""Depfiles, in the part of Make's syntax that Ninja and CMake read too."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from ..support.diagnostics import TdgenError
from ..support.disk import read_if_present, write_atomically

# Make or Ninja gives each of these a meaning, and they share no escape for it.
_UNSPEAKABLE = re.compile(r"[\x00-\x1f;=|*<>^`\\]")
_RULE = re.compile(rb"(?:\\.|[^\s:])+:(?: \S.*)?\n(?:(?: .*|.*:|)\n)*")


def render(target: str | Path, dependencies: Iterable[str | Path]) -> bytes:
    """One rule, and an empty one for each dependency so that Make lets it be deleted."""
    names = list(dict.fromkeys(map(_escape, dependencies)))
    rule = " \\\n  ".join([f"{_escape(target)}:", *names])
    return os.fsencode("".join([rule, "\n", *(f"\n{name}:\n" for name in names)]))


def check_names(paths: Iterable[Path]) -> None:
    for name in map(Path.as_posix, paths):
        if match := _UNSPEAKABLE.search(name):
            message = f"a depfile cannot name {name!r}, because of the {match[0]!r}"
            raise TdgenError(message)


def write(path: Path, target: str | Path, dependencies: Iterable[str | Path]) -> None:
    """Write the depfile, if it differs."""
    old, new = read_if_present(path), render(target, dependencies)
    if old and not _RULE.fullmatch(old):
        raise TdgenError(f"will not overwrite '{path}', which is not a depfile")
    try:
        if old != new:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, new)
    except OSError as error:
        raise TdgenError(f"cannot write '{path}': {error.strerror}") from None


def _escape(path: str | Path) -> str:
    name = Path(path).as_posix()
    return re.sub(r"[ #:]", r"\\\g<0>", name).replace("$", "$$")
