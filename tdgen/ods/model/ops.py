"""Ops, and the operands, results, attributes, regions and successors that they have."""

from __future__ import annotations

from enum import Enum, auto
from functools import cached_property
from typing import TypeAlias

from ...support.diagnostics import Location
from .code import Builder, Code
from .constraints import Constraint, ConstraintKind
from .origins import Origin
from .parts import Part
from .traits import Effect, Trait

LATEST_RELEASE = 22


class Arity(Enum):
    SINGLE = auto()
    OPTIONAL = auto()
    VARIADIC = auto()
    VARIADIC_OF_VARIADIC = auto()


class Group(Part, frozen=True):
    """A run of operands, results, regions or successors. Its name may be empty."""

    name: str
    constraint: Constraint
    arity: Arity
    # The constraint's summary as MLIR's messages give it: "variadic of ...".
    summary: str = ""
    description: str = ""
    effects: tuple[Effect, ...] = ()
    # The attribute that splits a variadic of variadics.
    segment_attribute: str = ""


class Attribute(Part, frozen=True):
    """An inherent attribute or, if its constraint is of that kind, a native property."""

    name: str
    constraint: Constraint
    is_optional: bool
    # A C++ expression; empty if there is none.
    default: str
    is_unit: bool
    description: str = ""
    effects: tuple[Effect, ...] = ()
    # The def that MLIR's Python bindings look its builder up by; empty if anonymous.
    record: str = ""

    @property
    def is_property(self) -> bool:
        return self.constraint.kind is ConstraintKind.PROPERTY

    @property
    def can_anchor(self) -> bool:
        """Whether a format may leave it out, and its parser can tell."""
        is_detectable = not self.is_property or self.constraint.has_optional_parser
        return is_detectable and not self.is_required

    @property
    def is_required(self) -> bool:
        return not (self.is_optional or self.default)


class DerivedAttribute(Part, frozen=True):
    name: str
    return_type: str
    body: Code
    # Makes an attribute of the body's value, `$_self`. Empty if there is no way.
    conversion: str


Field: TypeAlias = Group | Attribute | DerivedAttribute


class Op(Part, frozen=True):
    origin: Origin
    dialect: str
    mnemonic: str
    # The name that mlir-tblgen gives its class.
    class_name: str
    cpp_namespace: str
    # The ODS classes that it derives from.
    classes: frozenset[str]
    summary: str
    description: str
    # The operands and attributes, in the order declared.
    arguments: tuple[Group | Attribute, ...]
    operands: tuple[Group, ...]
    attributes: tuple[Attribute, ...]
    derived: tuple[DerivedAttribute, ...]
    results: tuple[Group, ...]
    regions: tuple[Group, ...]
    successors: tuple[Group, ...]
    traits: tuple[Trait, ...]
    has_sized_operands: bool
    has_sized_results: bool
    builders: tuple[Builder, ...]
    skips_default_builders: bool
    # Its `extraClassDeclaration` and `extraClassDefinition`.
    declarations: Code
    definitions: Code
    # The interface methods that its C++ class declares, and a C++ file defines.
    declared_methods: frozenset[str]
    # Before MLIR 15, the bodies of `verify`, `parse` and `print` stood in the def.
    verifier_body: Code
    parser_body: Code
    printer_body: Code
    has_folder: bool
    # `getCanonicalizationPatterns`, and a static `canonicalize`.
    has_canonicalizer: bool
    has_canonicalize_method: bool
    # If not, its inherent attributes are in the dictionary with the discardable ones.
    uses_properties: bool
    # Of MLIR's includes. 15 stands for earlier ones too, and the latest for later ones.
    release: int
    has_verifier: bool
    has_region_verifier: bool
    assembly_format: str | None
    format_location: Location
    has_custom_format: bool

    @cached_property
    def name(self) -> str:
        return f"{self.dialect}.{self.mnemonic}" if self.dialect else self.mnemonic

    @cached_property
    def cpp_name(self) -> str:
        return f"{self.cpp_namespace}::{self.class_name}".lstrip(":")

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        groups = self.results + self.regions + self.successors
        return (*self.arguments, *groups, *self.derived)

    def field(self, name: str) -> Field | None:
        return next((field for field in self.fields if field.name == name), None)
