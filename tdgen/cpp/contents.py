"""Lists what the text of a C++ file defines outside any class.

A definition is read when it is asked for, unless an idle core has read all of them into the cache.
"""

from __future__ import annotations

import pickle
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ..support import cache
from ..support.stack import deeper
from . import nodes as cpp
from .parser import parse_expression
from .reading.statements import CLASSES, Reader
from .reading.types import MAX_DEPTH, MAX_FRAMES, UnreadableError, child_of_type
from .scopes import enclosing, qualified
from .source import read_source

if TYPE_CHECKING:
    from tree_sitter import Node as Syntax

_MAX_USINGS = 256
_DECLARING = ("function_definition", "declaration")
_INNER_USING = re.compile(rb"^[ \t]+using\s+namespace\s+(?:::)?([\w:]+)\s*;", re.M)


class Item(Struct, frozen=True):
    # As written, in `namespace`: `AddOp::verify`.
    name: str
    namespace: str
    # Whether only a file that includes this one can see it.
    is_hidden: bool
    is_class: bool
    read: Callable[[], list[cpp.Definition]]


# The items, and each namespace that a `using namespace` may mean.
Contents: TypeAlias = tuple[list[Item], list[str]]


def contents_of(text: bytes) -> Contents:
    kept = cache.get(_key(text))
    found: Contents = pickle.loads(kept) if kept else _Lister(text).contents
    return found


def keep_contents(text: bytes) -> None:
    if not cache.has(key := _key(text)):
        items, usings = _Lister(text).contents
        # Each is packed alone, since a build needs only some.
        packed = [
            replace(item, read=partial(pickle.loads, pickle.dumps(item.read())))
            for item in items
        ]
        cache.put(key, pickle.dumps((packed, usings)))


def _key(text: bytes) -> str:
    return cache.key("contents", text)


class _Lister:
    @deeper(MAX_FRAMES)
    def __init__(self, text: bytes) -> None:
        source = read_source(text)
        self._reader = Reader(source)
        self._items: list[Item] = []
        self._usings: list[str] = []
        self._add_all(source.root, "", False, 0)
        # One within a function holds for the whole file here, after all the others.
        for used in dict.fromkeys(_INNER_USING.findall(text)):
            self._use(used.decode(), "")
        values: dict[str, set[str]] = {}
        for name, value in source.defines:
            values.setdefault(name, set()).add(value.strip())
        for name, texts in values.items():
            self._items.append(
                Item(name, "", True, False, partial(_macro, name, *texts))
            )
        self.contents = self._items, self._usings

    def _add_all(self, body: Syntax, namespace: str, hides: bool, depth: int) -> None:
        for node in body.named_children if depth < MAX_DEPTH else ():
            try:
                self._add(node, namespace, hides, depth + 1)
            except UnreadableError:
                self._reader = Reader(self._reader.source)

    def _add(self, node: Syntax, namespace: str, hides: bool, depth: int) -> None:
        reader, body = self._reader, node.child_by_field_name("body")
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
                read = partial(_definitions, Reader(reader.source), node, name)
                is_hidden, is_class = hides and "::" not in name, node.type in CLASSES
                self._items.append(Item(name, namespace, is_hidden, is_class, read))

    def _use(self, used: str, namespace: str) -> None:
        scopes = (*enclosing(namespace), "", *self._usings)
        meant = (qualified(scope, used) for scope in scopes)
        usings = dict.fromkeys([*self._usings, *filter(_is_likely, meant)])
        self._usings = list(usings)[:_MAX_USINGS]

    def _names(self, node: Syntax) -> Iterator[str]:
        reader = self._reader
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


@deeper(MAX_FRAMES)
def _definitions(reader: Reader, node: Syntax, name: str) -> list[cpp.Definition]:
    return [
        each
        for each in reader.definitions(node)
        if each.name == name
        or (isinstance(each, cpp.Enum) and name in dict(each.cases))
    ]


def _macro(name: str, text: str, *others: str) -> list[cpp.Definition]:
    value = (
        cpp.Unknown(name, "macro with several values") if others else _constant(text)
    )
    return [cpp.Variable(name, cpp.Type("auto", is_const=True), value)]


def _constant(text: str) -> cpp.Expression:
    """Of a `#define`. Without parentheses, `1 + 1` would mix with what stands around it."""
    # A unary operator takes all of it only if no other can take a part.
    match parse_expression(f"!{text}"):
        case cpp.Binary(","):  # A list, of items or of arguments.
            pass
        case cpp.Binary() | cpp.Conditional():
            return cpp.Unknown(text, "macro whose operator is not in parentheses")
    return parse_expression(text)
