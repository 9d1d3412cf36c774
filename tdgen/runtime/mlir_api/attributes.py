"""MLIR's builtin attributes. In xDSL a type is its own `TypeAttr`."""

from collections.abc import Callable, Container
from typing import Any

from xdsl.dialects.builtin import (
    ArrayAttr,
    DenseArrayBase,
    DenseIntOrFPElementsAttr,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
)
from xdsl.ir import Attribute, TypedAttribute

from ..compat.builtin.attributes import UnreadElementsAttr
from ..compat.builtin.dense import dense_values
from ..compat.builtin.values import int_data, make, one_of
from ..compat.builtin.values import is_elements as is_elements
from .opaque import NULL, Undecided, is_builtin, meant, parameter
from .typed import WITH_TYPE
from .typed import is_string as is_string
from .typed import type_of as type_of
from .types import (
    bit_width,
    element_count,
    element_type,
    is_float,
    is_int_or_index,
    is_signless,
    is_unsigned,
)


def only_if(a: Attribute, test: Callable[[Attribute], bool]) -> Attribute:
    """`dyn_cast`."""
    return a if a is not NULL and test(a) else NULL


def is_typed(a: Attribute) -> bool:
    if type(a) is IntegerAttr or type(a) is FloatAttr:
        return True
    if hasattr(a, "is_undeclared"):
        return type_of(meant(a)) is not NULL
    return isinstance(a, (TypedAttribute, *WITH_TYPE)) or is_string(a) or is_elements(a)


# Numbers.


def integer(type: Any, value: int) -> Attribute:
    """Of the low bits of `value`."""
    number = int(value)
    return one_of(type, number, lambda: _integer(type, number))


def _integer(type: Any, value: int) -> Attribute:
    width = bit_width(type) or 64
    bits = value & ((1 << width) - 1)
    is_negative = bits >> (width - 1) and not is_unsigned(type)
    number = bits - (1 << width) if is_negative else bits
    if not is_int_or_index(type):
        raise Undecided(f"{type} is no type for an integer")
    return make(IntegerAttr, value=int_data(number), type=type)


def is_bool(a: Attribute) -> bool:
    return type(a) is IntegerAttr and is_signless(a.type, 1)


def integer_width(a: Attribute) -> int:
    return bit_width(type_of(a)) or 64


def unsigned_value(a: Attribute) -> int:
    """The bits of an integer, whatever the sign of its type."""
    if type(a) is not IntegerAttr:
        return 0
    value = a.value.data
    return value if value >= 0 else value + (1 << integer_width(a))


def int_value(a: Attribute) -> int:
    """The bits of an integer, read in two's complement."""
    if type(a) is not IntegerAttr:
        return 0
    value, width = a.value.data, integer_width(a)
    return value - (1 << width) if value >> (width - 1) > 0 else value


def bool_value(a: Attribute) -> bool:
    return unsigned_value(a) != 0


def float_value(a: Attribute) -> float:
    return a.value.data if type(a) is FloatAttr else 0.0


def is_enum(a: Attribute, width: int, cases: Container[int]) -> bool:
    """An enum that is stored as an integer."""
    return is_signless(_integer_type(a), width) and unsigned_value(a) in cases


def is_bit_enum(a: Attribute, width: int, bits: int) -> bool:
    return is_signless(_integer_type(a), width) and not unsigned_value(a) & ~bits


def _integer_type(a: Attribute) -> Attribute:
    return a.type if type(a) is IntegerAttr else NULL


def enum_value(a: Attribute) -> int:
    """Of an enum that is stored as an integer or has an attribute of its own."""
    value = unsigned_value(a) if is_builtin(a) else parameter(a, "value")
    return int(value) if isinstance(value, int) else 0


# Text.


def string(text: str) -> Attribute:
    return make(StringAttr, data=text)


def text(a: Attribute) -> str:
    """Of a string, or the root of a symbol reference."""
    if isinstance(a, SymbolRefAttr):
        return a.root_reference.data
    return a.data if isinstance(a, StringAttr) else ""


def is_flat_symbol(a: Attribute) -> bool:
    return type(a) is SymbolRefAttr and not a.nested_references.data


def nested_references(a: Attribute) -> tuple[Attribute, ...]:
    names = a.nested_references.data if type(a) is SymbolRefAttr else ()
    return tuple(SymbolRefAttr(name) for name in names)


# Collections.


def is_dense_array(a: Attribute, element: Attribute) -> bool:
    return type(a) is DenseArrayBase and a.elt_type == element


def is_dense_ints(a: Attribute) -> bool:
    return is_dense(a) and is_int_or_index(stored_type(a))


def is_dense_floats(a: Attribute) -> bool:
    return is_dense(a) and is_float(stored_type(a))


def is_dense(a: Attribute) -> bool:
    if type(a) is UnreadElementsAttr:
        raise Undecided(f"the elements of {a} cannot be read")
    return type(a) is DenseIntOrFPElementsAttr


def stored_type(a: Attribute) -> Attribute:
    """The type of the numbers in a dense array or in elements."""
    return a.elt_type if type(a) is DenseArrayBase else element_type(type_of(a))


def stored_count(a: Attribute) -> int:
    return len(a) if type(a) is DenseArrayBase else element_count(type_of(a))


def is_splat(a: Attribute) -> bool:
    return type(a) is DenseIntOrFPElementsAttr and a.is_splat()


def numbers(a: Attribute) -> tuple[Any, ...]:
    """What a dense array or dense elements hold."""
    dense: Any = a
    if (is_array := type(a) is DenseArrayBase) or is_dense(a):
        try:
            return dense_values(a) if is_array else tuple(dense.get_values())
        except NotImplementedError as error:
            raise Undecided(str(error)) from error
    if is_elements(a) or not is_builtin(a):
        raise Undecided(f"the elements of {a} cannot be read")
    return ()


def flags(a: Attribute) -> tuple[bool, ...]:
    """A verifier may ask for all of them for each of thousands of ports."""
    if "__flags__" not in (kept := vars(a)):
        kept["__flags__"] = tuple(map(bool, numbers(a)))
    found: tuple[bool, ...] = kept["__flags__"]
    return found


def items(a: Attribute) -> tuple[Attribute, ...]:
    """Those of an array, or the numbers of a dense attribute as attributes."""
    if type(a) is ArrayAttr:
        return a.data
    values = numbers(a)
    kind: Any = stored_type(a)
    if values and not (is_float(kind) or is_int_or_index(kind)):
        raise Undecided(f"the elements of {a} are not scalars")
    cls = FloatAttr if is_float(kind) else IntegerAttr
    return tuple(cls(value, kind) for value in values)


def entries(a: Attribute) -> tuple[tuple[str, Attribute], ...]:
    return tuple(sorted(a.data.items())) if isinstance(a, DictionaryAttr) else ()


def entry(a: Attribute, name: str) -> Attribute:
    return a.data.get(name, NULL) if isinstance(a, DictionaryAttr) else NULL
