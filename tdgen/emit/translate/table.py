"""Reads `api/*.api`, the table of MLIR's and LLVM's API.

A line is indexed by its names at once, and parsed only when some C++ uses one of them.
docs/development.md describes the rows.
"""

import re
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from ...cpp import nodes as cpp
from ...cpp.parser import parse_parameters, parse_type
from .sorts import key_of

FOLDER = Path(__file__).with_name("api")

_NAME = r"(?:[\w:]*operator(?:\[\]|[-+*/%&|^~!=<>]*)|[\w:]+)"
_ROW = re.compile(
    rf"(?P<result>.+?[ &*])(?P<names>{_NAME}(?:\|[\w:]+)*)(?:<(?P<variables>[\w, .]+)>)?"
    r"(?:\((?P<parameters>(?:[^()]|\([^()]*\))*)\))? = (?P<body>.+)"
)
_CLASS = re.compile(
    r"(?P<keyword>class|struct|using) (?P<names>[\w:|]+)(?:<(?P<variables>[\w, ]+)>)?"
    r"(?: : (?P<bases>.+?))?(?: = (?P<meaning>.+))?"
)


class ApiClass(NamedTuple):
    # `struct` is one whose values change, and so are copied. `using` is an alias.
    keyword: str
    variables: tuple[str, ...]
    bases: tuple[str, ...]
    # An alias's C++ type, or else the annotation, which by default is the base's.
    meaning: str


class Row:
    def __init__(self, owner: str, match: re.Match[str]) -> None:
        # With its template parameters. Empty for a free function or a constant.
        self.owner = owner
        self.body = match["body"]
        self.is_data = match["parameters"] is None
        # What explicit template arguments are bound to.
        self.variables = _listed(match["variables"])
        self._match = match

    @cached_property
    def result(self) -> cpp.Type:
        return parse_type(self._match["result"].strip())

    @cached_property
    def parameters(self) -> tuple[cpp.Parameter, ...]:
        text = self._match["parameters"]
        found = parse_parameters(text) if text else ()
        if found is None:
            raise ValueError(f"a row's parameters are not C++: {self}")
        return found

    def __str__(self) -> str:
        return f"[{self.owner}] {self._match[0]}"


class Table(NamedTuple):
    classes: dict[str, ApiClass]
    # By the owner's name and the member's.
    rows: dict[tuple[str, str], list[Row]]

    def find(self, owner: str, name: str) -> list[Row]:
        return self.rows.get((owner, name), [])


@cache
def table() -> Table:
    found = Table({}, defaultdict(list))
    for path in sorted(FOLDER.glob("*.api")):
        owners = [""]
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                owners = re.findall(r"[\w:]+(?:<.*?>+)?", line) or [""]
            elif line and not line.startswith("#"):
                _add(found, owners, line, path)
    return found


def _add(found: Table, owners: list[str], line: str, path: Path) -> None:
    if match := _CLASS.fullmatch(line):
        bases = tuple(re.findall(r"[\w:]+(?:<.*>)?", match["bases"] or ""))
        variables, meaning = _listed(match["variables"]), match["meaning"] or ""
        entry = ApiClass(match["keyword"], variables, bases, meaning)
        found.classes.update(dict.fromkeys(match["names"].split("|"), entry))
    elif match := _ROW.fullmatch(line):
        names = match["names"]
        for owner in owners:
            row, key = Row(owner, match), key_of(owner.partition("<")[0])
            for name in [names] if "operator" in names else names.split("|"):
                found.rows[key, key_of(name)].append(row)
    else:
        raise ValueError(f"{path.name} has a line that is no row: {line}")


def _listed(text: str | None) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+(?:\.\.\.)?", text or ""))
