"""C++ files, each parsed only once a name is sought that it may define."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from json import detect_encoding
from operator import attrgetter
from typing import TYPE_CHECKING

from ..support.disk import read_if_present
from . import nodes as cpp
from .folders import HEADERS
from .macros import Macro, expand_macros, macros_of, possible_uses
from .parser import parse_expression
from .reading.statements import CLASSES, Reader
from .reading.types import MAX_DEPTH, UnreadableError, child_of_type
from .source import IDLE_MACRO, read_source

if TYPE_CHECKING:
    from tree_sitter import Node as Syntax

# A larger file is not read.
MAX_FILE_BYTES = 1 << 23

_MAX_USINGS = 256
_DECLARING = ("function_definition", "declaration")
_OPERATOR = re.compile(r"operator\W")
_ONLY_WORDS = re.sub(rb"\W", b" ", bytes(range(256)))
_INCLUDE = re.compile(rb'#\s*include\s*["<](?:[^">\n]*/)?([^">\n./]*)([^">\n/]*)[">]')
# What stands around a name where it is defined, with what is before it read backwards.
# They err towards yes.
_AFTER = re.compile(rb"\s*(?:[(={;\[,}<]|:(?!:)|final\b|/[/*])")
_QUALIFIERS = re.compile(rb"(?:\s*::(?:>[^;{}]*?<)?\w+)*")
_BEFORE = re.compile(
    rb"(?:::)?\s+(?!(?:nruter|esle|esac|wen|ecapseman)\b)\w|\s*[*&]|\s+>| \}"
    rb"|\s+\)\w+\((?:epytlced|sangila)"
)
# A brace or a comma, or else a comment.
_BEFORE_CASE = re.compile(rb"\s*(?:[{,]|/\*|\n[^\n]*(?://|\Z)|\Z)")
_INNER_USING = re.compile(rb"^[ \t]+using\s+namespace\s+(?:::)?([\w:]+)\s*;", re.M)


def qualified(scope: str, name: str) -> str:
    return f"{scope}::{name}" if scope and name else scope or name


@cache
def enclosing(namespace: str) -> Sequence[str]:
    """`a::b`, then `a`; not the global one."""
    parts = namespace.split("::") if namespace else []
    return ["::".join(parts[:count]) for count in range(len(parts), 0, -1)]


@dataclass(eq=False)
class Entry:
    """Something that a file defines outside any class."""

    file: File
    # As written, in `namespace`: `AddOp::verify`.
    name: str
    namespace: str
    # Whether other files cannot see it.
    is_local: bool
    # For a macro, its text.
    syntax: Syntax | str

    def is_named(self, full: str) -> bool:
        if full == qualified(self.namespace, self.name):
            return True
        if "::" not in self.name or not full.startswith(self.namespace):
            return False
        scope, found, rest = f"::{full}".rpartition(f"::{self.name}")
        scopes = (*enclosing(self.namespace), "", *self.file.usings)
        # `a::B::f` is not in `a::a`, though the file uses `a`.
        is_doubled = f"::{self.name}".startswith(f"::{scope.rpartition('::')[2]}::")
        return bool(found) and not rest and scope[2:] in scopes and not is_doubled

    @cached_property
    def definitions(self) -> list[cpp.Definition]:
        if isinstance(self.syntax, str):
            value = _constant(self.syntax)
            return [cpp.Variable(self.name, cpp.Type("auto", is_const=True), value)]
        return [
            each
            for each in self.file.outline.reader.definitions(self.syntax)
            if each.name == self.name
            or (isinstance(each, cpp.Enum) and self.name in dict(each.cases))
        ]


def _constant(text: str) -> cpp.Expression:
    """Of a `#define`. Without parentheses, `1 + 1` would mix with what stands around it."""
    # A unary operator takes all of it only if no other can take a part.
    match parse_expression(f"!{text}"):
        case cpp.Binary(","):  # A list, of items or of arguments.
            pass
        case cpp.Binary() | cpp.Conditional():
            return cpp.Unknown(text, "macro whose operator is not in parentheses")
    return parse_expression(text)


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
        near = self.files.mentioning(stem) if rest.endswith("inc") else ()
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

    def may_define(self, word: str) -> bool:
        """The answer does not depend on whether the file has been parsed yet."""
        is_ruled_out = "outline" in vars(self) and word not in self.outline.entries
        return not is_ruled_out and self._looks_defined(word.encode())

    def _looks_defined(self, word: bytes) -> bool:
        data, end = self.expanded, 0
        while (start := data.find(word, end)) >= 0:
            end = start + len(word)
            if data[start - 1 : start] in b".(!" and start:
                continue
            before = data[max(start - 160, 0) : start][::-1]
            if before.startswith((b" enifed", b" ecapseman")):
                if re.match(rb" +[^\s{]", data[end : end + 80]):
                    return True
            elif after := _AFTER.match(data, end):
                scope = _QUALIFIERS.match(before)
                if _BEFORE.match(before, scope.end() if scope else 0):
                    return True
                is_case = after[0][-1:] in b",=}/" and _BEFORE_CASE.match(before)
                # A constructor has no type before it.
                if is_case or before.startswith(b"::" + word[::-1]):
                    return True
        return False


class Files:
    """Finds the files that mention a word, without parsing any."""

    def __init__(self, paths: Iterable[str], keywords: Iterable[str]) -> None:
        """A file counts if it has a keyword, or is named like one that such a file includes."""
        self.all: list[File] = []
        self.too_large: list[str] = []
        self._by_word: dict[bytes, list[File]] = defaultdict(list)
        self._ending_in = cache(self._find_ending_in)
        self._mentions = cache(lambda word: frozenset(self.mentioning(word)))
        # By a word: the files that mention it and have not been asked for it yet, and
        # those that have, and define it.
        self._unasked = cache(lambda word: set(self.mentioning(word)))
        self._defining: dict[str, list[File]] = defaultdict(list)
        self._macro = cache(self._find_macro)
        wanted, others = [keyword.encode() for keyword in keywords], []
        for path in paths:
            if os.path.getsize(path) > MAX_FILE_BYTES:
                self.too_large.append(path)
                continue
            data = _read(path)
            if any(keyword in data for keyword in wanted):
                self._add(File(path, data, self))
            else:
                others.append(path)
        included = {stem for file in self.all if others for stem, _ in file.includes}
        for path in others:
            if stem_of(path) in included:
                self._add(File(path, _read(path), self))

    def _add(self, file: File) -> None:
        self.all.append(file)
        for word in set(file.data.translate(_ONLY_WORDS).split()):
            self._by_word[word].append(file)

    def mentioning(self, word: str) -> list[File]:
        return self._by_word.get(word.encode(), [])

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
        definition = re.compile(rb"define[ \t]+%s\(" % name)
        found = [
            file.macros[name]
            for file in self.mentioning(name.decode())
            if file.is_header and definition.search(file.data) and name in file.macros
        ]
        is_agreed = found and found.count(found[0]) == len(found)
        return found[0] if is_agreed and not IDLE_MACRO.fullmatch(name) else None

    def entries(self, full: str) -> list[Entry]:
        """All that has this qualified name, outside any class's braces."""
        found = self._ending_in(*_tail(full))
        return found and [entry for entry in found if entry.is_named(full)]

    def _find_ending_in(self, scope: str, last: str) -> list[Entry]:
        is_operator = last.startswith("operator") and _OPERATOR.match(last)
        word = "operator" if is_operator else last
        near = self._mentions(scope or word)
        unasked, defining = self._unasked(word), self._defining[word]
        if asked := unasked & near:
            unasked -= asked
            defining += (f for f in asked if word == "operator" or f.may_define(word))
            defining.sort(key=attrgetter("number"))
        tail = scope, last
        return [
            entry
            for file in defining
            if file in near
            for entry in file.outline.by_tail.get(tail, ())
        ]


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


def stem_of(path: str) -> str:
    return os.path.basename(path).partition(".")[0]


class _Outline:
    def __init__(self, file: File) -> None:
        self._file = file
        source = read_source(file.expanded)
        self.reader = Reader(source)
        # By the last part of their names, and by the last two.
        self.entries: dict[str, list[Entry]] = {}
        self.by_tail: dict[tuple[str, str], list[Entry]] = {}
        self.usings: list[str] = []
        self._add_all(source.root, "", False, 0)
        # One within a function holds for the whole file here, after all the others.
        for used in dict.fromkeys(_INNER_USING.findall(file.data)):
            self._use(used.decode(), "")
        for name, text in source.defines:
            self._enter(name, "", True, text)

    def _add_all(self, body: Syntax, namespace: str, hides: bool, depth: int) -> None:
        for node in body.named_children if depth < MAX_DEPTH else ():
            try:
                self._add(node, namespace, hides, depth + 1)
            except UnreadableError:
                self.reader = Reader(self.reader.source)

    def _add(self, node: Syntax, namespace: str, hides: bool, depth: int) -> None:
        reader, body = self.reader, node.child_by_field_name("body")
        if node.type == "namespace_definition" and body:
            named = node.child_by_field_name("name")
            is_inline = node.children[0].type == "inline"
            inner = reader.name(named).name if named and not is_inline else ""
            self._add_all(body, qualified(namespace, inner), hides or not named, depth)
        elif node.type == "linkage_specification" and body:
            self._add_all(body, namespace, hides, depth)
        elif node.type == "using_declaration" and child_of_type(node, "namespace"):
            self._use(reader.name(node.named_children[0]).name, namespace)
        else:
            inner_node = node
            while inner_node.type == "template_declaration":
                inner_node = inner_node.named_children[-1]
            # Whatever a source file does not share through a header is its own.
            is_shared = inner_node.type in _DECLARING
            hides |= not is_shared or reader.has_word(inner_node, "static", "constexpr")
            for name in self._names(inner_node):
                self._enter(name, namespace, hides and "::" not in name, node)

    def _use(self, used: str, namespace: str) -> None:
        scopes = (*enclosing(namespace), "", *self.usings)
        meant = (qualified(scope, used) for scope in scopes)
        usings = dict.fromkeys([*self.usings, *filter(_is_likely, meant)])
        self.usings = list(usings)[:_MAX_USINGS]

    def _enter(
        self, name: str, namespace: str, hides: bool, what: Syntax | str
    ) -> None:
        is_local = hides and not self._file.is_header
        entry = Entry(self._file, name, namespace, is_local, what)
        self.entries.setdefault(name.rpartition("::")[2], []).append(entry)
        self.by_tail.setdefault(_tail(qualified(namespace, name)), []).append(entry)

    def _names(self, node: Syntax) -> Iterator[str]:
        reader = self.reader
        if node.type in _DECLARING:
            specifier = node.child_by_field_name("type")
            if specifier and specifier.type in (*CLASSES, "enum_specifier"):
                yield from self._names(specifier)
            for declarator in node.children_by_field_name("declarator"):
                if named := reader.declared(node, declarator).name:
                    yield reader.name(named).name
        elif node.type in CLASSES:
            named = node.child_by_field_name("name")
            if named and node.child_by_field_name("body"):
                yield reader.name(named).name
        else:
            for each in reader.definitions(node):
                yield each.name
                if isinstance(each, cpp.Enum) and not each.is_scoped:
                    yield from dict(each.cases)


def _is_likely(namespace: str) -> bool:
    parts = namespace.split("::")
    return len(parts) == len(set(parts)) <= 4
