// The tensor dialect, without its ops.

#ifndef TDGEN_TENSOR_BASE
#define TDGEN_TENSOR_BASE

include "mlir/IR/OpBase.td"

def Tensor_Dialect : Dialect {
  let name = "tensor";
  let summary = "Making, reading and reshaping tensors";
  let cppNamespace = "::mlir::tensor";
  let dependentDialects = ["affine::AffineDialect", "arith::ArithDialect", "complex::ComplexDialect"];
  let hasCanonicalizer = true;
  let hasConstantMaterializer = true;
}

#endif
