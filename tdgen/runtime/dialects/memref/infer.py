"""The result types that the `memref` dialect infers in C++."""

from typing import Any

from xdsl.ir import Attribute

from ... import native


@native.inference("memref.distinct_objects")
def types_of_operands(op: Any) -> list[list[Attribute]]:
    return [list(op.operand_types)]
