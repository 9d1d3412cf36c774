"""What the predicates of the `dc` dialect ask of types."""

from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import ir_name, parameter
from ...mlir_api.types import is_signless


@native.helper("circt::dc::isI1ValueType")
def is_one_bit_value(t: Attribute) -> bool:
    return ir_name(t) == "!dc.value" and is_signless(parameter(t, "innerType"), 1)
