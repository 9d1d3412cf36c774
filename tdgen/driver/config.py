"""Settles a build's settings: what is given outright, over `[tool.tdgen]`."""

import os
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..emit.output import Topic
from ..emit.targets import TARGETS
from ..support.diagnostics import Location, Source, TdgenError, did_you_mean
from ..support.sources import locate, read_source
from .observations import Observations, observe, probe
from .settings import KINDS, Kind, Settings

TOOL_TABLE = "tool.tdgen"

_EMPTY_OUTPUT = "the output folder's name is empty; for this folder, say '.'"


class NoInputError(TdgenError):
    """Neither the caller nor a configuration names a root file."""


class Table(NamedTuple):
    name: str
    # The keys that another tool reads there.
    foreign_keys: Collection[str] = ()


KEYS = {name.replace("_", "-"): kind for name, kind in KINDS.items()}


def resolve(
    config: str | os.PathLike[str] | None = None,
    more_tables: Sequence[Table] = (),
    **given: Any,
) -> Settings:
    """`given` holds fields of `Settings`, or None. Later tables override earlier ones."""
    values = {
        name: _convert(KINDS[name], value, Path())
        for name, value in given.items()
        if value is not None
    }
    if given.get("output") == "":
        raise TdgenError(_EMPTY_OUTPUT)
    seen: Observations = {}
    if config is None and "files" not in values:
        config = _nearest_pyproject(seen)
    if config is not None:
        seen |= observe(config)
        values = _read(Path(config), [Table(TOOL_TABLE), *more_tables]) | values
    settings = Settings(**values, observations=seen)
    if not settings.files:
        where = f"'{config}'" if config else "a pyproject.toml"
        raise NoInputError(
            f"no input: name a .td file, or set 'files' under [{TOOL_TABLE}] in {where}"
        )
    _check_target(settings.target, None)
    _check_topics(settings.strict_on, None)
    if settings.dialect_extension and not TARGETS[settings.target].has_extensions:
        raise TdgenError("a dialect extension needs the target 'mlir'")
    return settings


def _convert(kind: Kind, value: Any, base: Path) -> Any:
    is_single = not kind.is_list or isinstance(value, str | os.PathLike)
    items = [value] if is_single else list(value)
    if unfit := next((item for item in items if "\0" in str(item)), None):
        raise TdgenError(f"{str(unfit)!r} holds a NUL, which no name or path can")
    converted = [base / i if kind.item is Path else kind.item(i) for i in items]
    return tuple(converted) if kind.is_list else converted[0]


def _nearest_pyproject(seen: Observations) -> Path | None:
    # Relative, so that messages and depfiles hold the paths that a user would type.
    for depth in range(len(Path.cwd().parts)):
        candidate = Path(*[".."] * depth, "pyproject.toml")
        if probe(seen, candidate):
            return candidate
    return None


def _read(path: Path, tables: Sequence[Table]) -> dict[str, Any]:
    import tomllib

    source = read_source(path)
    try:
        document = tomllib.loads(source.text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(source, str(error)) from None
    except (RecursionError, ValueError) as error:  # Vast nesting, or a vast number.
        raise TdgenError(f"cannot read '{path}': {error}") from None
    base = path.parent
    values: dict[str, Any] = {"output": base / Settings.output}
    for table, foreign_keys in tables:
        for key, value in _table(document, table, source).items():
            if key in foreign_keys:
                continue
            _check(key, value, table, _find_key(source, table, key))
            values[key.replace("-", "_")] = _convert(KEYS[key], value, base)
    return values


def _table(document: Any, name: str, source: Source) -> Mapping[str, object]:
    for part in name.split("."):
        document = document.get(part, {})
        if not isinstance(document, dict):
            raise TdgenError(f"[{name}] must be a table", _find_key(source, name, part))
    table: Mapping[str, object] = document
    return table


def _check(key: str, value: object, table: str, location: Location) -> None:
    if key not in KEYS:
        hint = did_you_mean(key, KEYS) or f"; the keys are {', '.join(KEYS)}"
        raise TdgenError(f"unknown key '{key}' in [{table}]{hint}", location)
    kind = KEYS[key]
    items = value if isinstance(value, list) else [value]
    wanted = bool if kind.item is bool else str
    if isinstance(value, list) != kind.is_list or not all(
        isinstance(item, wanted) and "\0" not in str(item) for item in items
    ):
        raise TdgenError(f"'{key}' must be {kind.description}", location)
    if key == "output" and not value:
        raise TdgenError(_EMPTY_OUTPUT, location)
    if key == "target":
        _check_target(str(value), location)
    if key == "strict-on":
        _check_topics(items, location)


def _check_target(target: str, location: Location | None) -> None:
    if target not in TARGETS:
        known = ", ".join(TARGETS)
        raise TdgenError(f"unknown target '{target}'; there are {known}", location)


def _check_topics(topics: Sequence[object], location: Location | None) -> None:
    for topic in topics:
        if topic not in list(Topic):
            known = ", ".join(Topic)
            raise TdgenError(f"unknown topic '{topic}'; there are {known}", location)


def _find_key(source: Source, table: str, key: str) -> Location:
    """Where `key` is written. tomllib keeps no places, so this searches the text."""
    start = max(source.text.find(f"[{table}"), 0)
    pattern = re.compile(rf"^[^#\n]*?(?<![\w-])({re.escape(key)})[\"']?\s*[=.\]]", re.M)
    match = pattern.search(source.text, start)
    return Location(source, match.start(1) if match else start)


def _syntax_error(source: Source, message: str) -> TdgenError:
    reason, _, place = message.rpartition(" (at ")
    if match := re.match(r"line (\d+), column (\d+)", place):
        return TdgenError(reason, locate(source, int(match[1]), int(match[2])))
    return TdgenError(reason, Location(source, len(source.text)))
