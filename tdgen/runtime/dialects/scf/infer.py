"""The result types of the `scf` dialect's ops."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Attribute

from ... import native
from ...compat.storage import operands_of
from ...mlir_api.operations import types_of
from ..builtin.checks import terminator


@native.inference("scf.for")
def infer_for(op: Any) -> list[Sequence[Attribute]]:
    return [types_of(op.initArgs)]


@native.inference("scf.forall")
def infer_forall(op: Any) -> list[Sequence[Attribute]]:
    return [types_of(op.outputs)]


@native.inference("scf.parallel")
def infer_parallel(op: Any) -> list[Sequence[Attribute]]:
    return [types_of(op.initVals)]


@native.inference("scf.execute_region")
@native.inference("scf.if")
@native.inference("scf.index_switch")
def infer_yielded(op: Any) -> list[Sequence[Attribute]]:
    block = op.regions[0].first_block
    while block is not None:
        if (end := block.last_op) is not None and end.name == "scf.yield":
            return [types_of(operands_of(end))]
        block = block.next_block
    return [()]


@native.inference("scf.while")
def infer_while(op: Any) -> list[Sequence[Attribute]]:
    condition = terminator(op.regions[0])
    return [() if condition is None else types_of(operands_of(condition))[1:]]
