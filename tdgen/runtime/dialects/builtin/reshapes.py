"""What the ops that reshape tensors share with those that reshape memrefs."""

from collections.abc import Sequence
from math import prod
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX
from xdsl.ir import Attribute
from xdsl.utils.exceptions import VerifyException

from ...mlir_api import types
from ...mlir_api.opaque import same_type
from .checks import integers


def groups_of(op: Any) -> list[list[int]]:
    """For each collapsed dimension, the expanded ones that it stands for."""
    return [
        [index.value.data for index in group.data] for group in op.reassociation.data
    ]


def joined_size(shape: Sequence[int], group: Sequence[int]) -> int:
    sizes = [shape[index] for index in group]
    return DYNAMIC_INDEX if DYNAMIC_INDEX in sizes else prod(sizes)


def collapsed_shape(op: Any) -> list[int]:
    """For an inference: what the op's groups make of its operand."""
    shape, groups = types.shape(op.src.type), groups_of(op)
    if groups and [i for group in groups for i in group] != [*range(len(shape))]:
        raise ValueError(f"the groups {groups} do not fit '{op.src.type}'")
    return [joined_size(shape, group) for group in groups]


def require_output_shape(op: Any, noun: str) -> Sequence[int]:
    """The sizes that an expansion states, one for each dimension of its result."""
    sizes, rank = integers(op, "static_output_shape"), types.rank(op.result.type)
    if len(sizes) != rank:
        raise VerifyException(
            f"expected number of static shape {noun} to be equal to the output rank"
            f" ({rank}) but found {len(sizes)} inputs instead"
        )
    if (count := sizes.count(DYNAMIC_INDEX)) != (given := len(op.operands) - 1):
        raise VerifyException(
            "mismatch in dynamic dims in output_shape and static_output_shape:"
            f" static_output_shape has {count} dynamic dims while output_shape has"
            f" {given} values"
        )
    return sizes


def require_same_elements(source: Attribute, result: Attribute, noun: str) -> None:
    if not same_type(types.element_type(source), types.element_type(result)):
        raise VerifyException(
            f"element types of source and destination {noun} types should be the same"
        )


def require_size_for_each(sizes: Attribute, result: Attribute, noun: str) -> None:
    """`sizes` is the type of the operand that holds the shape of a ranked `result`."""
    [count] = types.shape(sizes)
    if count == DYNAMIC_INDEX:
        raise VerifyException(
            "cannot use shape operand with dynamic length to reshape to"
            f" statically-ranked {noun} type"
        )
    if count != types.rank(result):
        raise VerifyException(
            f"length of shape operand differs from the result's {noun} rank"
        )
