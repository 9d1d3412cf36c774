"""The TableGen language: from `.td` text to records. It knows nothing of MLIR."""

from collections.abc import Iterable, Sequence

from .database import Records
from .loader import Loader, StrPath
from .preprocessor import MissingInclude
from .records import Record
from .values import Bits, Dag, List, Open, Value

__all__ = [
    "Bits",
    "Dag",
    "List",
    "Loader",
    "MissingInclude",
    "Open",
    "Record",
    "Records",
    "Value",
    "load",
]


def load(
    root: StrPath,
    include_dirs: Sequence[StrPath] = (),
    defines: Iterable[str] = (),
    *,
    yielding: StrPath | None = None,
) -> Records:
    """The records of a single root, as `Loader.load` gives them."""
    return Loader().load(root, include_dirs, defines, yielding=yielding)
