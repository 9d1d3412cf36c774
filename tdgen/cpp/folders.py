"""Lists the C++ files under the paths that a user names."""

import os
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from ..support.diagnostics import TdgenError

MAX_FILE_MIB = 8
HEADERS = (".h", ".hh", ".hpp", ".hxx")
_SUFFIXES = (*HEADERS, ".cc", ".cpp", ".cxx")
# Those with one of these hold what a build wrote.
_BUILD_MARKS = {".tdgen.json", "pyvenv.cfg"}


class Listing(Struct, frozen=True):
    files: list[str]
    # Each one that was looked into.
    folders: list[str]


def is_too_large(path: str) -> bool:
    """Such a file is not read."""
    return os.path.getsize(path) > MAX_FILE_MIB << 20


def list_sources(paths: Iterable[Path]) -> Listing:
    files, folders = [], []
    for path in paths:
        if not (path.is_file() or path.is_dir()):
            raise TdgenError(f"cannot read the C++ in '{path}': no such file or folder")
        if path.is_file():
            files.append(str(path))
        for folder, inner, names in os.walk(path):
            if not _BUILD_MARKS.isdisjoint(names):
                inner.clear()
                continue
            inner[:] = sorted(
                n for n in inner if not n.startswith((".", "__pycache__"))
            )
            folders.append(folder)
            found = (os.path.join(folder, n) for n in names if n.endswith(_SUFFIXES))
            files += sorted(filter(os.path.isfile, found))
    return Listing(list(dict.fromkeys(files)), list(dict.fromkeys(folders)))
