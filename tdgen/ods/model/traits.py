"""Traits, and the side effects that traits and values declare."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

from ...tablegen import List, Record, Records, Value
from ..readers import fields
from ..readers.fields import Origin
from .interfaces import Interface, InterfaceReader, interface_kind
from .predicates import Predicate, PredicateReader

# These say how a trait is made, not what it means.
_GENERIC_CLASSES = frozenset("""
    GenInternalOpTrait GenInternalTrait NativeAttrTrait NativeOpTrait NativeTrait
    NativeTypeTrait OpTrait OpTraitList ParamNativeOpTrait ParamNativeTrait PredAttrTrait
    PredOpTrait PredTrait PredTypeTrait Trait TraitList
    """.split())


@dataclass(frozen=True)
class Effect:
    # Both are C++ names: `mlir::MemoryEffects::Read`.
    kind: str
    resource: str
    # A dialect may have effects of its own, which say nothing about memory.
    is_about_memory: bool
    origin: Origin = field(compare=False)


@dataclass(frozen=True)
class Resource:
    origin: Origin
    cpp_name: str


@dataclass(frozen=True)
class TraitClass:
    """A TableGen class whose instances are traits, such as `HasParent`."""

    origin: Origin


@dataclass(frozen=True)
class Instantiation:
    """The class that a trait derives from, and those of its arguments that are names."""

    trait_class: TraitClass
    words: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class NativeTrait:
    """A trait that only C++ implements."""

    origin: Origin
    instantiation: Instantiation | None
    # Without the template arguments: `mlir::OpTrait::HasParent`.
    cpp_name: str
    arguments: tuple[str, ...]
    # It only steers mlir-tblgen, and has no C++ class.
    is_internal: bool
    # What it adds to the C++ class of its op.
    declarations: str


@dataclass(frozen=True, eq=False)
class PredicateTrait:
    origin: Origin
    instantiation: Instantiation | None
    summary: str
    predicate: Predicate
    # The names that `AllTypesMatch` lists.
    same_types: tuple[str, ...]
    # The `lhs`, `rhs` and `transformer` of `TypesMatchWith`.
    derives: tuple[str, str, str] | None


@dataclass(frozen=True, eq=False)
class EffectsTrait:
    origin: Origin
    instantiation: Instantiation | None
    effects: tuple[Effect, ...]
    is_about_memory: bool


@dataclass(frozen=True, eq=False)
class TraitList:
    origin: Origin
    instantiation: Instantiation | None
    members: tuple[Trait, ...]


PlainTrait: TypeAlias = NativeTrait | PredicateTrait | EffectsTrait | TraitList
Trait: TypeAlias = PlainTrait | Interface
Declaration: TypeAlias = PlainTrait | TraitClass | Effect | Resource


def read_effect(record: Record) -> Effect:
    kind, resource = fields.text(record, "effect"), fields.text(record, "resource")
    return Effect(
        fields.cpp_name(kind),
        fields.cpp_name(resource),
        record.is_a("MemoryEffect"),
        fields.origin(record),
    )


def has_native_trait(traits: Iterable[Trait], name: str) -> bool:
    """`name` is the trait's C++ name within `mlir::OpTrait`."""
    wanted = f"mlir::OpTrait::{name}"
    return any(isinstance(t, NativeTrait) and t.cpp_name == wanted for t in traits)


def flatten(traits: Iterable[Trait]) -> Iterator[Trait]:
    """Each trait, with a list ahead of its members and an interface after its bases."""
    for trait in traits:
        if isinstance(trait, Interface):
            yield from flatten(trait.bases)
        yield trait
        if isinstance(trait, TraitList):
            yield from flatten(trait.members)


def declares(cpp: str, method: str) -> bool:
    """Whether the C++ that is added to a class mentions `method`."""
    return method in cpp and bool(re.search(rf"\b{re.escape(method)}\s*\(", cpp))


def is_from_mlir(origin: Origin) -> bool:
    """Whether MLIR's own library defines it, rather than the user's files."""
    source = origin.location.source
    return source.included_from is not None and source.name.startswith("mlir/")


def is_trait_list(record: Record) -> bool:
    return record.is_a("TraitList") or record.is_a("OpTraitList")


class TraitReader:
    """Equal traits are one object, across units too."""

    def __init__(
        self, predicates: PredicateReader, interfaces: InterfaceReader
    ) -> None:
        self._predicates = predicates
        self._interfaces = interfaces
        self._by_record: dict[Record, Trait] = {}
        self._interned: dict[Hashable, PlainTrait] = {}
        # What the input names, by the record's name and whether that is a class.
        self.named: dict[tuple[str, bool], Declaration] = {}

    def declare(self, unit: Records) -> None:
        """Note what `unit` names, whether or not anything uses it."""
        for name, record in unit.classes.items():
            if _is_trait(record) and not record.is_a("Interface"):
                self.named.setdefault((name, True), TraitClass(fields.origin(record)))
        for name, record in unit.defs.items():
            if not record.is_anonymous and (found := self._declaration(record)):
                self.named.setdefault((name, False), found)

    def _declaration(self, record: Record) -> Declaration | None:
        if _is_trait(record):
            trait = self.read(record)
            return None if isinstance(trait, Interface) else trait
        if record.is_a("SideEffect"):
            return read_effect(record)
        if record.is_a("Resource"):
            name = fields.cpp_name(fields.text(record, "name"))
            return Resource(fields.origin(record), name)
        return None

    def of(self, owner: Record) -> tuple[Trait, ...]:
        """The traits of an op, type or attribute, as `flatten` orders them, each once."""
        return tuple(dict.fromkeys(flatten(self._listed(owner))))

    def _listed(self, record: Record) -> tuple[Trait, ...]:
        return tuple(map(self.read, fields.children(record, "traits")))

    def read(self, record: Record) -> Trait:
        if record not in self._by_record:
            if interface_kind(record):
                self._by_record[record] = self._interfaces.read(record)
            else:
                trait = self._read(record)
                parts = [v for k, v in vars(trait).items() if k not in _PROVENANCE]
                made_by = trait.instantiation and trait.instantiation.trait_class
                key = (trait.origin.record, made_by and made_by.origin.record, *parts)
                self._by_record[record] = self._interned.setdefault(key, trait)
        return self._by_record[record]

    def _read(self, record: Record) -> PlainTrait:
        origin, instantiation = fields.origin(record), _instantiation(record)
        if is_trait_list(record):
            return TraitList(origin, instantiation, self._listed(record))
        if record.is_a("SideEffectsTraitBase"):
            effects = tuple(map(read_effect, fields.children(record, "effects")))
            return EffectsTrait(
                origin, instantiation, effects, record.is_a("MemoryEffects")
            )
        if record.is_a("PredTrait"):
            return PredicateTrait(
                origin,
                instantiation,
                str(record["summary"]),
                self._predicates.read(fields.child(record, "predicate")),
                fields.texts(record, "values") if record.is_a("AllTypesMatch") else (),
                _derivation(record),
            )
        name, _, arguments = fields.text(record, "trait").partition("<")
        arguments = arguments.rpartition(">")[0]
        return NativeTrait(
            origin,
            instantiation,
            fields.cpp_name(fields.text(record, "cppNamespace"), name),
            tuple(filter(None, map(str.strip, arguments.split(",")))),
            record.is_a("GenInternalTrait"),
            fields.text(record, "extraConcreteClassDeclaration"),
        )


_PROVENANCE = ("origin", "instantiation")


def _derivation(record: Record) -> tuple[str, str, str] | None:
    text = partial(fields.text, record)
    if record.is_a("TypesMatchWith"):
        return text("lhs"), text("rhs"), text("transformer")
    if record.is_a("ShapedTypeMatchesElementCountAndTypes"):
        return text("shaped"), text("elements"), "::mlir::getElementTypeOrSelf($_self)"
    return None


def _is_trait(record: Record) -> bool:
    return record.is_a("Trait") or record.is_a("OpTrait")


def _instantiation(record: Record) -> Instantiation | None:
    parent = next(filter(_is_trait, record.parents), None)
    if parent is None or parent.name in _GENERIC_CLASSES:
        return None
    words = (word for value in record.arguments.values() for word in _words(value))
    return Instantiation(TraitClass(fields.origin(parent)), tuple(words))


def _words(value: Value) -> Iterator[str]:
    if isinstance(value, Record) and value.is_anonymous:
        if not value.is_a("Pred") and value.parents:
            yield value.parents[0].name
            yield from (w for v in value.arguments.values() for w in _words(v))
    elif isinstance(value, List):
        yield from (word for item in value for word in _words(item))
    elif value is not None and re.fullmatch(r"[\w:]+", str(value)):
        yield str(value).rpartition("::")[2]
