"""The indexing maps that linalg's matrix products have unless they state others."""

from xdsl.ir.affine import AffineMap

from ... import native


@native.helper("mlir::linalg::MatmulOp::getDefaultIndexingMaps")
def matmul_maps() -> list[AffineMap]:
    return [
        AffineMap.from_callable(lambda m, n, k: (m, k)),
        AffineMap.from_callable(lambda m, n, k: (k, n)),
        AffineMap.from_callable(lambda m, n, k: (m, n)),
    ]


@native.helper("mlir::linalg::BatchMatmulOp::getDefaultIndexingMaps")
def batch_matmul_maps() -> list[AffineMap]:
    return [
        AffineMap.from_callable(lambda b, m, n, k: (b, m, k)),
        AffineMap.from_callable(lambda b, m, n, k: (b, k, n)),
        AffineMap.from_callable(lambda b, m, n, k: (b, m, n)),
    ]


@native.helper("mlir::linalg::BatchReduceMatmulOp::getDefaultIndexingMaps")
def batch_reduce_matmul_maps() -> list[AffineMap]:
    lhs, rhs, _ = batch_matmul_maps()
    return [lhs, rhs, AffineMap.from_callable(lambda b, m, n, k: (m, n))]
