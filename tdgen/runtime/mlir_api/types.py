"""MLIR's builtin types."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from math import prod
from typing import Any, get_args

from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    AffineMapAttr,
    AnyFloat,
    ArrayAttr,
    BoolAttr,
    ComplexType,
    ContainerType,
    FunctionType,
    IndexType,
    IntegerAttr,
    IntegerType,
    MemRefLayoutAttr,
    MemRefType,
    NoneAttr,
    ShapedType,
    Signedness,
    StridedLayoutAttr,
    TensorType,
    TupleType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
    i1,
)
from xdsl.ir import Attribute, TypeAttribute
from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineBinaryOpKind,
    AffineExpr,
    AffineMap,
)

from ..compat.builtin.memrefs import without_defaults
from ..compat.builtin.values import INDEX, array, int_data, make
from .opaque import NULL, Undecided, build, ir_name, is_builtin, is_null, parameter

# xDSL's builtin classes are final, and `isinstance` on them is slow when it fails.
_FLOATS = frozenset(get_args(AnyFloat))
_TENSORS = frozenset((TensorType, UnrankedTensorType))
_MEMREFS = frozenset((MemRefType, UnrankedMemRefType))
_RANKED = frozenset((TensorType, VectorType, MemRefType))
_SHAPED = _RANKED | _TENSORS | _MEMREFS

_FLAGS = BoolAttr.from_bool(False), BoolAttr.from_bool(True)
_SIGNLESS, _SIGNED, _UNSIGNED = (
    Signedness.SIGNLESS,
    Signedness.SIGNED,
    Signedness.UNSIGNED,
)


def _fields(t: Attribute) -> Any:
    """For reading a field that a test of `type(t)` has just shown to be there."""
    return t


# Scalars.


def is_type(t: Attribute) -> bool:
    return isinstance(t, TypeAttribute)


def dialect_of(t: Attribute) -> str:
    return "builtin" if is_builtin(t) else ir_name(t)[1:].partition(".")[0]


def is_integer(t: Attribute, width: int | None = None) -> bool:
    return type(t) is IntegerType and (width is None or t.width.data == width)


def is_signless(t: Attribute, width: int | None = None) -> bool:
    return (
        type(t) is IntegerType
        and t.signedness.data is _SIGNLESS
        and (width is None or t.width.data == width)
    )


def is_signed(t: Attribute, width: int | None = None) -> bool:
    return is_integer(t, width) and _fields(t).signedness.data is _SIGNED


def is_unsigned(t: Attribute, width: int | None = None) -> bool:
    return is_integer(t, width) and _fields(t).signedness.data is _UNSIGNED


def is_float(t: Attribute, width: int | None = None) -> bool:
    return type(t) in _FLOATS and (width is None or bit_width(t) == width)


def is_index(t: Attribute) -> bool:
    return type(t) is IndexType


def is_int_or_index(t: Attribute) -> bool:
    return type(t) is IntegerType or type(t) is IndexType


def is_signless_or_index(t: Attribute) -> bool:
    return is_signless(t) or type(t) is IndexType


def is_int_or_float(t: Attribute) -> bool:
    return type(t) is IntegerType or type(t) in _FLOATS


def is_signless_or_float(t: Attribute) -> bool:
    return type(t) in _FLOATS or is_signless(t)


def is_int_index_or_float(t: Attribute) -> bool:
    return is_int_or_float(t) or type(t) is IndexType


def is_signless_index_or_float(t: Attribute) -> bool:
    return is_signless_or_float(t) or type(t) is IndexType


def bit_width(t: Attribute) -> int:
    if type(t) is IntegerType:
        width: int = t.width.data
        return width
    return int(_fields(t).bitwidth) if type(t) in _FLOATS else 0


def index_type() -> Attribute:
    return INDEX


@lru_cache(maxsize=256)
def integer_type(width: int, is_signed: bool | None = None) -> Attribute:
    sign = _SIGNLESS if is_signed is None else _SIGNED if is_signed else _UNSIGNED
    return build(IntegerType, width, sign)


# Shaped types.


def is_tensor(t: Attribute) -> bool:
    return type(t) in _TENSORS


def is_memref(t: Attribute) -> bool:
    """Ranked or not."""
    return type(t) in _MEMREFS


def is_shaped(t: Attribute) -> bool:
    return type(t) in _SHAPED or _is_shaped_class(type(t))


@cache
def _is_shaped_class(cls: type) -> bool:
    return issubclass(cls, ShapedType) or hasattr(cls, "is_shaped")


def has_value_semantics(t: Attribute) -> bool:
    return type(t) in _TENSORS or type(t) is VectorType


def has_rank(t: Attribute) -> bool:
    if type(t) in _SHAPED:
        return type(t) in _RANKED
    return isinstance(t, ShapedType) or (
        is_shaped(t) and parameter(t, "shape") is not None
    )


def shape(t: Attribute) -> tuple[int, ...]:
    if type(t) in _RANKED:
        return tuple([size.data for size in _fields(t).shape.data])
    if isinstance(t, ShapedType):
        return t.get_shape()
    return tuple(parameter(t, "shape") or ()) if _is_shaped_class(type(t)) else ()


def rank(t: Attribute) -> int:
    return len(_fields(t).shape.data if type(t) in _RANKED else shape(t))


def element_count(t: Attribute) -> int:
    return prod(shape(t))


def is_dynamic(size: int) -> bool:
    return size == DYNAMIC_INDEX


def dynamic_count(t: Attribute) -> int:
    return shape(t).count(DYNAMIC_INDEX)


def has_static_shape(t: Attribute) -> bool:
    return has_rank(t) and DYNAMIC_INDEX not in shape(t)


def element_type(t: Attribute) -> Attribute:
    """Of a shaped or a complex type."""
    element: Attribute = NULL
    if type(t) in _SHAPED or type(t) is ComplexType:
        element = _fields(t).element_type
    elif isinstance(t, ContainerType):
        element = _fields(t).get_element_type()
    elif is_shaped(t):
        element = parameter(t, "elementType")
    return element


def element_type_or_self(t: Attribute) -> Attribute:
    return element_type(t) if is_shaped(t) else t


def element_width(t: Attribute) -> int:
    return bit_width(element_type(t))


def scalable_dims(t: Attribute) -> tuple[bool, ...]:
    flags = t.scalable_dims.data if type(t) is VectorType else ()
    return tuple([flag.value.data != 0 for flag in flags])


def is_scalable_vector(t: Attribute) -> bool:
    return any(scalable_dims(t))


def is_fixed_vector(t: Attribute) -> bool:
    return type(t) is VectorType and not any(scalable_dims(t))


def is_fully_scalable(t: Attribute) -> bool:
    return all(scalable_dims(t))


def encoding(t: Attribute) -> Attribute:
    return t.encoding if type(t) is TensorType else NULL


def memory_space(t: Attribute) -> Attribute:
    space: Attribute = _fields(t).memory_space if is_memref(t) else NULL
    return space


def memory_space_number(t: Attribute) -> int:
    space = memory_space(t)
    return space.value.data if type(space) is IntegerAttr else 0


def layout(t: Attribute) -> Attribute:
    """Null if it is the default."""
    return t.layout if type(t) is MemRefType else NULL


def is_layout(attribute: Attribute) -> bool:
    return isinstance(attribute, MemRefLayoutAttr) or hasattr(attribute, "is_layout")


def is_identity_layout(attribute: Attribute) -> bool:
    if isinstance(attribute, AffineMapAttr):
        found = attribute.data
        return found.results == AffineMap.identity(found.num_dims).results
    if isinstance(attribute, StridedLayoutAttr):
        return (attribute.get_offset(), *attribute.get_strides()) == (0, 1)
    if not is_null(attribute):
        raise Undecided(f"the map of the layout {attribute} is not known")
    return True


def is_strided(t: Attribute) -> bool:
    found = layout(t)
    if is_identity_layout(found) or isinstance(found, StridedLayoutAttr):
        return type(t) is MemRefType
    assert isinstance(found, AffineMapAttr)
    return len(found.data.results) == 1 and _is_linear(found.data.results[0])


def _is_linear(expr: AffineExpr) -> bool:
    if not isinstance(expr, AffineBinaryOpExpr):
        return True
    is_sum_or_product = expr.kind in (AffineBinaryOpKind.Add, AffineBinaryOpKind.Mul)
    return is_sum_or_product and _is_linear(expr.lhs) and _is_linear(expr.rhs)


# Functions and tuples.


def input_types(t: Attribute) -> tuple[Attribute, ...]:
    return t.inputs.data if type(t) is FunctionType else ()


def output_types(t: Attribute) -> tuple[Attribute, ...]:
    return t.outputs.data if type(t) is FunctionType else ()


def member_types(t: Attribute) -> tuple[Attribute, ...]:
    return t.types.data if type(t) is TupleType else ()


def leaf_types(t: Attribute) -> tuple[Attribute, ...]:
    """The members of a tuple, with those of each nested tuple in its place."""
    if type(t) is not TupleType:
        return (t,)
    return tuple(leaf for member in member_types(t) for leaf in leaf_types(member))


# Types made from others.


def _ranked(cls: type[Attribute], sizes: Iterable[int], **parts: object) -> Attribute:
    """Inference makes one for each op, and xDSL's constructors check at length."""
    if any(Attribute not in type(part).__mro__ for part in parts.values()):
        raise Undecided(f"a part of a {cls.name} type is not known")
    return make(cls, shape=array(map(int_data, map(int, sizes))), **parts)


def vector_type(
    sizes: Sequence[int], element: Attribute, scalable: Sequence[bool] = ()
) -> Attribute:
    flags = scalable if any(scalable) else [False] * len(sizes)
    if len(flags) != len(sizes):
        raise Undecided("a vector needs a flag for each dimension")
    marks = array(_FLAGS[bool(flag)] for flag in flags)
    return _ranked(VectorType, sizes, element_type=element, scalable_dims=marks)


def tensor_type(
    sizes: Sequence[int], element: Attribute, encoding: Attribute = NULL
) -> Attribute:
    return _ranked(TensorType, sizes, element_type=element, encoding=encoding)


def memref_type(
    sizes: Sequence[int],
    element: Attribute,
    layout: Attribute = NULL,
    space: Attribute = NULL,
) -> Attribute:
    if not isinstance(layout, NoneAttr | MemRefLayoutAttr):
        raise Undecided(f"xDSL does not take {layout} for a layout")
    parts = {"element_type": element, "layout": layout, "memory_space": space}
    return without_defaults(_ranked(MemRefType, sizes, **parts))


def unranked_tensor_type(element: Attribute) -> Attribute:
    return build(UnrankedTensorType, element)


def complex_type(element: Attribute) -> Attribute:
    return build(ComplexType, element)


def function_type(
    inputs: Sequence[Attribute], outputs: Sequence[Attribute]
) -> Attribute:
    return make(FunctionType, inputs=array(inputs), outputs=array(outputs))


def tuple_type(members: Sequence[Attribute] = ()) -> Attribute:
    return build(TupleType, ArrayAttr(members))


def with_element_type(t: Attribute, element: Attribute) -> Attribute:
    return with_shape(t, None, element)


def with_shape(
    t: Attribute, sizes: Sequence[int] | None, element: Attribute | None = None
) -> Attribute:
    """A shaped type of the same kind. None keeps what `t` has."""
    element = element_type(t) if element is None else element
    if sizes is None and type(t) is UnrankedTensorType:
        return unranked_tensor_type(element)
    if sizes is None and type(t) is UnrankedMemRefType:
        return build(UnrankedMemRefType.from_type, element, memory_space(t))
    sizes = shape(t) if sizes is None else sizes
    if type(t) is VectorType:
        return vector_type(sizes, element, scalable_dims(t))
    if is_tensor(t):
        return tensor_type(sizes, element, encoding(t))
    if is_memref(t):
        return build(MemRefType, element, sizes, layout(t), memory_space(t))
    if is_builtin(t):
        return NULL
    raise Undecided(f"{t} cannot be rebuilt")


def with_dim(t: Attribute, index: int, size: int) -> Attribute:
    return with_shape(t, [size if i == index else n for i, n in enumerate(shape(t))])


def without_dim(t: Attribute, index: int) -> Attribute:
    sizes, flags = shape(t), scalable_dims(t)
    sizes, flags = (
        sizes[:index] + sizes[index + 1 :],
        flags[:index] + flags[index + 1 :],
    )
    if type(t) is VectorType:
        return vector_type(sizes, element_type(t), flags)
    return with_shape(t, sizes)


def i1_same_shape(t: Attribute) -> Attribute:
    return with_element_type(t, i1) if is_shaped(t) else i1


def with_wider_elements(t: Attribute, factor: int) -> Attribute:
    """Integer elements become signless, as in MLIR."""
    element = element_type(t)
    width = bit_width(element) * factor
    if not is_float(element):
        return with_element_type(t, integer_type(width))
    classes: list[Callable[[], Attribute]] = [
        c for c in _FLOATS if c.name == f"f{width}"
    ]
    return with_element_type(t, classes[0]()) if classes else NULL


# Shapes that fit one another.


def shapes_are_compatible(first: Attribute, second: Attribute) -> bool:
    if not (is_shaped(first) and is_shaped(second)):
        return is_shaped(first) == is_shaped(second)
    if not (has_rank(first) and has_rank(second)):
        return True
    return sizes_are_compatible(shape(first), shape(second))


def sizes_are_compatible(first: Sequence[int], second: Sequence[int]) -> bool:
    return len(first) == len(second) and all(
        a == b or DYNAMIC_INDEX in (a, b) for a, b in zip(first, second, strict=True)
    )


def are_broadcastable(*shapes: Sequence[int]) -> bool:
    """Whether they are known to be: a dynamic size goes only with ones."""
    for position in range(1, max(map(len, shapes), default=0) + 1):
        sizes = [
            s[-position] for s in shapes if len(s) >= position and s[-position] != 1
        ]
        if len(set(sizes)) > 1 or sizes.count(DYNAMIC_INDEX) > 1:
            return False
    return True


def registered_name(type: Attribute) -> str:
    """As MLIR names its class: `llvm.ptr`, `builtin.f32`."""
    name = ir_name(type)[1:]
    if "." in name:
        return name
    if is_float(type) or is_index(type):
        return f"builtin.{name}"
    if is_integer(type):
        return "builtin.integer"
    raise Undecided(f"MLIR's name for the class of {type} is not known")
