"""Reads traits and side effects."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from functools import lru_cache, partial

from msgspec.structs import asdict

from ...support.diagnostics import TdgenError
from ...tablegen import List, Record, Records, Value
from ..model.code import cpp_name
from ..model.interfaces import Interface
from ..model.traits import (
    Declaration,
    Effect,
    EffectsTrait,
    Instantiation,
    NativeTrait,
    PlainTrait,
    PredicateTrait,
    Resource,
    Trait,
    TraitClass,
    TraitList,
    flatten,
)
from . import fields
from .interfaces import InterfaceReader, interface_kind
from .ledger import Ledger, Table
from .predicates import PredicateReader

# These say how a trait is made, not what it means.
_GENERIC_CLASSES = frozenset("""
    GenInternalOpTrait GenInternalTrait NativeAttrTrait NativeOpTrait NativeTrait
    NativeTypeTrait OpTrait OpTraitList ParamNativeOpTrait ParamNativeTrait PredAttrTrait
    PredOpTrait PredTrait PredTypeTrait Trait TraitList
    """.split())
_DECLARING = frozenset(("OpTrait", "Resource", "SideEffect", "Trait"))


def read_effect(record: Record) -> Effect:
    kind, resource = fields.text(record, "effect"), fields.text(record, "resource")
    return Effect(
        cpp_name(kind),
        cpp_name(resource),
        record.is_a("MemoryEffect"),
        fields.origin(record),
    )


def is_trait_list(record: Record) -> bool:
    return record.is_a("TraitList") or record.is_a("OpTraitList")


class TraitReader:
    """Equal traits are one object, across units too."""

    def __init__(
        self, ledger: Ledger, predicates: PredicateReader, interfaces: InterfaceReader
    ) -> None:
        self._predicates = predicates
        self._interfaces = interfaces
        self._known: Table[Hashable, PlainTrait] = ledger.table("traits")
        # What the input names, by the record's name and whether that is a class.
        self.named: Table[tuple[str, bool], Declaration] = ledger.table("named traits")
        self._declare_once = ledger.once(self._declare)
        self._declared_by = ledger.once(self._methods_declared_by)

    def declare(self, unit: Records) -> None:
        """Note what `unit` names, whether or not anything uses it."""
        for record in (*unit.classes.values(), *unit.defs.values()):
            if not (
                record.is_anonymous or record.superclasses.keys().isdisjoint(_DECLARING)
            ):
                self._declare_once(record)

    def _declare(self, record: Record) -> None:
        if found := self._declaration(record):
            self.named.setdefault((record.name, record.is_class), found)

    def _declaration(self, record: Record) -> Declaration | None:
        if record.is_class:
            is_plain = _is_trait(record) and not record.is_a("Interface")
            return TraitClass(fields.origin(record)) if is_plain else None
        if _is_trait(record):
            trait = self.read(record)
            return None if isinstance(trait, Interface) else trait
        if record.is_a("SideEffect"):
            return read_effect(record)
        if record.is_a("Resource"):
            name = cpp_name(fields.text(record, "name"))
            return Resource(fields.origin(record), name)
        return None

    def of(self, owner: Record) -> tuple[Trait, ...]:
        """The traits of an op, type or attribute, as `flatten` orders them, each once."""
        return tuple(dict.fromkeys(flatten(self._listed(owner))))

    def declared_methods(self, owner: Record) -> frozenset[str]:
        """The interface methods that mlir-tblgen declares in `owner`'s C++ class."""
        declaring = (r for r in _members(owner) if r.is_a("DeclareInterfaceMethods"))
        return frozenset[str]().union(*map(self._declared_by, declaring))

    def _methods_declared_by(self, record: Record) -> set[str]:
        overridden = fields.texts(record, "alwaysOverriddenMethods")
        methods = [
            method
            for interface in flatten([self.read(record)])
            if isinstance(interface, Interface)
            for method in interface.methods
        ]
        # A later release of the interface than the included one has these.
        unknown = set(overridden) - {method.name for method in methods}
        return unknown | {
            method.name
            for method in methods
            if not method.body
            and (not method.default_body or method.name in overridden)
        }

    def check_order(self, op: Record) -> None:
        """A trait may need others to come before it."""
        records = _members(op)
        for index, record in enumerate(records):
            for needed in fields.children(record, "dependentTraits"):
                earlier = flatten(map(self.read, records[:index]))
                if not (self.read(needed) in earlier or self.read(record) in earlier):
                    first, second = map(_trait_name, (needed, record))
                    message = f"'{op.name}' must list the trait {first} before {second}"
                    raise TdgenError(message, op.location)

    def _listed(self, record: Record) -> tuple[Trait, ...]:
        return tuple(map(self.read, fields.children(record, "traits")))

    def read(self, record: Record) -> Trait:
        if interface_kind(record):
            return self._interfaces.read(record)
        return self._known.read(record, self._keyed)

    def _keyed(self, record: Record) -> tuple[Hashable, PlainTrait]:
        trait = self._read(record)
        parts = [v for k, v in asdict(trait).items() if k not in _PROVENANCE]
        made_by = trait.instantiation and trait.instantiation.trait_class
        return (trait.origin.record, made_by and made_by.origin.record, *parts), trait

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
            cpp_name(fields.text(record, "cppNamespace"), name),
            tuple(filter(None, map(str.strip, arguments.split(",")))),
            record.is_a("GenInternalTrait"),
            fields.given_code(record, "extraConcreteClassDeclaration"),
            fields.given_code(record, "extraConcreteClassDefinition"),
        )


_ONE_FOR_EACH_ELEMENT = (
    "::llvm::SmallVector<::mlir::Type>("
    "::llvm::cast<::mlir::ShapedType>($_self).getNumElements(),"
    " ::mlir::getElementTypeOrSelf($_self))"
)
_PROVENANCE = ("origin", "instantiation")


@lru_cache(maxsize=256)  # Many ops have the same lists.
def _members(owner: Record) -> list[Record]:
    """The traits that `owner` lists, with each list replaced by its members."""
    found: list[Record] = []
    for record in fields.children(owner, "traits"):
        found += _members(record) if is_trait_list(record) else [record]
    return found


def _trait_name(record: Record) -> str:
    return fields.text(record, "trait") if record.is_anonymous else record.name


def _derivation(record: Record) -> tuple[str, str, str] | None:
    text = partial(fields.text, record)
    if record.is_a("RangedTypesMatchWith") and text("transformer") != "$_self":
        return text("lhs"), text("rhs"), f"::llvm::to_vector({text('transformer')})"
    if record.is_a("TypesMatchWith"):
        return text("lhs"), text("rhs"), text("transformer")
    if record.is_a("ShapedTypeMatchesElementCountAndTypes"):
        return text("shaped"), text("elements"), _ONE_FOR_EACH_ELEMENT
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
