"""Which types the `llvm` dialect takes."""

import re
from collections.abc import Sequence

from xdsl.dialects.builtin import VectorType, i1
from xdsl.ir import Attribute

from ... import native
from ...definitions.undeclared import kept
from ...mlir_api.opaque import Undecided, build, ir_name, parameter
from ...mlir_api.types import (
    element_count,
    element_type,
    is_scalable_vector,
    is_signless,
    rank,
)
from .types import StructType

_BUILTIN_FLOATS = frozenset(["!bf16", "!f16", "!f32", "!f64", "!f80", "!f128"])
_FLOATS = _BUILTIN_FLOATS | {"!llvm.ppc_fp128"}
# Earlier releases have vectors of their own.
_VECTORS = frozenset(["!llvm.vec"])
_HOLD_NO_DATA = frozenset(["!llvm.func", "!llvm.token", "!llvm.void"])


def _is_pointer(t: Attribute) -> bool:
    if ir_name(t) == "!ptr.ptr":
        return "llvm" in str(t)
    return ir_name(t) == "!llvm.ptr"


@native.helper("mlir::LLVM::isCompatibleOuterType")
def is_compatible(t: Attribute) -> bool:
    """What the type holds is not looked at."""
    if type(t) is VectorType:
        return rank(t) == 1
    name = ir_name(t)
    return (
        is_signless(t) or name in _FLOATS or name.startswith("!llvm.") or _is_pointer(t)
    )


@native.helper("mlir::LLVM::isCompatibleType")
def is_compatible_throughout(t: Attribute) -> bool:
    if type(t) is VectorType:
        return rank(t) == 1 and is_compatible(element_type(t))
    return is_compatible(t)


@native.helper("mlir::LLVM::isCompatibleFloatingPointType")
def is_compatible_float(t: Attribute) -> bool:
    return ir_name(t) in _FLOATS


@native.helper("mlir::LLVM::isCompatibleVectorType")
def is_compatible_vector(t: Attribute) -> bool:
    if type(t) is not VectorType:
        return ir_name(t) in _VECTORS
    element = element_type(t)
    return rank(t) == 1 and (
        is_signless(element)
        or ir_name(element) in _BUILTIN_FLOATS
        or _is_pointer(element)
    )


@native.helper("mlir::LLVM::isLoadableType")
def is_loadable(t: Attribute) -> bool:
    if isinstance(t, StructType):
        return t.body is not None
    if ir_name(t) == "!llvm.target":
        # Of the target types, only SPIR-V's and one of AArch64's can be in memory.
        return re.search(r'<"(spirv\.|aarch64\.svcount")', str(t)) is not None
    return is_compatible(t) and ir_name(t) not in _HOLD_NO_DATA


def _builtin_vector(t: Attribute) -> Attribute:
    if ir_name(t) in _VECTORS:
        raise Undecided(f"{t} is kept as text")
    return t


@native.helper("mlir::LLVM::isScalableVectorType")
def is_scalable(t: Attribute) -> bool:
    return is_scalable_vector(_builtin_vector(t))


@native.helper("mlir::LLVM::getVectorElementType")
def vector_element_type(t: Attribute) -> Attribute:
    return element_type(_builtin_vector(t))


@native.helper("mlir::LLVM::getVectorNumElements")
def vector_length(t: Attribute) -> int:
    return element_count(_builtin_vector(t))


@native.helper("mlir::LLVM::LLVMPointerType::getAddressSpace")
def address_space(t: Attribute) -> int:
    """The pointer may be of xDSL's class, which only its text describes to us."""
    try:
        return int(parameter(t, "addressSpace"))
    except Undecided:
        written = re.search(r"[<,]\s*(\d+)>$", str(t))
        return int(written[1]) if written else 0


@native.helper("mlir::LLVM::LLVMPointerType::get")
def pointer_type(space: int = 0) -> Attribute:
    """For an input that lacks the definition, as `llvm` and `rocdl` alone do."""
    return kept("!llvm.ptr", f"<{space}>" if space else "")


@native.helper("mlir::LLVM::LLVMStructType::getBody")
def struct_body(t: Attribute) -> tuple[Attribute, ...]:
    return tuple(parameter(t, "body") or ())


@native.helper("mlir::LLVM::LLVMStructType::isOpaque")
def is_opaque_struct(t: Attribute) -> bool:
    return parameter(t, "body") is None


@native.helper("mlir::LLVM::LLVMStructType::getLiteral")
def literal_struct(body: Sequence[Attribute]) -> Attribute:
    return build(StructType, tuple(body))


@native.helper("mlir::LLVM::getValAndBoolStructType")
def value_and_flag(t: Attribute) -> Attribute:
    return literal_struct((t, i1))


@native.isa("mlir::LLVM::PointerElementTypeInterface")
def is_pointer_element(t: Attribute) -> bool:
    """Only types from outside MLIR have this interface."""
    return False
