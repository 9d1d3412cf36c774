"""Native properties, which are stored as attributes but constrained as C++ values."""

from collections.abc import Iterator

from ...ods.model.constraints import Constraint
from ..python.code import Expr, call, generator
from .builtin_classes import BUILTIN_CLASSES
from .classes import Classes, without_optional
from .conditions import ALWAYS, Condition, all_of, any_of
from .fields import unwrapped
from .sorts import cpp_sort
from .terms import BOOL, INT, STR, Sort, Term, Untranslatable, attributes, chain, python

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
_ITEM_STORAGE: dict[Sort | None, str] = {
    BOOL: "BoolAttr",
    INT: "IntegerAttr",
    STR: "StringAttr",
}


def property_value(subject: Expr, constraint: Constraint) -> Term | Untranslatable:
    try:
        return unwrapped(subject, constraint)
    except Untranslatable as error:
        return error


def property_test(subject: Expr, constraint: Constraint, table: Classes) -> Condition:
    """Whether the property converts from the attribute, where ODS itself says how."""
    names = constraint.classes | {constraint.name}
    classes = next((c for name, c in _STORAGE.items() if name in names), None)
    if classes is None:
        base = constraint.base
        return property_test(subject, base, table) if base else ALWAYS
    options = [BUILTIN_CLASSES[cls].holds_for(subject) for cls in classes]
    if constraint.enum and "EnumPropWithAttrForm" in names:
        options.append(table.holds_enum(subject, constraint.enum))
    if classes != ("ArrayAttr",):
        return any_of(options)
    return all_of([*options, *_item_tests(subject, constraint.cpp_type)])


def _item_tests(subject: Expr, cpp_type: str) -> Iterator[Condition]:
    items = call(attributes("items"), subject)
    inner, is_optional = without_optional(cpp_type)
    if is_optional:
        yield Condition(chain("<=", python("len", items), "1"))
    sort = cpp_sort(f"SmallVector<{inner}>" if is_optional else cpp_type)
    if sort and sort.item in _ITEM_STORAGE:
        each = BUILTIN_CLASSES[_ITEM_STORAGE[sort.item]].holds_for("item").expr
        yield Condition(python("all", generator(each, "item", items)))
