"""The result types that the `bufferization` dialect infers in C++."""

from typing import Any

from xdsl.dialects.builtin import i1
from xdsl.ir import Attribute

from ... import native


@native.inference("bufferization.dealloc")
def updated_conditions(op: Any) -> list[list[Attribute]]:
    return [[i1] * len(op.retained if op._release >= 18 else op.memrefs)]
