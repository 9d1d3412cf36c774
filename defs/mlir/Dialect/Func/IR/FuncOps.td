// The func dialect.

#ifndef TDGEN_FUNC_OPS
#define TDGEN_FUNC_OPS

include "mlir/Core/Shorthand.td"

def Func_Dialect : Dialect {
  let name = "func";
  let summary = "Functions, calls and returns";
  let cppNamespace = "::mlir::func";
  let hasConstantMaterializer = true;
}

class Func_Op<string mnemonic, list<Trait> traits = []> : Op<Func_Dialect, mnemonic, traits>;

defvar _usesSymbols = DeclareOpInterfaceMethods<SymbolUserOpInterface>;

def CallOp : Func_Op<"call", [CallOpInterface, MemRefsNormalizable, _usesSymbols]>,
    _Says<"Calls a function by its name",
          "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)"> {
  let arguments = !con((ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands),
                       _signatureAttrs, (ins UnitAttr:$no_inline));
  let results = (outs Variadic<AnyType>);
}

defvar _calleeType = "::llvm::cast<FunctionType>($_self)";

def CallIndirectOp : Func_Op<"call_indirect", [
      CallOpInterface,
      TypesMatchWith<"callee input types match argument types", "callee", "callee_operands",
                     _calleeType # ".getInputs()">,
      TypesMatchWith<"callee result types match result types", "callee", "results",
                     _calleeType # ".getResults()">]>,
    _Says<"Calls a function that is a value",
          "$callee `(` $callee_operands `)` attr-dict `:` type($callee)"> {
  let arguments = !con((ins FunctionType:$callee, Variadic<AnyType>:$callee_operands), _signatureAttrs);
  let results = (outs Variadic<AnyType>:$results);
  let hasCanonicalizeMethod = true;
}

def ConstantOp : Func_Op<"constant", [ConstantLike, Pure, _usesSymbols, _namesResults]>,
    _Says<"A function as a value", "attr-dict $value `:` type(results)">, _Folds {
  let arguments = (ins FlatSymbolRefAttr:$value);
  let results = (outs AnyType);
}

def FuncOp : Func_Op<"func", _functionTraits>, _InDialect<"func">,
    _Says<"A named function, which is only declared if its body is empty"> {
  let arguments = !con(_signature, (ins OptionalAttr<StrAttr>:$sym_visibility), _signatureAttrs,
                       (ins UnitAttr:$no_inline));
  let regions = (region AnyRegion:$body);
}

def ReturnOp : Func_Op<"return", [Pure, HasParent<"FuncOp">, MemRefsNormalizable, ReturnLike, Terminator]>,
    _PassesOn<"Leaves the function with these results">, _Verifies;

#endif
