"""Chooses, as mlir-tblgen does, how a format spells each attribute, property and type."""

import re
from collections.abc import Iterator, Sequence

from ....cpp.nodes import Type
from ....cpp.numbers import integer_type
from ....cpp.parser import parse_type
from ....ods.model.constraints import Constraint
from ....ods.model.ops import Attribute, Op
from ...cpp_types import DENSE_ARRAYS, optional_item, sequence_item, short_name
from ...python.code import Expr, Symbol, call, string
from ...symbols import builtin, runtime
from ..context import Context
from ..mapping.numbers import stored_number
from ..mapping.predicates import Predicates
from ..mapping.values import Values

_KNOWN_PROPERTY = re.compile(
    r"(Array|Bool|I32|I64|Int|IntArray|Optional|String)Prop(erty)?"
)
# How the attributes start that MLIR's parser can look ahead for.
_STARTS = {
    "mlir::ArrayAttr": r"\[",
    "mlir::StringAttr": '"',
    "mlir::SymbolRefAttr": "@",
    "mlir::FlatSymbolRefAttr": "@",
}


class NeedsNative(Exception):
    """Its arguments are the kind of native and, unless that is the op's, its name."""


def syntax(module: str, name: str) -> Symbol:
    return runtime(f"syntax.{module}", name)


def _style(name: str, *arguments: Expr, **keywords: Expr) -> Expr:
    return call(syntax("styles", name), *arguments, **keywords)


def _chain(constraint: Constraint | None) -> Iterator[Constraint]:
    while constraint:
        yield constraint
        constraint = constraint.base


class Styles:
    def __init__(
        self, context: Context, values: Values, predicates: Predicates
    ) -> None:
        self._context = context
        self._values = values
        self._predicates = predicates

    def stripped_class(self, constraint: Constraint, op: Op) -> Symbol | None:
        """The class of the types or attributes whose mnemonic a format leaves out."""
        found = self._context.cpp_definitions.find(
            constraint.cpp_type, op.cpp_namespace
        )
        # C++ gives `print` to a class only if it has something to print.
        if found and found.name and found.format != () and not found.is_struct:
            return self._context.names.symbol(found)
        return None

    def of(self, attribute: Attribute, op: Op, is_qualified: bool) -> Expr | None:
        """None stands for the attribute in full."""
        constraint = attribute.constraint
        if attribute.is_property:
            return self._property(attribute)
        chain = list(_chain(constraint))
        stripped = self.stripped_class(constraint, op)
        enum = self._values.enum(constraint)
        if (
            enum
            and not stripped
            and "EnumAttrInfo" in chain[-1].classes | constraint.classes
        ):
            return call(
                syntax("enum_styles", "Keyword"), self._context.names.symbol(enum)
            )
        if any(link.name == "SymbolNameAttr" for link in chain):
            return _style("SymbolName")
        if number := self._number(constraint):
            return _style("Number", number)
        if stripped and not is_qualified:
            return _style("Stripped", stripped)
        element = DENSE_ARRAYS.get(short_name(constraint.cpp_type))
        if element and not is_qualified:
            return _style("DenseArray", builtin(element))
        if not attribute.is_required and constraint.cpp_type in _STARTS:
            return _style("Style", string(_STARTS[constraint.cpp_type]))
        return None

    def _number(self, constraint: Constraint) -> Expr | None:
        """The type that MLIR gives an integer or float which is written without one."""
        value_type = constraint.value_type
        if not (value_type and value_type.builder) or constraint.cpp_type not in (
            "mlir::IntegerAttr",
            "mlir::FloatAttr",
        ):
            return None
        built = self._predicates.value(value_type.builder)
        if built.expr is None:
            raise NeedsNative(*next(iter(built.missing), ["syntax"]))
        return built.expr

    def _property(self, attribute: Attribute) -> Expr:
        *_, base = _chain(attribute.constraint)
        if attribute.is_unit:
            return _style("UnitProperty")
        if enum := self._values.enum(attribute.constraint):
            mnemonic = [string(base.mnemonic)] if base.mnemonic else []
            style = syntax("enum_styles", "EnumProperty")
            return call(style, self._context.names.symbol(enum), *mnemonic)
        if not any(map(_KNOWN_PROPERTY.fullmatch, (base.name, *base.classes))):
            raise NeedsNative("syntax")
        stored = parse_type(base.cpp_type)
        item = sequence_item(stored) if "IntArrayProp" in base.classes else None
        if integer := item and integer_type(item.name):
            return _style("DenseArray", builtin(f"i{integer[0]}"))
        return _storage_style(stored, base.says_some, base.holds_units)


def _storage_style(stored: Type, says_some: Sequence[bool], holds_units: bool) -> Expr:
    if item := sequence_item(stored):
        return _style("ArrayProperty", _storage_style(item, says_some, holds_units))
    if (item := optional_item(stored)) and says_some:
        inner = _storage_style(item, says_some[1:], holds_units)
        options: dict[str, Expr] = {"is_wrapped": "True"} if says_some[0] else {}
        return _style("OptionalProperty", inner, **options)
    if (number := stored_number(stored.name)) and number.bounds:
        return _style("IntegerProperty", number.type)
    if holds_units:
        return _style("UnitProperty", is_item="True")
    if stored.name == "bool":
        return _style("Number", builtin("i1"))
    if stored.name == "std::string":
        return _style("Style", string('"'))
    raise NeedsNative("syntax")
