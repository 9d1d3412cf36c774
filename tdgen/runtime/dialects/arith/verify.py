"""The checks that the `arith` dialect has in C++."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import FloatAttr, IntegerAttr
from xdsl.ir import Attribute, Operation
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...mlir_api import attributes, types

_Types = Sequence[Attribute]


@native.verifier("arith.constant")
def verify_constant(op: Any) -> None:
    value, [result] = op.value, op.results
    if types.is_integer(type := result.type) and not types.is_signless(type):
        raise VerifyException("integer return type must be signless")
    if value.__class__ in (IntegerAttr, FloatAttr):
        return
    if not attributes.is_elements(value):
        raise VerifyException("value must be an integer, float, or elements attribute")
    if types.is_scalable_vector(type) and not attributes.is_splat(value):
        raise VerifyException(
            # MLIR spells it so.
            "intializing scalable vectors with elements attribute is not supported"
            " unless it's a vector splat"
        )


@native.verifier("arith.select")
def verify_select(op: Any) -> None:
    condition = op.condition.type
    if types.is_signless(condition, 1):
        return
    if not types.has_value_semantics(result := op.result.type):
        raise VerifyException(
            f"expected condition to be a signless i1, but got '{condition}'"
        )
    if condition != (wanted := types.i1_same_shape(result)):
        raise VerifyException(
            "expected condition type to have the same shape as the result type,"
            f" expected '{wanted}', but got '{condition}'"
        )


# Casts. The ops' constraints have already told integers from floats.


def _elements(inputs: _Types, outputs: _Types) -> tuple[Attribute, Attribute] | None:
    """The element types, if nothing else differs."""
    source, result = inputs[0], outputs[0]
    if not (types.is_shaped(source) or types.is_shaped(result)):
        return source, result
    both_ranked = types.has_rank(source) and types.has_rank(result)
    if not types.shapes_are_compatible(source, result) or (
        both_ranked and types.encoding(source) != types.encoding(result)
    ):
        return None
    return types.element_type(source), types.element_type(result)


def _growth(inputs: _Types, outputs: _Types) -> int | None:
    if (pair := _elements(inputs, outputs)) is None:
        return None
    return types.bit_width(pair[1]) - types.bit_width(pair[0])


@native.method("arith.extf", "areCastCompatible")
@native.method("arith.extsi", "areCastCompatible")
@native.method("arith.extui", "areCastCompatible")
@native.method("arith.scaling_extf", "areCastCompatible")
def widens(cls: type[Operation], inputs: _Types, outputs: _Types) -> bool:
    return (_growth(inputs, outputs) or 0) > 0


@native.method("arith.scaling_truncf", "areCastCompatible")
@native.method("arith.truncf", "areCastCompatible")
@native.method("arith.trunci", "areCastCompatible")
def narrows(cls: type[Operation], inputs: _Types, outputs: _Types) -> bool:
    return (_growth(inputs, outputs) or 0) < 0


@native.method("arith.bitcast", "areCastCompatible")
def keeps_width(cls: type[Operation], inputs: _Types, outputs: _Types) -> bool:
    return _growth(inputs, outputs) == 0


@native.method("arith.fptosi", "areCastCompatible")
@native.method("arith.fptoui", "areCastCompatible")
@native.method("arith.sitofp", "areCastCompatible")
@native.method("arith.uitofp", "areCastCompatible")
def converts(cls: type[Operation], inputs: _Types, outputs: _Types) -> bool:
    return _elements(inputs, outputs) is not None


@native.method("arith.index_cast", "areCastCompatible")
@native.method("arith.index_castui", "areCastCompatible")
def changes_index(cls: type[Operation], inputs: _Types, outputs: _Types) -> bool:
    pair = _elements(inputs, outputs)
    return pair is not None and types.is_index(pair[0]) != types.is_index(pair[1])


@native.verifier("arith.extf")
@native.verifier("arith.extsi")
@native.verifier("arith.extui")
@native.verifier("arith.scaling_extf")
@native.verifier("arith.scaling_truncf")
@native.verifier("arith.truncf")
@native.verifier("arith.trunci")
def verify_resize(op: Operation) -> None:
    """It only compares the widths, which the check of the cast has done by then."""
