// A complex number as an attribute.

#ifndef TDGEN_COMPLEX_ATTRIBUTES
#define TDGEN_COMPLEX_ATTRIBUTES

include "mlir/Dialect/Complex/IR/ComplexBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"

class Complex_Attr<string attrName, string attrMnemonic, list<Trait> traits = []>
    : AttrDef<Complex_Dialect, attrName, traits> { let mnemonic = attrMnemonic; }

defvar _complexPart = APFloatParameter<"">;
let genVerifyDecl = true, hasCustomAssemblyFormat = true, summary = "A complex number attribute" in
  def Complex_NumberAttr : Complex_Attr<"Number", "number", [TypedAttrInterface]> {
    let parameters = (ins _complexPart:$real, _complexPart:$imag, AttributeSelfTypeParameter<"">:$type);
  }

#endif
