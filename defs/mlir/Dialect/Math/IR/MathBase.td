// The math dialect, without its ops.

#ifndef TDGEN_MATH_BASE
#define TDGEN_MATH_BASE

include "mlir/IR/OpBase.td"

def Math_Dialect : Dialect {
  let name = "math";
  let summary = "Functions of numbers, beyond arithmetic";
  let cppNamespace = "::mlir::math";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let hasConstantMaterializer = true;
}

#endif
