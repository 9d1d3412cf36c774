"""What the predicates of the `omp` dialect ask of types."""

from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import ir_name
from ...mlir_api.types import has_rank, is_memref


@native.isa("mlir::omp::PointerLikeType")
def is_ranked_pointer_like(t: Attribute) -> bool:
    return (is_memref(t) and has_rank(t)) or ir_name(t) == "!llvm.ptr"
