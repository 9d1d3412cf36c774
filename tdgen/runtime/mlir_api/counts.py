"""The checks of an op's outline that a dialect's own traits borrow from MLIR's."""

from xdsl.ir import Operation, Region

from .diagnostics import op_error
from .shapes import all_are_compatible


def require(op: Operation, parts: str, count: int, or_more: bool = False) -> None:
    found = len(getattr(op, parts))
    if found < count or (found > count and not or_more):
        wanted = f"{count} or more" if or_more else count
        raise op_error(op, f"expected {wanted} {parts}, but found {found}")


def require_one_shape(op: Operation) -> None:
    for parts in ("operands", "results"):
        require(op, parts, 1, or_more=True)
    if not all_are_compatible([*op.operand_types, *op.result_types]):
        raise op_error(op, "requires the same shape for all operands and results")


def require_sizes(op: Operation, wanted: int, found: int) -> None:
    if found != wanted:
        raise op_error(
            op, f"incorrect number of dynamic sizes, has {found}, expected {wanted}"
        )


def is_ordered(region: Region) -> bool:
    """Whether values there may have to dominate their uses."""
    traits = region.parent.traits if region.parent else ()
    return not any(getattr(trait, "allows_graphs", False) for trait in traits)
