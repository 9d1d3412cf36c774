"""Reads C++ files into the cache, before a build comes to ask for them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .contents import keep_contents
from .files import File, Files
from .folders import list_sources

# More would push other entries out of the cache.
_MOST_FILES = 1000


def read_ahead(paths: Sequence[Path], roots: Sequence[Path]) -> None:
    """It starts with the largest of those whose folders are named like the roots'."""
    named = {part for root in roots for part in root.absolute().parent.parts}

    def rank(file: File) -> tuple[int, int]:
        others = set(Path(file.path).absolute().parent.parts) - named
        return len(others - {"include", "lib"}), -len(file.data)

    files = Files(list_sources(paths).files, ["mlir"])
    for file in sorted(files.all, key=rank)[:_MOST_FILES]:
        with suppress(Exception):  # The build meets it too, if it needs that part.
            keep_contents(file.expanded)
