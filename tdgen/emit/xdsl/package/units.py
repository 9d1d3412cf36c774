"""Compiles each dialect alone, and links the results into one package.

A unit starts from fresh `Parts`, so it does not depend on which came before it, or on the
process that makes it. It holds only text and code trees, and nothing of the model.
`interfaces.py` and `constraints.py` are units too. The former comes before the dialects.
"""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from ....ods.model.dialects import Dialect
from ....ods.model.digests import digest
from ....ods.model.interfaces import Interface
from ....ods.model.traits import NativeTrait, TraitList, flatten, is_from_mlir
from ....support.workers import shared_out
from ...natives.lookup import Marks
from ...output import Output
from ...python.code import Symbol, symbols_within
from ...translate.conditions import Condition
from ..constraints.groups import grouped
from ..context import Context
from ..definitions import discardable
from ..files import Draft, Drafts, Files
from ..mapping.cpp_names import CppHome
from ..mapping.overview import Overview
from ..rewrites.canonical import Rules
from ..traits import linking
from . import selection
from .kept_units import KeptUnits
from .parts import Common, Parts

# Another process pays its way if it gets this many classes to write.
_LEAST_SHARE = 8
_CONSTRAINTS_PER_CLASS = 5
_CLASSES_PER_INTERFACE = 5


class Needs(Struct, frozen=True):
    """What a dialect adds to the modules of the whole package."""

    traits: list[linking.TraitRequest]
    rules: Rules


class Outlines(Struct, frozen=True):
    """What the checks of `constraints.py` came to, which spares a dialect compiling them."""

    by_symbol: dict[Symbol, Condition]


class Unit(Struct, frozen=True):
    drafts: list[Draft]
    # Its report and its snippets.
    output: Output
    exported_interfaces: dict[str, tuple[str, ...]]
    natives: Marks
    extra: Needs | Common | Outlines


class _Job(Struct, frozen=True):
    # What it is made from, besides what all units have in common.
    subject: object
    size: int
    home: CppHome
    write: Callable[[Parts, Files], Needs | Common | Outlines]
    dialect: Dialect | None = None


class Linker:
    def __init__(self, context: Context, files: Files) -> None:
        self._context, self._files = context, files
        self._overview = Overview(context)
        self._parts = Parts(context, files, self._overview, CppHome())
        self._kept: KeptUnits[Unit] = KeptUnits(context, self._overview)
        self._outlines: dict[Symbol, Condition] = {}
        self._linked: list[object] = []
        self._common, self._common_digest = Common({}, {}, {}), b""
        names = self._overview.constraint_names
        self._expected = names.expected(context.dialects.values())
        self._expected.update(
            names.symbols[c] for c in self._parts.constraints.declared
        )
        self._constraints = [names.written, [*grouped(names.written.values())]]

    def write(self) -> list[Dialect]:
        """Returns each dialect of which anything was written."""
        context, files, parts = self._context, self._files, self._parts
        written = list(context.dialects.values())
        # `constraints.py` spares the dialects work if it comes first, when a core is idle.
        # With C++ files, that core is reading them.
        constraints = self._constraints_job()
        is_early = not context.options.cpp
        self._add([self._interfaces_job(), *[constraints] * is_early])
        self._overview.take_outlines(self._outlines)
        self._add([*map(self._dialect_job, written), constraints])
        parts.rewrites.write(files)
        files.exported_constraints = sorted(c.name for c in parts.constraints.declared)
        # Then come the types, attributes and enums of each dialect that the code refers to.
        while True:
            parts.traits.write(files)
            parts.translated.write(files)
            self._add([self._interfaces_job(), self._constraints_job()])
            if not (more := selection.still_needed(written, files.imported, context)):
                return written
            self._add([*map(self._dialect_job, more)])
            written += more

    def _dialect_job(self, dialect: Dialect) -> _Job:
        size = len(dialect.ops) + len(dialect.types) + len(dialect.attrs)
        home = CppHome(self._context.names.package(dialect.name))
        write = partial(_write_dialect, dialect, self._context)
        return _Job(
            (dialect, dialect.ops, self._common_digest), size, home, write, dialect
        )

    def _interfaces_job(self) -> _Job:
        """It is made again only if other code comes to name an interface that it lacks."""
        context = self._context
        dialects = context.dialects.values()
        of_ops = dict.fromkeys(t for d in dialects for op in d.ops for t in op.traits)
        others = [
            t for d in dialects for each in (*d.types, *d.attrs) for t in each.traits
        ]
        others += (
            each
            for each in (*context.model.traits, *context.model.interfaces)
            if isinstance(each, TraitList | Interface) and not is_from_mlir(each.origin)
        )
        interfaces = (
            t for t in flatten([*of_ops, *others]) if isinstance(t, Interface)
        )
        wanted = sorted(
            {*map(context.names.symbol, interfaces), *self._wanted(".interfaces")}
        )
        # Without C++ files, no trait has a check to translate.
        checked = [
            trait
            for trait in of_ops
            if isinstance(trait, Interface)
            or (
                context.options.cpp
                and isinstance(trait, NativeTrait)
                and not trait.arguments
            )
        ]

        def write(parts: Parts, files: Files) -> Common:
            # These come first, so that they have the same names if it is made again.
            for trait in checked:
                if isinstance(trait, NativeTrait):
                    parts.traits.translated(trait, None)
                elif isinstance(trait, Interface) and not parts.interfaces.trait(trait):
                    parts.checks.of_interface(trait, None)
            parts.interfaces.write(wanted, files)
            return parts.common

        home = CppHome(module="interfaces")
        return _Job(
            (home, wanted, checked), len(wanted) * _CLASSES_PER_INTERFACE, home, write
        )

    def _constraints_job(self) -> _Job:
        """It is made again only if other code comes to name one that was not expected."""
        wanted = sorted(self._expected.union(self._wanted(".constraints")))

        def write(parts: Parts, files: Files) -> Outlines:
            parts.constraints.write(wanted, files)
            return Outlines(parts.predicates.outlines)

        home = CppHome(module="constraints")
        return _Job(
            (home, wanted, self._constraints),
            len(wanted) // _CONSTRAINTS_PER_CLASS,
            home,
            write,
        )

    def _wanted(self, module: str) -> list[Symbol]:
        return sorted(s for s in self._files.symbols if s.module == module)

    def _add(self, jobs: Sequence[_Job]) -> None:
        jobs = [job for job in jobs if job.subject not in self._linked]
        found = [self._kept.find(job.subject) for job in jobs]
        stale = [job for job, unit in zip(jobs, found, strict=True) if unit is None]
        sizes = sorted(job.size for job in stale)
        useful = min(len(sizes), 1 + sum(sizes[:-1]) // _LEAST_SHARE)
        processes = min(useful, self._context.options.processes)
        made = iter(shared_out(self._make, stale, lambda job: job.size, processes))
        for job, unit in zip(jobs, found, strict=True):
            self._link(unit or next(made), job.dialect)
            self._linked.append(job.subject)

    def _make(self, job: _Job) -> Unit:
        return self._kept.make(job.subject, partial(self._compile, job))

    def _compile(self, job: _Job) -> Unit:
        context = replace(self._context, natives=self._context.natives.unmarked())
        files = Drafts(self._files.templates)
        parts = Parts(context, files, self._overview, job.home)
        if job.dialect:
            parts.take(self._common)
            parts.predicates.is_late = True
        extra = job.write(parts, files)
        if not isinstance(extra, Outlines):
            files.symbols.update(symbols_within(extra))
        parts.translated.write(files)
        marks = context.natives.marks()
        return Unit(files.drafts, files.output, files.exported_interfaces, marks, extra)

    def _link(self, unit: Unit, dialect: Dialect | None) -> None:
        files, parts = self._files, self._parts
        symbols: dict[Symbol, Symbol] = {}
        if isinstance(extra := unit.extra, Common) and not self._common_digest:
            self._common, self._common_digest = extra, digest(extra)
            parts.take(extra)
        elif isinstance(extra, Outlines):
            self._outlines = extra.by_symbol
        elif isinstance(extra, Needs) and dialect:
            parts.rewrites.canonical.add(extra.rules)
            symbols = linking.grant(extra.traits, dialect, parts.traits)
        for draft in unit.drafts:
            files.add(replace(draft, imports=draft.imports.renamed(symbols)))
        self._context.natives.add_marks(unit.natives)
        files.exported_interfaces |= unit.exported_interfaces
        files.output.unchecked += unit.output.unchecked
        files.output.snippets = unit.output.snippets | files.output.snippets


def _write_dialect(
    dialect: Dialect, context: Context, parts: Parts, files: Files
) -> Needs:
    if dialect.name in context.dialects:
        if dialect.ops:
            parts.ops.write(dialect)
        parts.dialect_checks.write(dialect)
        if dialect.discardable:
            discardable.write(dialect, context.names, parts.constraints, files)
    parts.definitions.write(dialect)
    return Needs(
        linking.requests(parts.traits, dialect),
        parts.rewrites.canonical.rules_of(dialect, files),
    )
