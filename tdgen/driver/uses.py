"""Finds the packages that `--uses` names, and the `.td` files that a package ships."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from keyword import iskeyword
from pathlib import Path

from msgspec import Struct

from ..emit.exports import EXPORTS_FILE, INCLUDE_FOLDER, Exports, read_exports
from ..emit.python.names import import_name
from ..support.diagnostics import TdgenError
from .includes import BUNDLED_INCLUDES
from .observations import Observations, observe, probe


class UsedPackage(Struct, frozen=True):
    exports: Exports
    folder: Path


def used_packages(given: Sequence[Path], seen: Observations) -> list[UsedPackage]:
    """Each comes after those that it uses."""
    found: dict[str, UsedPackage] = {}

    def add(name: str, folder: Path, users: tuple[str, ...]) -> None:
        if name in users:
            raise TdgenError(f"the package '{name}' uses itself, through '{users[-1]}'")
        if not all(p.isidentifier() and not iskeyword(p) for p in name.split(".")):
            raise TdgenError(f"Python cannot import '{folder}' as '{name}'")
        if name not in found:
            seen.update(observe(folder / EXPORTS_FILE))
            exports = read_exports(name, folder)
            top = folder.resolve().parents[name.count(".")]
            for used in exports.uses:
                beside = top.joinpath(*used.split("."))
                add(used, _located(beside, used, seen)[1], (*users, name))
            found[name] = UsedPackage(exports, folder)

    for path in given:
        add(*_located(path, path.name, seen), ())
    return list(found.values())


def refuse_namesake(output: Path, used: Sequence[str]) -> None:
    """It would import itself, and may well be written over the package that it needs."""
    if (name := import_name(output)) in used:
        raise TdgenError(f"the package '{name}' cannot use a package of its own name")


def _located(folder: Path, name: str, seen: Observations) -> tuple[str, Path]:
    """The package in `folder`, or else the installed one called `name`."""
    if probe(seen, folder / EXPORTS_FILE):
        for parent in folder.resolve().parents:
            probe(seen, parent / "__init__.py")
        return import_name(folder / "__init__.py"), folder
    for entry in sys.path:  # A package that is put there later may come first.
        probe(seen, Path(entry, *name.split("."), EXPORTS_FILE))
    installed = list(_installed(name))
    for place in installed:
        if probe(seen, place / EXPORTS_FILE):
            return name, place
    for place in (folder, *installed):
        if (place / "__init__.py").is_file():
            raise TdgenError(
                f"'{place}' has no {EXPORTS_FILE}: it is no generated package, or is one"
                " of an older version of tdgen, which must be generated again"
            )
    raise TdgenError(
        f"'{folder}' is neither the folder of a generated package nor an installed one"
    )


def _installed(name: str) -> Iterator[Path]:
    # To look for a module within a package, Python would import that package.
    top, *inner = name.split(".")
    spec = find_spec(top) if top.isidentifier() and top != "__main__" else None
    for place in (spec and spec.submodule_search_locations) or ():
        yield Path(place, *inner)


def include_folders(packages: Sequence[UsedPackage], seen: Observations) -> list[Path]:
    seen.update(observe(*(package.folder / INCLUDE_FOLDER for package in packages)))
    return [
        folder
        for package in packages
        for folder in (package.folder / INCLUDE_FOLDER, package.folder)
        if folder.is_dir()
    ]


def shipped_definitions(
    texts: Mapping[str, str], folders: Sequence[Path], used: Sequence[Path]
) -> dict[str, str]:
    """The user's `.td` files, each under the name that an `include` finds it by."""
    shipped: dict[str, str] = {}
    for file, text in texts.items():
        path = Path(os.path.abspath(file))
        if _within(path, [BUNDLED_INCLUDES, *used]):
            continue
        names = _within(path, folders) or _within(path, [Path()])
        if not names:
            raise TdgenError(f"cannot ship '{file}': name its folder with -I")
        if not all(map(str.isprintable, names)):
            raise TdgenError(
                f"cannot ship {file!r}: its name is not printable in this locale"
            )
        if not any(name.startswith(("mlir/", "llvm/")) for name in names):
            for name in names:
                shipped.setdefault(f"{INCLUDE_FOLDER}/{name}", text)
    return shipped


def _within(path: Path, folders: Iterable[Path]) -> list[str]:
    absolute = map(os.path.abspath, folders)
    return [path.relative_to(f).as_posix() for f in absolute if path.is_relative_to(f)]
