// Just enough of several dialects for their syntax natives to apply.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

class Named<string dialect, string ns> : Dialect {
  let name = dialect;
  let cppNamespace = "::mlir::" # ns;
}
class Written<Dialect dialect, string name, dag inputs, dag outputs = (outs),
              list<Trait> traits = []> : Op<dialect, name, traits> {
  let arguments = inputs;
  let results = outputs;
  let hasCustomAssemblyFormat = 1;
}
class Declared<Dialect dialect, string name, dag inputs, dag outputs, string format>
    : Op<dialect, name> {
  let arguments = inputs;
  let results = outputs;
  let assemblyFormat = format;
}

def Hlo : Named<"stablehlo", "stablehlo">;
def Hlo_AddOp : Declared<Hlo, "add", (ins AnyType:$a, AnyType:$b), (outs AnyType:$r),
  "$a `,` $b attr-dict `:` custom<SameOperandsAndResultType>(type($a), type($b), type($r))">;
def Hlo_SliceOp : Declared<Hlo, "slice",
  (ins DenseI64ArrayAttr:$from, DenseI64ArrayAttr:$to, DenseI64ArrayAttr:$by), (outs),
  "custom<SliceRanges>($from, $to, $by) attr-dict">;
def Hlo_ReturnOp : Declared<Hlo, "return", (ins Variadic<AnyType>:$v), (outs),
  "$v attr-dict `:` type($v)"> { let traits = [Terminator]; }
def Hlo_ConstantOp : Written<Hlo, "constant", (ins AnyAttr:$value), (outs AnyType:$output)>;
def Hlo_ReduceOp : Written<Hlo, "reduce",
    (ins Variadic<AnyType>:$inputs, Variadic<AnyType>:$init_values, DenseI64ArrayAttr:$dimensions),
    (outs Variadic<AnyType>), [SameVariadicOperandSize]> {
  let regions = (region AnyRegion:$body);
}

def LLVM : Named<"llvm", "LLVM">;
def LLVM_Equality : I64EnumAttr<"ICmpPredicate", "", [I64EnumAttrCase<"eq", 0>, I64EnumAttrCase<"ne", 1>]> {
  let cppNamespace = "::mlir::LLVM";
}
def LLVM_ExtractOp : Declared<LLVM, "extractvalue",
  (ins AnyType:$from, DenseI64ArrayAttr:$at), (outs AnyType:$r),
  "$from `` $at attr-dict `:` type($from) `` custom<InsertExtractValueElementType>(type($r), ref(type($from)), ref($at))">;
def LLVM_ICmpOp : Written<LLVM, "icmp",
  (ins LLVM_Equality:$predicate, AnyType:$lhs, AnyType:$rhs), (outs AnyType:$res)>;
def LLVM_AllocaOp : Written<LLVM, "alloca",
  (ins AnyType:$size, OptionalAttr<I64Attr>:$alignment, TypeAttr:$elem_type), (outs AnyType:$res)>;
def LLVM_CallOp : Written<LLVM, "call",
  (ins OptionalAttr<FlatSymbolRefAttr>:$callee, Variadic<AnyType>:$passed,
       OptionalAttr<TypeAttr>:$var_callee_type,
       VariadicOfVariadic<AnyType, "op_bundle_sizes">:$op_bundle_operands,
       DenseI32ArrayAttr:$op_bundle_sizes, OptionalAttr<ArrayAttr>:$op_bundle_tags),
  (outs Optional<AnyType>:$result), [AttrSizedOperandSegments]>;

def Linalg : Named<"linalg", "linalg">;
class LinalgStructuredBase_Op<string name> : Written<Linalg, name,
    (ins Variadic<AnyType>:$inputs, Variadic<AnyType>:$outputs), (outs Variadic<AnyType>),
    [AttrSizedOperandSegments]> {
  let regions = (region AnyRegion:$body);
}
def Linalg_DotOp : LinalgStructuredBase_Op<"dot">;
def Linalg_YieldOp : Written<Linalg, "yield", (ins Variadic<AnyType>:$v), (outs), [Terminator]>;

def GPU : Named<"gpu", "gpu">;
def GPU_Token : Type<CPred<"::llvm::isa<::mlir::gpu::AsyncTokenType>($_self)">>,
                BuildableType<"::mlir::gpu::AsyncTokenType::get($_builder.getContext())">;
def GPU_WaitOp : Declared<GPU, "wait", (ins Variadic<GPU_Token>:$awaited),
  (outs Optional<GPU_Token>:$token), "custom<AsyncDependencies>(type($token), $awaited) attr-dict">;

def SPIRV : Named<"spirv", "spirv">;
def SPIRV_ExtractOp : Written<SPIRV, "CompositeExtract",
  (ins AnyType:$composite, I32ArrayAttr:$indices), (outs AnyType:$component)>;
