"""Writes `_exports.py`, and in a package that uses others `_uses.py`."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

from ....ods.model.dialects import Dialect
from ...exports import version
from ...natives.shipped import row_of
from ...python.code import Assign, Expr, dict_of, list_of, string, tuple_of
from ...python.modules import Module
from ..context import Context
from ..files import Files
from ..package.runtime_files import RUNTIME, runtime_files
from ..records import Member, digest_of, spelling_of
from .shared_runtime import SharedRuntime, module_of, runtime_homes
from .used import members_of


def write(
    written: list[Dialect], packages: Iterable[str], context: Context, files: Files
) -> None:
    """Call this once all other files are there, the runtime's too."""
    used, output = context.used, files.output
    if context.options.ship_td:
        output.files |= runtime_files(_common_runtime())
    homes = runtime_homes(used.packages)
    if used.packages:
        runtime = SharedRuntime(homes, output.files)
        output.files = runtime.files
        needs = {
            package: (sorted(runtime.imported.get(package, ())), digests)
            for package, digests in used.relied_on.items()
        }
        _write_tables(".uses", {"VERSION": version(), "NEEDS": needs}, files)
    modules = (module_of(p) for p in output.files if p.startswith("_runtime/"))
    natives = [
        native
        for native in context.natives.user
        if native.kind not in ("module_pass", "subclass")
    ]
    roots = set(map(os.path.abspath, context.options.roots))
    tables = {
        "VERSION": version(),
        "USES": [package.package for package in used.packages],
        "RUNTIME": sorted(m for m in modules if m not in homes),
        "DIALECTS": {name: context.names.package(name) for name in packages},
        "WHOLE": list(context.dialects),
        "MEMBERS": {d.name: dict(_members(d, roots, context)) for d in written},
        "TRAITS": files.exported_traits,
        "INTERFACES": files.exported_interfaces,
        "CONSTRAINTS": files.exported_constraints,
        "PATTERNS": files.exported_patterns,
        "PASSES": files.exported_passes,
        "NATIVES": [tuple(row_of(native)) for native in natives],
        "WITH_NATIVES": [d.name for d in written if _has_natives(d, context)],
    }
    _write_tables(".exports", tables, files)


def _common_runtime() -> Iterator[str]:
    """What any dialect may call. A package that is meant to be used has it all."""
    for folder in ("definitions", "dialects/builtin", "ops", "syntax"):
        for path in (RUNTIME / folder).glob("*.py"):
            yield f"._runtime.{folder.replace('/', '.')}.{path.stem}"


def _members(
    dialect: Dialect, roots: set[str], context: Context
) -> Iterator[tuple[str, tuple[str, str, int]]]:
    for member in members_of(dialect):
        symbol = context.names.symbol(member)
        module, name = symbol.module.rpartition(".")[2], symbol.name
        if module != "ops" or dialect.name in context.dialects:
            row = (f"{module}.{name}", digest_of(member), _depth(member, roots))
            yield spelling_of(member), row


def _depth(member: Member, roots: set[str]) -> int:
    depth, source = 0, member.origin.location.source
    while source.included_from and os.path.abspath(source.path) not in roots:
        depth, source = depth + 1, source.included_from.source
    return depth


def _has_natives(dialect: Dialect, context: Context) -> bool:
    prefixes = [f"{sigil}{dialect.name}." for sigil in ("", "!", "#")]
    prefixes += [f"{dialect.cpp_namespace}::"] * bool(dialect.cpp_namespace)
    return any(
        native.name.startswith(tuple(prefixes)) for native in context.natives.user
    )


def _write_tables(name: str, tables: dict[str, Any], files: Files) -> None:
    module = Module(name.replace(".", "._"))
    statements = {
        key.lower(): module.statement(Assign(key, _literal(value), _TYPES[key]), 0)
        for key, value in tables.items()
    }
    files.write(module, f"{name[1:]}.py.jinja", **statements)


_TYPES = {
    "VERSION": "str",
    "NEEDS": "dict[str, tuple[list[str], dict[str, str]]]",
    "USES": "list[str]",
    "RUNTIME": "list[str]",
    "DIALECTS": "dict[str, str]",
    "WHOLE": "list[str]",
    "MEMBERS": "dict[str, dict[str, tuple[str, str, int]]]",
    "TRAITS": "dict[str, str]",
    "INTERFACES": "dict[str, tuple[str, ...]]",
    "CONSTRAINTS": "list[str]",
    "PATTERNS": "dict[str, str]",
    "PASSES": "list[str]",
    "NATIVES": "list[tuple[object, ...]]",
    "WITH_NATIVES": "list[str]",
}


def _literal(value: object) -> Expr:
    match value:
        case str():
            return string(value)
        case dict():
            return dict_of((_literal(k), _literal(v)) for k, v in value.items())
        case list():
            return list_of(map(_literal, value))
        case tuple():
            return tuple_of(map(_literal, value))
    return repr(value)
