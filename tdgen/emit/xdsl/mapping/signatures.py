"""The Python annotation for a C++ type in the signature of an interface method."""

import re
from typing import NamedTuple

from ....cpp.nodes import FUNCTION_TYPE, Type
from ....cpp.numbers import integer_type
from ....cpp.parser import parse_type
from ....ods.model.definitions import Definition
from ....ods.model.enums import EnumDef
from ....ods.model.interfaces import InterfaceKind
from ...cpp_types import optional_item, sequence_item, type_arguments
from ...python.code import Bracketed, Expr, Symbol, list_of, subscript, union
from ...symbols import ATTRIBUTE, BLOCK, MAPPING, REGION, SEQUENCE, SSA_VALUE, builtin
from ..context import Context
from .enums import Enums

ANY = Symbol("typing", "Any")
OPERATION = Symbol("xdsl.ir", "Operation")
LOCATION = builtin("LocationAttr")
_USE = Symbol("xdsl.ir", "Use")
_TUPLE = Symbol("builtins", "tuple")

# These tables go by the C++ name without its namespace.
_BUILTINS = {
    **{
        name: builtin(name)
        for name in """AffineMapAttr ArrayAttr DictionaryAttr FloatAttr FunctionType
        IntegerAttr IntegerType MemRefType StringAttr SymbolRefAttr VectorType""".split()
    },
    "FlatSymbolRefAttr": builtin("SymbolRefAttr"),
    "RankedTensorType": builtin("TensorType"),
}
# The first pattern that matches decides.
_ITEMS: tuple[tuple[str, Expr], ...] = (
    ("void", "None"),
    ("bool|LogicalResult|ParseResult", "bool"),
    ("APS?Int|TypeSize|Speculatability", "int"),
    ("float|double|APFloat", "float"),
    ("StringRef|StringLiteral|Twine|string|char", "str"),
    ("Value|TypedValue|BlockArgument|OpResult", SSA_VALUE),
    ("OpFoldResult", union(SSA_VALUE, ATTRIBUTE)),
    ("OpOperand", _USE),
    ("Location|LocationAttr", LOCATION),
    (r"Attribute|\w*(Type|Attr)(Interface)?", ATTRIBUTE),
    (r"Operation|\w+Op(Interface)?", OPERATION),
    ("Region", REGION),
    ("Block", BLOCK),
    ("AffineMap", Symbol("xdsl.ir.affine", "AffineMap")),
    ("MLIRContext", Symbol("xdsl.context", "Context")),
)
_RANGES: dict[str, Expr] = {
    **dict.fromkeys(
        "BlockArgListType OperandRange ResultRange ValueRange operand_range"
        " result_range".split(),
        SSA_VALUE,
    ),
    "TypeRange": ATTRIBUTE,
    "RegionRange": REGION,
}
_MAPPINGS = ("DenseMap", "MapVector", "map", "unordered_map")


class PythonType(NamedTuple):
    item: Expr
    is_sequence: bool = False
    is_optional: bool = False
    # Whether `item` is one class of types or attributes.
    is_narrowed: bool = False

    @property
    def annotation(self) -> Expr:
        whole = subscript(SEQUENCE, self.item) if self.is_sequence else self.item
        return union(whole, "None") if self.is_optional and whole != ANY else whole

    def admits(self, annotation: Expr | None) -> bool:
        """Whether a value that a translation of C++ gives is of this type."""
        item = ATTRIBUTE if self.is_narrowed else self.item
        return annotation == (
            subscript(_TUPLE, item, "...") if self.is_sequence else item
        )


class Signatures:
    def __init__(self, context: Context, enums: Enums) -> None:
        self._context = context
        self._enums = enums
        self._generated = {
            member
            for dialect in context.model.dialects
            if context.is_whole(dialect.name)
            for member in (*dialect.types, *dialect.attrs, *dialect.enums)
        }
        self._types: dict[tuple[Type, str], PythonType] = {}

    def parameter(self, cpp_type: str, namespace: str) -> Expr:
        """A container by reference is there to be filled, so it is a list or a dict."""
        type_ = parse_type(cpp_type)
        found = self._type(type_, namespace)
        is_filled = type_.is_reference and not type_.is_const
        match found.item:
            case item if is_filled and found.is_sequence and "Vector" in type_.name:
                return subscript(Symbol("builtins", "list"), item)
            case Bracketed(head, _, items) if is_filled and head == MAPPING:
                return subscript(Symbol("builtins", "dict"), *items)
        return found.annotation

    def returned(self, cpp_type: str, namespace: str) -> PythonType:
        type_ = parse_type(cpp_type)
        found = self._type(type_, namespace)
        return found._replace(is_optional=True) if type_.pointers else found

    def _type(self, type_: Type, namespace: str) -> PythonType:
        if (key := (type_, namespace)) not in self._types:
            self._types[key] = self._translate(type_, namespace)
        return self._types[key]

    def _translate(self, type_: Type, namespace: str) -> PythonType:
        if item := optional_item(type_):
            return self._type(item, namespace)._replace(is_optional=True)
        if item := sequence_item(type_):
            inner = self._type(item, namespace)
            return inner._replace(
                item=inner.annotation, is_sequence=True, is_optional=False
            )
        name, arguments = type_.last_name, type_arguments(type_)
        annotations = [self._type(each, namespace).annotation for each in arguments]
        if name == FUNCTION_TYPE:
            callable_ = Symbol("collections.abc", "Callable")
            result, *taken = annotations
            return PythonType(subscript(callable_, list_of(taken), result))
        if arguments and name in ("function", "function_ref"):
            return PythonType(annotations[0])
        if arguments and name in ("pair", "tuple"):
            return PythonType(subscript(_TUPLE, *annotations))
        if len(arguments) > 1 and name in _MAPPINGS:
            return PythonType(subscript(MAPPING, *annotations[:2]))
        if name in _RANGES:
            return PythonType(_RANGES[name], is_sequence=True)
        if integer_type(type_.name):
            return PythonType("int")
        return self._named(type_.name, namespace)

    def _named(self, name: str, namespace: str) -> PythonType:
        short = name.rpartition("::")[2]
        if enum := self._enums.find(name, namespace):
            return PythonType(self.generated_class(enum) or ANY)
        if definition := self._context.cpp_definitions.find(name, namespace):
            cls = None if definition.is_struct else self.generated_class(definition)
            return PythonType(cls or ATTRIBUTE, is_narrowed=bool(cls))
        if short in _BUILTINS and name.removeprefix("mlir::") == short:
            return PythonType(_BUILTINS[short], is_narrowed=True)
        if interface := self._context.cpp_interfaces.find(name, namespace):
            is_op = interface.kind is InterfaceKind.OP
            return PythonType(OPERATION if is_op else ATTRIBUTE)
        found = (item for pattern, item in _ITEMS if re.fullmatch(pattern, short))
        return PythonType(next(found, ANY))

    def generated_class(self, member: Definition | EnumDef) -> Symbol | None:
        symbol = self._context.names.exported(member)
        return symbol if member in self._generated else None
