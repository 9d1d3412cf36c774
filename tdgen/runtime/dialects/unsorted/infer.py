"""The result types that the formats of MLIR's ops leave to inference in C++."""

from typing import Any

from xdsl.dialects.builtin import VectorType, i1
from xdsl.ir import Attribute

from ... import native
from ...mlir_api import types


@native.inference("bufferization.dealloc")
def updated_conditions(op: Any) -> list[list[Attribute]]:
    return [[i1] * len(op.retained)]


@native.inference("memref.distinct_objects")
def types_of_operands(op: Any) -> list[list[Attribute]]:
    return [list(op.operand_types)]


@native.inference("vector.shuffle")
def shuffled(op: Any) -> list[Attribute]:
    source = op.v1.type
    if not types.is_shaped(source):
        raise ValueError(f"expected a vector, but got {source}")
    shape = [len(op.mask), *types.shape(source)[1:]]
    return [VectorType(types.element_type(source), shape)]
