"""MLIR's blocks and regions, and walks over what they hold."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import Any

from xdsl.ir import Attribute, Block, BlockArgument, Operation, Region, SSAValue
from xdsl.irdl import IRDLOperation, VariadicDef
from xdsl.traits import IsTerminator

_Test = Callable[[Operation], bool]


class WalkResult(Enum):
    ADVANCE = auto()
    INTERRUPT = auto()
    SKIP = auto()


ADVANCE, INTERRUPT, SKIP = WalkResult.ADVANCE, WalkResult.INTERRUPT, WalkResult.SKIP


def ops_where(holder: Block | Region, test: _Test | None = None) -> Sequence[Any]:
    blocks = holder.blocks if isinstance(holder, Region) else [holder]
    return [op for block in blocks for op in block.ops if test is None or test(op)]


def walk(
    root: Operation | Block | Region,
    visit: Callable[[Any], object],
    test: _Test | None = None,
    reverse: bool = False,
) -> WalkResult:
    """Each op after those within it."""
    for op in list(root.walk(reverse=reverse, region_first=True)):
        if (test is None or test(op)) and visit(op) in (INTERRUPT, False):
            return INTERRUPT
    return ADVANCE


def walk_before(
    root: Operation | Block | Region,
    visit: Callable[[Any], object],
    test: _Test | None = None,
    reverse: bool = False,
) -> WalkResult:
    """Each op ahead of those within it."""
    step = 1 if reverse else -1
    pending = [root] if isinstance(root, Operation) else list(ops_where(root))[::step]
    while pending:
        op = pending.pop()
        answer = visit(op) if test is None or test(op) else ADVANCE
        if answer in (INTERRUPT, False):
            return INTERRUPT
        if answer is not SKIP:
            pending += [inner for r in op.regions for inner in ops_where(r)][::step]
    return ADVANCE


def might_have_terminator(block: Block) -> bool:
    return block.last_op is not None and block.last_op.has_trait(IsTerminator)


def successors_of(block: Block) -> Sequence[Block]:
    return tuple(block.last_op.successors) if block.last_op else ()


def insert_argument(
    block: Block, index: int, type: Attribute, location: Any
) -> BlockArgument:
    return block.insert_arg(type, index, location)


def add_argument(block: Block, type: Attribute, location: Attribute) -> BlockArgument:
    return insert_argument(block, len(block.args), type, location)


def add_arguments(
    block: Block, types: Iterable[Attribute], locations: Iterable[Attribute]
) -> None:
    for type, location in zip(types, locations, strict=True):
        add_argument(block, type, location)


def add_block(region: Region) -> Block:
    region.add_block(block := Block())
    return block


def take_body(region: Region, source: Region) -> None:
    for block in list(region.blocks):
        region.erase_block(block, safe_erase=False)
    source.move_blocks(region)


def ensure_terminator(region: Region, terminator: type[IRDLOperation]) -> None:
    block = region.last_block or add_block(region)
    last = block.last_op
    if last is None or not last.has_trait(IsTerminator, value_if_unregistered=False):
        own = terminator.get_irdl_definition().regions
        made = [Region(Block()) for _, each in own if not isinstance(each, VariadicDef)]
        block.add_op(terminator.create(regions=made))


def ancestor_in(region: Region, op: Operation | None) -> Operation | None:
    while op is not None and op.parent_region() is not region:
        op = op.parent_op()
    return op


def are_defined_above(values: Sequence[SSAValue], limit: Region) -> bool:
    homes = (value.owner.parent_region() for value in values)
    return all(home and home is not limit and home.is_ancestor(limit) for home in homes)
