"""The interfaces of MLIR's own types and attributes, which the input does not list."""

import re

from xdsl.dialects.builtin import DenseArrayBase, DenseResourceAttr
from xdsl.ir import Attribute

from ... import native
from ...identity import has_record
from ...mlir_api.opaque import Undecided, implements, ir_name, is_builtin
from ...mlir_api.types import has_rank, is_int_index_or_float, is_memref

_PACKAGE = __name__.rpartition("_runtime.")[0]
_MLIR_DIALECTS = re.compile(
    r"[!#](acc|amdgpu|amx|arith|async|complex|dlti|emitc|gpu|irdl|linalg|llvm|ml_program"
    r"|mpi|nvgpu|nvvm|omp|pdl|ptr|quant|rocdl|shape|shard|smt|sparse_tensor|spirv|tosa"
    r"|transform|ub|vector|wasmssa|xegpu|xevm)\."
)


@native.isa("mlir::PtrLikeTypeInterface")
def is_ptr_like(t: Attribute) -> bool:
    return is_memref(t) or ir_name(t) == "!ptr.ptr"


@native.isa("mlir::VectorElementTypeInterface")
def is_vector_element(t: Attribute) -> bool:
    return is_int_index_or_float(t) or ir_name(t) in ("!llvm.ptr", "!ptr.ptr")


@native.isa("mlir::DestructurableTypeInterface")
def is_destructurable(t: Attribute) -> bool:
    return (is_memref(t) and has_rank(t)) or ir_name(t) in (
        "!llvm.array",
        "!llvm.struct",
    )


@native.isa("mlir::BlobAttr")
def is_blob(attribute: Attribute) -> bool:
    return isinstance(attribute, DenseArrayBase | DenseResourceAttr)


def declares(
    attribute: Attribute, *implementers: str, record: str = "", is_open: bool = False
) -> bool:
    """As `implements`, where a native speaks for MLIR's types and for undefined ones.

    With `is_open`, the project's C++ may attach it to any other.
    """
    name = ir_name(attribute)
    is_mlirs = bool(_MLIR_DIALECTS.match(name))
    if is_open and not (is_mlirs or is_builtin(attribute)):
        return may_implement(attribute, *implementers, record=record, is_open=True)
    if is_mlirs or hasattr(attribute, "is_undeclared"):
        return name in implementers
    return implements(attribute, *implementers, record=record)


def may_implement(
    attribute: Attribute, *implementers: str, record: str = "", is_open: bool = False
) -> bool:
    """As `implements`, where C++ may attach it to MLIR's and to this package's own.

    A later package would list it. With `is_open`, C++ may attach it to any.
    """
    name, is_own = ir_name(attribute), type(attribute).__module__.startswith(_PACKAGE)
    is_mlirs = is_builtin(attribute) or bool(_MLIR_DIALECTS.match(name))
    is_open = is_open or is_own or is_mlirs
    if is_open and name not in implementers and not has_record(type(attribute), record):
        raise Undecided(f"C++ may attach an interface to {attribute}")
    return implements(attribute, *implementers, record=record)
