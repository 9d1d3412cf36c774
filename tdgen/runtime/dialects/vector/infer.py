"""The result types that the `vector` dialect infers in C++."""

from typing import Any

from xdsl.dialects.builtin import ArrayAttr, VectorType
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


@native.inference("vector.extract", having="$position")
def extracted(op: Any) -> list[Attribute]:
    """A vector of one element may stand for a scalar."""
    source, count = op.vector.type, len(op.position)
    if not isinstance(source, VectorType):
        raise ValueError(f"expected a vector, but got {source}")
    if shape := source.get_shape()[count:]:
        scalable = ArrayAttr(source.scalable_dims.data[count:])
        return [VectorType(source.element_type, shape, scalable)]
    single = VectorType(source.element_type, [1])
    return [single if single in op.result_types else source.element_type]
