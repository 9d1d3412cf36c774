"""From a parameter's C++ type and default to its Python kind, annotation and default."""

from functools import lru_cache
from math import isfinite
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ....cpp import nodes as cpp
from ....cpp.index import Found, Index, Scope
from ....cpp.numbers import evaluate, integer_bounds, integer_type, wrapped
from ....cpp.parser import parse_expression, parse_type
from ....ods.model.definitions import Definition
from ....ods.model.dialects import Model
from ....ods.model.enums import EnumDef
from ....ods.model.interfaces import InterfaceKind
from ....ods.model.parameters import Parameter
from ...cpp_index import scope_of
from ...cpp_types import (
    DENSE_ARRAYS,
    is_sequence,
    optional_item,
    sequence_item,
    short_name,
)
from ...python.code import (
    Bracketed,
    Expr,
    Symbol,
    call,
    lambda_,
    string,
    subscript,
    tuple_of,
    union,
)
from ...symbols import ATTRIBUTE, MAPPING, PLAIN_VALUE, SEQUENCE, builtin, runtime
from ..context import Context
from .enums import Enums
from .values import Values


class Shape(Struct, frozen=True):
    # The runtime's `Kind`.
    kind: Expr
    # What a constructor takes.
    annotation: Expr
    # The class of the literals that it takes.
    literal: type | None = None
    # For an enum, or an attribute that holds one.
    enum: EnumDef | None = None
    # For an array.
    item: "Shape | None" = None
    is_attribute: bool = False
    is_optional: bool = False
    # The C++ type within it that has no known syntax.
    foreign: str = ""


class Typed(NamedTuple):
    shape: Shape
    # None if the parameter is required.
    default: Expr | None


def default_helper(default: cpp.Expression | None, owner: str, name: str) -> str:
    """The helper that supplies a default: the C++ name that it is, if it is just one."""
    match default:
        case cpp.Name(helper, (), ()) | cpp.Call(
            cpp.Name(helper, (), ()),
            () | (cpp.Method(_, "getContext", ()) | cpp.Placeholder(),),
        ):
            return helper
    return f"{owner}::default_{name}"


def supplied_default(helper: str, namespace: str, context: Context) -> Expr | None:
    """A function that calls the native for a default, if there is one."""
    native = context.natives.find("helper", helper, namespace)
    # A shipped helper of that name may be for another use.
    if not (native and native.symbol and (native.location or 0 in native.arity)):
        return None
    native.require_arity(0)
    return lambda_("", call(native.symbol))


def _is_null(default: cpp.Expression, parameter: Parameter) -> bool:
    """Whether it is what C++ makes of the parameter's type and nothing else."""
    match default:
        case cpp.Literal(None) | cpp.Braces(_, ()):
            return True
        case cpp.Call(cpp.Name(name), ()):
            types = (parameter.cpp_type, parameter.storage_type or parameter.cpp_type)
            last = name.rpartition("::")[2]
            return last in (parse_type(each).last_name for each in types)
    return False


def _kind(name: str) -> Symbol:
    return runtime("definitions.kinds", name)


def _converter(name: str) -> Symbol:
    return Symbol("._runtime.ops.values", name, qualified=True)


def _plain(name: str, literal: type) -> Shape:
    return Shape(_kind(name), literal.__name__, literal)


def _attribute(cls: Expr, converter: Expr, plain: Expr | type) -> Shape:
    literal = plain if isinstance(plain, type) else None
    annotation = union(plain.__name__ if isinstance(plain, type) else plain, cls)
    kind = call(_kind("AttrOf"), cls, converter)
    return Shape(kind, annotation, literal, is_attribute=True)


def _instance(kind: str, name: str) -> Shape:
    return Shape(call(_kind(kind), builtin(name)), builtin(name), is_attribute=True)


def _dense_array(element: str, item: Shape) -> Shape:
    annotation = union(subscript(SEQUENCE, item.annotation), builtin("DenseArrayBase"))
    kind = call(_kind("DenseArray"), builtin(element))
    return Shape(kind, annotation, item=item, is_attribute=True)


_ANY_ATTRIBUTE = Shape(_kind("ATTRIBUTE"), ATTRIBUTE, is_attribute=True)
_ANY_TYPE = Shape(_kind("TYPE"), ATTRIBUTE, is_attribute=True)
_INT, _FLOAT, _BOOL = _plain("APINT", int), _plain("FLOAT", float), _plain("BOOL", bool)
_SYMBOL = _attribute(builtin("SymbolRefAttr"), _converter("symbol"), str)
_HASHABLE = Symbol("collections.abc", "Hashable")
_ITEMS = {"i1": _BOOL, "f32": _FLOAT, "f64": _FLOAT}

# By C++ type, without `mlir::`, `llvm::` or `std::`.
_SHAPES = {
    **dict.fromkeys(["APInt", "APSInt"], _INT),
    **dict.fromkeys(["APFloat", "double", "float"], _FLOAT),
    **dict.fromkeys(["StringRef", "string"], _plain("STRING", str)),
    "bool": _BOOL,
    "AffineMap": Shape(_kind("AFFINE_MAP"), Symbol("xdsl.ir.affine", "AffineMap")),
    **dict.fromkeys(["Attribute", "Location", "FusedLoc"], _ANY_ATTRIBUTE),
    **dict.fromkeys(["Type", "TypeAttr"], _ANY_TYPE),
    "SymbolRefAttr": _SYMBOL,
    "FlatSymbolRefAttr": replace(_SYMBOL, kind=_kind("FLAT_SYMBOL")),
    "StringAttr": _attribute(builtin("StringAttr"), _converter("string"), str),
    "BoolAttr": Shape(
        _kind("BOOL_ATTR"),
        union("bool", builtin("IntegerAttr")),
        bool,
        is_attribute=True,
    ),
    "IntegerAttr": _attribute(
        builtin("IntegerAttr"), call(_converter("integer"), builtin("i64")), int
    ),
    "FloatAttr": _attribute(
        builtin("FloatAttr"), call(_converter("floating"), builtin("f64")), float
    ),
    "ArrayAttr": _attribute(
        builtin("ArrayAttr"),
        call(_converter("array"), _converter("anything")),
        subscript(SEQUENCE, PLAIN_VALUE),
    ),
    "DictionaryAttr": _attribute(
        builtin("DictionaryAttr"),
        _converter("dictionary"),
        subscript(MAPPING, "str", PLAIN_VALUE),
    ),
    **{name: _dense_array(e, _ITEMS.get(e, _INT)) for name, e in DENSE_ARRAYS.items()},
    **{name: _instance("AttrOf", name) for name in ("AffineMapAttr", "UnitAttr")},
    **{
        name: _instance("TypeOf", name)
        for name in "FunctionType IndexType IntegerType MemRefType VectorType".split()
    },
    "RankedTensorType": _instance("TypeOf", "TensorType"),
}

_ATTRIBUTE_ENDINGS = ("Attr", "Attribute", "AttrInterface", "AttributeInterface")
_MAX_ALIASES = 8
_TYPE_ENDINGS = ("Type", "TypeInterface")


def _known_shape(name: str) -> Shape | None:
    if integer := integer_type(name):
        return _plain(f"{'U' * integer[1]}INT{integer[0]}", int)
    return _SHAPES.get(short_name(name))


def _optional(shape: Shape) -> Shape:
    if shape.is_optional:
        return shape
    return replace(
        shape,
        kind=call(_kind("Maybe"), shape.kind),
        annotation=union(shape.annotation, "None"),
        is_optional=True,
    )


def _array(item: Shape) -> Shape:
    kind = call(_kind("Array"), item.kind)
    annotation = subscript(SEQUENCE, item.annotation)
    return Shape(kind, annotation, item=item, foreign=item.foreign)


def _needs_no_type(first_argument: cpp.Expression) -> bool:
    """Whether `SomeAttr::get(first_argument, x)` is what a plain `x` converts to."""
    match first_argument:
        case cpp.Call(cpp.Name(name), (_, cpp.Literal(64))):
            return name.endswith("IntegerType::get")
    return isinstance(first_argument, cpp.Placeholder)


@lru_cache(maxsize=1)  # Each unit asks.
def _array_aliases(model: Model) -> dict[str, Shape]:
    """C++ may rename a dense array with `using`, which ODS mirrors in a def's name.

    That matters, since its stripped syntax reads as an ordinary array too.
    """
    return {
        c.name.rpartition("_")[2]: _SHAPES[c.cpp_type.removeprefix("mlir::")]
        for c in model.constraints
        if "DenseArrayAttrBase" in c.classes
        and c.cpp_type.removeprefix("mlir::") in _SHAPES
    }


class Parameters:
    def __init__(
        self, context: Context, enums: Enums, values: Values, index: Index
    ) -> None:
        self._index = index
        self._context = context
        self._enums = enums
        self._values = values
        self._aliases = _array_aliases(context.model)
        self._typed: dict[Parameter, Typed] = {}
        # Of those typed so far: the helper that would supply each default.
        self.unknown_defaults: dict[Parameter, str] = {}

    def typed(self, parameter: Parameter, owner: Definition) -> Typed:
        if parameter not in self._typed:
            shape = self._declared(parameter, owner)
            self._typed[parameter] = self._with_default(shape, parameter, owner)
        return self._typed[parameter]

    def _declared(self, parameter: Parameter, owner: Definition) -> Shape:
        if owner.is_struct and parameter.constraint:
            return self._entry(parameter)
        if (enum := self._enum_of(owner)) and len(owner.parameters) == 1:
            return self._case(enum, parameter.joins_bits)
        written = self._unaliased(parse_type(parameter.cpp_type), scope_of(owner))
        shape = self._shape(written, owner.cpp_namespace)
        if shape.foreign and parameter.is_self_type:
            return _ANY_TYPE
        if shape.enum and parameter.joins_bits:
            return self._case(shape.enum, joined=True)
        return shape

    def _unaliased(self, type_: cpp.Type, scope: Scope, depth: int = 0) -> cpp.Type:
        """With what each `using` within it stands for, which its name may not tell."""
        if type_.arguments:
            arguments = (
                (
                    self._unaliased(each, scope, depth)
                    if isinstance(each, cpp.Type)
                    else each
                )
                for each in type_.arguments
            )
            return replace(type_, arguments=tuple(arguments))
        if type_.pointers or _known_shape(type_.name) or depth > _MAX_ALIASES:
            return type_
        match self._index.find(type_.name, scope):
            case (Found(node=cpp.Alias(type=target), scope=home), *_):
                if target.last_name != type_.last_name:
                    return self._unaliased(target, home, depth + 1)
        return type_

    def _enum_of(self, definition: Definition) -> EnumDef | None:
        return definition.enum if definition.enum in self._enums.generated else None

    def _entry(self, field: Parameter) -> Shape:
        """A struct's field is always an attribute, of whatever class."""
        assert field.constraint
        shape = self._shape(parse_type(field.cpp_type), "")
        plain = self._values.plain_form(field.constraint)
        match shape.kind:
            case Bracketed(head, _, (cls, _)) if plain and head == _kind("AttrOf"):
                return _attribute(cls, plain.converter, plain.annotation)
        return shape if shape.is_attribute else _ANY_ATTRIBUTE

    def _case(self, enum: EnumDef, joined: bool = False) -> Shape:
        symbol = self._context.names.symbol(enum)
        options = {"joined": "True"} if joined and enum.is_bit_enum else {}
        return Shape(
            call(_kind("Case"), symbol, **options), union(symbol, "str"), enum=enum
        )

    def _shape(self, type_: cpp.Type, namespace: str) -> Shape:
        if item := sequence_item(type_):
            return _array(self._shape(item, namespace))
        if item := optional_item(type_):
            return _optional(self._shape(item, namespace))
        foreign = Shape(_kind("FOREIGN"), _HASHABLE, foreign=str(type_))
        if type_.pointers or type_.arguments:
            return foreign
        name = type_.name
        # No class of the dialect hides `int` and its kin.
        if name.islower() and (known := _known_shape(name)):
            return known
        if enum := self._enums.find(name, namespace):
            return self._case(enum)
        definition = self._context.cpp_definitions.find(name, namespace)
        if definition and not definition.is_struct:
            return self._defined(definition)
        if known := _known_shape(name) or self._aliases.get(short_name(name)):
            return known
        if name.endswith(_ATTRIBUTE_ENDINGS) or definition:
            return _ANY_ATTRIBUTE
        if interface := self._context.cpp_interfaces.find(name, namespace):
            is_type = interface.kind is InterfaceKind.TYPE
            return _ANY_TYPE if is_type else _ANY_ATTRIBUTE
        return _ANY_TYPE if name.endswith(_TYPE_ENDINGS) else foreign

    def _defined(self, definition: Definition) -> Shape:
        symbol = self._context.names.symbol(definition)
        enum = self._enum_of(definition)
        annotation = union(self._context.names.symbol(enum), symbol) if enum else symbol
        kind = call(_kind("Defined"), lambda_("", symbol))
        return Shape(kind, annotation, enum=enum, is_attribute=True)

    def _with_default(
        self, shape: Shape, parameter: Parameter, owner: Definition
    ) -> Typed:
        if not parameter.default:
            return Typed(shape, None)
        node = parse_expression(parameter.default)
        helper = default_helper(node, owner.cpp_name, parameter.name)
        is_null = _is_null(node, parameter)
        if not is_null and (
            supplied := supplied_default(helper, owner.cpp_namespace, self._context)
        ):
            return Typed(
                shape, call(runtime("definitions.parameters", "Computed"), supplied)
            )
        bounds = integer_bounds(parse_type(parameter.cpp_type).name)
        number = evaluate(node)
        if bounds and isinstance(number, int):
            node = cpp.Literal(wrapped(number, bounds))
        default = self._value(node, shape)
        # A default that cannot be translated is left to MLIR: the value stays absent.
        if not (default or is_null):
            self.unknown_defaults[parameter] = helper
        return Typed(shape, default) if default else Typed(_optional(shape), "None")

    def _value(self, node: cpp.Expression, shape: Shape) -> Expr | None:
        number = evaluate(node) if shape.literal in (bool, int, float) else None
        if shape.literal and number is not None and isfinite(number):
            return repr(shape.literal(number)).replace("e+", "e")
        match node:
            case cpp.Braces(_, ()) | cpp.Call(cpp.Name(), ()):
                return self._zero(node, shape)
            case cpp.Braces(_, items) if shape.item and not shape.is_attribute:
                known = [v for item in items if (v := self._value(item, shape.item))]
                return tuple_of(known) if len(known) == len(items) else None
            case cpp.Call(cpp.Name(name), (_,)) if name.endswith("NoneType::get"):
                return call(builtin("NoneType"))
            case cpp.Call(cpp.Name(name), (_, inner)) if name.endswith("Attr::get"):
                if _needs_no_type(node.arguments[0]):
                    return self._value(inner, shape)
            case cpp.Literal(str(text)) if shape.literal is str:
                return string(text)
            case cpp.Name() | cpp.Binary() if shape.enum:
                return self._enums.cpp_value(node, shape.enum)
        return None

    def _zero(self, node: cpp.Expression, shape: Shape) -> Expr | None:
        """What C++ makes of a type's name and no arguments."""
        if shape.is_attribute or shape.is_optional:
            return None
        if isinstance(node, cpp.Call) and isinstance(node.callee, cpp.Name):
            # Any other call of no arguments may give anything.
            name = node.callee.name
            is_enum = shape.enum and short_name(name) == shape.enum.name
            if not (is_enum or is_sequence(name) or _known_shape(name)):
                return None
        if shape.enum:
            return self._enums.cpp_value(node, shape.enum)
        if shape.literal:
            return '""' if shape.literal is str else repr(shape.literal())
        return tuple_of([]) if shape.item else None
