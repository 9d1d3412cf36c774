"""C++ files, each parsed only once a name is sought that it may define."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import filterfalse
from json import detect_encoding
from operator import attrgetter
from typing import TypeVar

from msgspec import Struct

from ..support.disk import read_if_present
from . import nodes as cpp
from .contents import Item, contents_of
from .folders import HEADERS, is_too_large
from .macros import Macro, expand_macros, macro_names, macros_of, possible_uses
from .scopes import enclosing, qualified
from .skeleton import Defined, defined_in
from .source import IDLE_MACRO

_OPERATOR = re.compile(r"operator\W")
_ONLY_WORDS = re.sub(rb"\W", b" ", bytes(range(256)))
_MODELLED = re.compile(rb"\b(\w++)\s*::\s*(?:template\s+)?(?:External|Fallback)Model")
_INCLUDE = re.compile(rb'#\s*include\s*["<](?:[^">\n]*/)?([^">\n./]*)([^">\n/]*)[">]')

_Key = TypeVar("_Key")


class Entry(Struct, eq=False, dict=True):
    file: File
    item: Item
    # Whether other files cannot see it.
    is_local: bool

    def is_named(self, full: str) -> bool:
        name, namespace = self.item.name, self.item.namespace
        if full == qualified(namespace, name):
            return True
        if "::" not in name or not full.startswith(namespace):
            return False
        scope, found, rest = f"::{full}".rpartition(f"::{name}")
        scopes = (*enclosing(namespace), "", *self.file.usings)
        # `a::B::f` is not in `a::a`, though the file uses `a`.
        is_doubled = f"::{name}".startswith(f"::{scope.rpartition('::')[2]}::")
        return bool(found) and not rest and scope[2:] in scopes and not is_doubled

    @cached_property
    def definitions(self) -> list[cpp.Definition]:
        return self.item.read()


class File:
    def __init__(self, path: str, data: bytes, files: Files) -> None:
        self.path, self.files, self.number = path, files, len(files.all)
        # A macro that pastes words together may define a name that the file never spells.
        self.data = expand_macros(data) if b"##" in data else data
        self.is_header = path.endswith(HEADERS)

    @cached_property
    def outline(self) -> _Outline:
        return _Outline(self)

    @cached_property
    def expanded(self) -> bytes:
        """With its own macros expanded, and those of headers."""
        return expand_macros(self.data, self.files.macros_for(self.data))

    @cached_property
    def macros(self) -> Mapping[bytes, Macro | None]:
        return macros_of(self.data)

    @cached_property
    def hosts(self) -> Sequence[File]:
        """Of an `.inc` file, the sources in whose scope it stands."""
        stem, dot, rest = os.path.basename(self.path).partition(".")
        near = self.files.including(stem) if rest.endswith("inc") else ()
        return [file for file in near if (stem, dot + rest) in file.includes]

    @cached_property
    def usings(self) -> Sequence[str]:
        """Each namespace that a `using namespace` may mean."""
        return [used for file in (self, *self.hosts) for used in file.outline.usings]

    @cached_property
    def includes(self) -> list[tuple[str, str]]:
        """The stem and the suffixes of each file that it includes."""
        found = _INCLUDE.findall(self.data)
        return [(os.fsdecode(stem), os.fsdecode(rest)) for stem, rest in found]

    @cached_property
    def defined(self) -> Defined | None:
        return defined_in(self.data, self.files.macros_for)

    def names(self) -> Iterable[tuple[str, str]]:
        """Each word that it may define, after the scope that qualifies it."""
        if self.defined is None:
            return ((scope, _word_of(last)) for scope, last in self.outline.by_tail)
        return self.defined.names

    def may_have(self, outer: str, scope: str, word: str) -> bool:
        if self.defined is None or self.hosts:
            return True
        return self.defined.may_have(outer, scope, word)

    @cached_property
    def words(self) -> set[bytes]:
        return set(self.data.translate(_ONLY_WORDS).split())


class Files:
    """Finds the files that may define a name, so that only those are parsed."""

    def __init__(self, paths: Iterable[str], keywords: Iterable[str]) -> None:
        """A file counts if it has a keyword, or is named like one that such a file includes."""
        self.all: list[File] = []
        self._macro = cache(self._find_macro)
        wanted, others = [keyword.encode() for keyword in keywords], []
        for path in filterfalse(is_too_large, paths):
            data = _read(path)
            if any(keyword in data for keyword in wanted):
                self.all.append(File(path, data, self))
            else:
                others.append(path)
        included = {stem for file in self.all if others for stem, _ in file.includes}
        for path in others:
            if stem_of(path) in included:
                self.all.append(File(path, _read(path), self))

    def _grouped(
        self, keys: Callable[[File], Iterable[_Key]]
    ) -> dict[_Key, list[File]]:
        groups: dict[_Key, list[File]] = {}
        for file in self.all:
            for key in set(keys(file)):
                groups.setdefault(key, []).append(file)
        return groups

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], list[File]]:
        return self._grouped(File.names)

    @cached_property
    def _by_macro(self) -> dict[bytes, list[File]]:
        return self._grouped(lambda f: macro_names(f.data) if f.is_header else ())

    @cached_property
    def _by_include(self) -> dict[str, list[File]]:
        return self._grouped(lambda file: dict(file.includes))

    @cached_property
    def modelled(self) -> set[str]:
        """The last word of each interface that has an external model."""
        files = {*self.mentioning("ExternalModel"), *self.mentioning("FallbackModel")}
        return {name.decode() for f in files for name in _MODELLED.findall(f.data)}

    def including(self, stem: str) -> list[File]:
        return self._by_include.get(stem, [])

    def mentioning(self, word: str) -> list[File]:
        text = word.encode()
        return [file for file in self.all if text in file.data and text in file.words]

    def within(self, namespace: str) -> list[File]:
        """Those that may open or use it."""
        last = namespace.rpartition("::")[2]
        return [
            f for f in self.all if last and (not f.defined or last in f.defined.outer)
        ]

    def macros_for(self, data: bytes) -> dict[bytes, Macro]:
        """The macros of headers that it may use, and those that these use."""
        found: dict[bytes, Macro] = {}
        pending = possible_uses(data)
        while pending:
            if (name := pending.pop()) not in found and (macro := self._macro(name)):
                found[name] = macro
                pending |= possible_uses(macro.text)
        return found

    def _find_macro(self, name: bytes) -> Macro | None:
        """Only if all headers that define it agree."""
        headers = self._by_macro.get(name, ())
        found = [file.macros[name] for file in headers if name in file.macros]
        is_agreed = found and found.count(found[0]) == len(found)
        return found[0] if is_agreed and not IDLE_MACRO.fullmatch(name) else None

    def entries(self, full: str) -> list[Entry]:
        """All that has this qualified name, outside any class's braces."""
        scope, last = _tail(full)
        word, named = _word_of(last), self._by_name.get
        if not (files := {*named((scope, word), ()), *named(("", word), ())}):
            return []
        outer = _tail(full.rpartition("::")[0])[0]
        alike = [
            entry
            for file in sorted(files, key=attrgetter("number"))
            if file.may_have(outer, scope, word)
            for entry in file.outline.by_tail.get((scope, last), ())
        ]
        found = [entry for entry in alike if entry.is_named(full)]
        if len(alike) == len(found) or any("::" not in e.item.name for e in found):
            return found
        # `a::f` may be in any namespace that its file uses, unless one of them declares it.
        items = (entry.item for entry in alike if "::" not in entry.item.name)
        others = {qualified(item.namespace, item.name) for item in items}
        return [entry for entry in found if not any(map(entry.is_named, others))]


def _read(path: str) -> bytes:
    """As UTF-8, with a line feed at the end of each line."""
    data = read_if_present(path) or b""
    # It tells the encodings of Unicode apart by a mark, or by the NULs beside ASCII.
    if (encoding := detect_encoding(data)) != "utf-8":
        data = data.decode(encoding, errors="replace").encode()
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def _tail(name: str) -> tuple[str, str]:
    scope, _, last = name.rpartition("::")
    return scope.rpartition("::")[2], last


def _word_of(name: str) -> str:
    return "operator" if name.startswith("operator") and _OPERATOR.match(name) else name


def stem_of(path: str) -> str:
    return os.path.basename(path).partition(".")[0]


class _Outline:
    def __init__(self, file: File) -> None:
        items, self.usings = contents_of(file.expanded)
        # By the last part of their names, and by the last two.
        self.entries: dict[str, list[Entry]] = {}
        self.by_tail: dict[tuple[str, str], list[Entry]] = {}
        for item in items:
            entry = Entry(file, item, item.is_hidden and not file.is_header)
            tail = _tail(qualified(item.namespace, item.name))
            self.entries.setdefault(tail[1], []).append(entry)
            self.by_tail.setdefault(tail, []).append(entry)
