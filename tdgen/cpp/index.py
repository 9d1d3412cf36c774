"""Finds C++ definitions by name, as a compiler's lookup would.

Includes are not followed: each file sees all that any other shares. Where two files
define the same thing, the one whose path is nearer to the asker's counts.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property

from msgspec import Struct

from . import homes
from . import nodes as cpp
from .files import Entry, File, Files
from .found import Found as Found
from .found import Scope as Scope
from .found import found_in, merged, unless_rivalled, unless_specialized
from .scopes import enclosing, qualified

_MAX_INDIRECTIONS = 16

# A definition within a class, and its file.
_Member = tuple[cpp.Definition, str]


class GeneratedClass(Struct, frozen=True):
    """A class that no C++ file declares."""

    # Qualified names.
    bases: Sequence[str]
    # Given a name, the members that have it, each with the file that holds it.
    members: Callable[[str], Iterable[_Member]]
    file: str


class Index:
    def __init__(
        self,
        paths: Sequence[str] = (),
        generated: Callable[[str], GeneratedClass | None] = lambda name: None,
        namespaces: Mapping[str, str] | None = None,
        always_used: Sequence[str] = (),
        keywords: Sequence[str] = ("",),
    ) -> None:
        """Nothing is read until a name is sought.

        `namespaces` tells, by the file that code is generated from, which one it goes into.
        `always_used` are the namespaces that any file is taken to use. A file with none
        of the `keywords` is left out, unless it is named like one that another includes.
        """
        self._paths, self._keywords = paths, keywords
        self._namespaces = namespaces or {}
        self._always_used = always_used
        self._roots = tuple(f"{root}::" for root in ("std", *always_used))
        self._generated = cache(generated)
        self.find = cache(self._find)
        self.candidates = cache(self._candidates)
        self._is_namespace = cache(self._find_is_namespace)
        self._own = cache(self._find_own)
        self._written = cache(self._find_written)
        self._homes = cache(self._find_homes)
        self._usings = cache(self._find_usings)
        self._written_members = cache(self._find_written_members)
        self._generated_members = cache(self._find_generated_members)
        self._prefixes = cache(self._find_prefixes)
        self.derived_within = cache(self._derived_within)
        self.bases = cache(self._bases)
        self._settled: dict[tuple[str, ...], tuple[Found, ...]] = {}
        # The names being resolved, since aliases and bases may run in a circle.
        self._open: set[tuple[str, ...]] = set()
        self._circles = 0

    def with_generated(
        self, generated: Callable[[str], GeneratedClass | None]
    ) -> Index:
        """Another index. The two share only what the files alone decide."""
        index = Index(self._paths, generated, self._namespaces, self._always_used)
        index._files, index._by_path = self._files, self._by_path
        index._entries, index._written = self._entries, self._written
        index._homes, index._usings = self._homes, self._usings
        index.candidates = self.candidates
        return index

    @property
    def has_files(self) -> bool:
        return bool(self._paths)

    @cached_property
    def _files(self) -> Files:
        return Files(self._paths, self._keywords)

    @cached_property
    def _entries(self) -> Callable[[str], Sequence[Entry]]:
        return cache(self._files.entries) if self._paths else lambda full: ()

    @cached_property
    def _by_path(self) -> dict[str, File]:
        return {file.path: file for file in self._files.all}

    def _candidates(self, name: str, scope: Scope) -> tuple[str, ...]:
        """The qualified names that `name` may mean, the likeliest first."""
        head, colons, rest = name.partition("::")
        aliases = (
            node.type.name + colons + rest
            for file in (self._homes(scope.file) if colons else ())
            for entry in file.outline.entries.get(head, ())
            for node in entry.definitions
            if isinstance(node, cpp.Alias) and not node.type.arguments
        )
        prefixes = self._prefixes(scope)
        return tuple(dict.fromkeys([p + n for n in (*aliases, name) for p in prefixes]))

    def _find_prefixes(self, scope: Scope) -> list[str]:
        outer = [*enclosing(scope.namespace), *self.used_namespaces(scope)]
        return [namespace and f"{namespace}::" for namespace in outer]

    def used_namespaces(self, scope: Scope) -> tuple[str, ...]:
        return self._usings(scope.file)

    def _find_usings(self, path: str) -> tuple[str, ...]:
        usings = (used for file in self._homes(path) for used in file.usings)
        return tuple(dict.fromkeys(["", *usings, *self._always_used]))

    def _find(self, name: str, scope: Scope) -> tuple[Found, ...]:
        """What `name` means in `scope`: one thing, or all overloads of a function.

        A function whose body is nowhere is given by its declaration.
        """
        # No class has a member called `mlir`.
        is_rooted = name.startswith(self._roots)
        for namespace in enclosing(scope.namespace):
            if is_rooted and not self._is_namespace(namespace):
                continue
            if found := self._within(namespace, name, scope):
                # Those that argument-dependent lookup would add come last.
                is_free = _is_function(found[0]) and not self._is_class(
                    namespace, scope
                )
                return (
                    _distinct([*found, *self._outer(name, scope)]) if is_free else found
                )
        return self._outer(name, scope)

    def _outer(self, name: str, scope: Scope) -> tuple[Found, ...]:
        return self._kept((name, scope.file), self._find_outer, name, scope)

    def _find_outer(self, name: str, scope: Scope) -> tuple[Found, ...]:
        groups = [
            self._within(outer, name, scope) for outer in self.used_namespaces(scope)
        ]
        first = next(filter(None, groups), ())
        if first and _is_function(first[0]):
            return _distinct(
                each for group in groups for each in group if _is_function(each)
            )
        return first

    def members(self, owner: str, name: str, file: str = "") -> tuple[Found, ...]:
        """What the class or namespace `owner` has by this name, or else its bases have.

        `file` is the asker's, which matters for a class that is local to one.
        """
        generated = self._generated(owner)
        scope = Scope(owner, file or (generated.file if generated else ""))
        return self._member(owner, name, scope)

    def own_members(self, owner: str, name: str, file: str = "") -> list[Found]:
        """As `members`, but not those that it inherits."""
        generated = self._generated(owner)
        file = file or (generated.file if generated else "")
        found = self._own(qualified(owner, name), file)
        meant = (meant for each in found for meant in self._through_using(each))
        return [each for each in meant if each.scope.namespace == owner]

    def specialized(self, template: Found, name: str) -> tuple[Found, ...]:
        """The definitions of a class template's member that are for some of its classes."""
        home = self._by_path.get(template.path)
        is_shared = home is None or home.is_header
        found = [
            each
            for each in self._written(qualified(template.name, name), template.path)
            if cpp.owner_arguments(each.node)
            and (is_shared or each.path == template.path)
        ]
        return merged(found)

    def _within(self, owner: str, name: str, scope: Scope) -> tuple[Found, ...]:
        if "::" not in name:
            return self._word(owner, name, scope)
        path, _, last = name.rpartition("::")
        if self._is_namespace(inner := qualified(owner, path)):
            return self._word(inner, last, scope)
        qualifiers = path.split("::")
        for count, part in enumerate(qualifiers, 1):
            match self._word(owner, part, scope):
                case (Found(full, cpp.Alias(type=target), home), *_):
                    rest = qualified(
                        target.name, "::".join([*qualifiers[count:], last])
                    )
                    return self._once(("alias", full), self._find, rest, home)
                case (Found(full, cpp.Class() | cpp.Enum()), *_):
                    owner = full
                case _:
                    owner = qualified(owner, part)
        return self._word(owner, last, scope)

    def _word(self, owner: str, word: str, scope: Scope) -> tuple[Found, ...]:
        """Most searches are of a namespace that lacks the word, whichever file asks."""
        full = f"{owner}::{word}" if owner else word
        if self._is_namespace(owner) and not self._entries(full):
            return ()
        return self._member(owner, word, scope)

    def _find_is_namespace(self, name: str) -> bool:
        """Whether no file can mean a class or an enum by it."""
        if self._generated(name):
            return False
        outer = name.rpartition("::")[0]
        return not name or (not self._entries(name) and self._is_namespace(outer))

    def _member(self, owner: str, name: str, scope: Scope) -> tuple[Found, ...]:
        return self._kept(
            (owner, name, scope.file), self._find_member, owner, name, scope
        )

    def _kept(
        self,
        key: tuple[str, ...],
        find: Callable[..., tuple[Found, ...]],
        *given: object,
    ) -> tuple[Found, ...]:
        """A search that met a circle depends on where it began, and so is not kept."""
        found = self._settled.get(key)
        if found is None:
            circles = self._circles
            found = find(*given)
            if circles == self._circles:
                self._settled[key] = found
        return found

    def _find_member(self, owner: str, name: str, scope: Scope) -> tuple[Found, ...]:
        if found := self._own(qualified(owner, name), scope.file):
            return tuple(meant for each in found for meant in self._through_using(each))
        if not (self._generated(owner) or (owner and self._own(owner, scope.file))):
            return ()  # A namespace.
        if not (bases := self.bases(owner, scope.file)):
            return ()
        # Many ops have the same traits.
        key = ("", "", name, scope.file, *bases)
        if (inherited := self._settled.get(key)) is not None:
            return inherited
        return self._once(
            ("bases", owner), self._kept, key, self._first_of, bases, name, scope
        )

    def _first_of(
        self, bases: Sequence[str], name: str, scope: Scope
    ) -> tuple[Found, ...]:
        for base in bases:
            if found := self._word(base, name, scope):
                return found
        return ()

    def _through_using(self, found: Found) -> tuple[Found, ...]:
        node = found.node
        if isinstance(node, cpp.Alias) and node.type.name.endswith(f"::{node.name}"):
            name, key = node.type.name, ("using", found.name)
            return self._once(key, self._find, name, found.scope) or (found,)
        return (found,)

    def _once(
        self,
        key: tuple[str, ...],
        find: Callable[..., tuple[Found, ...]],
        *given: object,
    ) -> tuple[Found, ...]:
        if key in self._open or len(self._open) > _MAX_INDIRECTIONS:
            self._circles += 1
            return ()
        self._open.add(key)
        try:
            return find(*given)
        finally:
            self._open.remove(key)

    def _bases(self, owner: str, file: str = "") -> Sequence[str]:
        """The qualified names of those of a class's bases that are known."""
        generated = self._generated(owner)
        bases = list(generated.bases) if generated else []
        for cls in self._own(owner, file) if owner else ():
            if isinstance(cls.node, cpp.Class) and not cls.node.specialization:
                outer = Scope(owner.rpartition("::")[0], cls.path)
                for base in cls.node.bases:
                    names = self.candidates(base.name, outer)
                    known = (n for n in names if self._is_class(n, outer))
                    bases += [n for n in known if n != owner][:1]
        return bases

    def derived(self, base: str) -> list[Found]:
        """The classes, outside any other, that name `base` as one of theirs."""
        last = base.rpartition("::")[2]
        return [
            found_in(qualified(entry.item.namespace, entry.item.name), node, file.path)
            for file in self._files.mentioning(last)
            for entries in file.outline.entries.values()
            for entry in entries
            if entry.item.is_class
            for node in entry.definitions
            if isinstance(node, cpp.Class) and last in (b.last_name for b in node.bases)
        ]

    def _derived_within(self, namespace: str, base: str) -> list[Found]:
        """The classes of that namespace whose first base is named `base`. It parses less."""
        head = re.compile(
            rb"class\s+(\w+)\s*(?:final\s*)?:\s*public\s+[\w:]*\b%s\s*[{,]"
            % base.encode()
        )
        files = self._files.within(namespace) if self._paths else ()
        ends = (f"public {base}".encode(), f"::{base} {{".encode())
        names = (
            name.decode()
            for file in files
            if file.is_header and any(end in file.data for end in ends)
            for name in head.findall(file.data)
        )
        found = (
            f
            for n in dict.fromkeys(names)
            for f in self._own(qualified(namespace, n), "")
        )
        return [each for each in found if isinstance(each.node, cpp.Class)]

    def _is_class(self, name: str, scope: Scope) -> bool:
        found = self._own(name, scope.file)
        is_written = any(isinstance(each.node, cpp.Class) for each in found)
        return is_written or self._generated(name) is not None

    def _find_own(self, full: str, file: str) -> tuple[Found, ...]:
        """What has exactly this name, for code in `file`."""
        owner, _, name = full.rpartition("::")
        found: Sequence[Found] = ()
        if self._generated(owner):
            found = self._generated_members(owner, name)
        elif not self._is_namespace(owner):
            members = self._written_members(owner, file).get(name, ())
            found = [found_in(full, *member) for member in members]
        if self._entries(full):
            found = [*found, *self._written(full, file)]
        return unless_specialized(found) if found else ()

    def _find_written(self, full: str, file: str) -> list[Found]:
        """Outside any class's braces, the nearest first."""
        entries = self._entries(full)
        if any(entry.is_local for entry in entries):
            local = [e for home in self._homes(file) for e in entries if e.file is home]
            entries = local + [entry for entry in entries if not entry.is_local]
        if len(entries) > 1:
            entries = sorted(
                entries,
                key=lambda e: (not e.is_local, -homes.nearness(e.file.path, file)),
            )
        found = [
            found_in(full, node, entry.file.path)
            for entry in entries
            for node in entry.definitions
        ]
        if len(entries) < 2 or entries[0].is_local:
            return found
        return [unless_rivalled(each, found, file) for each in found]

    def _find_generated_members(self, owner: str, name: str) -> list[Found]:
        generated = self._generated(owner)
        members = generated.members(name) if generated else ()
        return [found_in(qualified(owner, name), *member) for member in members]

    def _find_written_members(self, owner: str, file: str) -> dict[str, list[_Member]]:
        named: dict[str, list[_Member]] = {}
        for outer in self._own(owner, file):
            if isinstance(outer.node, cpp.Enum):
                for case in dict(outer.node.cases):
                    named.setdefault(case, []).append((outer.node, outer.path))
            elif isinstance(outer.node, cpp.Class) and not outer.node.specialization:
                for name, nodes in outer.node.by_name.items():
                    named.setdefault(name, []).extend((n, outer.path) for n in nodes)
        return named

    def _find_homes(self, path: str) -> Sequence[File]:
        """The files whose local names and `using` directives hold for code in `path`."""
        if not (self._paths and path):
            return ()
        if own := self._by_path.get(path):
            return (own, *own.hosts)
        return homes.of_generated(self._files, path, self._namespaces.get(path, ""))

    def is_assigned(self, variable: Found, times: int) -> bool:
        """Whether it is one source file's own, and that has just so many `=` for it."""
        file = self._by_path.get(variable.path)
        if file is None or not any(e.is_local for e in self._entries(variable.name)):
            return False
        name = re.escape(variable.node.name.encode())
        change = rb"\b%s\s*(?:[-+*/|&^]?=(?!=)|\+\+|--)|(?:\+\+|--|&)%s\b" % (
            name,
            name,
        )
        return len(re.findall(change, file.data)) == times

    def text_from(self, found: Found) -> str:
        """The rest of its file. A node that is only text has lost its line ends."""
        file = self._by_path.get(found.path)
        lines = file.data.splitlines()[found.node.line - 1 :] if file else ()
        return b"\n".join(lines).decode(errors="replace")

    def has_external_model(self, interface: str) -> bool:
        """Whether C++ can attach it to a class whose definition does not list it."""
        return self.has_files and interface.rpartition("::")[2] in self._files.modelled

    def includer(self, path: str, stem: str, words: Iterable[str]) -> Scope | None:
        """Where code stands that is generated from `path`, and calls `words`."""
        file = homes.includer(self._files, path, stem, words) if self._paths else None
        return Scope(homes.main_namespace(file), file.path) if file else None


def _is_function(found: Found) -> bool:
    return isinstance(found.node, cpp.Function)


def _distinct(found: Iterable[Found]) -> tuple[Found, ...]:
    return tuple(dict.fromkeys(found))
