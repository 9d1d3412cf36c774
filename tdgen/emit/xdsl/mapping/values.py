"""The plain Python values that stand for attributes."""

import re
from typing import NamedTuple

from ....cpp.nodes import Type
from ....cpp.numbers import integer_range, integer_type
from ....cpp.parser import parse_type
from ....ods.model.constraints import Constraint, ConstraintKind
from ....ods.model.enums import EnumDef
from ....ods.model.predicates import Or, Predicate, cpp_text
from ...cpp_types import DENSE_ARRAYS, optional_item, sequence_item
from ...python.code import Expr, Joined, Symbol, call, subscript, union
from ...symbols import ATTRIBUTE, MAPPING, PLAIN_VALUE, SEQUENCE, builtin
from ..context import Context
from .enums import Enums


class PlainForm(NamedTuple):
    annotation: Expr
    # A function from such a value to the attribute.
    converter: Expr
    # What its integers may be, if it is or holds any.
    bounds: range | None = None


def _converter(name: str) -> Symbol:
    return Symbol("._runtime.ops.values", name, qualified=True)


def _lazily(symbol: Symbol) -> Expr:
    return Joined(("lambda: ", symbol))


def _sequence(item: Expr) -> Expr:
    return subscript(SEQUENCE, item)


_BOOL = PlainForm("bool", _converter("boolean"))
_STRING = PlainForm("str", _converter("string"))
_SYMBOL = PlainForm("str", _converter("symbol"))
_UNIT = PlainForm("bool", _converter("unit"))
_ANYTHING = PlainForm(PLAIN_VALUE, _converter("anything"))

# By the C++ class of the attribute, or the C++ type of the property.
_FORMS = {
    "AffineMapAttr": PlainForm(
        Symbol("xdsl.ir.affine", "AffineMap"), _converter("affine_map")
    ),
    "BoolAttr": _BOOL,
    "DictionaryAttr": PlainForm(
        subscript(MAPPING, "str", PLAIN_VALUE), _converter("dictionary")
    ),
    "FlatSymbolRefAttr": _SYMBOL,
    "StringAttr": _STRING,
    "SymbolRefAttr": _SYMBOL,
    "UnitAttr": _UNIT,
    "bool": _BOOL,
    "std::string": _STRING,
}

_SUMMARY_WIDTH = re.compile(r"(\d+)-bit (signless|signed|unsigned|float|integer)")
_DENSE_ELEMENTS = ("DenseElementsAttr", "DenseFPElementsAttr", "DenseIntElementsAttr")
_COMMON_TYPES = {"i1", "i8", "i16", "i32", "i64"}


class _Number(NamedTuple):
    """An element type, and the Python class of its values."""

    type: Expr
    annotation: str
    bounds: range | None = None


def _number(kind: str, width: int) -> _Number:
    name = f"{'f' if kind == 'float' else 'i'}{width}"
    annotation = "float" if kind == "float" else "bool" if width == 1 else "int"
    if kind == "float":
        return _Number(builtin(name), annotation)
    type: Expr = call(builtin("IntegerType"), str(width))
    if kind in ("signed", "unsigned"):
        signedness = Joined((builtin("Signedness"), f".{kind.upper()}"))
        type = call(builtin("IntegerType"), str(width), signedness)
    elif name in _COMMON_TYPES:
        type = builtin(name)
    return _Number(type, annotation, integer_range(width, kind == "unsigned"))


def _number_of(constraint: Constraint | None) -> _Number | None:
    """The numeric type that a constraint, or one that it narrows, is about."""
    while constraint:
        subject = constraint.value_type or constraint
        if subject.summary.startswith("index"):
            return _Number(call(builtin("IndexType")), "int", integer_range(64, False))
        if subject.summary.startswith("integer elements"):
            return _number("signless", 64)
        if match := _SUMMARY_WIDTH.match(subject.summary):
            return _number(match[2], int(match[1]))
        constraint = constraint.base
    return None


def _cpp_number(cpp_type: str) -> _Number | None:
    """MLIR stores a property of any integer type as a signless one."""
    if cpp_type in ("float", "double"):
        return _number("float", 32 if cpp_type == "float" else 64)
    integer = integer_type(cpp_type)
    return integer and _number("signless", integer[0])


def _scalar(number: _Number) -> PlainForm:
    name = "floating" if number.annotation == "float" else "integer"
    return PlainForm(
        number.annotation, call(_converter(name), number.type), number.bounds
    )


def _dense(name: str, number: _Number) -> PlainForm:
    return PlainForm(
        _sequence(number.annotation), call(_converter(name), number.type), number.bounds
    )


def _array(item: PlainForm | None) -> PlainForm:
    if item is None:
        return PlainForm(_sequence(ATTRIBUTE), call(_converter("array")))
    either = PLAIN_VALUE if item is _ANYTHING else union(item.annotation, ATTRIBUTE)
    annotation = _sequence(either)
    return PlainForm(annotation, call(_converter("array"), item.converter), item.bounds)


class Values:
    def __init__(self, context: Context, enums: Enums) -> None:
        self._context = context
        self._enums = enums
        self._forms: dict[Constraint, PlainForm | None] = {}
        self._attrs = {
            d.cpp_name: d for d in context.model.definitions if not d.is_type
        }
        self._known_enums = {e for d in context.model.dialects for e in d.enums}
        self._named: dict[Predicate, Constraint] = {}
        for constraint in context.model.constraints:
            if constraint.kind is ConstraintKind.ATTRIBUTE:
                self._named.setdefault(constraint.predicate, constraint)

    def plain_form(self, constraint: Constraint) -> PlainForm | None:
        if constraint not in self._forms:
            self._forms[constraint] = self._plain_form(constraint)
        return self._forms[constraint]

    def enum(self, constraint: Constraint) -> EnumDef | None:
        """The generated enum whose members stand for the constraint's attributes."""
        if constraint.enum:
            return constraint.enum if constraint.enum in self._known_enums else None
        return self.enum(constraint.base) if constraint.base else None

    def plain_enum(self, constraint: Constraint) -> EnumDef | None:
        """As `enum`, or else the one parameter of its `AttrDef`, as in `#llvm.cconv`."""
        if enum := self.enum(constraint):
            return enum
        definition = self._attrs.get(constraint.cpp_type)
        if definition is None or len(definition.parameters) != 1:
            return None
        held = definition.parameters[0].cpp_type
        return self._enums.find(held, definition.cpp_namespace)

    def _plain_form(self, constraint: Constraint) -> PlainForm | None:
        storage = constraint.cpp_type.removeprefix("mlir::")
        if enum := self.plain_enum(constraint):
            return self._enum_form(constraint, enum)
        if constraint.kind is ConstraintKind.PROPERTY:
            return self._property_form(constraint)
        if storage == "Attribute" and cpp_text(constraint.predicate) == "(true)":
            return _ANYTHING
        if storage in _FORMS:
            return _FORMS[storage]
        if storage == "ArrayAttr":
            while constraint.element is None and constraint.base:
                constraint = constraint.base
            item = constraint.element
            return _array(self.plain_form(item) if item else _ANYTHING)
        if element := DENSE_ARRAYS.get(storage):
            kind = "float" if element[0] == "f" else ""
            return _dense("dense_array", _number(kind, int(element[1:])))
        number = _number_of(constraint)
        if storage in ("IntegerAttr", "FloatAttr"):
            return _scalar(
                number or _number("float" if storage == "FloatAttr" else "", 64)
            )
        if storage in _DENSE_ELEMENTS and number:
            row = _dense("dense_elements", number)
            rows = union(row.annotation, _sequence(row.annotation))
            return row._replace(annotation=rows)
        return self._union_form(constraint)

    def _union_form(self, constraint: Constraint) -> PlainForm | None:
        """The plain values of each named option of an `AnyAttrOf`."""
        if not isinstance(constraint.predicate, Or):
            wider = self.plain_form(constraint.base) if constraint.base else None
            return None if wider is _ANYTHING else wider
        options = filter(None, map(self._named.get, constraint.predicate.children))
        forms = [f for f in map(self.plain_form, options) if f and f is not _UNIT]
        if not forms:
            return None
        # An integer's converter takes a bool too, and a float's takes either.
        forms.sort(key=lambda f: (f.annotation != "bool", f.annotation == "float"))
        converters = dict.fromkeys(form.converter for form in forms)
        if len(converters) == 1:
            return forms[0]
        annotation = union(*(form.annotation for form in forms))
        converter = call(_converter("first_of"), *converters)
        return PlainForm(annotation, converter, forms[0].bounds)

    def _enum_form(self, constraint: Constraint, enum: EnumDef) -> PlainForm:
        symbol = self._context.names.symbol(enum)
        if definition := self._attrs.get(constraint.cpp_type):
            cls = self._context.names.symbol(definition)
            return PlainForm(symbol, call(_converter("wrapped"), _lazily(cls)))
        if "StrEnumAttr" in constraint.classes:
            return PlainForm(symbol, call(_converter("enum_string"), _lazily(symbol)))
        return self._integer_enum_form(enum)

    def _integer_enum_form(self, enum: EnumDef) -> PlainForm:
        symbol = self._context.names.symbol(enum)
        stored = _number("signless", enum.width).type
        return PlainForm(
            symbol, call(_converter("enum_integer"), stored, _lazily(symbol))
        )

    def _property_form(self, constraint: Constraint) -> PlainForm | None:
        while constraint.base:
            constraint = constraint.base
        if constraint.name in ("UnitProp", "UnitProperty"):
            return _UNIT
        is_dense = "IntArrayProp" in constraint.classes
        return self._storage_form(parse_type(constraint.cpp_type), is_dense)

    def _storage_form(self, stored: Type, is_dense: bool = False) -> PlainForm | None:
        if number := _cpp_number(stored.name):
            return _scalar(number)
        if enum := self._enums.find(stored.name):
            return self._integer_enum_form(enum)
        if item := sequence_item(stored):
            if is_dense and (number := _cpp_number(item.name)):
                return _dense("dense_array", number)
            return _array(self._storage_form(item))
        if (item := optional_item(stored)) and (form := self._storage_form(item)):
            return form._replace(converter=call(_converter("present"), form.converter))
        return _FORMS.get(stored.name)
