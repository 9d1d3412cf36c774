"""The part of the runtime that an output package needs, to be copied into it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ....support.memo import memoized

RUNTIME = Path(__file__).parents[3] / "runtime"

_PREFIX = "._runtime."
_RELATIVE_IMPORT = re.compile(
    r"^ *from (\.+)([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE
)


def runtime_files(imported: Iterable[str]) -> dict[str, str]:
    """The modules of `._runtime` among `imported`, and all that those import."""
    modules = tuple(sorted(m for m in imported if m.startswith(_PREFIX)))
    return {f"_runtime/{name}": _read(RUNTIME / name) for name in _needed(modules)}


@memoized
def _needed(modules: tuple[str, ...]) -> list[str]:
    pending = [tuple(module.removeprefix(_PREFIX).split(".")) for module in modules]
    found: set[Path] = set()
    while pending:
        for path in set(_files(pending.pop())) - found:
            found.add(path)
            pending += _imports(_read(path), path.relative_to(RUNTIME).parts)
    return sorted(path.relative_to(RUNTIME).as_posix() for path in found)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _files(parts: tuple[str, ...]) -> Iterator[Path]:
    """The module `parts`, if it is one, and the packages above it."""
    candidates = [
        RUNTIME.joinpath(*parts[:n], "__init__.py") for n in range(len(parts) + 1)
    ]
    candidates.append(RUNTIME / f"{'/'.join(parts)}.py")
    return (path for path in candidates if path.is_file())


def _imports(text: str, importer: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for dots, module, names in _RELATIVE_IMPORT.findall(text):
        source = (*importer[: -len(dots)], *filter(None, module.split(".")))
        yield source
        yield from ((*source, n) for n in re.findall(r"\w+", names) if n.islower())
