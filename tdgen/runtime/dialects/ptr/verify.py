"""What the predicates of the `ptr` dialect ask of types."""

from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import ir_name
from ...mlir_api.types import is_memref


@native.isa("mlir::PtrLikeTypeInterface")
def is_ptr_like(t: Attribute) -> bool:
    return is_memref(t) or ir_name(t) == "!ptr.ptr"
