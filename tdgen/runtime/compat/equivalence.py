"""Mends how xDSL compares ops, and so what `cse` merges."""

from typing import Any

from xdsl.ir import IRNode, Operation
from xdsl.transforms.common_subexpression_elimination import OperationInfo

from .mends import mend, original

_is_equivalent = original(Operation, "is_structurally_equivalent")
_is_same = original(OperationInfo, "__eq__")


@mend(Operation)
def is_structurally_equivalent(
    self: Operation, other: IRNode, context: dict[Any, Any] | None = None
) -> bool:
    """xDSL leaves out result types."""
    return (
        isinstance(other, Operation)
        and self.result_types == other.result_types
        and _is_equivalent(self, other, context)
    )


@mend(OperationInfo, "__eq__")
def is_same(self: OperationInfo, other: object) -> bool:
    """xDSL raises for ops that differ in their number of regions."""
    return (
        isinstance(other, OperationInfo)
        and len(self.op.regions) == len(other.op.regions)
        and _is_same(self, other)
    )
