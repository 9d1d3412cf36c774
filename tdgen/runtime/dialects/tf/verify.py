"""The checks that TensorFlow has in C++, for its traits and some of its ops."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX
from xdsl.ir import Attribute, Operation, OpResult, SSAValue
from xdsl.traits import ConstantLike
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...mlir_api import attributes, types
from ...mlir_api.operations import attribute_of
from ..builtin.same_types import Broadcasts, OneShape
from .compatibility import (
    are_broadcast_compatible,
    only_subtype,
    refined,
    resolved_element,
    without_reference,
)
from .infer import infer_const


def incompatible_result(inferred: Attribute, given: Attribute) -> VerifyException:
    return VerifyException(
        f"inferred type(s) '{inferred}' are incompatible with return type(s) of"
        f" operation '{given}'"
    )


@native.verifier("tf.Const")
def verify_const(op: Any) -> None:
    (held,) = infer_const(op)
    if held is not None and not are_broadcast_compatible(held, op.output.type):
        raise incompatible_result(held, op.output.type)


@native.verifier("tf.Equal")
@native.verifier("tf.NotEqual")
def verify_equality(op: Any) -> None:
    if attributes.bool_value(op.incompatible_shape_error):
        Broadcasts().verify(op)


# Variables and tensor lists.


@native.verifier("tf.VarHandleOp")
def verify_var_handle(op: Any) -> None:
    if only_subtype(op.resource) is None:
        raise VerifyException(
            "must have exactly one subtype in the result resource type"
        )


# Joining and splitting.


@native.verifier("tf.ConcatV2")
def verify_concat(op: Any) -> None:
    if types.rank(op.axis.type) > 1:
        raise VerifyException(
            "requires axis to be of scalar type (or vector type for older versions)"
        )
    ranked = [value.type for value in op.values if types.has_rank(value.type)]
    common = list(types.shape(ranked[0])) if ranked else []
    # The first dimension in which two operands differ is taken for the axis.
    axis = None
    for type in ranked[1:]:
        if types.rank(type) != len(common):
            raise _unlike_preceding(type, f"rank: {len(common)}")
        for index, size in enumerate(types.shape(type)):
            if index == axis or size in (DYNAMIC_INDEX, common[index]):
                continue
            if common[index] == DYNAMIC_INDEX:
                common[index] = size
            elif axis is None:
                axis = index
            else:
                expected = f"dimension at index {index}: {common[index]}"
                raise _unlike_preceding(type, expected)


def _unlike_preceding(type: Attribute, expected: str) -> VerifyException:
    return VerifyException(
        f"operand type '{type}' is not compatible with preceding operands;"
        f" expected {expected}"
    )


@native.verifier("tf.Split")
def verify_split(op: Any) -> None:
    if types.rank(op.split_dim.type):
        raise VerifyException("split dimension should be an integer scalar tensor")
    if not types.has_rank(op.value.type):
        return
    sizes = types.shape(op.value.type)
    if not sizes:
        raise VerifyException("cannot split scalar input tensor")
    axis, rank = _constant_integer(op.split_dim), len(sizes)
    if axis is None:
        return
    if not -rank <= axis < rank:
        raise VerifyException(f"split dimension must be in range [-{rank}, {rank})")
    if op.results and sizes[axis] != DYNAMIC_INDEX and sizes[axis] % len(op.results):
        raise VerifyException(
            f"dimension #{axis % rank} not divisible by the number of result tensors"
        )


def _constant_integer(value: SSAValue) -> int | None:
    if not (isinstance(value, OpResult) and value.op.has_trait(ConstantLike)):
        return None
    held = attribute_of(value.op, "value")
    numbers = attributes.numbers(held) if attributes.is_dense_ints(held) else ()
    return int(numbers[0]) if len(numbers) == 1 else None


# Loops.

_NamedTypes = tuple[str, Sequence[Attribute]]


@native.verifier("tf.WhileRegion")
def verify_while(op: Any) -> None:
    cond, body = op.cond.block, op.body.block
    # A block without its `tf.Yield` is refused later, for that reason.
    if not all(b.last_op and b.last_op.name == "tf.Yield" for b in (cond, body)):
        return
    _check_condition(cond.last_op.operands, cond.args)
    inputs = ("input", op.operand_types)
    results = ("result", op.result_types)
    yielded = ("body result", body.last_op.operand_types)
    taken = [("condition input", cond.arg_types), ("body input", body.arg_types)]
    # The first values never meet those that the body yields.
    for other in taken if "shape_invariant" in op.properties else [results, *taken]:
        _check_compatible(inputs, other)
    for first, second in combinations([results, yielded, *taken], 2):
        _check_compatible(first, second)


def _check_condition(yielded: Sequence[SSAValue], taken: Sequence[SSAValue]) -> None:
    if len(yielded) not in (1, 1 + len(taken)):
        raise VerifyException(
            "condition should yield a tensor<i1> and forward the arguments"
        )
    if any(a is not b for a, b in zip(tuple(yielded)[1:], taken, strict=False)):
        raise VerifyException("arguments on condition block aren't forwarded to yield")
    flag = yielded[0].type
    is_scalar = types.has_rank(flag) and types.rank(flag) == 0
    if not (is_scalar and types.is_integer(types.element_type(flag), 1)):
        raise VerifyException("condition should have a single tensor<i1> result")


def _check_compatible(one: _NamedTypes, another: _NamedTypes) -> None:
    (noun, ours), (other, theirs) = one, another
    if len(ours) != len(theirs):
        raise VerifyException(
            f"{noun}s (size = {len(ours)}) should have the same number of values as"
            f" {other}s (size = {len(theirs)})"
        )
    for index, (first, second) in enumerate(zip(ours, theirs, strict=True)):
        if refined(first, second) is None:
            raise VerifyException(
                f"{noun} type {first} is incompatible with {other} type {second}"
                f" at index {index}"
            )


@native.trait("mlir::OpTrait::TF::OperandsSameAsResultsTypeOrRef")
def operands_same_as_results_or_ref(op: Operation) -> None:
    OneShape().verify(op)
    first, *others = op.result_types
    if any(refined(first, other) is None for other in others):
        raise VerifyException(
            "requires all return types to have compatible element types"
        )
    for type in op.operand_types:
        if all(refined(t, first) is None for t in (type, without_reference(type))):
            raise VerifyException(
                "requires all operands and results to have compatible element types"
            )


@native.trait("mlir::OpTrait::TF::SameOperandsAndResultElementTypeResolveRef")
def same_resolved_element_type(op: Operation) -> None:
    elements = [resolved_element(v.type) for v in (*op.results, *op.operands)]
    if any(element != elements[0] for element in elements[1:]):
        raise VerifyException(
            "requires compatible element types for all operands and results"
        )


@native.trait("mlir::OpTrait::TF::SameOperandsAndResultTypeResolveRef")
def same_resolved_type(op: Operation) -> None:
    OneShape().verify(op)
    same_resolved_element_type(op)
