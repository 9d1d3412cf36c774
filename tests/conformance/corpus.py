"""The outside inputs and reference tools. A missing one is a failure, never a skip."""

import atexit
import os
import shutil
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tests.support import import_package, write_package


def _folder(variable):
    folder = Path(os.environ.get(variable) or "/unset")
    assert folder.is_dir(), f"{variable} must name a folder; see docs/development.md"
    return folder.resolve()


INPUTS = _folder("INPUTS")
# Holds 14/, 15/, 16/, 19/ and 22/.
MLIR_INCLUDES = _folder("MLIR_INCLUDES")
SOURCES = _folder("SOURCES")
MLIR_22 = MLIR_INCLUDES / "22"


@dataclass(frozen=True)
class Root:
    id: str
    files: tuple[Path, ...]
    # The project's own folders, without MLIR's.
    own_include_dirs: tuple[Path, ...]
    release: str
    dialect: str
    op_count: int

    @property
    def include_dirs(self):
        return (*self.own_include_dirs, MLIR_INCLUDES / self.release)


def _rows(name):
    return [line.split("\t") for line in (INPUTS / name).read_text().splitlines()]


def _project_root(folder, root, includes, release, dialect, ops):
    own = tuple(INPUTS / folder / include for include in includes.split(","))
    name = f"{folder}_{Path(root).stem}".replace("-", "_")
    return Root(name, (INPUTS / folder / root,), own, release, dialect, int(ops))


def _mlir_root(dialect, ops, roots):
    files = tuple(MLIR_22 / root for root in roots.split(","))
    folders = tuple(dict.fromkeys(file.parent for file in files))
    return Root(f"mlir_{dialect}", files, folders, "22", dialect, int(ops))


PROJECT_ROOTS = [_project_root(*row) for row in _rows("roots.tsv")[1:]]
MLIR_ROOTS = [
    _mlir_root(*row) for row in _rows("mlir22-roots.tsv") if row[0] != "builtin"
]
ROOTS = {root.id: root for root in (*PROJECT_ROOTS, *MLIR_ROOTS)}


@cache
def built(*roots):
    """One imported package for `roots`, with its `folder` and the generator's `output`."""
    scratch = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, scratch)
    files = [file for root in roots for file in root.files]
    include_dirs = dict.fromkeys(
        folder for root in roots for folder in root.include_dirs
    )
    output = write_package(scratch / "out", files, include_dirs)
    package = import_package(scratch / "out")
    package.folder, package.output = scratch / "out", output
    return package
