"""The part of the runtime that an output package needs, to be copied into it."""

import re
from collections.abc import Iterable
from functools import cache

from ...runtime_source import RUNTIME, runtime_source

__all__ = ["RUNTIME", "runtime_files"]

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
def _read(name: str) -> str:
    return runtime_source()[name].decode()


@cache
def _files(parts: tuple[str, ...]) -> tuple[str, ...]:
    """The module `parts`, if it is one, and the packages above it."""
    own = ("/".join([*parts, "__init__.py"]), f"{'/'.join(parts)}.py")
    above = _files(parts[:-1]) if parts else ()
    return (*above, *filter(runtime_source().__contains__, own))


@cache
def _imports(name: str) -> list[tuple[str, ...]]:
    found = []
    for dots, module, names in _RELATIVE_IMPORT.findall(_read(name)):
        source = (*name.split("/")[: -len(dots)], *filter(None, module.split(".")))
        found.append(source)
        found += ((*source, n) for n in re.findall(r"\w+", names) if n.islower())
    return found
