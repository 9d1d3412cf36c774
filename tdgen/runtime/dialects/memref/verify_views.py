"""The checks of the `memref` ops that give another view of the same memory."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX
from xdsl.ir import Attribute
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...mlir_api import types
from ...mlir_api.opaque import same_type
from ...ops.errors import bare
from ..builtin import reshapes
from ..builtin.checks import inferred, require_dynamic_sizes
from ..builtin.slices import Slice, drops_only_ones
from . import infer
from .layouts import is_identity, strided, view_of


def require_alike(
    source: Attribute, result: Attribute, name: str, other: str, *, elements: bool
) -> None:
    """In their memory space, and if asked in their elements."""
    aspects = {"memory spaces": types.memory_space}
    if elements:
        aspects["element types"] = types.element_type
    for noun, aspect in aspects.items():
        if not same_type(aspect(source), aspect(result)):
            raise bare(
                f"different {noun} specified for {name} '{source}' and {other} '{result}'"
            )


@native.verifier("memref.view")
def verify_view(op: Any) -> None:
    source, result = op.source.type, op.results[0].type
    for noun, type in (("base", source), ("result", result)):
        if not is_identity(type):
            raise bare(f"unsupported map for {noun} memref type '{type}'")
    require_alike(
        source, result, "base memref type", "view memref type", elements=False
    )
    require_dynamic_sizes(result, len(op.sizes))


@native.verifier("memref.subview")
def verify_subview(op: Any) -> None:
    source, result, slice = op.source.type, op.result.type, Slice.of(op)
    names = "base memref type", "subview memref type"
    require_alike(source, result, *names, elements=False)
    if not types.is_strided(source):
        raise bare(f"base type '{source}' is not strided")
    sizes, wanted = infer.sliced(source, slice)

    def mismatch(aspect: str) -> VerifyException:
        return bare(
            f"expected result type to be '{view_of(source, sizes, wanted)}' or a"
            f" rank-reduced version. (mismatch of result {aspect}), but got '{result}'"
        )

    if types.rank(result) > len(sizes):
        raise bare(
            "expected result rank to be smaller or equal to the source rank, but got"
            f" '{result}'"
        )
    if not drops_only_ones(sizes, types.shape(result)):
        raise mismatch("sizes")
    if not same_type(element := types.element_type(source), types.element_type(result)):
        raise bare(
            f"expected result element type to be '{element}', but got '{result}'"
        )
    given = strided(result)
    # Earlier releases compare less of the layouts, and their passes rely on that.
    if op._release >= 19 and not (
        given
        and given.offset == wanted.offset
        and drops_only_ones(wanted.strides, given.strides, sizes)
    ):
        raise mismatch("layout")
    slice.require_within(types.shape(source), op)


@native.verifier("memref.reinterpret_cast")
def verify_reinterpret_cast(op: Any) -> None:
    source, result, slice = op.source.type, op.result.type, Slice.of(op)
    require_alike(source, result, "source type", "result memref type", elements=True)
    _require_stated("size", slice.sizes, types.shape(result))
    if (given := strided(result)) is None:
        raise bare(f"expected result type to have strided layout but found '{result}'")
    _require_stated("offset", slice.offsets, [given.offset])
    _require_stated("stride", slice.strides, given.strides)


def _require_stated(noun: str, stated: Sequence[int], in_type: Sequence[int]) -> None:
    for axis, (wanted, given) in enumerate(zip(stated, in_type, strict=True)):
        if given not in (DYNAMIC_INDEX, wanted):
            raise bare(
                f"expected result type with {noun} ="
                f" {'dynamic' if wanted == DYNAMIC_INDEX else wanted} instead of {given}"
                + ("" if noun == "offset" else f" in dim = {axis}")
            )


@native.verifier("memref.transpose")
def verify_transpose(op: Any) -> None:
    wanted, given = inferred(infer.infer_transpose, op), op.results[0].type
    if not same_type(wanted, view_of(given, types.shape(given), strided(given))):
        raise VerifyException(
            f"result type '{given}' is not equivalent to the canonical transposed input"
            f" type '{wanted}'"
        )


@native.verifier("memref.reshape")
def verify_reshape(op: Any) -> None:
    source, result = op.source.type, op.result.type
    reshapes.require_same_elements(source, result, "memref")
    for noun, type in (("source", source), ("result", result)):
        if not is_identity(type):
            raise VerifyException(f"{noun} memref type should have identity affine map")
    if types.has_rank(result):
        reshapes.require_size_for_each(op.shape.type, result, "memref")


@native.verifier("memref.expand_shape")
def verify_expand(op: Any) -> None:
    result = op.result.type
    narrow, wide = types.shape(op.src.type), types.shape(result)
    if len(narrow) > len(wide):
        raise VerifyException(
            f"has source rank {len(narrow)} and result rank {len(wide)}. This is not an"
            f" expansion ({len(narrow)} > {len(wide)})."
        )
    _check_groups(reshapes.groups_of(op), wide, narrow)
    wanted = inferred(lambda op: [infer.expanded(op, wide)], op)
    if not same_type(wanted, result):
        raise VerifyException(
            f"expected expanded type to be '{wanted}' but found '{result}'"
        )
    stated = reshapes.require_output_shape(op, "bounds")
    for axis, (size, other) in enumerate(zip(wide, stated, strict=True)):
        if size not in (DYNAMIC_INDEX, other):
            raise VerifyException(f"invalid output shape provided at pos {axis}")


@native.verifier("memref.collapse_shape")
def verify_collapse(op: Any) -> None:
    result = op.result.type
    wide, narrow = types.shape(op.src.type), types.shape(result)
    if len(wide) < len(narrow):
        raise VerifyException(
            f"has source rank {len(wide)} and result rank {len(narrow)}. This is not a"
            f" collapse ({len(wide)} < {len(narrow)})."
        )
    _check_groups(reshapes.groups_of(op), wide, narrow)
    if not same_type(wanted := inferred(infer.infer_collapse, op), result):
        raise VerifyException(
            f"expected collapsed type to be '{wanted}' but found '{result}'"
        )


def _check_groups(
    groups: Sequence[Sequence[int]], wide: Sequence[int], narrow: Sequence[int]
) -> None:
    if len(groups) != len(narrow):
        raise VerifyException(
            f"invalid number of reassociation groups: found {len(groups)}, expected"
            f" {len(narrow)}"
        )
    count = 0
    for number, (group, size) in enumerate(zip(groups, narrow, strict=True)):
        for axis in group:
            if axis != count:
                raise VerifyException("reassociation indices must be contiguous")
            if axis >= len(wide):
                raise VerifyException(f"reassociation index {axis} is out of bounds")
            count += 1
        joined = reshapes.joined_size(wide, group)
        if size != joined and DYNAMIC_INDEX in (size, joined):
            raise VerifyException(
                f"collapsed dim ({number}) must be dynamic if and only if reassociation"
                " group is dynamic"
            )
        if size != joined:
            raise VerifyException(
                f"collapsed dim size ({size}) must equal reassociation group size"
                f" ({joined})"
            )
    if not narrow and set(wide) - {1}:
        raise VerifyException(
            "rank 0 memrefs can only be extended/collapsed with/from ones"
        )
    if narrow and count != len(wide):
        raise VerifyException(
            f"expanded rank ({len(wide)}) inconsistent with number of reassociation"
            f" indices ({count})"
        )
