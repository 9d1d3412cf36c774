"""The result types that the `vector` dialect infers in C++."""

from typing import Any

from xdsl.dialects.builtin import VectorType
from xdsl.ir import Attribute

from ... import native
from ...mlir_api import types


@native.inference("vector.shuffle")
def shuffled(op: Any) -> list[Attribute]:
    source = op.v1.type
    if not types.is_shaped(source):
        raise ValueError(f"expected a vector, but got {source}")
    shape = [len(op.mask), *types.shape(source)[1:]]
    return [VectorType(types.element_type(source), shape)]
