"""Native properties, which are stored as attributes but constrained as C++ values."""

from collections.abc import Iterator

from ...ods.model.constraints import Constraint
from ..python.code import Expr, call, generator
from .builtin_classes import BUILTIN_CLASSES
from .conditions import ALWAYS, Condition, all_of, any_of
from .fields import unwrapped
from .kinds import is_defined
from .scope import Scope
from .sorts import BOOL, STR
from .terms import Term, Untranslatable, attributes, chain, python

# The attributes from which each of ODS's own properties converts.
_STORAGE = {
    "_cls_BoolProp": ("BoolAttr",),
    "BoolProp": ("BoolAttr",),
    "BoolProperty": ("BoolAttr",),
    "_cls_StringProp": ("StringAttr",),
    "StringProp": ("StringAttr",),
    "StringProperty": ("StringAttr",),
    "_cls_UnitProp": ("UnitAttr", "BoolAttr"),
    "UnitProp": ("UnitAttr", "BoolAttr"),
    "UnitProperty": ("UnitAttr", "BoolAttr"),
    "IntArrayProp": ("DenseArrayAttr",),
    "ArrayProp": ("ArrayAttr",),
    "OptionalProp": ("ArrayAttr",),
    "IntProp": ("IntegerAttr",),
    "IntProperty": ("IntegerAttr",),
    "EnumProp": ("IntegerAttr",),
}
_ITEM_STORAGE = {BOOL: "BoolAttr", STR: "StringAttr"}


def property_value(
    scope: Scope, subject: Expr, constraint: Constraint
) -> Term | Untranslatable:
    try:
        return unwrapped(scope, subject, constraint, scope.namespace)
    except Untranslatable as error:
        return error


def property_test(scope: Scope, subject: Expr, constraint: Constraint) -> Condition:
    """Whether the property converts from the attribute, where ODS itself says how."""
    names = constraint.classes | {constraint.name}
    classes = next((c for name, c in _STORAGE.items() if name in names), None)
    if "EnumProp" in names and not constraint.enum:
        # In MLIR 20 it names a C++ type, whose conversion is in C++ too.
        return ALWAYS
    if classes is None:
        base = constraint.base
        return property_test(scope, subject, base) if base else ALWAYS
    options = [BUILTIN_CLASSES[cls].holds_for(subject) for cls in classes]
    if constraint.enum and "EnumPropWithAttrForm" in names:
        holders = (
            d for d in scope.catalog.model.definitions if d.enum is constraint.enum
        )
        options += (is_defined(scope, subject, holder) for holder in holders)
    if classes != ("ArrayAttr",):
        return any_of(options)
    return all_of([*options, *_item_tests(scope, subject, constraint)])


def _item_tests(
    scope: Scope, subject: Expr, constraint: Constraint
) -> Iterator[Condition]:
    cpp_type = constraint.cpp_type
    items = call(attributes("items"), subject)
    if "optional<" in cpp_type.partition("Vector")[0]:
        yield Condition(chain("<=", python("len", items), "1"))
    try:
        item = scope.catalog.spelled(cpp_type).item
    except Untranslatable:
        return
    if cls := "IntegerAttr" if item.kind == "int" else _ITEM_STORAGE.get(item):
        classes = _STORAGE["UnitProp"] if constraint.holds_units else (cls,)
        each = any_of([BUILTIN_CLASSES[c].holds_for("item") for c in classes]).expr
        yield Condition(python("all", generator(each, "item", items)))
