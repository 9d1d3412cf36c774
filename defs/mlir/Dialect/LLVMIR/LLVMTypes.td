// The types of the llvm dialect.

#ifndef TDGEN_LLVM_TYPES
#define TDGEN_LLVM_TYPES

include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"

class LLVMType<string typeName, string typeMnemonic, list<Trait> traits = []>
    : TypeDef<LLVM_Dialect, typeName, traits> {
  let mnemonic = typeMnemonic;
}
class _LaidOut<list<string> methods>
    : DeclareTypeInterfaceMethods<DataLayoutTypeInterface, methods # ["getPreferredAlignment"]>;
defvar _hasParts = DeclareTypeInterfaceMethods<DestructurableTypeInterface>;

def LLVMArrayType : LLVMType<"LLVMArray", "array", [_LaidOut<["getTypeSize"]>, _hasParts]>,
    _Called<"LLVM array type">, _Checked,
    _Holds<"A fixed number of elements of one type", (ins "Type":$elementType, "uint64_t":$numElements),
           "`<` $numElements `x` custom<PrettyLLVMType>($elementType) `>`">;
def LLVMFunctionType : LLVMType<"LLVMFunction", "func">, _Called<"LLVM function type">, _Checked,
    _Holds<"A signature with one result, which may be `void`",
           (ins "Type":$returnType, ArrayRefParameter<"Type">:$params, "bool":$varArg),
           "`<` custom<PrettyLLVMType>($returnType) ` ` `(` custom<FunctionTypes>($params, $varArg) `>`">;
def LLVMStructType
    : LLVMType<"LLVMStruct", "struct", [MutableType, _LaidOut<["areCompatible", "verifyEntries"]>, _hasParts]>,
      _Called<"LLVM struct type">,
      _Holds<"Members of several types, which a name may identify",
             (ins StringRefParameter<"", [{""}]>:$name, _Many<"mlir::Type">:$body), "">;
def LLVMPointerType : LLVMType<"LLVMPointer", "ptr", [_LaidOut<["getIndexBitwidth", "areCompatible", "verifyEntries"]>,
                                                      VectorElementTypeInterface]>,
    _Called<"LLVM pointer type">,
    _Holds<"An address of anything", (ins DefaultValuedParameter<"unsigned", "0">:$addressSpace),
           "(`<` $addressSpace^ `>`)?">;
def LLVMTargetExtType : LLVMType<"LLVMTargetExt", "target">, _Called<"LLVM target-specific extension type">,
    _Holds<"A type that only one back end understands",
           (ins StringRefParameter<>:$extTypeName, _Many<"Type">:$typeParams, _Many<"unsigned int">:$intParams),
           "`<` $extTypeName (`,` custom<ExtTypeParams>($typeParams, $intParams)^)? `>`">;
def LLVMX86AMXType : LLVMType<"LLVMX86AMX", "x86_amx">, _Called<"LLVM x86_amx type.">,
    _Holds<"A tile register of x86">;
def LLVMPPCFP128Type
    : LLVMType<"LLVMPPCFP128", "ppc_fp128", [DeclareTypeInterfaceMethods<FloatTypeInterface, ["getFloatSemantics"]>]>,
      _Called<"128 bit FP type with IBM double-double semantics">, _Holds<"The sum of two doubles">;

#endif
