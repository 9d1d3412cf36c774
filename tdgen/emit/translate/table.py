"""Reads `api/*.api`, the table of MLIR's and LLVM's API.

A class's rows are indexed when some C++ uses that class, and each is parsed when it is used.
docs/development.md describes the rows.
"""

import re
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path

from msgspec import Struct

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
_OWNER = re.compile(r"[\w:]+(?:<.*?>+)?")
_BASE = re.compile(r"[\w:]+(?:<.*>)?")


class ApiClass(Struct, frozen=True):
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
        # The first, if it has several.
        self.name = match["names"].partition("|")[0]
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


class Table:
    def __init__(self) -> None:
        self.classes: dict[str, ApiClass] = {}
        # By the owner's name: each of its sections, with the owner as that spells it.
        self._sections: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
        self.rows_of = cache(self._read_rows)
        self.find = cache(self._find)
        for path in sorted(FOLDER.glob("*.api")):
            lines = self._open("[]")
            for line in path.read_text(encoding="utf-8").splitlines():
                if line.startswith("["):
                    lines = self._open(line)
                elif match := _CLASS.fullmatch(line):
                    self._add_class(match)
                elif line and not line.startswith("#"):
                    lines.append(line)

    @property
    def owners(self) -> list[str]:
        return list(self._sections)

    def _find(self, owner: str, name: str) -> list[Row]:
        return self.rows_of(owner).get(name, [])

    def _open(self, heading: str) -> list[str]:
        lines: list[str] = []
        for owner in _OWNER.findall(heading) or [""]:
            self._sections[key_of(owner.partition("<")[0])].append((owner, lines))
        return lines

    def _add_class(self, match: re.Match[str]) -> None:
        bases = tuple(_BASE.findall(match["bases"] or ""))
        variables, meaning = _listed(match["variables"]), match["meaning"] or ""
        entry = ApiClass(match["keyword"], variables, bases, meaning)
        self.classes.update(dict.fromkeys(match["names"].split("|"), entry))

    def _read_rows(self, key: str) -> dict[str, list[Row]]:
        """By the member's name."""
        rows: dict[str, list[Row]] = {}
        for owner, lines in self._sections.get(key, ()):
            for line in lines:
                if not (match := _ROW.fullmatch(line)):
                    raise ValueError(f"the API table has a line that is no row: {line}")
                row, names = Row(owner, match), match["names"]
                for name in [names] if "operator" in names else names.split("|"):
                    rows.setdefault(key_of(name), []).append(row)
        return rows


table = cache(Table)


def _listed(text: str | None) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+(?:\.\.\.)?", text)) if text else ()
