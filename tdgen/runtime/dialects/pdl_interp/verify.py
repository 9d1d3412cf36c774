"""What the predicates of the `pdl_interp` dialect ask of types."""

from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import ir_name
from ..pdl.types import kin


@native.helper("mlir::pdl_interp::getGetValueTypeOpValueType")
def value_of_type(t: Attribute) -> Attribute:
    value = kin(t, "ValueType")
    return kin(t, "RangeType", value) if ir_name(t) == "!pdl.range" else value
