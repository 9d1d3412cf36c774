"""Traits, and the side effects that traits and values declare."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from ...support.noted import Noted
from .code import Code
from .interfaces import Interface
from .origins import Origin
from .parts import Part
from .predicates import Predicate


class Effect(Noted, frozen=True):
    notes = ("origin",)

    # Both are C++ names: `mlir::MemoryEffects::Read`.
    kind: str
    resource: str
    # A dialect may have effects of its own, which say nothing about memory.
    is_about_memory: bool
    origin: Origin


class Resource(Struct, frozen=True):
    origin: Origin
    cpp_name: str


class TraitClass(Struct, frozen=True):
    """A TableGen class whose instances are traits, such as `HasParent`."""

    origin: Origin


class Instantiation(Struct, frozen=True):
    """The class that a trait derives from, and those of its arguments that are names."""

    trait_class: TraitClass
    words: tuple[str, ...]


class NativeTrait(Part, frozen=True):
    """A trait that only C++ implements."""

    origin: Origin
    instantiation: Instantiation | None
    # Without the template arguments: `mlir::OpTrait::HasParent`.
    cpp_name: str
    arguments: tuple[str, ...]
    # It only steers mlir-tblgen, and has no C++ class.
    is_internal: bool
    # What it adds to the C++ class that has it, and to that class's source file.
    declarations: Code
    definitions: Code


class PredicateTrait(Part, frozen=True):
    origin: Origin
    instantiation: Instantiation | None
    summary: str
    predicate: Predicate
    # The names that `AllTypesMatch` lists.
    same_types: tuple[str, ...]
    # The `lhs`, `rhs` and `transformer` of `TypesMatchWith`.
    derives: tuple[str, str, str] | None


class EffectsTrait(Part, frozen=True):
    origin: Origin
    instantiation: Instantiation | None
    effects: tuple[Effect, ...]
    is_about_memory: bool


class TraitList(Part, frozen=True):
    origin: Origin
    instantiation: Instantiation | None
    members: tuple[Trait, ...]


PlainTrait: TypeAlias = NativeTrait | PredicateTrait | EffectsTrait | TraitList
Trait: TypeAlias = PlainTrait | Interface
Declaration: TypeAlias = PlainTrait | TraitClass | Effect | Resource


def has_native_trait(traits: Iterable[Trait], name: str) -> bool:
    """`name` is the trait's C++ name within `mlir::OpTrait`."""
    return f"mlir::OpTrait::{name}" in _native_names(tuple(traits))


@lru_cache(maxsize=64)  # Each feature asks in turn.
def _native_names(traits: tuple[Trait, ...]) -> set[str]:
    return {trait.cpp_name for trait in traits if isinstance(trait, NativeTrait)}


def flatten(traits: Iterable[Trait]) -> list[Trait]:
    """Each trait, with a list ahead of its members and an interface after its bases."""
    found: list[Trait] = []
    for trait in traits:
        if type(trait) is Interface and trait.bases:
            found += flatten(trait.bases)
        found.append(trait)
        if type(trait) is TraitList:
            found += flatten(trait.members)
    return found


def declares(cpp: str, method: str) -> bool:
    """Whether the C++ that is added to a class mentions `method`."""
    return method in cpp and method in _called(cpp)


@lru_cache(maxsize=256)
def _called(cpp: str) -> set[str]:
    return set(re.findall(r"\b(\w++)\s*\(", cpp))


def is_from_mlir(origin: Origin) -> bool:
    """Whether MLIR's own library defines it, rather than the user's files."""
    source = origin.location.source
    return source.included_from is not None and source.name.startswith("mlir/")
