"""What the predicates of the `hwarith` dialect ask of types."""

from xdsl.ir import Attribute

from ... import native
from ...mlir_api.types import bit_width, is_signed, is_unsigned
from ..hw.verify import without_alias


@native.helper("circt::hwarith::isHWArithIntegerType")
def has_sign_and_width(t: Attribute) -> bool:
    return (is_signed(without_alias(t)) or is_unsigned(t)) and bit_width(t) > 0
