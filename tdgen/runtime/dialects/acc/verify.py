"""What the predicates of the `acc` dialect ask of types."""

from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import ir_name
from ...mlir_api.types import is_memref


@native.isa("mlir::acc::PointerLikeType")
def is_pointer_like(t: Attribute) -> bool:
    return is_memref(t) or ir_name(t) == "!llvm.ptr"


@native.isa("mlir::acc::MappableType")
def is_mappable(t: Attribute) -> bool:
    """Only types from outside MLIR have this interface."""
    return False
