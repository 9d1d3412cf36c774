// Constraints on the llvm dialect's types, and base classes for ops that translate to LLVM IR.

#ifndef TDGEN_LLVM_OP_BASE
#define TDGEN_LLVM_OP_BASE

include "mlir/Dialect/LLVMIR/LLVMAttrDefs.td"
include "mlir/Dialect/LLVMIR/LLVMInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class _IsLlvm<list<string> names> : _Is<!interleave(!foreach(n, names, "::mlir::LLVM::LLVM" # n # "Type"), ", ")>;
class _LlvmSays<string function> : CPred<"::mlir::LLVM::" # function # "($_self)">;
class _AsLlvm<string name, string rest> : CPred<"::llvm::cast<::mlir::LLVM::LLVM" # name # "Type>($_self)" # rest>;
class _LlvmVector<Pred test, string words>
    : Type<test, "LLVM dialect-compatible " # words, "::mlir::VectorType">;

def LLVM_Type : DialectType<LLVM_Dialect, _LlvmSays<"isCompatibleOuterType">, "LLVM dialect-compatible type">;
def LLVM_PrimitiveType : Type<And<[LLVM_Type.predicate, Neg<_IsLlvm<["Void", "Function"]>>]>, "primitive LLVM type">;
def LLVM_AnyFloat : Type<_LlvmSays<"isCompatibleFloatingPointType">, "floating point LLVM type">;
def LLVM_LoadableType
    : Type<Or<[_LlvmSays<"isLoadableType">, LLVM_PointerElementTypeInterface.predicate]>, "LLVM type with size">;
def LLVM_TokenType : Type<_IsLlvm<["Token"]>, "LLVM token type">,
    BuildableType<"::mlir::LLVM::LLVMTokenType::get($_builder.getContext())">;
def LLVM_FunctionType : Type<_IsLlvm<["Function"]>, "LLVM function type", "::mlir::LLVM::LLVMFunctionType">;

def LLVM_AnyPointer : Type<_IsLlvm<["Pointer"]>, "LLVM pointer type", "::mlir::LLVM::LLVMPointerType">;
class LLVM_PointerInAddressSpace<int addressSpace>
    : Type<And<[LLVM_AnyPointer.predicate, _AsLlvm<"Pointer", ".getAddressSpace() == " # addressSpace>]>,
           "LLVM pointer in address space " # addressSpace, LLVM_AnyPointer.cppType> {
  let builderCall = "$_builder.getType<" # cppType # ">(" # addressSpace # ")";
}
def LLVM_DefaultPointer : LLVM_PointerInAddressSpace<0>;

def LLVM_AnyStruct : Type<_IsLlvm<["Struct"]>, "LLVM structure type">;
def LLVM_OpaqueStruct : Type<And<[LLVM_AnyStruct.predicate, _AsLlvm<"Struct", ".isOpaque()">]>>;
def LLVM_AnyAggregate : Type<_IsLlvm<["Struct", "Array"]>, "LLVM aggregate type">;
def LLVM_AnyNonAggregate
    : Type<And<[LLVM_Type.predicate, Neg<LLVM_AnyAggregate.predicate>]>, "LLVM-compatible non-aggregate type">;
def LLVM_AnyTargetExt : Type<_IsLlvm<["TargetExt"]>, "LLVM target extension type">;
def LLVM_NonLoadableTargetExtType
    : Type<And<[LLVM_AnyTargetExt.predicate, Neg<_AsLlvm<"TargetExt", ".supportsMemOps()">>]>>;

def LLVM_AnyVector : _LlvmVector<_LlvmSays<"isCompatibleVectorType">, "vector type">;
def LLVM_AnyScalableVector : _LlvmVector<_LlvmSays<"isScalableVectorType">, "scalable vector type">;
def LLVM_AnyFixedVector : _LlvmVector<Neg<LLVM_AnyScalableVector.predicate>, "fixed-length vector type">;
class LLVM_VectorOf<Type element> : _LlvmVector<
    And<[LLVM_AnyVector.predicate,
         _Of<"::llvm::cast<::mlir::VectorType>($_self).getElementType()", element.predicate>]>,
    "vector of " # element.summary>;
class LLVM_ScalarOrVectorOf<Type element> : AnyTypeOf<[element, LLVM_VectorOf<element>]>;

// The fields of C++ below translate to and from LLVM IR. Dialects build on them, so they are here, but empty.

class LLVM_OpBase<Dialect dialect, string mnemonic, list<Trait> traits = []> : Op<dialect, mnemonic, traits> {
  list<int> llvmArgIndices = [];
  string mlirBuilder = "";
  string llvmBuilder = "";
}
class LLVM_Op<string mnemonic, list<Trait> traits = []> : LLVM_OpBase<LLVM_Dialect, mnemonic, traits>;

class LLVM_MemOpPatterns {
  code setAccessGroupsMetadataCode = "";
  code setAliasAnalysisMetadataCode = "";
  code setAlignmentCode = "";
  code setInvariantGroupCode = "";
  code setNonTemporalMetadataCode = "";
  code setOrderingCode = "";
  code setSyncScopeCode = "";
  code setVolatileCode = "";
}
defvar _inGroups = DeclareOpInterfaceMethods<AccessGroupOpInterface>;
defvar _inScopes = DeclareOpInterfaceMethods<AliasAnalysisOpInterface>;
defvar _groupAttrs = (ins OptionalAttr<LLVM_AccessGroupArrayAttr>:$access_groups);
defvar _scopeAttrs = (ins OptionalAttr<LLVM_AliasScopeArrayAttr>:$alias_scopes,
                          OptionalAttr<LLVM_AliasScopeArrayAttr>:$noalias_scopes,
                          OptionalAttr<LLVM_TBAATagArrayAttr>:$tbaa);
class LLVM_MemAccessOpBase<string mnemonic, list<Trait> traits = []>
    : LLVM_Op<mnemonic, [_inGroups, _inScopes] # traits>, LLVM_MemOpPatterns {
  dag aliasAttrs = !con(_groupAttrs, _scopeAttrs);
}

// Calls of intrinsics.

class _CppList<list<string> items> { string cpp = "{" # !interleave(items, ", ") # "}"; }
class _CppNumbers<list<int> items> : _CppList<!foreach(item, items, !cast<string>(item))>;

class LLVM_IntrOpBase<Dialect dialect, string opName, string enumName, list<int> overloadedResults,
                      list<int> overloadedOperands, list<Trait> traits, int numResults,
                      bit requiresAccessGroup = 0, bit requiresAliasAnalysis = 0, bit requiresFastmath = 0,
                      bit requiresArgAndResultAttrs = 0, bit requiresOpBundles = 0,
                      list<int> immArgPositions = [], list<string> immArgAttrNames = []>
    : LLVM_OpBase<dialect, opName, !listconcat(
          !if(requiresAccessGroup, [_inGroups], []<Trait>), !if(requiresAliasAnalysis, [_inScopes], []<Trait>),
          !if(requiresFastmath, [DeclareOpInterfaceMethods<FastmathFlagsInterface>], []<Trait>),
          !if(requiresArgAndResultAttrs, [DeclareOpInterfaceMethods<ArgAndResultAttrsOpInterface>], []<Trait>),
          traits)>,
      LLVM_MemOpPatterns, Results<!if(numResults, (outs LLVM_Type:$res), (outs))> {
  dag baseArgs = !con(
      !if(requiresAccessGroup, _groupAttrs, (ins)), !if(requiresAliasAnalysis, _scopeAttrs, (ins)),
      !if(requiresArgAndResultAttrs,
          (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs), (ins)),
      !if(requiresOpBundles,
          (ins VariadicOfVariadic<LLVM_Type, "op_bundle_sizes">:$op_bundle_operands,
               DenseI32ArrayAttr:$op_bundle_sizes, OptionalAttr<ArrayAttr>:$op_bundle_tags), (ins)));
  string llvmEnumName = enumName;
  string overloadedOperandsCpp = _CppNumbers<overloadedOperands>.cpp;
  string overloadedResultsCpp = _CppNumbers<overloadedResults>.cpp;
  string immArgPositionsCpp = _CppNumbers<immArgPositions>.cpp;
  string immArgAttrNamesCpp = _CppList<!foreach(n, immArgAttrNames, "StringLiteral(\"" # n # "\")")>.cpp;
  string baseLlvmBuilder = "";
  string baseLlvmBuilderArgAndResultAttrs = "";
  string baseLlvmBuilderCoda = "";
  string baseMlirBuilder = "";
  string baseMlirBuilderArgAndResultAttrs = "";
  string baseMlirBuilderCoda = "";
  string importRangeRetAttrCode = "";
  string setRangeRetAttrCode = "";
}
class LLVM_IntrOp<string mnem, list<int> overloadedResults, list<int> overloadedOperands, list<Trait> traits,
                  int numResults, bit requiresAccessGroup = 0, bit requiresAliasAnalysis = 0,
                  bit requiresFastmath = 0, bit requiresArgAndResultAttrs = 0, bit requiresOpBundles = 0,
                  list<int> immArgPositions = [], list<string> immArgAttrNames = []>
    : LLVM_IntrOpBase<LLVM_Dialect, "intr." # mnem, !subst(".", "_", mnem), overloadedResults, overloadedOperands,
                      traits, numResults, requiresAccessGroup, requiresAliasAnalysis, requiresFastmath,
                      requiresArgAndResultAttrs, requiresOpBundles, immArgPositions, immArgAttrNames>;
class LLVM_ZeroResultIntrOp<string mnem, list<int> overloadedOperands = [], list<Trait> traits = [],
                            bit requiresAccessGroup = 0, bit requiresAliasAnalysis = 0,
                            bit requiresArgAndResultAttrs = 0, bit requiresOpBundles = 0,
                            list<int> immArgPositions = [], list<string> immArgAttrNames = []>
    : LLVM_IntrOp<mnem, [], overloadedOperands, traits, 0, requiresAccessGroup, requiresAliasAnalysis, false,
                  requiresArgAndResultAttrs, requiresOpBundles, immArgPositions, immArgAttrNames>;
class LLVM_OneResultIntrOp<string mnem, list<int> overloadedResults = [], list<int> overloadedOperands = [],
                           list<Trait> traits = [], bit requiresFastmath = 0, bit requiresArgAndResultAttrs = 0,
                           list<int> immArgPositions = [], list<string> immArgAttrNames = []>
    : LLVM_IntrOp<mnem, overloadedResults, overloadedOperands, traits, 1, false, false, requiresFastmath,
                  requiresArgAndResultAttrs, false, immArgPositions, immArgAttrNames>;
class LLVM_TwoResultIntrOp<string mnem, list<int> overloadedResults = [], list<int> overloadedOperands = [],
                           list<Trait> traits = [], bit requiresFastmath = 0,
                           list<int> immArgPositions = [], list<string> immArgAttrNames = []>
    : LLVM_IntrOp<mnem, overloadedResults, overloadedOperands, traits, 2, false, false, requiresFastmath,
                  false, false, immArgPositions, immArgAttrNames>;

class _Generic<dag parts> : OpBuilder<!con(parts, (ins CArg<"ArrayRef<NamedAttribute>", "{}">:$attributes)), _inMlir>;
foreach name = ["OneResult", "VoidResultType"] in
  def "LLVM_" # name # "OpBuilder" : _Generic<(ins "Type":$resultType, "ValueRange":$operands)>;
def LLVM_ZeroResultOpBuilder : _Generic<(ins "ValueRange":$operands)>;
def LLVM_TerminatorPassthroughOpBuilder : _Generic<(ins "ValueRange":$operands, "SuccessorRange":$destinations)>;

#endif
