"""Tensors of constants, from and to numbers, nested lists and NumPy's arrays.

NumPy is imported only by the calls that give an array.
"""

from collections.abc import Mapping, Sequence
from importlib import import_module
from math import prod
from typing import Any, Protocol, TypeAlias

from xdsl.dialects import builtin
from xdsl.dialects.builtin import (
    BytesAttr,
    ComplexType,
    DenseIntOrFPElementsAttr,
    IntegerType,
    LocationAttr,
    Signedness,
    TensorType,
)
from xdsl.ir import Attribute

from ..mlir_api import attributes, types
from .base import OpBase
from .values import checked_float, checked_int, expect, flattened


class Array(Protocol):
    def __array__(self) -> Any: ...


Elements: TypeAlias = complex | Array | Sequence["Elements"]

_WIDTHS = (8, 16, 32, 64)
# By the name of NumPy's type. Both store these in the same bytes.
_STORED_ALIKE: dict[str, Attribute] = {
    **{f"int{width}": IntegerType(width) for width in _WIDTHS},
    **{f"uint{width}": IntegerType(width, Signedness.UNSIGNED) for width in _WIDTHS},
    "float16": builtin.f16,
    "float32": builtin.f32,
    "float64": builtin.f64,
    "complex64": ComplexType(builtin.f32),
    "complex128": ComplexType(builtin.f64),
}
_OF_NUMPY = _STORED_ALIKE | {"bool": builtin.i1, "bfloat16": builtin.bf16}


def elements(value: Any, element: Attribute | None = None) -> Attribute:
    """Unless `element` is given, an array keeps its type, and numbers get 32 bits."""
    if hasattr(value, "__array__"):
        array = value.__array__()
        if element is None and array.dtype.name not in _OF_NUMPY:
            raise TypeError(f"no element type stands for NumPy's {array.dtype}")
        element = element or _OF_NUMPY[array.dtype.name]
        if _STORED_ALIKE.get(array.dtype.name) == element:
            data = array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()
            type: Any = TensorType(element, array.shape)
            return DenseIntOrFPElementsAttr(type, BytesAttr(data))
        shape, items = array.shape, array.ravel().tolist()
    else:
        shape, items = flattened(value)
    element = element or _natural_type(items)
    type = TensorType(element, shape)
    return DenseIntOrFPElementsAttr.from_list(
        type, [_number(n, element) for n in items]
    )


def _natural_type(items: Sequence[object]) -> Attribute:
    """As `tf.constant` chooses."""
    if any(isinstance(item, complex) for item in items):
        return ComplexType(builtin.f64)
    integers = [item for item in items if isinstance(item, int)]
    if not items or len(integers) < len(items):
        return builtin.f32
    if all(isinstance(item, bool) for item in items):
        return builtin.i1
    fits = min(integers) >= -(2**31) and max(integers) < 2**31
    return builtin.i32 if fits else builtin.i64


def _number(item: object, element: Any) -> Any:
    if isinstance(element, ComplexType):
        pair = complex(item) if isinstance(item, int | float) else expect(item, complex)
        return tuple(
            _number(part, element.element_type) for part in (pair.real, pair.imag)
        )
    if types.is_float(element):
        return checked_float(item, element)
    if types.is_int_or_index(element):
        return checked_int(item, element)
    raise TypeError(f"numbers cannot be elements of '{element}'")


class ElementsConstant(OpBase):
    """A constant whose one attribute holds the elements of its one result."""

    def _build(
        self,
        attributes: Mapping[str, Attribute] | None,
        location: LocationAttr | None,
        **parts: Any,
    ) -> None:
        [value], [type] = parts["properties"], parts["result_types"]
        if isinstance(type, Attribute) and not isinstance(value, Attribute):
            parts["properties"] = [elements(value, types.element_type(type))]
        super()._build(attributes, location, **parts)

    def tolist(self) -> Any:
        """A number, or a list for each dimension."""
        held = _dense(self)
        items, shape = _python_numbers(held), held.get_shape()
        for axis in reversed(range(len(shape))):
            size, rows = shape[axis], range(prod(shape[:axis]))
            items = [items[row * size : (row + 1) * size] for row in rows]
        return items[0]

    def numpy(self) -> Any:
        """A new array. A float type that NumPy lacks becomes `float32`."""
        numpy, held = import_module("numpy"), _dense(self)
        element, shape = held.get_element_type(), held.get_shape()
        name = next((n for n, type in _STORED_ALIKE.items() if type == element), None)
        if name and len(held.data.data) == len(held) * numpy.dtype(name).itemsize:
            stored = numpy.frombuffer(
                held.data.data, numpy.dtype(name).newbyteorder("<")
            )
            return stored.astype(name).reshape(shape)
        is_narrow = types.is_float(element) and types.bit_width(element) < 32
        name = name or ("float32" if is_narrow else None)
        return numpy.array(_python_numbers(held), name).reshape(shape)


def _dense(op: OpBase) -> DenseIntOrFPElementsAttr:
    held = op._layout.attributes[0].read(op)
    if not isinstance(held, DenseIntOrFPElementsAttr):
        raise TypeError(f"the elements of this '{op.name}' are not numbers in the IR")
    return held


def _python_numbers(held: DenseIntOrFPElementsAttr) -> list[Any]:
    numbers, element = attributes.numbers(held), held.get_element_type()
    if isinstance(element, ComplexType):
        return [complex(*pair) for pair in numbers]
    return list(map(bool, numbers) if types.is_integer(element, 1) else numbers)
