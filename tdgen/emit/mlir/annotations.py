"""The classes of `mlir.ir` that stand for ODS constraints."""

from ...ods.model.constraints import Constraint
from ...ods.model.ops import Arity, Attribute, Group
from ..python.code import Expr, subscript, union

_TYPES = frozenset(
    """ComplexType FloatType FunctionType IndexType IntegerType MemRefType NoneType
    RankedTensorType ShapedType TupleType UnrankedMemRefType UnrankedTensorType
    VectorType""".split()
)

_INTS = "_Sequence[builtins.int]"
_FLOATS = "_Sequence[builtins.float]"

# By C++ class: the Python class, and the plain values that MLIR's builders take for it.
_ATTRIBUTES = {
    "AffineMapAttr": ("AffineMapAttr", "_ods_ir.AffineMap"),
    "ArrayAttr": ("ArrayAttr", "_Sequence[_Any]"),
    "BoolAttr": ("BoolAttr", "builtins.bool"),
    "DenseBoolArrayAttr": ("DenseBoolArrayAttr", "_Sequence[builtins.bool]"),
    "DenseElementsAttr": ("DenseElementsAttr", _FLOATS),
    "DenseF32ArrayAttr": ("DenseF32ArrayAttr", _FLOATS),
    "DenseF64ArrayAttr": ("DenseF64ArrayAttr", _FLOATS),
    "DenseFPElementsAttr": ("DenseFPElementsAttr", _FLOATS),
    "DenseI16ArrayAttr": ("DenseI16ArrayAttr", _INTS),
    "DenseI32ArrayAttr": ("DenseI32ArrayAttr", _INTS),
    "DenseI64ArrayAttr": ("DenseI64ArrayAttr", _INTS),
    "DenseI8ArrayAttr": ("DenseI8ArrayAttr", _INTS),
    "DenseIntElementsAttr": ("DenseIntElementsAttr", _INTS),
    "DictionaryAttr": ("DictAttr", "_Mapping[builtins.str, _ods_ir.Attribute]"),
    "FlatSymbolRefAttr": ("FlatSymbolRefAttr", "builtins.str"),
    "FloatAttr": ("FloatAttr", "builtins.float"),
    "IntegerAttr": ("IntegerAttr", "builtins.int"),
    "IntegerSetAttr": ("IntegerSetAttr", "_ods_ir.IntegerSet"),
    "StringAttr": ("StringAttr", "builtins.str"),
    "SymbolRefAttr": ("SymbolRefAttr", "_OdsSymbol"),
    "TypeAttr": ("TypeAttr", "_ods_ir.Type"),
}

ATTRIBUTE = "_ods_ir.Attribute"
BOOL = "builtins.bool"


def _cpp_class(constraint: Constraint) -> str:
    return constraint.cpp_type.removeprefix("mlir::")


def _classes(constraint: Constraint) -> frozenset[str]:
    return _classes(constraint.base) if constraint.base else constraint.classes


def value(group: Group, is_operand: bool, is_list: bool) -> Expr:
    """What an operand's or result's accessor gives."""
    if is_list:
        return "_ods_ir.OpOperandList" if is_operand else "_ods_ir.OpResultList"
    single: Expr = "_ods_ir.Value" if is_operand else "_ods_ir.OpResult"
    if (name := _cpp_class(group.constraint)) in _TYPES:
        single = subscript(single, f"_ods_ir.{name}")
    return single if group.arity is Arity.SINGLE else union(single, "None")


def stored(attribute: Attribute) -> Expr:
    """What an attribute's accessor gives."""
    if attribute.is_unit:
        return BOOL
    known = _ATTRIBUTES.get(_cpp_class(attribute.constraint))
    name = f"_ods_ir.{known[0]}" if known else ATTRIBUTE
    may_be_absent = attribute.is_optional or (
        attribute.is_property and attribute.default
    )
    return union(name, "None") if may_be_absent else name


def given(attribute: Attribute) -> Expr:
    """What a constructor takes for an attribute."""
    if attribute.is_unit:
        return BOOL
    if attribute.constraint.enum and "EnumAttr" in _classes(attribute.constraint):
        # Its builder parses `str(value)`.
        return union("_Enum", "builtins.str", ATTRIBUTE)
    if attribute.constraint.enum:
        return union("builtins.int", ATTRIBUTE)
    if attribute.is_property:
        return "_OdsProperty"
    if known := _ATTRIBUTES.get(_cpp_class(attribute.constraint)):
        return union(known[1], ATTRIBUTE)
    # A package may register a builder of its own, for values of any kind.
    return "builtins.object"
