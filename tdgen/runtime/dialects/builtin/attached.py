"""Interfaces that C++ attaches to MLIR's own types and attributes, from outside."""

import re

from xdsl.ir import Attribute

from ... import native
from ...identity import has_record
from ...mlir_api.opaque import Undecided, implements, ir_name, is_builtin
from ...mlir_api.types import is_memref

_MLIR_DIALECTS = re.compile(
    r"[!#](acc|amdgpu|amx|arith|async|complex|dlti|emitc|gpu|irdl|linalg|llvm|ml_program"
    r"|mpi|nvgpu|nvvm|omp|pdl|ptr|quant|rocdl|shape|shard|smt|sparse_tensor|spirv|tosa"
    r"|transform|ub|vector|wasmssa|xegpu|xevm)\."
)


@native.isa("mlir::PtrLikeTypeInterface")
def is_ptr_like(t: Attribute) -> bool:
    return is_memref(t) or ir_name(t) == "!ptr.ptr"


def declares(attribute: Attribute, *implementers: str, record: str = "") -> bool:
    """As `implements`, where a native speaks for MLIR's types and for undefined ones."""
    name = ir_name(attribute)
    if _MLIR_DIALECTS.match(name) or hasattr(attribute, "is_undeclared"):
        return name in implementers
    return implements(attribute, *implementers, record=record)


def may_implement(
    attribute: Attribute, *implementers: str, record: str = "", is_open: bool = False
) -> bool:
    """As `implements`, where C++ may attach it to MLIR's own, or with `is_open` to any."""
    name = ir_name(attribute)
    is_open = is_open or is_builtin(attribute) or bool(_MLIR_DIALECTS.match(name))
    if is_open and name not in implementers and not has_record(type(attribute), record):
        raise Undecided(f"C++ may attach an interface to {attribute}")
    return implements(attribute, *implementers, record=record)
