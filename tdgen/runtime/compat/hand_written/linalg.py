"""Gives xDSL's named `linalg` ops the bodies that MLIR's have."""

from collections.abc import Callable
from typing import Any

from xdsl.dialects.builtin import i1
from xdsl.ir import Operation, Region

from ..mends import once_used, original, replace


def is_named(op: Operation) -> bool:
    """Whether it is one whose parser makes its body."""
    return hasattr(op, "get_hidden_region")


def require_right_body(op: Any) -> None:
    *steps, last = op.body.ops
    if last.operands[0].type != op.body.block.args[-1].type:
        raise ValueError("its body would lack the cast to the type of its result")
    if any(step.name == "arith.addi" and step.result.type == i1 for step in steps):
        raise ValueError("its body would add booleans with 'addi', not 'ori'")


def _feed_last_step(owner: type, operands_for: Callable[[Any, Any], Any]) -> None:
    """`operands_for` takes the step's operands and the body's arguments."""
    build = original(owner, "get_hidden_region").__func__

    def get_hidden_region(cls: type, inputs: Any, outputs: Any) -> Region:
        region: Region = build(cls, inputs, outputs)
        *_, step, _ = region.ops
        step.operands = operands_for(step.operands, region.block.args)
        return region

    replace(owner, "get_hidden_region", classmethod(get_hidden_region))


@once_used("xdsl.dialects.linalg.ops")
def _mend_bodies(linalg: Any) -> None:
    for owner in (linalg.MatmulOp, linalg.ConvOperation):
        _feed_last_step(owner, lambda terms, args: (args[-1], terms[0]))
    # xDSL compares the input with the window, whose values mean nothing.
    _feed_last_step(linalg.PoolingNchwMaxOp, lambda _, args: (args[-1], args[0]))
