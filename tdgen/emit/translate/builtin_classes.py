"""The C++ classes of MLIR's builtin types and attributes, by their names in `mlir::`."""

from msgspec import Struct

from ..python.code import Expr, Symbol, call, subscript
from ..symbols import builtin, runtime
from .conditions import Classes, Condition
from .terms import attributes, python, types


class BuiltinClass(Struct, frozen=True):
    # xDSL's classes for it.
    classes: Classes
    # The test, if it is more than `isinstance` of the first class.
    test: Symbol | None = None
    arguments: tuple[Expr, ...] = ()

    def holds_for(self, subject: Expr) -> Condition:
        if self.test:
            expr: Expr = call(self.test, subject, *self.arguments)
        else:
            expr = python("isinstance", subject, self.classes[0])
        return Condition(expr, (), {subject: self.classes} if self.classes else {})


def named(*names: str) -> Classes:
    return tuple(map(builtin, names))


def _dense_array(element: str) -> BuiltinClass:
    scalar = builtin("AnyFloat" if element[0] == "f" else "IntegerType")
    cls = subscript(builtin("DenseArrayBase"), scalar)
    return BuiltinClass((cls,), attributes("is_dense_array"), (builtin(element),))


# By the name that a builder's `get...Type` and a type's `is...` give them.
FLOATS = {
    "BF16": "BFloat16Type",
    "TF32": "FloatTF32Type",
    **{f"F{width}": f"Float{width}Type" for width in (16, 32, 64, 80, 128)},
    **{
        f"Float{kind}": f"Float{kind}Type"
        for kind in """4E2M1FN 6E2M3FN 6E3M2FN 8E3M4 8E4M3 8E4M3B11FNUZ 8E4M3FN
        8E4M3FNUZ 8E5M2 8E5M2FNUZ 8E8M0FNU""".split()
    },
}

_SAME_NAME = """
    AffineMapAttr ArrayAttr CallSiteLoc ComplexType DictionaryAttr FileLineColLoc FloatAttr
    FunctionType FusedLoc IndexType IntegerAttr IntegerType MemRefType NameLoc NoneType
    OpaqueAttr StridedLayoutAttr SymbolRefAttr TupleType UnitAttr UnknownLoc
    UnrankedMemRefType UnrankedTensorType VectorType
    """.split()
_RENAMED = {
    **{name: name for name in (*_SAME_NAME, *FLOATS.values())},
    "DenseArrayAttr": "DenseArrayBase",
    "DenseArrayBaseAttr": "DenseArrayBase",
    "DenseResourceElementsAttr": "DenseResourceAttr",
    # MLIR prints the two alike.
    "GraphType": "FunctionType",
    "IntegerSetAttr": "AffineSetAttr",
    "LocationAttr": "LocationAttr",
    "RankedTensorType": "TensorType",
}
_TENSORS = named("TensorType", "UnrankedTensorType")
_DENSE = named("DenseIntOrFPElementsAttr")

BUILTIN_CLASSES = {
    **{cpp: BuiltinClass(named(name)) for cpp, name in _RENAMED.items()},
    **{f"DenseI{n}ArrayAttr": _dense_array(f"i{n}") for n in (8, 16, 32, 64)},
    **{f"DenseF{n}ArrayAttr": _dense_array(f"f{n}") for n in (32, 64)},
    **{
        name: BuiltinClass((runtime("compat.builtin.attributes", name),))
        for name in ("DenseStringElementsAttr", "DistinctAttr", "SparseElementsAttr")
    },
    "DenseBoolArrayAttr": _dense_array("i1"),
    "BaseMemRefType": BuiltinClass(
        named("MemRefType", "UnrankedMemRefType"), types("is_memref")
    ),
    "BoolAttr": BuiltinClass(named("BoolAttr"), attributes("is_bool")),
    "DenseElementsAttr": BuiltinClass(_DENSE, attributes("is_dense")),
    "DenseIntOrFPElementsAttr": BuiltinClass(_DENSE, attributes("is_dense")),
    "DenseFPElementsAttr": BuiltinClass(_DENSE, attributes("is_dense_floats")),
    "DenseIntElementsAttr": BuiltinClass(
        named("DenseIntElementsAttr"), attributes("is_dense_ints")
    ),
    "ElementsAttr": BuiltinClass((), attributes("is_elements")),
    "FixedVectorType": BuiltinClass(named("VectorType"), types("is_fixed_vector")),
    "FlatSymbolRefAttr": BuiltinClass(
        named("SymbolRefAttr"), attributes("is_flat_symbol")
    ),
    "FloatType": BuiltinClass(named("AnyFloat"), types("is_float")),
    "MemRefLayoutAttrInterface": BuiltinClass(
        named("MemRefLayoutAttr"), types("is_layout")
    ),
    "ScalableVectorType": BuiltinClass(
        named("VectorType"), types("is_scalable_vector")
    ),
    "ShapedType": BuiltinClass((), types("is_shaped")),
    "SplatElementsAttr": BuiltinClass(_DENSE, attributes("is_splat")),
    "StringAttr": BuiltinClass(named("StringAttr"), attributes("is_string")),
    "TensorType": BuiltinClass(_TENSORS, types("is_tensor")),
    "TypeAttr": BuiltinClass((), types("is_type")),
    "TypedAttr": BuiltinClass((), attributes("is_typed")),
    # A trait, which `hasTrait` tests as `isa` tests an interface.
    "ValueSemantics": BuiltinClass(
        named("VectorType") + _TENSORS, types("has_value_semantics")
    ),
}

# The tests that every type offers as methods. Some take a width.
_INTEGER, _INDEX, _FLOAT = named("IntegerType"), named("IndexType"), named("AnyFloat")
TYPE_TESTS = {
    **{f"is{short}": BUILTIN_CLASSES[name] for short, name in FLOATS.items()},
    "isFloat": BUILTIN_CLASSES["FloatType"],
    "isIndex": BuiltinClass(_INDEX, types("is_index")),
    "isIntOrFloat": BuiltinClass(_INTEGER + _FLOAT, types("is_int_or_float")),
    "isIntOrIndex": BuiltinClass(_INTEGER + _INDEX, types("is_int_or_index")),
    "isIntOrIndexOrFloat": BuiltinClass(
        _INTEGER + _INDEX + _FLOAT, types("is_int_index_or_float")
    ),
    "isInteger": BuiltinClass(_INTEGER, types("is_integer")),
    "isSignedInteger": BuiltinClass(_INTEGER, types("is_signed")),
    "isSignlessIntOrFloat": BuiltinClass(
        _INTEGER + _FLOAT, types("is_signless_or_float")
    ),
    "isSignlessIntOrIndex": BuiltinClass(
        _INTEGER + _INDEX, types("is_signless_or_index")
    ),
    "isSignlessIntOrIndexOrFloat": BuiltinClass(
        _INTEGER + _INDEX + _FLOAT, types("is_signless_index_or_float")
    ),
    "isSignlessInteger": BuiltinClass(_INTEGER, types("is_signless")),
    "isUnsignedInteger": BuiltinClass(_INTEGER, types("is_unsigned")),
}
