"""Constraints on types, attributes, properties, regions and successors."""

from __future__ import annotations

from enum import Enum

from ...support.diagnostics import Location
from .enums import EnumDef
from .parts import Part
from .predicates import Predicate


class ConstraintKind(Enum):
    TYPE = "TypeConstraint"
    ATTRIBUTE = "AttrConstraint"
    PROPERTY = "Property"
    REGION = "RegionConstraint"
    SUCCESSOR = "SuccessorConstraint"


class Constraint(Part, frozen=True):
    kind: ConstraintKind
    # The def's name, or for an anonymous one its class and arguments: `TensorOf_F32`.
    name: str
    is_anonymous: bool
    location: Location
    # The ODS classes that it derives from.
    classes: frozenset[str]
    summary: str
    predicate: Predicate
    # The C++ class of what it accepts: `cppType`, or else `storageType`.
    cpp_type: str
    # What the C++ accessor of an attribute or property gives.
    return_type: str
    # How that accessor gets it from `$_self`, or from a property's `$_storage`.
    conversion: str
    # `builderCall` of a type, `constBuilderCall` of an attribute.
    builder: str
    # The type that an attribute's value always has.
    value_type: Constraint | None
    # The constraint that this one narrows, and that on an array's items.
    base: Constraint | None
    element: Constraint | None
    enum: EnumDef | None
    # What a `NamedEnumProp` writes before its value.
    mnemonic: str = ""
    # The rest is of properties. Whether its parser can tell that there is no value:
    has_optional_parser: bool = False
    # For each `std::optional` in its type, outermost first: whether it writes `some<>`.
    says_some: tuple[bool, ...] = ()
    # Whether the `bool` at the heart of its type is a `UnitProp`.
    holds_units: bool = False
