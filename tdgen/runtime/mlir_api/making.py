"""Makes MLIR's builtin attributes."""

from collections.abc import Iterable, Sequence
from typing import Any

from xdsl.dialects.builtin import (
    ArrayAttr,
    DenseArrayBase,
    DictionaryAttr,
    FloatAttr,
    SymbolRefAttr,
    i1,
)
from xdsl.ir import Attribute

from ..compat.builtin.values import make, one_of
from .attributes import int_value, integer, nested_references, string, text
from .types import is_float

# Such arrays are sizes and offsets, which recur. A longer one is data.
_SHORT = 16


def boolean(value: bool) -> Attribute:
    return integer(i1, value)


def real(type: Any, value: float) -> Attribute:
    return FloatAttr(value, type)


def array(items: Iterable[Attribute]) -> Attribute:
    return make(ArrayAttr, data=tuple(items))


def integers(type: Attribute, values: Iterable[int]) -> Attribute:
    return ArrayAttr([integer(type, value) for value in values])


def dense_array(element: Any, values: Iterable[Any]) -> Attribute:
    def of(numbers: Iterable[Any]) -> Attribute:
        made: Attribute = DenseArrayBase.from_list(element, list(numbers))
        return made

    if is_float(element):
        return of(values)
    given = tuple(map(int, values))
    wrapped = (int_value(integer(element, value)) for value in given)
    if len(given) > _SHORT:
        return of(wrapped)
    return one_of(element, given, lambda: of(wrapped))


def dictionary(entries: Iterable[tuple[str, Attribute]]) -> Attribute:
    return DictionaryAttr(dict(sorted(dict(entries).items())))


def symbol(root: str, nested: Sequence[Attribute] = ()) -> Attribute:
    return SymbolRefAttr(root, [text(reference) for reference in nested])


def leaf_reference(reference: Attribute) -> Attribute:
    return string(text((reference, *nested_references(reference))[-1]))
