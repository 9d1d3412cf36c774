// The index dialect, without its ops.

#ifndef TDGEN_INDEX_DIALECT
#define TDGEN_INDEX_DIALECT

include "mlir/IR/OpBase.td"

def IndexDialect : Dialect {
  let name = "index";
  let summary = "Arithmetic on integers as wide as a pointer";
  let useDefaultAttributePrinterParser = true;
  let hasConstantMaterializer = true;
  let cppNamespace = "::mlir::index";
}

#endif
