"""Moves and erases ops, blocks and their arguments.

A function that takes a builder tells it of each op that has moved or changed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from xdsl.builder import Builder
from xdsl.ir import Block, BlockArgument, Operation, Region, SSAValue, Use
from xdsl.pattern_rewriter import PatternRewriter

from .heirs import note_heirs
from .iterators import Cursor
from .opaque import Undecided

_T = TypeVar("_T", Operation, Block)


class Contents(tuple[_T, ...], Generic[_T]):
    """The ops of a block or the blocks of a region, which know what holds them."""

    holder: Any


def contents(holder: Block | Region) -> Contents[Any]:
    found: Contents[Any] = Contents(_items(holder))
    found.holder = holder
    return found


def _items(holder: Block | Region) -> Iterable[Any]:
    return holder.ops if isinstance(holder, Block) else holder.blocks


def holder_of(items: Sequence[_T]) -> Any:
    if not isinstance(items, Contents):
        raise Undecided("what holds these is not known")
    return items.holder


class _Place(Cursor[_T]):
    """Most only say where to insert, so the holder's other items are listed on demand."""

    def __init__(self, holder: Block | Region, found: _T | None) -> None:
        self._holder = holder
        self.found: _T | None = found

    @cached_property
    def items(self) -> Sequence[_T]:  # type: ignore[override]
        return contents((self.found and self.found.parent) or self._holder)

    @cached_property
    def index(self) -> int:  # type: ignore[override]
        return len(self.items) if self.found is None else self.items.index(self.found)


def cursor(holder: Block | Region | None, item: _T | None) -> Cursor[_T]:
    """At the end for None."""
    if holder is None:
        raise Undecided("a place that is in no block or region")
    return _Place(holder, item)


def at(place: Cursor[_T]) -> _T | None:
    if isinstance(place, _Place):
        return place.found
    return place.item if place.index < len(place.items) else None


def move(items: Iterable[_T], holder: Any, following: _T | None) -> None:
    """Puts them ahead of `following`, or with None at the end of `holder`."""
    for item in [each for each in items if each is not following]:
        if isinstance(item, Operation):
            if item.parent:
                item.parent.detach_op(item)
            if following is None:
                holder.add_op(item)
            else:
                holder.insert_op_before(item, following)
        else:
            if item.parent:
                item.parent.detach_block(item)
            if following is None:
                holder.add_block(item)
            else:
                holder.insert_block_before(item, following)


def relocate(
    rewriter: Builder, items: Iterable[_T], holder: Any, following: _T | None
) -> None:
    moved = list(items)
    move(moved, holder, following)
    if isinstance(rewriter, PatternRewriter):
        for item in moved:
            for op in [item] if isinstance(item, Operation) else item.ops:
                rewriter.notify_op_modified(op)


def inline(
    rewriter: PatternRewriter,
    source: Block,
    target: Block | None,
    following: Operation | None,
    values: Sequence[SSAValue],
) -> None:
    """`values` take the place of the arguments of `source`, which is erased."""
    if target is None or source.first_use or len(values) != len(source.args):
        raise Undecided("a block that cannot be inlined")
    replace_uses(rewriter, source.args, values)
    relocate(rewriter, source.ops, target, following)
    erase(rewriter, source)


def split(block: Block, first: Operation | None) -> Block:
    """A new block after `block`, with its ops from `first` on."""
    if first is not None:
        return block.split_before(first)
    move([made := Block()], block.parent, block.next_block)
    return made


def erase(rewriter: PatternRewriter | None, block: Block) -> None:
    if rewriter:
        rewriter.has_done_action = True
        for op in reversed(list(block.ops)):
            rewriter.erase(op, safe_erase=False)
    if block.parent:
        block.parent.detach_block(block)
    block.erase(safe_erase=False)


def discard(*items: Operation | Block) -> None:
    """Erases them, whatever still uses their values."""
    for item in reversed(items):
        if isinstance(item, Block):
            erase(None, item)
        else:
            if item.parent:
                item.parent.detach_op(item)
            item.erase(safe_erase=False)


def erase_arguments(block: Block, arguments: Iterable[BlockArgument]) -> None:
    for argument in list(arguments):
        block.erase_arg(argument)


def erase_operands(op: Operation, indices: Iterable[int]) -> None:
    gone = set(indices)
    op.operands = [value for n, value in enumerate(op.operands) if n not in gone]


def insert_operands(op: Operation, index: int, values: Sequence[SSAValue]) -> None:
    operands = list(op.operands)
    op.operands = [*operands[:index], *values, *operands[index:]]


def replace_operand(op: Operation, old: SSAValue, new: SSAValue) -> None:
    op.operands = [new if value is old else value for value in op.operands]


def replace_uses(
    rewriter: PatternRewriter | None,
    old: Sequence[SSAValue],
    new: Sequence[SSAValue],
    test: Callable[[Use], bool] | None = None,
) -> None:
    if test is None:
        note_heirs(old, new)
    test = test or (lambda use: True)
    for first, second in list(zip(old, new, strict=True)):
        if first is second:
            continue
        if rewriter:
            rewriter.replace_uses_with_if(first, second, test)
        else:
            first.replace_uses_with_if(second, test)


def besides(ops: Iterable[Operation]) -> Callable[[Use], bool]:
    spared = set(ops)
    return lambda use: use.operation not in spared


def only_predecessor(block: Block, may_repeat: bool) -> Block | None:
    """It stops at the second, of what may be thousands."""
    found = None
    for use in block.uses:
        if (other := use.operation.parent) is not None:
            if found is not None and not (may_repeat and other is found):
                return None
            found = other
    return found


def used_from_above(regions: Iterable[Region]) -> dict[SSAValue, None]:
    return {
        value: None
        for region in regions
        for op in region.walk(region_first=True)
        for value in op.operands
        if not region.is_ancestor(value.owner)
    }
