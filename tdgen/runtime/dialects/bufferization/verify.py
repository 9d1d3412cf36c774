"""What the predicates of the `bufferization` dialect ask of types."""

from xdsl.ir import Attribute, Operation, SSAValue

from ... import native
from ...mlir_api.opaque import Undecided, is_builtin
from ...mlir_api.types import element_type, has_rank, is_memref, is_tensor, shape


@native.isa("mlir::bufferization::TensorLikeType")
def is_tensor_like(t: Attribute) -> bool:
    return is_tensor(t)


@native.isa("mlir::bufferization::BufferLikeType")
def is_buffer_like(t: Attribute) -> bool:
    return is_memref(t)


@native.helper("mlir::bufferization::detail::typesMatchAfterBufferization")
def buffer_fits(op: Operation, tensor: SSAValue, buffer: SSAValue) -> bool:
    types = tensor.type, buffer.type
    if not all(map(is_builtin, types)):
        raise Undecided(f"{tensor.type} says in C++ what it bufferizes to")
    first, second = ((has_rank(t), shape(t), element_type(t)) for t in types)
    return first == second
