"""Writes a `_cpp/`: the translated functions and classes that other modules refer to."""

import re
from collections.abc import Iterable, Iterator

from ..python.code import (
    Assign,
    Class,
    Expr,
    For,
    Function,
    If,
    Line,
    Statement,
    Symbol,
    call,
)
from ..python.layout import docstring
from ..python.modules import Module
from ..translate.library import Library
from .files import Files


def _loop_variables(statements: Iterable[Statement]) -> Iterator[str]:
    """A linter takes one that is named like an import for a mistake."""
    pending = list(statements)
    for each in pending:
        if type(each) is If:
            pending += (*each.then, *each.otherwise)
        elif type(each) is For:
            yield from re.findall(r"\w+", each.target)
            pending += (*each.body, *each.otherwise)
        elif type(each) is not Line:
            pending += getattr(each, "body", ())


class TranslatedModules:
    def __init__(self, library: Library, package: str) -> None:
        self._package = package
        self._library = library
        self._written: dict[str, list[Symbol]] = {}

    def write(self, files: Files) -> None:
        needed = set(self._library.needed(files.symbols))
        modules: dict[str, list[Symbol]] = {}
        for symbol in self._library.definitions:
            if symbol in needed:
                modules.setdefault(symbol.module, []).append(symbol)
        for name, symbols in modules.items():
            if symbols != self._written.get(name):
                self._write(name, symbols, files)
        if modules and not self._written:
            package = Module(f"{self._package}.__init__")
            lazy = call(Symbol("._runtime.exports", "lazy_modules"), "__name__")
            files.write(
                package,
                "translated.py.jinja",
                docstring=docstring("What has been translated from C++.", 0),
                body=package.statement(Assign("__getattr__", lazy), 0),
            )
        self._written = modules

    def _write(self, name: str, symbols: list[Symbol], files: Files) -> None:
        definitions: list[Class | Function] = [
            self._library.definitions[s] for s in symbols
        ]
        # A variable keeps clear of an import's name, but not of the alias that it may get.
        leaves = set[Expr]().union(*(self._library.leaves[s] for s in symbols))
        aliases = {v for v in leaves if isinstance(v, str) and v.endswith("_")}
        aliases |= set(_loop_variables(definitions))
        module = Module(name, aliases | {symbol.name for symbol in symbols})
        body = module.block(definitions, 0)
        summary = docstring("Translated from C++. Each docstring names the source.", 0)
        files.write(module, "translated.py.jinja", docstring=summary, body=body)
