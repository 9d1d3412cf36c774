// The llvm dialect, without its members.

#ifndef TDGEN_LLVM_DIALECT
#define TDGEN_LLVM_DIALECT

include "mlir/IR/OpBase.td"

let hasOperationAttrVerify = true, hasRegionArgAttrVerify = true, hasRegionResultAttrVerify = true in
def LLVM_Dialect : Dialect {
  let name = "llvm";
  let summary = "LLVM IR as a dialect";
  let cppNamespace = "::mlir::LLVM";
  let discardableAttrs = (ins "WorkgroupAttributionAttr":$workgroup_attribution);
  let hasConstantMaterializer = true;
  let useDefaultAttributePrinterParser = true;
}

#endif
