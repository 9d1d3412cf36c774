// What the ops of the bundled dialects have in common.

#ifndef TDGEN_SHORTHAND
#define TDGEN_SHORTHAND

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// Further base classes of an op. Each sets a few of its fields.

class _Doc<string text> { string summary = text; }
// Without a format, its syntax is in C++.
class _Says<string text, string format = ""> : _Doc<text> {
  string assemblyFormat = !if(!empty(format), ?, format);
  bit hasCustomAssemblyFormat = !empty(format);
}
class _Folds { bit hasFolder = true; }
class _Rewrites { bit hasCanonicalizer = true; }
class _RewritesItself { bit hasCanonicalizeMethod = true; }
class _Verifies { bit hasVerifier = true; }
class _VerifiesRegions { bit hasRegionVerifier = true; }

// The ops within it may leave out this dialect's name.
class _InDialect<string name> {
  code extraClassDeclaration = "static StringRef getDefaultDialect() { return \"" # name # "\"; }";
}
class _FunctionOf<string dialect> : _InDialect<dialect> {
  let extraClassDeclaration = _InDialect<dialect>.extraClassDeclaration # [{
    ArrayRef<Type> getArgumentTypes() { return getFunctionType().getInputs(); }
    ArrayRef<Type> getResultTypes() { return getFunctionType().getResults(); }
  }];
}
// A terminator that only hands on values.
class _PassesOn<string text, string name = "operands">
    : _Says<text, "attr-dict ($" # name # "^ `:` type($" # name # "))?">,
      Arguments<!dag(ins, [Variadic<AnyType>], [name])>;

defvar _namesResults = DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;
defvar _casts = DeclareOpInterfaceMethods<CastOpInterface>;
class _Branches<list<string> methods = []> : DeclareOpInterfaceMethods<RegionBranchOpInterface, methods>;

defvar _functionTraits = [AffineScope, AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove,
                          OpAsmOpInterface];
defvar _signature = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type);
defvar _signatureAttrs = (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);

#endif
