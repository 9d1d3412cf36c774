"""Loads a root with the user's include folders, and after them the bundled library."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from .. import tablegen
from ..support.diagnostics import Note, TdgenError
from .observations import Observations, probe

BUNDLED_INCLUDES = Path(__file__).parents[1] / "defs"

# A folder that holds this is an MLIR.
_LANDMARK = "mlir/IR/OpBase.td"


def search_path(
    root: Path, include_dirs: Sequence[Path], seen: Observations
) -> tuple[list[Path], list[Path]]:
    """The folders to look in, and each that holds an MLIR.

    The bundled library shadows no file of the user's, and never joins a real MLIR.
    """
    folders = list(dict.fromkeys([Path(), *include_dirs, root.parent]))
    mlirs = [folder for folder in folders if probe(seen, _landmark_in(folder))]
    # TableGen looks in the working folder first, unasked.
    return folders[1:] if mlirs else [*folders[1:], BUNDLED_INCLUDES], mlirs


@lru_cache(maxsize=1024)  # Each root has the same folders.
def _landmark_in(folder: Path) -> str:
    return str(folder / _LANDMARK)


def load_root(
    loader: tablegen.Loader,
    root: Path,
    include_dirs: Sequence[Path],
    defines: Sequence[str],
    seen: Observations,
) -> tablegen.Records:
    search, mlirs = search_path(root, include_dirs, seen)
    bundled = None if mlirs else BUNDLED_INCLUDES
    try:
        unit = loader.load(root, search, defines, yielding=bundled)
    except tablegen.MissingInclude as error:
        error.notes += map(Note, _advice(error.name, root, include_dirs, mlirs))
        raise
    if root.parent in mlirs[1:] and root.parent not in include_dirs:
        _refuse_mixture(unit, mlirs[0], root.parent)
    return unit


def _refuse_mixture(unit: tablegen.Records, chosen: Path, other: Path) -> None:
    for file in unit.files:
        if Path(file).is_relative_to(other / "mlir"):
            raise TdgenError(
                f"the MLIR in '{chosen}' has no '{Path(file).relative_to(other)}',"
                f" and the one in '{other}' must not be mixed with it"
            )


def _advice(
    name: str, root: Path, include_dirs: Sequence[Path], mlirs: list[Path]
) -> Iterator[str]:
    for folder in include_dirs:
        if not folder.is_dir():
            yield f"there is no folder '{folder}'"
    if above := next(
        (f for f in root.resolve().parents[1:] if (f / name).is_file()), None
    ):
        yield f"it is in a folder above the root: -I {above}"
    elif mlirs and (BUNDLED_INCLUDES / name).is_file():
        yield f"tdgen bundles it, but uses no bundled file beside the MLIR in '{mlirs[0]}'"
    elif not mlirs and name.startswith("mlir/"):
        yield (
            "tdgen bundles only the core of MLIR. For the rest, pass MLIR's include folder"
            " with -I: mlir/include in llvm-project, or /usr/lib/llvm-22/include from"
            " Debian's libmlir-22-dev"
        )
