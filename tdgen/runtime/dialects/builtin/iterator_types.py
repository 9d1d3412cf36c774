"""The dictionary that opens a structured op, in which iterator types are strings."""

from typing import Any

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, StringAttr
from xdsl.ir import Attribute
from xdsl.parser import Parser

_NAME = "iterator_types"


def parse_traits(parser: Parser, iterator_type: str) -> dict[str, Attribute]:
    """`iterator_type` names the attribute that each string stands for."""
    start, traits = parser.pos, parser.parse_attribute()
    entries: dict[str, Any] = (
        dict(traits.data) if isinstance(traits, DictionaryAttr) else {}
    )
    if not isinstance(entries.get(_NAME), ArrayAttr):
        parser.raise_error(f"expected a dictionary with the array '{_NAME}'", start)
    make: Any = parser.ctx.get_attr(iterator_type)
    items = (make(a.data) if isinstance(a, StringAttr) else a for a in entries[_NAME])
    return entries | {_NAME: ArrayAttr(items)}


def spelled_iterators(op: Any) -> dict[str, Attribute]:
    return {_NAME: ArrayAttr(StringAttr(str(a.value)) for a in op.properties[_NAME])}
