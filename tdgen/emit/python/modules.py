"""One generated module: its layout, and the imports that its code turns out to need."""

import re
import sys
from collections.abc import Container, Iterable, Mapping, Sequence, Set
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from .code import Symbol
from .layout import INDENT, WIDTH, Layout
from .names import Namespace

_DIGITS = re.compile(r"\d+")


class Module(Layout):
    """An import yields to the module's own names, so nothing can shadow it."""

    def __init__(self, name: str, own_names: Iterable[str] = ()) -> None:
        """`name` is as in `Symbol.module`; a package's own module ends in `.__init__`."""
        super().__init__(self._spell_symbol)
        self.name = name
        self._names = Namespace(own_names)
        self._spellings: dict[Symbol, str] = {}
        self._imports: dict[tuple[str, str], str] = {}
        self._reexported: set[str] = set()

    @property
    def path(self) -> str:
        return self.name[1:].replace(".", "/") + ".py"

    @property
    def symbols(self) -> set[Symbol]:
        """All that it has named so far."""
        return set(self._spellings)

    def _spell_symbol(self, symbol: Symbol) -> str:
        if symbol not in self._spellings:
            self._spellings[symbol] = self._import(symbol)
        return self._spellings[symbol]

    def _import(self, symbol: Symbol) -> str:
        if symbol.module == self.name:
            return symbol.name
        if not symbol.qualified:
            return self._bind(symbol.module, symbol.name, symbol.name)
        package, _, module = symbol.module.rpartition(".")
        is_near = package in ("", self.name.rpartition(".")[0]) or package[0] != "."
        alias = (
            module if is_near else f"{package.rpartition('.')[2]}_{module}".lstrip("_")
        )
        return f"{self._bind(package or '.', module, alias)}.{symbol.name}"

    def _bind(self, source: str, name: str, alias: str) -> str:
        if (source, name) not in self._imports:
            self._imports[source, name] = self._names.claim(alias)
        return self._imports[source, name]

    def reexport(self, symbol: Symbol, name: str) -> None:
        """Have an import supply `name`, which is one of the module's own."""
        self._imports[symbol.module, symbol.name] = name
        self._reexported.add(name)

    @property
    def bindings(self) -> "Imports":
        return Imports(self.name, self._imports, self._reexported)

    def imports(self) -> str:
        """The import statements for all that has been laid out so far."""
        return self.bindings.statements()


class SharedModule(Module):
    """Serves all of the subpackages, and so loads no module of theirs until it is used.

    It reaches one that is called one of `on_demand` through its subpackage, which loads it.
    """

    def __init__(
        self, name: str, own_names: Iterable[str], on_demand: Container[str]
    ) -> None:
        super().__init__(name, own_names)
        self._on_demand = on_demand

    def _import(self, symbol: Symbol) -> str:
        top, _, path = symbol.module.partition(".")
        package, _, module = path.partition(".")
        is_member = module in self._on_demand and not package.startswith("_")
        if top or not (symbol.qualified and is_member):
            return super()._import(symbol)
        return f"{self._bind('.', package, package)}.{module}.{symbol.name}"


class Imports(Struct, frozen=True):
    module: str
    # By source and name, what the module calls it.
    aliases: Mapping[tuple[str, str], str]
    reexported: Set[str]

    def renamed(self, symbols: Mapping[Symbol, Symbol]) -> "Imports":
        """The module's code stays as it is, and means the new symbols."""
        moved = {
            (old.module, old.name): (new.module, new.name)
            for old, new in symbols.items()
        }
        aliases = {moved.get(key, key): alias for key, alias in self.aliases.items()}
        return replace(self, aliases=aliases)

    def statements(self, package: str = "") -> str:
        """Imports from `package` come last. Without one, the relative imports do."""
        statements: dict[tuple[str, str], list[str]] = {}
        for source, name in sorted(self.aliases, key=lambda i: import_order(i[1])):
            alias = self.aliases[source, name]
            # Each renamed import has a statement to itself, as isort has it.
            if alias != name or alias in self.reexported:
                statements[self._relative(source), alias] = [f"{name} as {alias}"]
            elif source != "builtins":
                statements.setdefault((self._relative(source), ""), []).append(name)
        sections: list[list[str]] = [["from __future__ import annotations"], [], [], []]
        for source, alias in sorted(statements, key=lambda s: _source_order(s[0])):
            is_standard = source.partition(".")[0] in sys.stdlib_module_names
            is_local = f"{source}.".startswith(f"{package}.")
            section = sections[3 if is_local else 1 if is_standard else 2]
            section.append(import_statement(source, statements[source, alias]))
        return "\n\n".join("\n".join(section) for section in sections if section)

    def _relative(self, source: str) -> str:
        if source[0] != ".":
            return source
        here = self.module.split(".")[1:-1]
        there = [part for part in source.split(".") if part]
        while here and there and here[0] == there[0]:
            del here[0], there[0]
        return "." * (len(here) + 1) + ".".join(there)


def import_statement(source: str, entries: Sequence[str], depth: int = 0) -> str:
    margin = INDENT * depth
    line = f"{margin}from {source} import {', '.join(entries)}"
    if len(line) <= WIDTH:
        return line
    lines = "".join(f"{margin}{INDENT}{entry},\n" for entry in entries)
    return f"{margin}from {source} import (\n{lines}{margin})"


@lru_cache(maxsize=4096)  # Most modules import the same.
def import_order(name: str) -> tuple[int, str, str]:
    """As isort sorts: constants, then classes, then the rest."""
    kind = 0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2
    return kind, natural(name.lower()), natural(name)


@lru_cache(maxsize=1024)
def _source_order(source: str) -> tuple[int, str, str]:
    return len(source.lstrip(".")) - len(source), natural(source.lower()), source


def natural(text: str) -> str:
    """A key by which `i8` sorts before `i16`."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), text)
