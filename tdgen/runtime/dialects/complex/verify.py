"""The checks that the `complex` dialect has in C++."""

from typing import Any

from xdsl.dialects.builtin import ComplexType, FloatAttr, IntegerAttr
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...mlir_api import attributes, types
from ..builtin.checks import quoted


@native.verifier("complex.constant")
def verify_constant(op: Any) -> None:
    parts = attributes.items(op.value)
    if len(parts) != 2:
        raise VerifyException(
            "requires 'value' to be a complex constant, represented as array of two"
            " values"
        )
    if not all(isinstance(part, FloatAttr | IntegerAttr) for part in parts):
        raise VerifyException(
            "requires attribute's elements to be float or integer attributes"
        )
    found = list(map(attributes.type_of, parts))
    if found != [wanted := types.element_type(op.results[0].type)] * 2:
        raise VerifyException(
            f"requires attribute's element types ({quoted(found)}) to match the element"
            f" type of the op's return type ('{wanted}')"
        )


@native.verifier("complex.bitcast")
def verify_bitcast(op: Any) -> None:
    source, result = op.operands[0].type, op.results[0].type
    if source == result:
        return
    for noun, type in (("operand", source), ("result", result)):
        if not (types.is_int_or_float(type) or isinstance(type, ComplexType)):
            raise VerifyException(f"{noun} must be int/float/complex")
    if isinstance(source, ComplexType) == isinstance(result, ComplexType):
        raise VerifyException("requires that either input or output has a complex type")
    pair, whole = (
        (source, result) if isinstance(source, ComplexType) else (result, source)
    )
    if 2 * types.bit_width(types.element_type(pair)) != types.bit_width(whole):
        raise VerifyException("casting bitwidths do not match")
