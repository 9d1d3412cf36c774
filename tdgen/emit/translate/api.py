"""The table of the methods and functions of MLIR and LLVM that take plain arguments."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ..python.code import Expr, Symbol, call, member, subscript
from ..symbols import builtin
from .builtin_classes import BUILTIN_CLASSES, FLOATS
from .sorts import converted
from .terms import (
    APINT,
    ATTR,
    BLOCK,
    BOOL,
    CONTEXT,
    FLOAT,
    INT,
    NOTHING,
    OP,
    REGION,
    STR,
    VALUE,
    Sort,
    Term,
    Untranslatable,
    algorithms,
    as_literal,
    attr,
    attributes,
    chain,
    list_of,
    negated,
    opaque,
    operand,
    operations,
    python,
    types,
)

# From the receiver, if there is one, and the arguments.
_Build = Callable[..., Expr]


class Overload(NamedTuple):
    parameters: tuple[Sort, ...]
    result: Sort
    build: _Build


INTS, BOOLS, ATTRS, VALUES = map(list_of, (INT, BOOL, ATTR, VALUE))
_SHAPED, _VECTOR = attr("mlir::ShapedType"), attr("mlir::VectorType")

# By `Class::method`, `sort::method` or a function's name, without `mlir::` or `llvm::`.
TABLE: dict[str, list[Overload]] = {}


def apply(
    name: str, receiver: Sequence[Expr], arguments: Sequence[Term]
) -> Term | None:
    """A call of the first overload that takes `arguments`."""
    for parameters, result, build in TABLE.get(name, ()):
        if len(parameters) == len(arguments):
            with suppress(Untranslatable):
                return Term(
                    build(*receiver, *map(converted, arguments, parameters)), result
                )
    return None


def _add(names: str, how: Symbol | _Build, result: Sort, *parameters: Sort) -> None:
    build = partial(call, how) if isinstance(how, Symbol) else how
    for name in names.split():
        TABLE.setdefault(name, []).append(Overload(parameters, result, build))


def _each(owners: str, method: str) -> str:
    return " ".join(f"{owner}::{method}" for owner in owners.split())


def _same(x: Expr) -> Expr:
    return x


def _field(name: str) -> _Build:
    return lambda x: member(operand(x), name)


def _of(outer: Symbol | _Build, inner: Symbol | _Build) -> _Build:
    """`outer(inner(x), ...)`."""
    first, then = (
        partial(call, f) if isinstance(f, Symbol) else f for f in (inner, outer)
    )
    return lambda x, *others: then(first(x), *others)


def _is(operator: str, other: Expr) -> _Build:
    return lambda x: chain(operator, x, other)


def _constant(value: Expr) -> _Build:
    return lambda *_: value


def _sliced(template: str) -> _Build:
    """A slice by a literal count, which is 1 if none is given."""

    def build(x: Expr, count: Expr = "1") -> Expr:
        if (as_literal(count) or 0) <= 0:
            raise Untranslatable
        return subscript(operand(x), template.format(count))

    return build


def _integer_type(width: Expr, *signedness: Expr) -> Expr:
    if not signedness and as_literal(width) in (1, 8, 16, 32, 64):
        return builtin(f"i{width}")
    return call(types("integer_type"), width, *signedness)


def _rows(rows: Iterable[tuple[str, Symbol | _Build, Sort]], owner: str) -> None:
    for names, how, result in rows:
        _add(" ".join(f"{owner}::{name}" for name in names.split()), how, result)


_LENGTH = partial(python, "len")
_EMPTY = _of(_is("==", "0"), _LENGTH)
_AT = opaque("at")
_INT, _UNSIGNED = attributes("int_value"), attributes("unsigned_value")
_TYPES_OF, _VALUE_AT = operations("types_of"), operations("value_at")

# Any type or attribute.
_add(_each("attr value op context", "getContext"), _constant("None"), CONTEXT)
_add("attr::getIntOrFloatBitWidth", types("bit_width"), INT)
_add("attr::getTypeID", opaque("ir_name"), STR)

# A builtin one. In C++ each is a method of only some classes.
_rows(
    [
        ("allDimsScalable", types("is_fully_scalable"), BOOL),
        ("getElementType", types("element_type"), ATTR),
        ("getElementTypeBitWidth", types("element_width"), INT),
        ("getEncoding", types("encoding"), ATTR),
        ("getInputs", types("input_types"), ATTRS),
        ("getLayout", types("layout"), attr("mlir::MemRefLayoutAttrInterface")),
        ("getMemorySpace", types("memory_space"), ATTR),
        ("getMemorySpaceAsInt", types("memory_space_number"), INT),
        ("getNestedReferences", attributes("nested_references"), ATTRS),
        ("getNumDynamicDims", types("dynamic_count"), INT),
        ("getNumElements", types("element_count"), INT),
        ("getNumInputs", _of(_LENGTH, types("input_types")), INT),
        ("getNumResults", _of(_LENGTH, types("output_types")), INT),
        (
            "getNumScalableDims",
            _of(partial(python, "sum"), types("scalable_dims")),
            INT,
        ),
        ("getRank", types("rank"), INT),
        ("getResults", types("output_types"), ATTRS),
        ("getScalableDims", types("scalable_dims"), BOOLS),
        ("getShape", types("shape"), INTS),
        ("getType", attributes("type_of"), ATTR),
        ("getTypes", types("member_types"), ATTRS),
        ("getWidth", types("bit_width"), INT),
        ("hasRank", types("has_rank"), BOOL),
        ("hasStaticShape", types("has_static_shape"), BOOL),
        ("isIdentity", types("is_identity_layout"), BOOL),
        ("isScalable", types("is_scalable_vector"), BOOL),
        ("isSigned", types("is_signed"), BOOL),
        ("isSignless", types("is_signless"), BOOL),
        ("isStrided", types("is_strided"), BOOL),
        ("isUnsigned", types("is_unsigned"), BOOL),
    ],
    "builtin",
)
_DIM = _of(_AT, types("shape"))
_add("builtin::getDimSize", _DIM, INT, INT)
_add("builtin::isDynamicDim", lambda *x: call(types("is_dynamic"), _DIM(*x)), BOOL, INT)
_add("builtin::getInput", _of(_AT, types("input_types")), ATTR, INT)
_add("builtin::getResult", _of(_AT, types("output_types")), ATTR, INT)
_add("TupleType::getType", _of(_AT, types("member_types")), ATTR, INT)
_add(
    "builtin::clone builtin::setElementType", types("with_element_type"), _SHAPED, ATTR
)
_add("builtin::clone builtin::setShape", types("with_shape"), _SHAPED, INTS)
_add(
    "builtin::cloneWith",
    lambda x, _, element: call(types("with_element_type"), x, element),
    _SHAPED,
    NOTHING,
    ATTR,
)
_add("builtin::clone builtin::cloneWith", types("with_shape"), _SHAPED, INTS, ATTR)
_add("builtin::dropDim", types("without_dim"), _SHAPED, INT)
_add("builtin::setDim", types("with_dim"), _SHAPED, INT, INT)
_add("builtin::scaleElementBitwidth", types("with_wider_elements"), _VECTOR, INT)

_add("TypeAttr::getValue", _same, ATTR)
_add("BoolAttr::getValue", attributes("bool_value"), BOOL)
_add("IntegerAttr::getValue", _same, APINT)
_add("IntegerAttr::getInt IntegerAttr::getSInt", _INT, INT)
_add("IntegerAttr::getUInt", _UNSIGNED, INT)
_add(
    "FloatAttr::getValue FloatAttr::getValueAsDouble", attributes("float_value"), FLOAT
)
_add("FlatSymbolRefAttr::getValue StringAttr::getValue", attributes("text"), STR)
_add("StringAttr::str StringAttr::strref", attributes("text"), STR)
_add("StringAttr::size", _of(_LENGTH, attributes("text")), INT)
_add("StringAttr::empty", _of(_EMPTY, attributes("text")), BOOL)
_add("DictionaryAttr::get", attributes("entry"), ATTR, STR)
_add(
    "DictionaryAttr::contains",
    lambda *x: negated(call(opaque("is_null"), call(attributes("entry"), *x))),
    BOOL,
    STR,
)
_add("AffineMapAttr::isIdentity", types("is_identity_layout"), BOOL)
for _owner in [name for name in BUILTIN_CLASSES if "Elements" in name]:
    _rows(
        [
            ("getType getShapedType", attributes("type_of"), _SHAPED),
            ("getElementType", attributes("stored_type"), ATTR),
            ("getNumElements size", attributes("stored_count"), INT),
            ("empty", _of(_is("==", "0"), attributes("stored_count")), BOOL),
            ("isSplat", attributes("is_splat"), BOOL),
        ],
        _owner,
    )
for _owner in [name for name in BUILTIN_CLASSES if name.endswith("ArrayAttr")]:
    _add(f"{_owner}::getElementType", attributes("stored_type"), ATTR)

# Numbers and text.
_rows(
    [
        ("getType", attributes("type_of"), ATTR),
        ("getBitWidth", attributes("integer_width"), INT),
        ("getSExtValue", _INT, INT),
        ("getZExtValue getLimitedValue", _UNSIGNED, INT),
        ("getBoolValue", attributes("bool_value"), BOOL),
        ("isAllOnes isAllOnesValue", _of(_is("==", "-1"), _INT), BOOL),
        ("isNegative", _of(_is("<", "0"), _INT), BOOL),
        ("isNonNegative", _of(_is(">=", "0"), _INT), BOOL),
        ("isNonPositive", _of(_is("<=", "0"), _INT), BOOL),
        ("isOne isOneValue", _of(_is("==", "1"), _UNSIGNED), BOOL),
        ("isPowerOf2", _of(algorithms("is_power_of_two"), _UNSIGNED), BOOL),
        ("isStrictlyPositive", _of(_is(">", "0"), _INT), BOOL),
        ("isZero isNullValue", _of(_is("==", "0"), _INT), BOOL),
    ],
    "apint",
)
for _name, _operator in {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _add(f"apint::s{_name}", _of(partial(chain, _operator), _INT), BOOL, INT)
    _add(f"apint::u{_name}", _of(partial(chain, _operator), _UNSIGNED), BOOL, INT)
_rows(
    [
        ("convertToDouble convertToFloat", _same, FLOAT),
        ("isFinite", Symbol("math", "isfinite"), BOOL),
        ("isInfinity", Symbol("math", "isinf"), BOOL),
        ("isNaN", Symbol("math", "isnan"), BOOL),
        ("isNegative", attributes("has_sign_bit"), BOOL),
        ("isNonZero", _is("!=", "0"), BOOL),
        ("isZero", _is("==", "0"), BOOL),
    ],
    "float",
)
_add("str::size str::length list::size", _LENGTH, INT)
_add("str::empty list::empty", _EMPTY, BOOL)
_add("str::str", _same, STR)
_add("int::getKnownMinValue int::getFixedValue", _same, INT)
_add("str::equals", partial(chain, "=="), BOOL, STR)
_add("str::contains", lambda x, part: chain("in", part, x), BOOL, STR)
for _name in ("starts", "ends"):
    _how = _of(call, _field(f"{_name}with"))
    _add(f"str::{_name}with str::{_name}_with", _how, BOOL, STR)
_add("entry::getName", lambda x: subscript(x, "0"), STR)
_add("entry::getValue", lambda x: subscript(x, "1"), ATTR)
_add("isPowerOf2_32 isPowerOf2_64", algorithms("is_power_of_two"), BOOL, INT)
_add("Log2_32_Ceil Log2_64_Ceil", algorithms("log2_ceiling"), INT, INT)
_add("std::abs", partial(python, "abs"), INT, INT)
_add("std::max", partial(python, "max"), INT, INT, INT)
_add("std::min", partial(python, "min"), INT, INT, INT)
_add("succeeded", _same, BOOL, BOOL)
_add("failed", negated, BOOL, BOOL)
_add("bitEnumContainsAny", lambda *x: chain("!=", chain("&", *x), "0"), BOOL, INT, INT)
_add(
    "bitEnumContainsAll", lambda x, y: chain("==", chain("&", x, y), y), BOOL, INT, INT
)

# Lists. The sort of what these give is that of the list, or of its items.
SAME_LIST, ITEM = Sort("the list"), Sort("its item")
_add("list::asArrayRef list::getValue list::getBlocks list::vec", _same, SAME_LIST)
_add("list::front", lambda x: call(_AT, x, "0"), ITEM)
_add("list::back", lambda x: call(_AT, x, "-1"), ITEM)
for _name, _template in {
    "drop_front": "{}:",
    "drop_back": ":-{}",
    "take_front": ":{}",
    "take_back": "-{}:",
}.items():
    _add(f"list::{_name}", _sliced(_template), SAME_LIST)
    _add(f"list::{_name}", _sliced(_template), SAME_LIST, INT)
_add("list::getType list::getTypes", _TYPES_OF, ATTRS)

# Operations.
_add("value::getType", _field("type"), ATTR)
_add("op::getOperation", _same, OP)
_add("op::getAttr op::getAttrOfType", operations("attribute_of"), ATTR, STR)
_add("op::getNumRegions", _of(_LENGTH, _field("regions")), INT)
_add("op::getNumSuccessors", _of(_LENGTH, _field("successors")), INT)
_add("op::getRegion", _of(_AT, _field("regions")), REGION, INT)
_add("region::hasOneBlock", _of(_is("==", "1"), _of(_LENGTH, _field("blocks"))), BOOL)
_add("block::getOperations", _same, BLOCK)
for _owner, _name, _values in (
    ("op", "Operand", _field("operands")),
    ("op", "Result", _field("results")),
    ("block", "Argument", _field("args")),
    ("region", "Argument", operations("entry_arguments")),
):
    _add(f"{_owner}::get{_name}", _of(_VALUE_AT, _values), VALUE, INT)
    _add(f"{_owner}::get{_name}s", _of(partial(python, "tuple"), _values), VALUES)
    _add(f"{_owner}::get{_name}Types", _of(_TYPES_OF, _values), ATTRS)
    _add(f"{_owner}::getNum{_name}s", _of(_LENGTH, _values), INT)

# Helpers.
_ELEMENT = types("element_type_or_self")
_add("getElementTypeOrSelf", _ELEMENT, ATTR, ATTR)
_add("getElementTypeOrSelf", _of(_ELEMENT, _field("type")), ATTR, VALUE)
_add("getI1SameShape", types("i1_same_shape"), ATTR, ATTR)
_add("getFlattenedTypes", types("leaf_types"), ATTRS, ATTR)
_add("isStrided", types("is_strided"), BOOL, ATTR)
_add("ShapedType::isDynamic", types("is_dynamic"), BOOL, INT)
_add("ShapedType::isStatic", _of(negated, types("is_dynamic")), BOOL, INT)
_add("verifyCompatibleShape", types("shapes_are_compatible"), BOOL, ATTR, ATTR)
_add("verifyCompatibleShape", types("sizes_are_compatible"), BOOL, INTS, INTS)
_BROADCASTABLE = "OpTrait::util::staticallyKnownBroadcastable"
_add(_BROADCASTABLE, types("are_broadcastable"), BOOL, INTS, INTS)

# Constructors, without their context.
for _short, _class in {**FLOATS, "Index": "IndexType", "None": "NoneType"}.items():
    _is_named = _short.startswith(("BF", "F1", "F3", "F64", "F80", "TF"))
    _value = builtin(_short.lower()) if _is_named else call(builtin(_class))
    _names = f"{_class}::get FloatType::get{_short} context::get{_short}Type"
    _add(_names, _constant(_value), attr(f"mlir::{_class}"))
_INTEGER = attr("mlir::IntegerType")
for _width in (1, 2, 4, 8, 16, 32, 64):
    _add(f"context::getI{_width}Type", _constant(_integer_type(str(_width))), _INTEGER)
_add("IntegerType::get", _integer_type, _INTEGER, INT)
_add("IntegerType::get", _integer_type, _INTEGER, INT, BOOL)
_add("context::getIntegerType", lambda _, *x: _integer_type(*x), _INTEGER, INT)
_add("context::getIntegerType", lambda _, *x: _integer_type(*x), _INTEGER, INT, BOOL)
_add("VectorType::get", types("vector_type"), _VECTOR, INTS, ATTR)
_add("VectorType::get", types("vector_type"), _VECTOR, INTS, ATTR, BOOLS)
_add("VectorType::Builder RankedTensorType::Builder", _same, _SHAPED, ATTR)
_TENSOR = attr("mlir::RankedTensorType")
_add("RankedTensorType::get", types("tensor_type"), _TENSOR, INTS, ATTR)
_add("RankedTensorType::get", types("tensor_type"), _TENSOR, INTS, ATTR, ATTR)
_add("UnrankedTensorType::get", types("unranked_tensor_type"), _SHAPED, ATTR)
_add("MemRefType::get", types("memref_type"), _SHAPED, INTS, ATTR)
_add("ComplexType::get", types("complex_type"), attr("mlir::ComplexType"), ATTR)
_add(
    "FunctionType::get",
    types("function_type"),
    attr("mlir::FunctionType"),
    ATTRS,
    ATTRS,
)
_add("TupleType::get", types("tuple_type"), attr("mlir::TupleType"))
_add("TupleType::get", types("tuple_type"), attr("mlir::TupleType"), ATTRS)

CONSTANTS = {
    "IntegerType::Signed": Term("True", BOOL),
    "IntegerType::Unsigned": Term("False", BOOL),
    "ShapedType::kDynamic": Term(builtin("DYNAMIC_INDEX"), INT),
    "ShapedType::kDynamicSize": Term(builtin("DYNAMIC_INDEX"), INT),
}
