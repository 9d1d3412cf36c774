"""Offsets, sizes and strides that pick out a part of a shaped value."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from xdsl.dialects.builtin import DYNAMIC_INDEX
from xdsl.ir import Operation

from ... import native
from ...ops.errors import bare
from ...ops.traits import Trait
from .checks import integers, through_methods


class Slice(NamedTuple):
    """The constants. `DYNAMIC_INDEX` stands where an operand gives the value."""

    offsets: Sequence[int]
    sizes: Sequence[int]
    strides: Sequence[int]

    @classmethod
    def of(cls, op: Operation) -> Self:
        return cls(
            integers(op, "static_offsets"),
            integers(op, "static_sizes"),
            integers(op, "static_strides"),
        )

    def require_within(self, shape: Sequence[int], op: Any) -> None:
        if op._release < 21:
            return
        for axis, (room, offset, size, stride) in enumerate(
            zip(shape, *self, strict=True)
        ):
            if DYNAMIC_INDEX in (room, offset):
                continue
            if offset >= room:
                raise bare(f"offset {axis} is out-of-bounds: {offset} >= {room}")
            last = offset + (size - 1) * stride
            if DYNAMIC_INDEX not in (size, stride) and last >= room:
                raise bare(
                    f"slice along dimension {axis} runs out-of-bounds: {last} >= {room}"
                )


def drops_only_ones(
    whole: Sequence[int], reduced: Sequence[int], sizes: Sequence[int] | None = None
) -> bool:
    """Whether `reduced` is `whole` less some entries whose `sizes` (or values) are 1."""
    if len(whole) == len(reduced):
        return tuple(whole) == tuple(reduced)
    # How many entries of `reduced` the part of `whole` so far may account for.
    counts = {0}
    for entry, size in zip(whole, whole if sizes is None else sizes, strict=True):
        kept = {n + 1 for n in counts if n < len(reduced) and reduced[n] == entry}
        counts = kept | counts if size == 1 else kept
    return len(reduced) in counts


def require_mixed_list(
    noun: str, count: int, constants: Sequence[int], values: Sequence[object]
) -> None:
    if len(constants) != count:
        raise bare(f"expected {count} {noun} values, got {len(constants)}")
    if len(values) != (wanted := constants.count(DYNAMIC_INDEX)):
        raise bare(f"expected {wanted} dynamic {noun} values")


@native.trait("mlir::OffsetSizeAndStrideOpInterface")
class Slices(Trait):
    is_local = True

    @through_methods
    def verify(self, op: Any) -> None:
        offsets, sizes, strides = constants = Slice.of(op)
        values = op.offsets, op.sizes, op.strides
        for name, numbers, given in zip(Slice._fields, constants, values, strict=True):
            if len(given) != (wanted := numbers.count(DYNAMIC_INDEX)):
                raise bare(
                    f"expected the number of '{name}' to match the number of dynamic"
                    f" entries in 'static_{name}' ({len(given)} vs {wanted})"
                )
        ranks = op.get_array_attr_max_ranks()
        # One offset may stand for all dimensions.
        if not len(offsets) == ranks[0] == 1:
            _require_one_rank("offsets", len(offsets), "sizes", len(sizes))
        _require_one_rank("sizes", len(sizes), "strides", len(strides))
        nouns = "offset", "size", "stride"
        for parts in zip(nouns, ranks, constants, values, strict=True):
            require_mixed_list(*parts)
        for noun, numbers in (("offsets", offsets), ("sizes", sizes)):
            for number in numbers:
                if DYNAMIC_INDEX < number < 0:
                    raise bare(f"expected {noun} to be non-negative, but got {number}")


def _require_one_rank(noun: str, rank: int, other: str, other_rank: int) -> None:
    if rank != other_rank:
        raise bare(
            f"expected mixed {noun} rank to match mixed {other} rank ({rank} vs"
            f" {other_rank}) so the rank of the result type is well-formed."
        )
