"""The helpers and interfaces that the predicates of MLIR's smaller dialects name."""

import re

from xdsl.dialects.builtin import IntegerAttr
from xdsl.ir import Attribute, Operation, SSAValue

from ... import native
from ...mlir_api.opaque import NULL, Undecided, ir_name, is_builtin, parameter
from ...mlir_api.types import (
    element_type,
    encoding,
    has_rank,
    is_memref,
    is_tensor,
    memory_space,
    shape,
)

_SMT_VALUES = frozenset(f"!smt.{n}" for n in ("array", "bool", "bv", "int", "sort"))
_SHARED_SPACES = re.compile(
    r"#(xegpu\W+memory_space\W+slm|xevm\W+addr_space\W+shared|gpu\W+address_space\W+workgroup)\b"
)


@native.isa("mlir::acc::PointerLikeType")
def is_pointer_like(t: Attribute) -> bool:
    return is_memref(t) or ir_name(t) == "!llvm.ptr"


@native.isa("mlir::omp::PointerLikeType")
def is_ranked_pointer_like(t: Attribute) -> bool:
    return (is_memref(t) and has_rank(t)) or ir_name(t) == "!llvm.ptr"


@native.isa("mlir::acc::MappableType")
@native.isa("mlir::LLVM::PointerElementTypeInterface")
def is_attached_by_mlir(t: Attribute) -> bool:
    """Only types from outside MLIR have these interfaces."""
    return False


@native.isa("mlir::bufferization::TensorLikeType")
def is_tensor_like(t: Attribute) -> bool:
    return is_tensor(t)


@native.isa("mlir::bufferization::BufferLikeType")
def is_buffer_like(t: Attribute) -> bool:
    return is_memref(t)


@native.isa("mlir::PtrLikeTypeInterface")
def is_ptr_like(t: Attribute) -> bool:
    return is_memref(t) or ir_name(t) == "!ptr.ptr"


@native.helper("mlir::bufferization::detail::typesMatchAfterBufferization")
def buffer_fits(op: Operation, tensor: SSAValue, buffer: SSAValue) -> bool:
    types = tensor.type, buffer.type
    if not all(map(is_builtin, types)):
        raise Undecided(f"{tensor.type} says in C++ what it bufferizes to")
    first, second = ((has_rank(t), shape(t), element_type(t)) for t in types)
    return first == second


@native.helper("mlir::gpu::MMAMatrixType::getElementType")
def matrix_element_type(t: Attribute) -> Attribute:
    found: Attribute = parameter(t, "element_type")
    return found


@native.helper("mlir::smt::isAnyNonFuncSMTValueType")
def is_smt_data(t: Attribute) -> bool:
    return ir_name(t) in _SMT_VALUES


@native.helper("mlir::smt::isAnySMTValueType")
def is_smt_value(t: Attribute) -> bool:
    return is_smt_data(t) or ir_name(t) == "!smt.func"


@native.helper("mlir::sparse_tensor::getSparseTensorEncoding")
def sparse_encoding(t: Attribute) -> Attribute:
    if ir_name(t) == "!sparse_tensor.storage_specifier":
        found: Attribute = parameter(t, "encoding")
        return found
    return encoding(t) if ir_name(encoding(t)) == "#sparse_tensor.encoding" else NULL


@native.helper("mlir::sparse_tensor::getSparseTensorEncoding::isSlice")
def is_slice(sparse: Attribute) -> bool:
    return re.search(r"#sparse_tensor\W+slice\b", str(sparse)) is not None


@native.helper("mlir::tosa::isa_tosa_shape_type")
def is_tosa_shape(t: Attribute) -> bool:
    return ir_name(t) == "!tosa.shape"


@native.helper("mlir::xegpu::isSharedMemory")
def is_shared_memory(t: Attribute) -> bool:
    space = memory_space(t)
    if isinstance(space, IntegerAttr):
        return space.value.data == 3
    return not is_builtin(space) and _SHARED_SPACES.match(str(space)) is not None
