"""The index of the natives that tdgen ships, so that a build parses none of their source.

`shipped.jsonl` has a line for each binding. `python -m tdgen.emit.natives.shipped` writes it
from the syntax trees of `runtime/dialects`, and a test refuses one that is out of date.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ...support.diagnostics import Source
from ..python.code import Symbol
from .bindings import Bindings, Native

FOLDER = Path(__file__).parents[2] / "runtime" / "dialects"
INDEX = Path(__file__).with_name("shipped.jsonl")
# Where a generated package has its copy of `FOLDER`.
PACKAGE = "._runtime.dialects"


@cache
def natives() -> list[Native]:
    lines = INDEX.read_text(encoding="utf-8").splitlines()
    return [from_row(PACKAGE, *row) for row in json.loads(f"[{','.join(lines)}]")]


def candidates(kind: str, name: str) -> list[Native]:
    """The natives of `kind` that are called `name`, in any namespace."""
    return _by_name().get((kind, unqualified(name)), [])


@cache
def may_mean(kind: str, name: str) -> bool:
    """Whether `name` means a native of `kind` in some namespace."""
    return any(native.name.endswith(name) for native in candidates(kind, name))


def named(kind: str, names: Iterable[str]) -> list[Native]:
    """The natives of `kind` that have exactly one of these names, in that order."""
    known = _by_full_name(kind)
    return [native for name in names if name in known for native in known[name]]


@cache
def _by_full_name(kind: str) -> dict[str, list[Native]]:
    found: dict[str, list[Native]] = {}
    for native in natives():
        if native.kind == kind:
            found.setdefault(native.name, []).append(native)
    return found


@cache
def unqualified(name: str) -> str:
    return name.rpartition("::")[2]


@cache
def _by_name() -> dict[tuple[str, str], list[Native]]:
    found: dict[tuple[str, str], list[Native]] = defaultdict(list)
    for native in natives():
        found[native.kind, unqualified(native.name)].append(native)
    return dict(found)


def read_sources() -> list[Native]:
    """The bindings as their modules state them, which are held to a user's rules."""
    found: list[Native] = []
    for path in sorted(FOLDER.rglob("*.py")):
        bindings = Bindings(Source(str(path), path.read_text(encoding="utf-8")))
        bindings.refuse_nested()
        bindings.refuse_redefinitions()
        parts = path.relative_to(FOLDER).with_suffix("").parts
        found += bindings.natives(".".join([PACKAGE, *parts]))
    # The first that fits an op is taken, so those that fit only some come first.
    return sorted(found, key=lambda native: not native.having)


def index_text() -> str:
    return "".join(f"{json.dumps(row_of(native))}\n" for native in read_sources())


def row_of(native: Native) -> list[object]:
    row: list[object] = [native.kind, native.name, native.arguments]
    if symbol := native.symbol:
        row += [symbol.module.removeprefix(PACKAGE).lstrip("."), symbol.name]
        if native.is_class:
            row.append(native.mlir_name)
            row += [None, native.having] if native.having else []
        else:
            row += [native.returns, [native.arity.start, native.arity.stop]]
            row += [native.having] if native.having else []
    return row


def from_row(
    package: str,
    kind: str,
    name: str,
    arguments: list[str],
    module: str = "",
    definition: str = "",
    name_or_returns: str | None = None,
    arity: tuple[int, int] | None = None,
    having: str = "",
) -> Native:
    is_class = bool(module) and arity is None
    return Native(
        kind=kind,
        name=name,
        arguments=tuple(arguments),
        symbol=Symbol(f"{package}.{module}", definition) if module else None,
        is_class=is_class,
        mlir_name=name_or_returns if is_class else None,
        returns=None if is_class else name_or_returns,
        arity=range(*arity or (0, 0)),
        location=None,
        having=having,
    )


if __name__ == "__main__":
    INDEX.write_text(index_text(), encoding="utf-8")
