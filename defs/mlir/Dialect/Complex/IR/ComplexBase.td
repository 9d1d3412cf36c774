// The complex dialect, without its ops.

#ifndef TDGEN_COMPLEX_BASE
#define TDGEN_COMPLEX_BASE

include "mlir/IR/OpBase.td"

def Complex_Dialect : Dialect {
  let name = "complex";
  let summary = "Arithmetic on complex numbers";
  let useDefaultAttributePrinterParser = true;
  let hasConstantMaterializer = true;
  let cppNamespace = "::mlir::complex";
  let dependentDialects = ["arith::ArithDialect"];
}

// A word's position is its bit.
defvar _complexRanges = ["improved", "basic", "none"];
foreach i = !range(_complexRanges) in {
  defvar word = _complexRanges[i];
  def "Complex_CRF_" # word : I32BitEnumAttrCaseBit<word, i>;
}
let cppNamespace = "::mlir::complex" in
  def Complex_ComplexRangeFlags : I32BitEnumAttr<"ComplexRangeFlags", "Complex range flags",
      !foreach(word, _complexRanges, !cast<BitEnumAttrCaseBase>("Complex_CRF_" # word))>;

#endif
