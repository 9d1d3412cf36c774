"""The library call. `import tdgen` loads this, so all else is imported late."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from os import PathLike

TYPE_CHECKING = False  # Importing `typing` would slow a build with nothing to do.
if TYPE_CHECKING:
    from typing import Literal

    from .result import BuildResult

StrPath = str | PathLike[str]


def build(
    files: StrPath | Iterable[StrPath] | None = None,
    *,
    include_dirs: Iterable[StrPath] | None = None,
    defines: Iterable[str] | None = None,
    output: StrPath | None = None,
    dialects: Iterable[str] | None = None,
    target: Literal["xdsl", "mlir", "markdown"] | None = None,
    dialect_extension: str | None = None,
    natives: Iterable[StrPath] | None = None,
    cpp: Iterable[StrPath] | None = None,
    uses: Iterable[StrPath] | None = None,
    ship_td: bool | None = None,
    canonicalize: Iterable[str] | None = None,
    templates: StrPath | None = None,
    check: bool | None = None,
    strict: bool | None = None,
    strict_on: Iterable[str] | None = None,
    depfile: StrPath | None = None,
    stamp: StrPath | None = None,
    config: StrPath | None = None,
    progress: Callable[[str], None] | None = None,
) -> BuildResult:
    """Generate Python from the root `.td` files, as `tdgen build` does.

    What is left as None comes from `[tool.tdgen]` in `config`, which without `files` is
    the nearest `pyproject.toml`. `progress` is told of each step. With `check` nothing
    is written, and the result says what is stale.

    Raises `TdgenError` for any mistake in the input, and then changes no file.
    """
    given = {name: value for name, value in locals().items() if name != "progress"}
    from .config import resolve
    from .run import run

    return run(resolve(**given), progress)
