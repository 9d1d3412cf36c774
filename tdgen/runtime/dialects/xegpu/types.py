"""The syntax of the `xegpu` dialect's types and attributes."""

import re
from typing import Any

from xdsl.dialects.builtin import DictionaryAttr
from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import parse_attribute
from ...compat.tokens import WORD
from ...syntax.pieces import require, write
from ...syntax.protocol import Out
from ..builtin.type_syntax import Shaped


@native.syntax("!xegpu.mem_desc")
@native.syntax("!xegpu.tensor_desc")
class Descriptor(Shaped):
    """A layout may stand without the encoding that precedes it."""

    @staticmethod
    def assign(attribute: Attribute, unset: dict[str, Out[Any]]) -> None:
        is_layout = attribute.name in ("xegpu.layout", "xegpu.slice")
        name = "layout" if is_layout and "layout" in unset else next(iter(unset))
        # An encoding of nothing but defaults is the same as none.
        is_default = str(attribute) == "#xegpu.block_tdesc_attr<>"
        unset.pop(name).value = None if is_default else attribute


@native.syntax("#xegpu.mem_layout")
class MemoryLayout:
    """`<stride = [1, 16], block = [8, 8]>`"""

    @staticmethod
    def parse(parser: AttrParser, attrs: Out[Any]) -> None:
        entries: dict[str, Attribute] = {}

        def parse_entry() -> None:
            start, name = parser.pos, parser.parse_identifier()
            if name in entries:
                parser.raise_error(f"'{name}' is given twice", start)
            parser.parse_punctuation("=")
            entries[name] = parse_attribute(parser)

        with parser.in_angle_brackets():
            parser.parse_list(parser.Delimiter.NONE, parse_entry)
        attrs.value = DictionaryAttr(entries)

    @staticmethod
    def print(printer: Printer, attrs: DictionaryAttr) -> None:
        names = sorted(attrs.data)
        is_spelt = names and all(re.fullmatch(WORD, name) for name in names)
        require(is_spelt, "a layout needs one entry or more, each named by a keyword")
        with printer.in_angle_brackets():
            printer.print_list(
                names, lambda n: write(printer, f"{n} = ", attrs.data[n])
            )
