"""The part of the runtime that an output package needs, to be copied into it."""

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

RUNTIME = Path(__file__).parents[3] / "runtime"

_PREFIX = "._runtime."
_RELATIVE_IMPORT = re.compile(r"from (\.+)([\w.]*) import (\([^)]*\)|.*)")


def runtime_files(imported: Iterable[str]) -> dict[str, str]:
    """The modules of `._runtime` among `imported`, and all that those import."""
    pending = [
        tuple(module.removeprefix(_PREFIX).split("."))
        for module in imported
        if module.startswith(_PREFIX)
    ]
    found: set[str] = set()
    while pending:
        for name in _files(pending.pop()):
            if name not in found:
                found.add(name)
                pending += _imports(name)
    return {f"_runtime/{name}": _read(name) for name in sorted(found)}


@cache
def _all_files() -> frozenset[str]:
    """By their paths within the runtime."""
    return frozenset(
        f"{folder}/{name}".removeprefix(str(RUNTIME))[1:].replace(os.sep, "/")
        for folder, _, names in os.walk(RUNTIME)
        for name in names
        if name.endswith(".py")
    )


@cache
def _read(name: str) -> str:
    with open(f"{RUNTIME}/{name}", encoding="utf-8") as file:
        return file.read()


@cache
def _files(parts: tuple[str, ...]) -> frozenset[str]:
    """The module `parts`, if it is one, and the packages above it."""
    above = ["/".join([*parts[:n], "__init__.py"]) for n in range(len(parts) + 1)]
    return _all_files().intersection([*above, f"{'/'.join(parts)}.py"])


@cache
def _imports(name: str) -> list[tuple[str, ...]]:
    found = []
    for dots, module, names in _RELATIVE_IMPORT.findall(_read(name)):
        source = (*name.split("/")[: -len(dots)], *filter(None, module.split(".")))
        found.append(source)
        found += ((*source, n) for n in re.findall(r"\w+", names) if n.islower())
    return found
