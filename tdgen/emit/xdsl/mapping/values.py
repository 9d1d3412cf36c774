"""The plain Python values that stand for attributes."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ....cpp.nodes import Type
from ....cpp.numbers import integer_type
from ....cpp.parser import parse_type
from ....ods.model.constraints import Constraint, ConstraintKind
from ....ods.model.definitions import Definition
from ....ods.model.dialects import Model
from ....ods.model.enums import EnumDef
from ....ods.model.predicates import Or, Predicate, cpp_text
from ...cpp_types import DENSE_ARRAYS, optional_item, sequence_item
from ...python.code import (
    Bracketed,
    Chain,
    Expr,
    Joined,
    Symbol,
    call,
    subscript,
    union,
)
from ...symbols import ATTRIBUTE, MAPPING, PLAIN_VALUE, SEQUENCE
from ..context import Context
from .enums import Enums
from .numbers import FLOATS, Number, integer, number_of, stored_number, takes_any_type


class PlainForm(Struct, frozen=True):
    annotation: Expr
    # A function from such a value to the attribute.
    converter: Expr
    # The type of its numbers, if it is or holds any.
    number: Number | None = None


def with_any_numbers(annotation: Expr) -> Expr:
    """For what a user passes in. To a type checker, NumPy's scalars are no `int` or `float`."""
    match annotation:
        case "int":
            return Symbol("typing", "SupportsIndex")
        case "float":
            return Symbol("typing", "SupportsFloat")
        case Chain(_, options):
            return union(*map(with_any_numbers, options))
        case Bracketed(head, _, (item,)) if head == SEQUENCE:
            return _sequence(with_any_numbers(item))
    return annotation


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
_UNIT_ITEM = PlainForm("bool", _converter("unit_item"))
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

_ELEMENTS = PlainForm(
    Symbol("._runtime.ops.elements", "Elements"),
    Symbol("._runtime.ops.elements", "elements"),
)
_DENSE_ELEMENTS = ("DenseElementsAttr", "DenseFPElementsAttr", "DenseIntElementsAttr")


def _scalar(number: Number, integer_converter: str = "integer") -> PlainForm:
    name = "floating" if number.annotation == "float" else integer_converter
    return PlainForm(number.annotation, call(_converter(name), number.type), number)


def _dense(name: str, number: Number) -> PlainForm:
    converter = call(_converter(name), number.type)
    return PlainForm(_sequence(number.annotation), converter, number)


def _array(item: PlainForm | None) -> PlainForm:
    if item is None:
        return PlainForm(_sequence(ATTRIBUTE), call(_converter("array")))
    either = PLAIN_VALUE if item is _ANYTHING else union(item.annotation, ATTRIBUTE)
    annotation = _sequence(either)
    return PlainForm(annotation, call(_converter("array"), item.converter), item.number)


@lru_cache(maxsize=1)  # Each unit asks.
def _tables(
    model: Model,
) -> tuple[dict[str, Definition], set[EnumDef], dict[Predicate, Constraint]]:
    named: dict[Predicate, Constraint] = {}
    for constraint in model.constraints:
        if constraint.kind is ConstraintKind.ATTRIBUTE:
            named.setdefault(constraint.predicate, constraint)
    attrs = {d.cpp_name: d for d in model.definitions if not d.is_type}
    return attrs, {enum for d in model.dialects for enum in d.enums}, named


class Values:
    def __init__(self, context: Context, enums: Enums) -> None:
        self._context = context
        self._enums = enums
        self._forms: dict[Constraint, PlainForm | None] = {}
        self._attrs, self._known_enums, self._named = _tables(context.model)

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
            return _dense(
                "dense_array", FLOATS.get(element) or integer(int(element[1:]))
            )
        if storage in ("IntegerAttr", "FloatAttr"):
            # A number of any type has the one that the IR gives a bare literal.
            number = number_of(constraint)
            if number is None and constraint.value_type is None:
                number = FLOATS["f64"] if storage == "FloatAttr" else integer(64)
            return _scalar(number) if number else None
        if storage in _DENSE_ELEMENTS:
            is_free = storage == "DenseIntElementsAttr" and takes_any_type(constraint)
            if number := integer(64) if is_free else number_of(constraint):
                row = _dense("dense_elements", number)
                rows = union(row.annotation, _sequence(row.annotation))
                return replace(row, annotation=rows)
        if storage in ("DenseElementsAttr", "ElementsAttr"):
            return _ELEMENTS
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
        return PlainForm(annotation, converter, forms[0].number)

    def _enum_form(self, constraint: Constraint, enum: EnumDef) -> PlainForm:
        symbol = self._context.names.symbol(enum)
        if definition := self._attrs.get(constraint.cpp_type):
            cls = self._context.names.symbol(definition)
            converter = call(_converter("wrapped"), _lazily(cls))
        elif "StrEnumAttr" in constraint.classes:
            converter = call(_converter("enum_string"), _lazily(symbol))
        else:
            return self._integer_enum_form(enum)
        return PlainForm(union(symbol, "str"), converter)

    def _integer_enum_form(self, enum: EnumDef) -> PlainForm:
        symbol = self._context.names.symbol(enum)
        stored = integer(enum.width).type
        converter = call(_converter("enum_integer"), stored, _lazily(symbol))
        return PlainForm(union(symbol, "str"), converter)

    def _property_form(self, constraint: Constraint) -> PlainForm | None:
        while constraint.base:
            constraint = constraint.base
        stored = parse_type(constraint.cpp_type)
        if constraint.holds_units and stored.name == "bool":
            return _UNIT
        item = sequence_item(stored) if "IntArrayProp" in constraint.classes else None
        if found := item and integer_type(item.name):
            return _dense("dense_array", integer(found[0]))
        return self._storage_form(stored, constraint.holds_units)

    def _storage_form(self, stored: Type, holds_units: bool) -> PlainForm | None:
        if number := stored_number(stored.name):
            return _scalar(number, "stored_integer")
        if enum := self._enums.find(stored.name):
            return self._integer_enum_form(enum)
        if item := sequence_item(stored):
            return _array(self._storage_form(item, holds_units))
        if item := optional_item(stored):
            form = self._storage_form(item, holds_units)
            present = _converter("present")
            return form and replace(form, converter=call(present, form.converter))
        return _UNIT_ITEM if holds_units else _FORMS.get(stored.name)
