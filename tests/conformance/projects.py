"""Whole projects, each built from its own `.td` files and C++, with no user natives."""

import os
import shutil
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tdgen.emit.natives import shipped
from tests.conformance.corpus import (
    INPUTS,
    MLIR_22,
    MLIR_ROOTS,
    PROJECT_ROOTS,
    SOURCES,
)
from tests.support import write_package

# The dialects of MLIR that other projects' tests take for granted.
_CORE = "arith cf func index memref scf shape tensor".split()


@dataclass(frozen=True)
class Project:
    name: str
    folder: Path
    # The root files of each dialect.
    roots: dict[str, list[Path]]
    include_dirs: tuple[Path, ...]
    tests: tuple[str, ...]
    # The folders of `runtime/dialects` that stand for C++ that the project lacks.
    borrowed: tuple[str, ...]
    # The C++ that its build writes with a tool of its own.
    built_sources: tuple[Path, ...] = ()

    def build(self, output, dialects=(), has_shipped_natives=True, is_built=False):
        """Write the package of `dialects`, or of all, and return the `Output`."""
        files = [f for name in dialects or self.roots for f in self.roots[name]]
        folders = dict.fromkeys([*self.include_dirs, *(file.parent for file in files)])
        with shipped_natives(None if has_shipped_natives else self.borrowed):
            sources = (self.folder, *self.built_sources * is_built)
            return write_package(output, files, folders, cpp=sources)


@contextmanager
def shipped_natives(folders):
    """Leaves tdgen only the natives in these folders of `runtime/dialects`; None for all."""
    kept = shipped.natives()
    if folders is not None:
        # The index does not say where a line such as `native.named` stands.
        homes = (Path(n.location.source.path).parent for n in shipped.read_sources())
        kept = [n for n, home in zip(kept, homes, strict=True) if home.name in folders]
    # A cache's key takes the shipped natives for part of tdgen's code.
    with (
        TemporaryDirectory() as cache,
        patch.dict(os.environ, TDGEN_CACHE_DIR=cache),
        patch.object(shipped, "natives", lambda: kept),
    ):
        _forget_lookups()
        yield
    _forget_lookups()


def _forget_lookups():
    for member in vars(shipped).values():
        if hasattr(member, "cache_clear"):
            member.cache_clear()


def _mlir():
    top = SOURCES / "llvm" / "mlir"
    roots = {"mesh": [top / "include/mlir/Dialect/Mesh/IR/MeshOps.td"]}
    for root in MLIR_ROOTS:
        files = [top / "include" / file.relative_to(MLIR_22) for file in root.files]
        if present := [file for file in files if file.is_file()]:
            roots[root.dialect] = present
    # Some of its `.td` files are written by LLVM's build, so only an install has them.
    includes = (top / "include", MLIR_22)
    # So is the C++ of linalg's named ops, from the same YAML as their `.td` file.
    installed = Path(shutil.which("mlir-opt-22")).resolve().parents[1] / "include"
    named = (
        installed / "mlir/Dialect/Linalg/IR/LinalgNamedStructuredOps.yamlgen.cpp.inc"
    )
    return Project("mlir", top, roots, includes, ("test",), ("builtin",), (named,))


def _whole(root):
    """CIRCT has a file that includes all of a dialect: `HW.td` beside `HWOps.td`."""
    whole = root.with_name(root.name.replace("Ops.td", ".td"))
    return whole if whole.is_file() and root.name in whole.read_text() else root


def _project(name, inputs, tests, left_out=()):
    folder, roots, includes = SOURCES / name, {}, []
    for root in PROJECT_ROOTS:
        if root.files[0].is_relative_to(INPUTS / inputs) and root.id not in left_out:
            file = folder / root.files[0].relative_to(INPUTS / inputs)
            roots.setdefault(root.dialect, []).append(_whole(file))
            includes += (
                folder / path.relative_to(INPUTS / inputs)
                for path in root.own_include_dirs
            )
    roots |= {r.dialect: list(r.files) for r in MLIR_ROOTS if r.dialect in _CORE}
    borrowed = ("builtin", "quant", *_CORE)
    return Project(name, folder, roots, (*includes, MLIR_22), tests, borrowed)


PROJECTS = {
    project.name: project
    for project in (
        _mlir(),
        _project("circt", "circt", ("test",)),
        _project("stablehlo", "stablehlo", ("stablehlo/tests",)),
        _project("catalyst", "catalyst", ("mlir/test",)),
        _project(
            "tensorflow",
            "tensorflow-2025",
            ("tensorflow/compiler/mlir",),
            left_out=("tensorflow_2025_tf_dtensor",),
        ),
    )
}
