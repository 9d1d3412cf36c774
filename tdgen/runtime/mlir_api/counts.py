"""The checks of an op's outline that a dialect's own traits borrow from MLIR's."""

from xdsl.ir import Operation, Region

from .diagnostics import op_error


def require(op: Operation, parts: str, count: int, or_more: bool = False) -> None:
    found = len(getattr(op, parts))
    if found < count or (found > count and not or_more):
        wanted = f"{count} or more" if or_more else count
        raise op_error(op, f"expected {wanted} {parts}, but found {found}")


def require_sizes(op: Operation, wanted: int, found: int) -> None:
    if found != wanted:
        raise op_error(
            op, f"incorrect number of dynamic sizes, has {found}, expected {wanted}"
        )


def is_ordered(region: Region) -> bool:
    """Whether values there may have to dominate their uses."""
    traits = region.parent.traits if region.parent else ()
    return not any(getattr(trait, "allows_graphs", False) for trait in traits)
