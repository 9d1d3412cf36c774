"""The checks that the `tensor` dialect has in C++."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX
from xdsl.ir import Attribute, Operation
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...compat.storage import operands_of
from ...mlir_api import types
from ...mlir_api.opaque import same_type
from ...mlir_api.operations import entry_arguments, types_of
from ...ops.errors import bare
from ..builtin import reshapes
from ..builtin.checks import (
    inferred,
    integers,
    lacks_interface,
    require_dynamic_sizes,
    terminator,
)
from ..builtin.slices import Slice, drops_only_ones
from .infer import gathered, infer_concat, infer_pad


def _same_elements(*found: Attribute) -> bool:
    return same_type(*map(types.element_type, found))


@native.verifier("tensor.empty")
@native.verifier("tensor.generate")
def verify_sizes(op: Operation) -> None:
    require_dynamic_sizes(op.results[0].type, len(operands_of(op)))


@native.verifier("tensor.splat")
def verify_splat(op: Operation) -> None:
    require_dynamic_sizes(op.results[0].type, len(operands_of(op)) - 1)


@native.verifier("tensor.extract")
def verify_extract(op: Operation) -> None:
    tensor, *indices = operands_of(op)
    if types.has_rank(tensor.type) and types.rank(tensor.type) != len(indices):
        raise VerifyException("incorrect number of indices for extract_element")


@native.verifier("tensor.insert")
def verify_insert(op: Operation) -> None:
    _, tensor, *indices = operands_of(op)
    if types.has_rank(tensor.type) and types.rank(tensor.type) != len(indices):
        raise VerifyException("incorrect number of indices")


@native.verifier("tensor.concat")
def verify_concat(op: Any) -> None:
    inputs, result = types_of(operands_of(op)), op.result.type
    if any(types.rank(type) != types.rank(result) for type in inputs):
        raise VerifyException("rank of concatenated inputs must match result rank")
    if not _same_elements(result, *inputs):
        raise VerifyException("inputs and result element type must match")
    if not types.shapes_are_compatible(wanted := inferred(infer_concat, op), result):
        raise VerifyException(
            f"result type '{result}'does not match inferred shape '{wanted}' static sizes"
        )


# Ops whose region gives an element for each position.


def _yields_element(op: Operation) -> bool:
    last = terminator(op.regions[0])
    if last is None or len(operands_of(last)) != 1:
        return False
    return same_type(operands_of(last)[0].type, types.element_type(op.results[0].type))


@native.region_verifier("tensor.generate")
def verify_generate_body(op: Operation) -> None:
    arguments = types_of(entry_arguments(op.regions[0]))
    if not all(map(types.is_index, arguments)):
        raise bare("all body arguments must be index")
    if len(arguments) != types.rank(op.results[0].type):
        raise bare("must have one body argument per input dimension")
    if not _yields_element(op):
        raise VerifyException(
            "body must be terminated with a `yield` operation of the tensor element type"
        )


@native.verifier("tensor.pad")
def verify_pad(op: Any) -> None:
    wanted, result = inferred(infer_pad, op), op.result.type
    if types.rank(wanted) != types.rank(result) or any(
        size not in (DYNAMIC_INDEX, given)
        for size, given in zip(types.shape(wanted), types.shape(result), strict=True)
    ):
        raise bare(
            f"specified type '{result}' does not match the inferred type '{wanted}'"
        )


@native.region_verifier("tensor.pad")
def verify_pad_body(op: Operation) -> None:
    arguments = types_of(entry_arguments(op.regions[0]))
    if len(arguments) != (rank := types.rank(op.results[0].type)):
        raise bare(f"expected the block to have {rank} arguments")
    for position, type in enumerate(arguments, 1):
        if not types.is_index(type):
            raise VerifyException(f"expected block argument {position} to be an index")
    if not _yields_element(op):
        raise VerifyException("expected yield type to match shape element type")


# Slices.


@native.verifier("tensor.extract_slice")
def verify_extract_slice(op: Any) -> None:
    _check_slice(op, op.source.type, op.result.type)


@native.verifier("tensor.insert_slice")
def verify_insert_slice(op: Any) -> None:
    _check_slice(op, op.dest.type, op.source.type)


@native.verifier("tensor.parallel_insert_slice")
def verify_parallel_insert_slice(op: Any) -> None:
    # The second is the name that the interface had before MLIR 22.
    parent = op.parent_op()
    if parent is not None and lacks_interface(
        parent, "InParallelOpInterface", "ParallelCombiningOpInterface"
    ):
        raise bare(f"expected InParallelOpInterface parent, got:{parent.name}")
    verify_insert_slice(op)


def _check_slice(op: Operation, whole: Attribute, part: Attribute) -> None:
    slice = Slice.of(op)
    if types.rank(part) > len(slice.sizes):
        raise bare("expected rank to be smaller or equal to the other rank. ")
    if not drops_only_ones(slice.sizes, types.shape(part)):
        raise bare(
            f"expected type to be '{types.with_shape(whole, slice.sizes)}' or a"
            " rank-reduced version. (size mismatch) "
        )
    if not _same_elements(whole, part):
        raise bare(f"expected element type to be '{types.element_type(whole)}'")
    slice.require_within(types.shape(whole), op)


# Reshapes.


@native.verifier("tensor.reshape")
def verify_reshape(op: Any) -> None:
    source, result = op.source.type, op.result.type
    reshapes.require_same_elements(source, result, "tensor")
    if not types.has_rank(result):
        return
    is_static = types.has_static_shape(source) and types.has_static_shape(result)
    if is_static and types.element_count(source) != types.element_count(result):
        raise VerifyException(
            "source and destination tensor should have the same number of elements"
        )
    reshapes.require_size_for_each(op.shape.type, result, "tensor")


@native.verifier("tensor.expand_shape")
def verify_expand(op: Any) -> None:
    reshapes.require_output_shape(op, "dims")
    _check_groups(reshapes.groups_of(op), op.result.type, op.src.type)


@native.verifier("tensor.collapse_shape")
def verify_collapse(op: Any) -> None:
    if not all(groups := reshapes.groups_of(op)):
        raise VerifyException("reassociation indices must not be empty")
    _check_groups(groups, op.src.type, op.result.type)


def _check_groups(
    groups: Sequence[Sequence[int]], expanded: Attribute, collapsed: Attribute
) -> None:
    wide, narrow = types.shape(expanded), types.shape(collapsed)
    if len(wide) < len(narrow):
        raise VerifyException(
            f"expected the expanded type, '{expanded}' to have a higher (or same) rank"
            f" than the collapsed type, '{collapsed}'."
        )
    if len(narrow) != len(groups):
        raise VerifyException(
            f"expected collapsed rank ({len(narrow)}) to equal the number of"
            f" reassociation maps ({len(groups)})."
        )
    named = [(axis, number) for number, group in enumerate(groups) for axis in group]
    if named and (count := max(named)[0] + 1) != len(wide):
        raise VerifyException(
            "expected reassociation map #0 to have size equal to the expanded rank"
            f" ({len(wide)}), but it is  {count}."
        )
    for position, (axis, number) in enumerate(named):
        if axis != position:
            raise VerifyException(
                f"expected reassociation map #{number} to be valid and contiguous."
            )
    sizes = [reshapes.joined_size(wide, group) for group in groups]
    for axis, (size, given) in enumerate(zip(sizes, narrow, strict=True)):
        if size != given:
            wanted = f"static value of {size}"
            if size == DYNAMIC_INDEX:
                wanted = (
                    "dynamic since one or more of the corresponding dimensions in the"
                    " expanded type is dynamic"
                )
            raise VerifyException(
                f"expected dimension {axis} of collapsed type to be {wanted}"
            )
    if not _same_elements(expanded, collapsed):
        made = types.tensor_type(sizes, types.element_type(expanded))
        raise VerifyException(
            f"expected collapsed type to be '{made}', but got '{collapsed}'"
        )


# Gathering and scattering.


@native.verifier("tensor.gather")
def verify_gather(op: Any) -> None:
    axes = _axes(op, "gather_dims", op.source.type, "source")
    _check_gathered(op.source.type, op.indices.type, axes, op.result.type, "result")


@native.verifier("tensor.scatter")
def verify_scatter(op: Any) -> None:
    axes = _axes(op, "scatter_dims", op.dest.type, "dest")
    if not op.unique:
        raise VerifyException("requires 'unique' attribute to be set")
    _check_gathered(op.dest.type, op.indices.type, axes, op.source.type, "source")


def _axes(op: Any, name: str, whole: Attribute, noun: str) -> Sequence[int]:
    axes, rank = integers(op, name), types.rank(whole)
    if not axes:
        raise VerifyException(f"{name} must be non-empty")
    if len(axes) > rank:
        raise VerifyException(f"{name} overflow {noun} rank")
    if types.shape(op.indices.type)[-1:] != (len(axes),):
        raise VerifyException(
            f"{name} length must match the size of last dimension of indices"
        )
    if min(axes) < 0:
        raise VerifyException(f"{name} value must be non-negative")
    if max(axes) >= rank:
        raise VerifyException(f"{name} value must be smaller than {noun} rank")
    if any(first >= second for first, second in pairwise(axes)):
        raise VerifyException(f"{name} values must be strictly increasing")
    return axes


def _check_gathered(
    whole: Attribute,
    indices: Attribute,
    axes: Sequence[int],
    part: Attribute,
    noun: str,
) -> None:
    full, reduced = (gathered(whole, indices, axes, keep) for keep in (True, False))
    if not (same_type(part, full) or same_type(part, reduced)):
        raise VerifyException(
            f"{noun} type mismatch: expected '{full}' or its rank-reduced variant"
            f" '{reduced}' (got: '{part}')"
        )
