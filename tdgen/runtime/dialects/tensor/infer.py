"""The result types of the `tensor` dialect's ops. Each keeps all of its dimensions."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX
from xdsl.ir import Attribute, Operation

from ... import native
from ...mlir_api import attributes, types
from ..builtin.checks import integers
from ..builtin.reshapes import collapsed_shape


def _total(sizes: Sequence[int]) -> int:
    return DYNAMIC_INDEX if DYNAMIC_INDEX in sizes else sum(sizes)


def _of_source(op: Operation, sizes: Sequence[int]) -> list[Attribute]:
    return [types.with_shape(op.operands[0].type, sizes)]


@native.inference("tensor.concat")
def infer_concat(op: Any) -> list[Attribute]:
    shapes = [types.shape(value.type) for value in op.operands]
    if not shapes:
        raise ValueError("requires at least one input")
    if len(set(map(len, shapes))) > 1:
        raise ValueError("rank of concatenated inputs must match result rank")
    if (joined := attributes.unsigned_value(op.dim)) >= len(shapes[0]):
        raise ValueError("concatenation dim must be less than the tensor rank")
    shape = []
    for axis, sizes in enumerate(zip(*shapes, strict=True)):
        if axis != joined and len(set(sizes) - {DYNAMIC_INDEX}) > 1:
            raise ValueError(
                "static concatenation size mismatch along non-concatenated dimension"
                f" {axis}"
            )
        shape.append(_total(sizes) if axis == joined else max(sizes))
    return _of_source(op, shape)


@native.inference("tensor.extract_slice")
def infer_slice(op: Any) -> list[Attribute]:
    return _of_source(op, integers(op, "static_sizes"))


@native.inference("tensor.collapse_shape")
def infer_collapse(op: Any) -> list[Attribute]:
    return _of_source(op, collapsed_shape(op))


@native.inference("tensor.expand_shape")
def infer_expand(op: Any) -> list[Attribute]:
    return _of_source(op, integers(op, "static_output_shape"))


@native.inference("tensor.pad")
def infer_pad(op: Any) -> list[Attribute]:
    parts = types.shape(op.source.type), *(
        integers(op, f"static_{end}") for end in ("low", "high")
    )
    if len(set(map(len, parts))) > 1:
        raise ValueError(
            f"failed to infer expectedType from sourceType '{op.source.type}'"
        )
    return _of_source(op, list(map(_total, zip(*parts, strict=True))))


def gathered(
    source: Attribute, indices: Attribute, axes: Sequence[int], keep: bool
) -> Attribute:
    """A slice of `source` for each row of `indices`. `axes` shrink to 1, or else go."""
    sizes = [
        1 if axis in axes else size
        for axis, size in enumerate(types.shape(source))
        if keep or axis not in axes
    ]
    return types.with_shape(source, [*types.shape(indices)[:-1], *sizes])


@native.inference("tensor.gather")
def infer_gather(op: Any) -> list[Attribute]:
    return [
        gathered(op.source.type, op.indices.type, integers(op, "gather_dims"), True)
    ]


@native.inference("tensor.scatter")
def infer_scatter(op: Any) -> list[Attribute]:
    return [op.dest.type]
