"""Compiles each dialect alone, and links the results into one package.

A unit starts from fresh `Parts`, so it does not depend on which came before it, or on the
process that makes it. It holds only text and code trees, and nothing of the model.
"""

from dataclasses import dataclass, replace

from ....ods.model.dialects import Dialect
from ....support.workers import shared_out
from ...natives.lookup import Marks
from ...output import Output
from ...python.code import symbols_within
from ..context import Context
from ..definitions import discardable
from ..files import Draft, Drafts, Files
from ..mapping.overview import Overview
from ..mapping.predicates import Namespaces
from ..rewrites.canonical import Rules
from ..traits import linking
from . import selection
from .kept_units import KeptUnits
from .parts import Parts

# Another process pays its way if it gets this many ops, types and attributes.
_LEAST_SHARE = 40


@dataclass(frozen=True)
class Unit:
    """One dialect's modules, and what they need of the package's."""

    drafts: list[Draft]
    # Its report and its snippets.
    output: Output
    traits: list[linking.TraitRequest]
    namespaces: Namespaces
    rules: Rules
    natives: Marks


def write_dialects(context: Context, files: Files) -> list[Dialect]:
    """Returns each dialect of which anything was written."""
    overview = Overview(context)
    parts = Parts(context, files, overview)
    kept: KeptUnits[Unit] = KeptUnits(context, overview)

    def make(dialect: Dialect) -> Unit:
        return kept.make(dialect, lambda: _compile(dialect, context, overview, files))

    def add(dialects: list[Dialect]) -> None:
        found = {dialect: kept.find(dialect) for dialect in dialects}
        stale = [dialect for dialect in dialects if found[dialect] is None]
        processes = _processes(stale, context.options.processes)
        made = iter(shared_out(make, stale, _size, processes))
        for dialect in dialects:
            _link(found[dialect] or next(made), dialect, context, parts, files)

    add(written := list(context.dialects.values()))
    parts.rewrites.write(files)
    # Then come the types, attributes and enums of each dialect that the code refers to.
    while True:
        for shared in parts.shared_modules:
            shared.write(files)
        if not (pending := selection.still_needed(written, files.imported, context)):
            return written
        add(pending)
        written += pending


def _compile(
    dialect: Dialect, context: Context, overview: Overview, package: Files
) -> Unit:
    context = replace(context, natives=context.natives.unmarked())
    files = Drafts(package.templates)
    parts = Parts(context, files, overview, context.names.package(dialect.name))
    if dialect.name in context.dialects:
        if dialect.ops:
            parts.ops.write(dialect)
        parts.dialect_checks.write(dialect)
        if dialect.discardable:
            discardable.write(dialect, context.names, parts.constraints, files)
    parts.definitions.write(dialect)
    traits = linking.requests(parts.traits, dialect)
    rules = parts.rewrites.canonical.rules_of(dialect, files)
    files.symbols.update(symbols_within((traits, rules)))
    parts.translated.write(files)
    namespaces = parts.predicates.namespaces()
    marks = context.natives.marks()
    return Unit(files.drafts, files.output, traits, namespaces, rules, marks)


def _link(
    unit: Unit, dialect: Dialect, context: Context, parts: Parts, files: Files
) -> None:
    context.natives.add_marks(unit.natives)
    parts.predicates.take_in(unit.namespaces)
    parts.rewrites.canonical.add(unit.rules)
    symbols = linking.grant(unit.traits, dialect, parts.traits)
    for draft in unit.drafts:
        files.add(draft._replace(imports=draft.imports.renamed(symbols)))
    files.output.unchecked += unit.output.unchecked
    files.output.snippets = unit.output.snippets | files.output.snippets


def _size(dialect: Dialect) -> int:
    return len(dialect.ops) + len(dialect.types) + len(dialect.attrs)


def _processes(dialects: list[Dialect], most: int) -> int:
    sizes = sorted(map(_size, dialects))
    return min(most, len(sizes), 1 + sum(sizes[:-1]) // _LEAST_SHARE)
