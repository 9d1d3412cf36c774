"""How the shapes of types fit one another, and the strides of memrefs."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    AffineMapAttr,
    ComplexType,
    StridedLayoutAttr,
    UnrankedMemRefType,
    VectorType,
)
from xdsl.ir import Attribute

from ..compat.builtin.values import array, int_data, make
from . import types
from .opaque import NULL, Undecided, build, is_builtin, same_type


def widened(t: Attribute, factor: int) -> Attribute:
    return types.element_type(
        types.with_wider_elements(types.vector_type([1], t), factor)
    )


def is_vector_element(t: Attribute) -> bool:
    if not is_builtin(t):
        raise Undecided(f"the interfaces of {t} are not known")
    return types.is_int_index_or_float(t)


def is_tensor_element(t: Attribute) -> bool:
    is_compound = isinstance(t, ComplexType | VectorType)
    return is_compound or types.is_int_index_or_float(t) or not is_builtin(t)


def is_memref_element(t: Attribute) -> bool:
    is_compound = isinstance(t, ComplexType | VectorType) or types.is_memref(t)
    return is_compound or is_vector_element(t)


def sizes_agree(sizes: Sequence[int]) -> bool:
    return len(set(sizes) - {DYNAMIC_INDEX}) <= 1


def all_are_compatible(all_types: Sequence[Attribute]) -> bool:
    shaped = list(filter(types.is_shaped, all_types))
    if len(shaped) < len(all_types):
        return not shaped
    if len(set(map(types.is_scalable_vector, shaped))) > 1:
        return False
    known = [types.shape(t) for t in shaped if types.has_rank(t)]
    if len(set(map(len, known))) > 1:
        return False
    return all(map(sizes_agree, zip(*known, strict=True)))


def broadcast(first: Sequence[int], second: Sequence[int], sizes: list[int]) -> bool:
    """Fills `sizes`, if the two can be broadcast."""
    sizes.clear()
    for pair in zip_longest(reversed(first), reversed(second), fillvalue=1):
        fixed = set(pair) - {1, DYNAMIC_INDEX}
        if len(fixed) > 1:
            sizes.clear()
            return False
        is_open = DYNAMIC_INDEX in pair and fixed <= {0}
        sizes.insert(0, DYNAMIC_INDEX if is_open else max(fixed, default=1))
    return True


def broadcast_type(
    first: Attribute, second: Attribute, element: Attribute
) -> Attribute:
    both = first, second
    if element is NULL:
        element = types.element_type_or_self(first)
        if not same_type(element, types.element_type_or_self(second)):
            return NULL
    has_vector = VectorType in map(type, both)
    has_tensor = any(map(types.is_tensor, both))
    if has_vector and has_tensor:
        return NULL
    if any(types.is_tensor(t) and not types.has_rank(t) for t in both):
        return types.unranked_tensor_type(element)
    sizes: list[int] = []
    if not broadcast(types.shape(first), types.shape(second), sizes):
        return NULL
    if has_vector:
        return types.vector_type(sizes, element)
    return types.tensor_type(sizes, element) if has_tensor else element


def memref_type(
    sizes: Sequence[int] | None, element: Attribute, layout: Attribute, space: Attribute
) -> Attribute:
    if sizes is None:
        return build(UnrankedMemRefType.from_type, element, space)
    if not isinstance(layout, StridedLayoutAttr) and types.is_identity_layout(layout):
        layout = NULL
    return types.memref_type(sizes, element, layout, space)


def strided_layout(offset: int, strides: Sequence[int]) -> Attribute:
    first, *rest = (
        NULL if n == DYNAMIC_INDEX else int_data(n) for n in (offset, *strides)
    )
    return make(StridedLayoutAttr, strides=array(rest), offset=first)


def layout_strides(layout: Any) -> tuple[list[int], int]:
    given = (*layout.get_strides(), layout.get_offset())
    *strides, offset = (DYNAMIC_INDEX if n is None else n for n in given)
    return strides, offset


def strides_and_offset(t: Attribute) -> tuple[list[int], int]:
    layout = types.layout(t)
    if isinstance(layout, StridedLayoutAttr):
        return layout_strides(layout)
    if not types.is_identity_layout(layout) and isinstance(layout, AffineMapAttr):
        return _affine_strides(layout)
    strides, step = [], 1
    for size in reversed(types.shape(t)):
        strides.append(step)
        is_known = DYNAMIC_INDEX not in (size, step)
        step = step * size if is_known else DYNAMIC_INDEX
    return strides[::-1], 0


def _affine_strides(layout: AffineMapAttr) -> tuple[list[int], int]:
    """A number that differs with the symbols' values is dynamic."""
    found, count = layout.data, layout.data.num_dims
    trials = []
    for seed in (2, 1009):
        symbols = [seed * (n + 1) for n in range(found.num_symbols)]
        points = [[int(n == axis) for n in range(count)] for axis in range(count + 1)]
        *steps, origin = (found.eval(point, symbols)[0] for point in points)
        trials.append([*(step - origin for step in steps), origin])
    *strides, offset = (
        a if a == b else DYNAMIC_INDEX for a, b in zip(*trials, strict=True)
    )
    return strides, offset


def read_strides(t: Attribute, strides: list[int]) -> int | None:
    """Fills `strides` and gives the offset, if the memref is strided."""
    if not types.is_strided(t):
        return None
    strides[:], offset = strides_and_offset(t)
    return offset


def is_last_stride_one(t: Attribute) -> bool:
    return types.is_strided(t) and strides_and_offset(t)[0][-1:] in ([], [1])


def are_trailing_dims_contiguous(t: Attribute, count: int) -> bool:
    if not types.is_strided(t):
        return False
    if types.is_identity_layout(types.layout(t)):
        return True
    pairs = list(zip(types.shape(t), strides_and_offset(t)[0], strict=True))
    step: int | None = 1
    for size, stride in reversed(pairs[len(pairs) - count :]):
        if size != 1 and stride != step:
            return False
        step = None if step is None or size == DYNAMIC_INDEX else step * size
    return True


def rank_reduction(whole: Attribute, reduced: Attribute) -> int:
    """The `SliceVerificationResult` for whether dropping sizes of 1 gives `reduced`."""
    if types.rank(reduced) > types.rank(whole):
        return 1
    left = list(types.shape(reduced))
    for size in types.shape(whole):
        if left[:1] == [size]:
            del left[0]
        elif size != 1:
            return 2
    if left:
        return 2
    return 0 if same_type(types.element_type(whole), types.element_type(reduced)) else 3
