"""What the predicates of the `hw` dialect ask of types."""

import re

from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import Undecided, ir_name, is_builtin
from ...mlir_api.types import bit_width, is_integer, is_signless

_HW_AGGREGATES = ("!hw.array", "!hw.struct", "!hw.uarray", "!hw.union")


@native.helper("circt::hw::type_cast")
@native.helper("circt::type_cast")
def without_alias(t: Attribute) -> Attribute:
    if ir_name(t) == "!hw.typealias":
        raise Undecided(f"what {t} stands for is kept as text")
    return t


@native.helper("circt::hw::isHWIntegerType")
def is_hw_integer(t: Attribute) -> bool:
    return is_signless(without_alias(t)) or ir_name(t) == "!hw.int"


@native.helper("circt::hw::isHWValueType")
def is_hw_value(t: Attribute) -> bool:
    if ir_name(without_alias(t)) in _HW_AGGREGATES:
        raise Undecided(f"the members of {t} are kept as text")
    return is_integer(t) or ir_name(t) in ("!hw.enum", "!hw.int")


@native.helper("circt::hw::hasHWInOutType")
def holds_inout(t: Attribute) -> bool:
    if ir_name(without_alias(t)) in _HW_AGGREGATES:
        return re.search(r"(\b|\dx)inout<", str(t)) is not None
    return ir_name(t) == "!hw.inout"


@native.helper("circt::hw::getBitWidth")
def hw_width(t: Attribute) -> int:
    """-1 if it has none."""
    if not is_builtin(t):
        raise Undecided(f"the width of {t} is known to C++ alone")
    return bit_width(t) if is_integer(t) else -1
