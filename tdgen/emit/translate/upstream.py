"""The ops of MLIR's own dialects, which C++ may name though no input defines them."""

import re

# The namespaces in which the name of an op's class tells that of the op.
NAMESPACES = frozenset(
    """affine arith bufferization cf complex func gpu index linalg math memref scf
    tensor ub vector""".split()
)
_CLASS = re.compile(r"(\w+)::(?:Affine|GPU)?(\w+)Op")
_IRREGULAR = {
    "UnrealizedConversionCastOp": "builtin.unrealizedconversioncast",
    "cf::BranchOp": "cf.br",
    "cf::CondBranchOp": "cf.condbr",
    "complex::EqualOp": "complex.eq",
    "complex::NotEqualOp": "complex.neq",
    # It is an interface.
    "linalg::LinalgOp": None,
    # In some releases these are ops, and in others kinds of `matmul`.
    **{
        f"linalg::{batch}MatmulTranspose{side}Op": None
        for batch in ("", "Batch")
        for side in "AB"
    },
    "math::CountLeadingZerosOp": "math.ctlz",
    "math::CountTrailingZerosOp": "math.cttz",
    "scf::InParallelOp": "scf.forallinparallel",
    "vector::ContractionOp": "vector.contract",
    "vector::MultiDimReductionOp": "vector.multireduction",
    "vector::VectorScaleOp": "vector.vscale",
}


def squashed_name(cls: str) -> str | None:
    """The op's name without its `_` and inner dots, as `tensor.extractslice`."""
    match = _CLASS.fullmatch(cls)
    if cls in _IRREGULAR or not match or match[1] not in NAMESPACES:
        return _IRREGULAR.get(cls)
    return f"{match[1]}.{match[2].replace('_', '').lower()}"
