"""Lists what the input defines."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from ..ods.model.definitions import Definition
from ..ods.model.dialects import Dialect, Model
from ..ods.model.enums import EnumDef
from ..ods.model.interfaces import Interface
from ..ods.model.ops import Op
from ..ods.model.passes import Pass
from ..ods.model.patterns import Create, Pattern, walk
from ..ods.model.traits import (
    Effect,
    EffectsTrait,
    NativeTrait,
    Resource,
    Trait,
    TraitClass,
    TraitList,
    flatten,
)
from .entries import Entry, Kind

Member = Dialect | Op | Definition | EnumDef | Trait | TraitClass | Pattern | Pass


@dataclass(frozen=True)
class Item:
    kind: Kind
    name: str
    dialect: str | None
    member: Member

    @property
    def traits(self) -> tuple[str, ...]:
        member = self.member
        return _trait_names(
            member.traits if isinstance(member, Op | Definition) else ()
        )

    def entry(self) -> Entry:
        record, location = self.member.origin.record, self.member.origin.location
        summary = " ".join(_summary(self.member).split())
        return Entry(
            self.kind,
            self.name,
            self.dialect,
            record,
            str(location),
            summary,
            self.traits,
        )


def catalog(model: Model, dialect_names: Sequence[str]) -> list[Item]:
    """All but `builtin`, or else the named dialects with their traits and patterns."""
    owned = [
        item
        for dialect in model.select(dialect_names)
        if dialect_names or dialect.name != "builtin"
        for item in _members(dialect)
    ]
    shared = [
        Item(Kind.TRAIT, trait.origin.record, None, trait)
        for trait in model.traits
        if trait.origin.record and not isinstance(trait, Effect | Resource)
    ]
    shared += (Item(Kind.INTERFACE, i.name, None, i) for i in model.interfaces)
    if dialect_names:
        used = {name for item in owned for name in item.traits}
        shared = [item for item in shared if item.name in used]
    patterns = [
        Item(Kind.PATTERN, _pattern_name(pattern), pattern.source.op.dialect, pattern)
        for pattern in model.patterns
        if not dialect_names or pattern.source.op.dialect in dialect_names
    ]
    passes = [Item(Kind.PASS, each.argument, None, each) for each in model.passes]
    return owned + shared + patterns + ([] if dialect_names else passes)


def _pattern_name(pattern: Pattern) -> str:
    """An anonymous one goes by its place."""
    record, location = pattern.origin.record, pattern.origin.location
    return record or f"{PurePath(location.source.path).name}:{location.line}"


def _members(dialect: Dialect) -> Iterator[Item]:
    name = dialect.name
    yield Item(Kind.DIALECT, name, name, dialect)
    yield from (Item(Kind.OP, op.name, name, op) for op in dialect.ops)
    for kind, sigil, definitions in (
        (Kind.TYPE, "!", dialect.types),
        (Kind.ATTR, "#", dialect.attrs),
    ):
        for d in definitions:
            yield Item(kind, sigil + d.name if d.name else d.class_name, name, d)
    yield from (Item(Kind.ENUM, enum.name, name, enum) for enum in dialect.enums)


def _trait_names(traits: Iterable[Trait]) -> tuple[str, ...]:
    names: list[str | None] = []
    for trait in flatten(traits):
        if isinstance(trait, Interface):
            names.append(trait.name)
            continue
        names.append(trait.origin.record)
        if trait.instantiation:
            names.append(trait.instantiation.trait_class.origin.record)
    return tuple(dict.fromkeys(filter(None, names)))


def _summary(member: Member) -> str:
    match member:
        case Interface():
            return member.description.partition("\n\n")[0].partition(". ")[0]
        case NativeTrait():
            return member.cpp_name
        case EffectsTrait():
            return ", ".join(f"{e.kind} on {e.resource}" for e in member.effects)
        case TraitList():
            return ", ".join(_trait_names(member.members))
        case Pattern():
            root = member.source.op.name
            made = (
                n.op.name
                for r in member.results
                for n in walk(r)
                if isinstance(n, Create)
            )
            return f"{root} -> {', '.join(dict.fromkeys(made)) or 'no new op'}"
        case TraitClass():
            return ""
    return member.summary
