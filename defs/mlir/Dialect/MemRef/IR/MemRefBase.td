// The base of the memref dialect.

#ifndef TDGEN_MEMREF_BASE
#define TDGEN_MEMREF_BASE

include "mlir/IR/OpBase.td"

def MemRef_Dialect : Dialect {
  let dependentDialects = ["arith::ArithDialect", "ub::UBDialect"];
  let cppNamespace = "::mlir::memref";
  let name = "memref";
  let summary = "Getting, viewing, reading and writing memory";
  let hasConstantMaterializer = true;
}

#endif
