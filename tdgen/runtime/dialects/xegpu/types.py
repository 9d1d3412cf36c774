"""The syntax of the `xegpu` dialect's types."""

from typing import Any

from xdsl.ir import Attribute

from ... import native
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
