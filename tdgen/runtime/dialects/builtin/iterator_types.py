"""The dictionary that opens a structured op, in which iterator types are strings."""

from functools import cache
from typing import Any

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, StringAttr
from xdsl.ir import Attribute
from xdsl.parser import Parser

_NAME = "iterator_types"


@cache
def _stores_strings(op_class: Any) -> bool:
    """As all did before MLIR 16."""
    field = next(f for f in op_class._layout.attributes if f.name == _NAME)
    return bool(field.constraint.test(ArrayAttr([StringAttr("parallel")])))


def parse_traits(
    parser: Parser, op_class: type, iterator_type: str
) -> dict[str, Attribute]:
    """`iterator_type` names the attribute that each string stands for."""
    start, traits = parser.pos, parser.parse_attribute()
    entries: dict[str, Any] = (
        dict(traits.data) if isinstance(traits, DictionaryAttr) else {}
    )
    if not isinstance(entries.get(_NAME), ArrayAttr):
        parser.raise_error(f"expected a dictionary with the array '{_NAME}'", start)
    if _stores_strings(op_class):
        return entries
    make: Any = parser.ctx.get_attr(iterator_type)
    items = (make(a.data) if isinstance(a, StringAttr) else a for a in entries[_NAME])
    return entries | {_NAME: ArrayAttr(items)}


def spelled_iterators(op: Any) -> dict[str, Attribute]:
    op_class: type = type(op)
    if _stores_strings(op_class):
        return {_NAME: op.properties[_NAME]}
    return {_NAME: ArrayAttr(StringAttr(str(a.value)) for a in op.properties[_NAME])}
