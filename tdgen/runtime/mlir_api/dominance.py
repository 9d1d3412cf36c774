"""MLIR's `DominanceInfo`. It keeps nothing, so a change to the IR cannot outdate it."""

from xdsl.ir import Block, Operation, OpResult, SSAValue

from ..compat.dominance import Dominators
from .opaque import Undecided


def _reaches(block: Block, op: Operation) -> Operation | bool:
    """The op in `block` that is or holds `op`, or else whether `block` dominates it."""
    held: Operation | None = op
    while held is not None and held.parent_region() is not block.parent:
        held = held.parent_op()
    if held is None or held.parent is None:
        return False
    if held.parent is block:
        return held
    assert block.parent and block.parent.first_block
    return Dominators(block.parent.first_block).dominates(block, held.parent)


def strictly(first: Operation | SSAValue, op: Operation) -> bool:
    """An op dominates what it holds, and its results do not."""
    owner = first if isinstance(first, Operation) else first.owner
    block = owner if isinstance(owner, Block) else owner.parent
    if block is None:
        raise Undecided("an op that is in no block")
    held = _reaches(block, op)
    if isinstance(held, bool) or isinstance(owner, Block):
        return bool(held)
    if held is owner:
        return held is not op and not isinstance(first, OpResult)
    # In a graph region, where any order will do, this is too strict.
    return owner.is_before_in_block(held)
