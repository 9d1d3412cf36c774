"""Registers a package's dialects with an xDSL context, beside those of other packages.

Where several packages have a dialect, each op, type and attribute comes from the package
with the best claim to it, whatever the order of registration.
"""

import warnings
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any, NamedTuple

from xdsl.context import Context
from xdsl.ir import Dialect, Operation

from .compat.contexts import (
    Factory,
    assemble,
    factory_of,
    members,
    reregister,
    spelling,
)


class _Offer(NamedTuple):
    """What one package has of a dialect."""

    package: str
    dialect: str

    @property
    def _tables(self) -> Any:
        return import_module(self.package)

    @property
    def is_whole(self) -> bool:
        return self.dialect not in self._tables.EXTENSIONS

    @property
    def undeclared(self) -> str:
        sigils: str = self._tables.UNDECLARED.get(self.dialect, "")
        return sigils

    @property
    def exported(self) -> dict[str, tuple[str, int]]:
        """For each op, type and attribute: its digest, and how deep its file was included."""
        table = import_module("._exports", self.package).MEMBERS.get(self.dialect, {})
        return {name: (digest, depth) for name, (_, digest, depth) in table.items()}

    @property
    def has_natives(self) -> bool:
        return self.dialect in import_module("._exports", self.package).WITH_NATIVES

    def load(self) -> Dialect:
        subpackage = self._tables.DIALECTS[self.dialect]
        dialect: Dialect = import_module(f".{subpackage}", self.package).DIALECT
        return dialect


@dataclass(frozen=True)
class _Factory:
    """Makes a dialect of all that was offered for it. Each runtime has this class anew."""

    name: str
    # What the context had before: xDSL's dialect, or one that was written by hand.
    base: Factory | None = None
    # The latest comes first.
    offers: tuple[_Offer, ...] = ()
    subclasses: tuple[type[Operation], ...] = ()
    # The packages that name a subclass among their natives.
    subclassing: tuple[str, ...] = ()

    def __call__(self) -> Dialect:
        parts = [offer.load() for offer in self.offers]
        own = self._ranked(parts)
        if self.base and not any(offer.is_whole for offer in self.offers):
            parts.insert(0, self.base())
            # The base's ops expect its own attributes, while generated ops take either.
            own = [*parts[0].attributes, *own, *parts[0].operations]
        return assemble(self.name, [*self._subclasses(), *own], parts)

    def _ranked(self, parts: Sequence[Dialect]) -> list[Any]:
        if len(parts) == 1:
            return members(parts[0])
        ranked = []
        for offer, part in zip(self.offers, parts, strict=True):
            exported, lacks_natives = offer.exported, not offer.has_natives
            nearest = min((depth for _, depth in exported.values()), default=1)
            for cls in members(part):
                _, depth = exported.get(spelling(cls), ("", nearest))
                # A root's own types may lie deeper than another package includes them.
                ranked.append(((depth > 0, nearest > 0, lacks_natives, depth), cls))
        return [cls for _, cls in sorted(ranked, key=lambda entry: entry[0])]

    def _subclasses(self) -> Iterator[type[Operation]]:
        yield from self.subclasses
        for package in self.subclassing:
            for op, name in import_module(package).SUBCLASSES.items():
                if op.partition(".")[0] == self.name:
                    cls = getattr(import_module("._natives", package), name)
                    if getattr(cls, "name", None) != op:
                        raise TypeError(f"{name} must derive from the class of '{op}'")
                    yield cls

    def undeclared(self, sigil: str, name: str) -> Any:
        """The class for a name that only C++ may define, or for an op whether it may."""
        if not any(sigil in offer.undeclared for offer in self.offers):
            return None
        from .definitions.undeclared import text_class

        return sigil == "o" or text_class(sigil, name)


def packages(package: str) -> list[str]:
    """`package`, after all that it uses."""
    used = getattr(import_module(package), "USES", ())
    return list(dict.fromkeys([*(p for u in used for p in packages(u)), package]))


def register(
    context: Context, package: str, subclasses: Collection[type[Operation]] = ()
) -> None:
    for name in packages(package):
        tables = import_module(name)
        for dialect in tables.DIALECTS:
            factory, offer = _factory(context, dialect), _Offer(name, dialect)
            if offer not in factory.offers:
                kept = [other for other in factory.offers if _can_stay(other, offer)]
                reregister(context, dialect, replace(factory, offers=(offer, *kept)))
        for dialect in {
            op.partition(".")[0] for op in getattr(tables, "SUBCLASSES", ())
        }:
            factory = _factory(context, dialect)
            subclassing = (name, *factory.subclassing)
            reregister(context, dialect, replace(factory, subclassing=subclassing))
    for cls in subclasses:
        factory = _factory(context, cls.dialect_name())
        chosen = (cls, *factory.subclasses)
        reregister(context, factory.name, replace(factory, subclasses=chosen))


def _factory(context: Context, dialect: str) -> _Factory:
    found: Any = factory_of(context, dialect)
    return found if hasattr(found, "offers") else _Factory(dialect, found)


def _can_stay(earlier: _Offer, later: _Offer) -> bool:
    """Warn if they disagree. Of two rivals with the dialect as a root, the later stays."""
    old, new = earlier.exported, later.exported
    common = [name for name in old if name in new]
    differing = [name for name in common if old[name][0] != new[name][0]]
    roots = [{name for name in table if not table[name][1]} for table in (old, new)]
    are_rivals = bool(
        earlier.is_whole
        and later.is_whole
        and all(roots)
        and (roots[0] & roots[1] or not common)
    )
    if are_rivals and common and (roots[0] <= roots[1] or roots[1] <= roots[0]):
        # One has more of the dialect's root files.
        are_rivals = bool(differing)
    elif are_rivals:
        differing += sorted(old.keys() ^ new.keys())
    if differing:
        listed = ", ".join(differing[:3]) + ", ..." * (len(differing) > 3)
        outcome = (
            f"'{later.package}' takes its place"
            if are_rivals
            else "a package that has it as a root goes first"
        )
        warnings.warn(
            f"the packages '{earlier.package}' and '{later.package}' disagree about the"
            f" dialect '{later.dialect}', on {listed}; {outcome}",
            stacklevel=4,
        )
    return not are_rivals
