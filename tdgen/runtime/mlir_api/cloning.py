"""MLIR's `IRMapping`, and the copies that go by one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from xdsl.ir import Attribute, Block, Operation, Region, SSAValue

from .blocks import move
from .operations import set_type

# From values, blocks and ops to those that stand for them.
Mapping = dict[Any, Any]


def mapped(mapping: Mapping, old: Iterable[object], new: Iterable[object]) -> None:
    mapping.update(zip(old, new, strict=False))


def without_regions(op: Operation, mapping: Mapping) -> Any:
    made = mapping[op] = op.clone_without_regions(mapping, mapping)
    return made


def operation(op: Operation, mapping: Mapping) -> Any:
    made = without_regions(op, mapping)
    for source, target in zip(op.regions, made.regions, strict=True):
        region(source, target, None, mapping)
    return made


def region(
    source: Region, target: Region, following: Block | None, mapping: Mapping
) -> list[Operation]:
    """Gives the new ops. An argument that `mapping` has gets no copy, unlike in xDSL."""
    blocks = list(source.blocks)
    for block in blocks:
        made = mapping[block] = Block()
        for argument in (each for each in block.args if each not in mapping):
            mapping[argument] = made.insert_arg(
                argument.type, len(made.args), argument.location
            )
    move([mapping[block] for block in blocks], target, following)
    ops = []
    for block in blocks:
        ops += (copies := [operation(op, mapping) for op in block.ops])
        mapping[block].add_ops(copies)
    # A value may be used ahead of its definition.
    for op in (op for block in blocks for op in block.walk()):
        mapping[op].operands = [mapping.get(value, value) for value in op.operands]
    return ops


def retyped(
    op: Operation, types: Iterable[Attribute], operands: Iterable[SSAValue]
) -> Any:
    """A copy with other result types and operands."""
    made = operation(op, {})
    made.operands = list(operands)
    for result, type in zip(made.results, types, strict=True):
        set_type(result, type)
    return made
