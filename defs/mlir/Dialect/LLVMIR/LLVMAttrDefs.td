// The attributes of the llvm dialect.

#ifndef TDGEN_LLVM_ATTR_DEFS
#define TDGEN_LLVM_ATTR_DEFS

include "mlir/Dialect/LLVMIR/LLVMDialect.td"
include "mlir/Dialect/LLVMIR/LLVMInterfaces.td"
include "mlir/Dialect/Ptr/IR/MemorySpaceInterfaces.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"

class LLVM_Attr<string name, string attrMnemonic, list<Trait> traits = [], string baseCppClass = "::mlir::Attribute">
    : AttrDef<LLVM_Dialect, name, traits, baseCppClass> {
  let mnemonic = attrMnemonic;
}

// Further base classes, each of which sets a few fields.
class _Holds<string doc, dag fields = (ins), string format = "`<` struct(params) `>`"> {
  string description = doc # ".";
  dag parameters = fields;
  string assemblyFormat = !if(!or(!empty(fields), !empty(format)), ?, format);
  bit hasCustomAssemblyFormat = !empty(format);
}
class _Called<string words> { string summary = words; }
class _Based<string base> { string cppBaseClassName = base; }
class _Aliased { bit genMnemonicAlias = true; }
class _Checked { bit genVerifyDecl = true; }

// Parameters that may be left out.
class _Maybe<string type> : OptionalParameter<type>;
class _Many<string type> : OptionalArrayRefParameter<type>;
defvar _flag = _Maybe<"BoolAttr">;
defvar _count = _Maybe<"IntegerAttr">;
defvar _then = _Maybe<"LoopAnnotationAttr">;
defvar _text = _Maybe<"StringAttr">;
defvar _file = _Maybe<"DIFileAttr">;
defvar _scope = _Maybe<"DIScopeAttr">;
defvar _number = _Maybe<"unsigned">;
defvar _wide = _Maybe<"uint64_t">;
defvar _bit = _Maybe<"bool">;
defvar _expression = _Maybe<"DIExpressionAttr">;
defvar _any = _Maybe<"::mlir::Attribute">;

// A number that the IR spells by its name in DWARF.
class LLVM_DIParameter<string summary, string default, string parseName, string errorCase,
                       string printName = parseName> : AttrOrTypeParameter<"unsigned", "debug info " # summary> {
  let defaultValue = default;
  let parser = _inMlir # "/* " # parseName # ", or else " # errorCase # " */";
  let printer = _inMlir # "/* " # printName # " */";
}
def LLVM_DICallingConventionParameter
    : LLVM_DIParameter<"calling convention", "0", "CallingConvention", "0", "Convention">;
def LLVM_DIEncodingParameter : LLVM_DIParameter<"encoding", "0", "AttributeEncoding", "0">;
def LLVM_DILanguageParameter : LLVM_DIParameter<"language", "", "Language", "0">;
def LLVM_DIOperationEncodingParameter : LLVM_DIParameter<"operation encoding", "", "OperationEncoding", "0">;
def LLVM_DITagParameter : LLVM_DIParameter<"tag", "0", "Tag", "DW_TAG_invalid">;
let parser = _inMlir, printer = _inMlir in
def LLVM_TBAAMemberAttrArray : ArrayRefParameter<"TBAAMemberAttr">;

def LLVM_AddressSpaceAttr :
    LLVM_Attr<"AddressSpace", "address_space", [LLVM_LLVMAddrSpaceAttrInterface, DeclareAttrInterfaceMethods<MemorySpaceAttrInterface>]>,
    _Called<"LLVM address space">,
    _Holds<"A numbered address space", (ins "unsigned":$addressSpace), "`<` $addressSpace `>`">;
def CConvAttr : LLVM_Attr<"CConv", "cconv">,
    _Holds<"A calling convention", (ins "CConv":$CallingConv), "`<` $CallingConv `>`">;
def ComdatAttr : LLVM_Attr<"Comdat", "comdat">,
    _Holds<"How the linker chooses among definitions of one name", (ins "comdat::Comdat":$comdat), "$comdat">;
def LinkageAttr : LLVM_Attr<"Linkage", "linkage">,
    _Holds<"How a symbol is seen by the linker", (ins "linkage::Linkage":$linkage), "`<` $linkage `>`">;
def FramePointerKindAttr : LLVM_Attr<"FramePointerKind", "framePointerKind">,
    _Holds<"Which functions keep a frame pointer",
           (ins "framePointerKind::FramePointerKind":$framePointerKind), "`<` $framePointerKind `>`">;
def LoopVectorizeAttr : LLVM_Attr<"LoopVectorize", "loop_vectorize">, _Aliased,
    _Holds<"Hints for vectorising a loop", (ins _flag:$disable, _flag:$predicateEnable,
           _flag:$scalableEnable, _count:$width, _then:$followupVectorized, _then:$followupEpilogue,
           _then:$followupAll)>;
def LoopInterleaveAttr : LLVM_Attr<"LoopInterleave", "loop_interleave">, _Aliased,
    _Holds<"How many rounds of a loop to interleave", (ins "IntegerAttr":$count)>;
def LoopUnrollAttr : LLVM_Attr<"LoopUnroll", "loop_unroll">, _Aliased,
    _Holds<"Hints for unrolling a loop", (ins _flag:$disable, _count:$count, _flag:$runtimeDisable,
           _flag:$full, _then:$followupUnrolled, _then:$followupRemainder, _then:$followupAll)>;
def LoopUnrollAndJamAttr : LLVM_Attr<"LoopUnrollAndJam", "loop_unroll_and_jam">, _Aliased,
    _Holds<"Hints for unrolling an outer loop and fusing the inner ones", (ins _flag:$disable,
           _count:$count, _then:$followupOuter, _then:$followupInner, _then:$followupRemainderOuter,
           _then:$followupRemainderInner, _then:$followupAll)>;
def LoopLICMAttr : LLVM_Attr<"LoopLICM", "loop_licm">, _Aliased,
    _Holds<"Hints for hoisting code out of a loop", (ins _flag:$disable, _flag:$versioningDisable)>;
def LoopDistributeAttr : LLVM_Attr<"LoopDistribute", "loop_distribute">, _Aliased,
    _Holds<"Hints for splitting a loop into several", (ins _flag:$disable, _then:$followupCoincident,
           _then:$followupSequential, _then:$followupFallback, _then:$followupAll)>;
def LoopPipelineAttr : LLVM_Attr<"LoopPipeline", "loop_pipeline">, _Aliased,
    _Holds<"Hints for pipelining a loop", (ins _flag:$disable, _count:$initiationinterval)>;
def LoopPeeledAttr : LLVM_Attr<"LoopPeeled", "loop_peeled">, _Aliased,
    _Holds<"How many rounds have been peeled off a loop", (ins _count:$count)>;
def LoopUnswitchAttr : LLVM_Attr<"LoopUnswitch", "loop_unswitch">, _Aliased,
    _Holds<"Hints for moving a branch out of a loop", (ins _flag:$partialDisable)>;
def LoopAnnotationAttr : LLVM_Attr<"LoopAnnotation", "loop_annotation">, _Aliased,
    _Holds<"All the hints for one loop", (ins _flag:$disableNonforced,
           _Maybe<"LoopVectorizeAttr">:$vectorize, _Maybe<"LoopInterleaveAttr">:$interleave,
           _Maybe<"LoopUnrollAttr">:$unroll, _Maybe<"LoopUnrollAndJamAttr">:$unrollAndJam,
           _Maybe<"LoopLICMAttr">:$licm, _Maybe<"LoopDistributeAttr">:$distribute,
           _Maybe<"LoopPipelineAttr">:$pipeline, _Maybe<"LoopPeeledAttr">:$peeled,
           _Maybe<"LoopUnswitchAttr">:$unswitch, _flag:$mustProgress, _flag:$isVectorized,
           _Maybe<"FusedLoc">:$startLoc, _Maybe<"FusedLoc">:$endLoc,
           _Many<"AccessGroupAttr">:$parallelAccesses)>;
def LLVM_DIExpressionElemAttr : LLVM_Attr<"DIExpressionElem", "di_expression_elem">,
    _Holds<"One step of a DWARF expression", (ins LLVM_DIOperationEncodingParameter:$opcode,
           _Many<"uint64_t">:$arguments),
           "`` $opcode ( `(` custom<ExpressionArg>(ref($opcode), $arguments)^ `)` ) : (``)?">;
def LLVM_DIExpressionAttr : LLVM_Attr<"DIExpression", "di_expression">,
    _Holds<"A DWARF expression", (ins _Many<"DIExpressionElemAttr">:$operations),
           "`<` ( `[` $operations^ `]` ) : (``)? `>`"> {
  let constBuilderCall = "::mlir::LLVM::DIExpressionAttr::get($_builder.getContext(), $0)";
}
def LLVM_DINullTypeAttr : LLVM_Attr<"DINullType", "di_null_type">,
    _Based<"DITypeAttr">, _Aliased,
    _Holds<"The lack of a type, as `void`">;
def LLVM_DIBasicTypeAttr : LLVM_Attr<"DIBasicType", "di_basic_type">,
    _Based<"DITypeAttr">, _Aliased,
    _Holds<"A built-in type of the source language", (ins LLVM_DITagParameter:$tag, "StringAttr":$name,
           _wide:$sizeInBits, LLVM_DIEncodingParameter:$encoding)>;
def LLVM_DICompileUnitAttr : LLVM_Attr<"DICompileUnit", "di_compile_unit">,
    _Based<"DIScopeAttr">, _Aliased,
    _Holds<"One compiled source file", (ins "DistinctAttr":$id, LLVM_DILanguageParameter:$sourceLanguage,
           "DIFileAttr":$file, _text:$producer, "bool":$isOptimized, "DIEmissionKind":$emissionKind,
           _Maybe<"DINameTableKind">:$nameTableKind, _text:$splitDebugFilename)>;
def LLVM_DICompositeTypeAttr :
    LLVM_Attr<"DICompositeType", "di_composite_type", [LLVM_DIRecursiveTypeAttrInterface]>,
    _Based<"DITypeAttr">, _Aliased,
    _Holds<"A type with members or elements", (ins _Maybe<"DistinctAttr">:$recId, _bit:$isRecSelf,
           LLVM_DITagParameter:$tag, _text:$name, _file:$file, _Maybe<"uint32_t">:$line, _scope:$scope,
           _Maybe<"DITypeAttr">:$baseType, _Maybe<"DIFlags">:$flags, _wide:$sizeInBits, _wide:$alignInBits,
           _expression:$dataLocation, _expression:$rank, _expression:$allocated, _expression:$associated,
           _Many<"DINodeAttr">:$elements)>;
def LLVM_DIDerivedTypeAttr : LLVM_Attr<"DIDerivedType", "di_derived_type">,
    _Based<"DITypeAttr">, _Aliased,
    _Holds<"A pointer, alias, qualifier or member", (ins LLVM_DITagParameter:$tag, _text:$name,
           _Maybe<"DITypeAttr">:$baseType, _wide:$sizeInBits, _Maybe<"uint32_t">:$alignInBits,
           _wide:$offsetInBits, _Maybe<"std::optional<unsigned>">:$dwarfAddressSpace,
           _Maybe<"DINodeAttr">:$extraData)>;
def LLVM_DIFileAttr : LLVM_Attr<"DIFile", "di_file">,
    _Based<"DIScopeAttr">, _Aliased,
    _Holds<"A source file", (ins "StringAttr":$name, "StringAttr":$directory),
           "`<` $name `in` $directory `>`">;
def LLVM_DIGlobalVariableExpressionAttr :
    LLVM_Attr<"DIGlobalVariableExpression", "di_global_variable_expression">, _Aliased,
    _Holds<"A global variable, and where its value is", (ins "DIGlobalVariableAttr":$var, _expression:$expr)> {
  let constBuilderCall = "$0";
}
def LLVM_DIGlobalVariable : LLVM_Attr<"DIGlobalVariable", "di_global_variable">,
    _Based<"DINodeAttr">, _Aliased,
    _Holds<"A global variable", (ins _scope:$scope, _text:$name, _text:$linkageName, "DIFileAttr":$file,
           "unsigned":$line, "DITypeAttr":$type, _bit:$isLocalToUnit, _bit:$isDefined, _number:$alignInBits)>;
def LLVM_DILexicalBlockAttr : LLVM_Attr<"DILexicalBlock", "di_lexical_block">,
    _Based<"DILocalScopeAttr">, _Aliased,
    _Holds<"A nested scope", (ins "DIScopeAttr":$scope, _file:$file, _number:$line, _number:$column)>;
def LLVM_DILexicalBlockFile : LLVM_Attr<"DILexicalBlockFile", "di_lexical_block_file">,
    _Based<"DILocalScopeAttr">, _Aliased,
    _Holds<"A scope that goes on in another file", (ins "DIScopeAttr":$scope, _file:$file,
           "unsigned":$discriminator)>;
def LLVM_DILocalVariableAttr : LLVM_Attr<"DILocalVariable", "di_local_variable">,
    _Based<"DINodeAttr">, _Aliased,
    _Holds<"A local variable or a parameter", (ins "DIScopeAttr":$scope, _text:$name, _file:$file,
           _number:$line, _number:$arg, _number:$alignInBits, _Maybe<"DITypeAttr">:$type,
           _Maybe<"DIFlags">:$flags)>;
def LLVM_DISubprogramAttr : LLVM_Attr<"DISubprogram", "di_subprogram", [LLVM_DIRecursiveTypeAttrInterface]>,
    _Based<"DILocalScopeAttr">,
    _Aliased,
    _Holds<"A function", (ins _Maybe<"DistinctAttr">:$recId, _bit:$isRecSelf, _Maybe<"DistinctAttr">:$id,
           _Maybe<"DICompileUnitAttr">:$compileUnit, _scope:$scope, _text:$name, _text:$linkageName,
           _file:$file, _number:$line, _number:$scopeLine, _Maybe<"DISubprogramFlags">:$subprogramFlags,
           _Maybe<"DISubroutineTypeAttr">:$type, _Many<"DINodeAttr">:$retainedNodes,
           _Many<"DINodeAttr">:$annotations)>;
def LLVM_DIModuleAttr : LLVM_Attr<"DIModule", "di_module">,
    _Based<"DIScopeAttr">, _Aliased,
    _Holds<"A module of the source language", (ins _file:$file, _scope:$scope, _text:$name,
           _text:$configMacros, _text:$includePath, _text:$apinotes, _number:$line, _bit:$isDecl)>;
def LLVM_DINamespaceAttr : LLVM_Attr<"DINamespace", "di_namespace">,
    _Based<"DIScopeAttr">, _Aliased,
    _Holds<"A namespace", (ins _text:$name, _scope:$scope, "bool":$exportSymbols)>;
def LLVM_DIImportedEntityAttr : LLVM_Attr<"DIImportedEntity", "di_imported_entity">,
    _Based<"DINodeAttr">, _Aliased,
    _Holds<"A name that a scope imports", (ins LLVM_DITagParameter:$tag, "DIScopeAttr":$scope,
           "DINodeAttr":$entity, _file:$file, _number:$line, _text:$name, _Many<"DINodeAttr">:$elements)>;
def LLVM_DIAnnotationAttr : LLVM_Attr<"DIAnnotation", "di_annotation">,
    _Based<"DINodeAttr">,
    _Holds<"A key and a value", (ins "StringAttr":$name, "StringAttr":$value)>;
def LLVM_DISubrangeAttr : LLVM_Attr<"DISubrange", "di_subrange">,
    _Based<"DINodeAttr">,
    _Holds<"The bounds of an array's dimension", (ins _any:$count, _any:$lowerBound, _any:$upperBound,
           _any:$stride)>;
def LLVM_DICommonBlockAttr : LLVM_Attr<"DICommonBlock", "di_common_block">,
    _Based<"DIScopeAttr">, _Aliased,
    _Holds<"A common block of Fortran", (ins "DIScopeAttr":$scope, _Maybe<"DIGlobalVariableAttr">:$decl,
           "StringAttr":$name, _file:$file, _number:$line)>;
def LLVM_DIGenericSubrangeAttr : LLVM_Attr<"DIGenericSubrange", "di_generic_subrange">,
    _Based<"DINodeAttr">,
    _Holds<"The bounds of an array of any rank", (ins _any:$count, "::mlir::Attribute":$lowerBound,
           _any:$upperBound, "::mlir::Attribute":$stride)>;
def LLVM_DISubroutineTypeAttr : LLVM_Attr<"DISubroutineType", "di_subroutine_type">,
    _Based<"DITypeAttr">, _Aliased,
    _Holds<"A function's signature", (ins LLVM_DICallingConventionParameter:$callingConvention,
           _Many<"DITypeAttr">:$types)>;
def LLVM_DILabelAttr : LLVM_Attr<"DILabel", "di_label">,
    _Based<"DINodeAttr">, _Aliased,
    _Holds<"A label", (ins "DIScopeAttr":$scope, _text:$name, _file:$file, _number:$line)>;
def LLVM_DIStringTypeAttr : LLVM_Attr<"DIStringType", "di_string_type">,
    _Based<"DITypeAttr">, _Aliased,
    _Holds<"A string type of Fortran", (ins LLVM_DITagParameter:$tag, "StringAttr":$name, _wide:$sizeInBits,
           _Maybe<"uint32_t">:$alignInBits, _Maybe<"DIVariableAttr">:$stringLength,
           _expression:$stringLengthExp, _expression:$stringLocationExp, LLVM_DIEncodingParameter:$encoding)>;
def LLVM_MemoryEffectsAttr : LLVM_Attr<"MemoryEffects", "memory_effects">,
    _Holds<"What a function may do to each kind of memory", (ins "ModRefInfo":$other, "ModRefInfo":$argMem,
           "ModRefInfo":$inaccessibleMem, "ModRefInfo":$errnoMem, "ModRefInfo":$targetMem0,
           "ModRefInfo":$targetMem1)>;
def LLVM_AliasScopeDomainAttr : LLVM_Attr<"AliasScopeDomain", "alias_scope_domain">,
    _Called<"LLVM dialect alias scope domain metadata">, _Aliased,
    _Holds<"A family of alias scopes", (ins "Attribute":$id, _text:$description)>;
def LLVM_AliasScopeAttr : LLVM_Attr<"AliasScope", "alias_scope">, _Called<"LLVM dialect alias scope">,
    _Aliased, _Checked,
    _Holds<"A set of accesses that others may promise not to alias", (ins "Attribute":$id,
           "AliasScopeDomainAttr":$domain, _text:$description)>;
def LLVM_AccessGroupAttr : LLVM_Attr<"AccessGroup", "access_group">,
    _Called<"LLVM dialect access group metadata">, _Aliased,
    _Holds<"A set of accesses that a loop may call independent", (ins "DistinctAttr":$id)>;
def LLVM_TBAARootAttr : LLVM_Attr<"TBAARoot", "tbaa_root">,
    _Based<"TBAANodeAttr">, _Called<"LLVM dialect TBAA root metadata">,
    _Aliased,
    _Holds<"The root of a tree of types for alias analysis", (ins _text:$id), "(`<` struct(params)^ `>`)?">;
def LLVM_TBAAMemberAttr : LLVM_Attr<"TBAAMember", "tbaa_member">,
    _Holds<"A member's type and offset", (ins "TBAANodeAttr":$typeDesc, "int64_t":$offset), "`<` params `>`">;
def LLVM_TBAATypeDescriptorAttr : LLVM_Attr<"TBAATypeDescriptor", "tbaa_type_desc">,
    _Based<"TBAANodeAttr">,
    _Called<"LLVM dialect TBAA type metadata">, _Aliased,
    _Holds<"A type, for alias analysis", (ins StringRefParameter<>:$id, LLVM_TBAAMemberAttrArray:$members)>;
def LLVM_TBAATagAttr : LLVM_Attr<"TBAATag", "tbaa_tag">, _Called<"LLVM dialect TBAA tag metadata">,
    _Aliased,
    _Holds<"The type and offset that an access is for", (ins "TBAATypeDescriptorAttr":$base_type,
           "TBAATypeDescriptorAttr":$access_type, "int64_t":$offset,
           DefaultValuedParameter<"bool", "false">:$constant)>;
def LLVM_MMRATagAttr : LLVM_Attr<"MMRATag", "mmra_tag">,
    _Called<"MLIR wrapper around a prefix:suffix MMRA tag">, _Aliased,
    _Holds<"A tag that relaxes the memory model", (ins StringRefParameter<>:$prefix,
           StringRefParameter<>:$suffix), "`<` $prefix `` `:` `` $suffix `>`">;
def LLVM_ConstantRangeAttr : LLVM_Attr<"ConstantRange", "constant_range">,
    _Called<"A range of two integers, corresponding to LLVM's ConstantRange">, _Checked,
    _Holds<"The integers from one bound up to another, wrapping around", (ins APIntParameter<"">:$lower,
           APIntParameter<"">:$upper), "">;
def LLVM_VScaleRangeAttr : LLVM_Attr<"VScaleRange", "vscale_range">,
    _Holds<"The bounds on the scale of scalable vectors", (ins "IntegerAttr":$minRange,
           "IntegerAttr":$maxRange)>;
def LLVM_TargetFeaturesAttr : LLVM_Attr<"TargetFeatures", "target_features", [DLTIQueryInterface]>,
    _Called<"LLVM target features attribute">, _Checked,
    _Holds<"What a processor has or lacks", (ins _Many<"StringAttr">:$features),
           "`<` `[` (`]`) : ($features^ `]`)? `>`">;
def LLVM_TargetAttr : LLVM_Attr<"Target", "target", [LLVM_TargetAttrInterface]>,
    _Called<"LLVM target info: triple, chip, features">,
    _Holds<"The machine to compile for", (ins "StringAttr":$triple, "StringAttr":$chip,
           _Maybe<"TargetFeaturesAttr">:$features), "`<` struct($triple, $chip, $features) `>`">;
def LLVM_UndefAttr : LLVM_Attr<"Undef", "undef">,
    _Holds<"Any value at all">;
def LLVM_PoisonAttr : LLVM_Attr<"Poison", "poison">,
    _Holds<"The result of an invalid computation">;
def LLVM_DSOLocalEquivalentAttr : LLVM_Attr<"DSOLocalEquivalent", "dso_local_equivalent">,
    _Holds<"A function's stand-in within the same shared object", (ins "FlatSymbolRefAttr":$sym), "$sym">;
def LLVM_BlockTagAttr : LLVM_Attr<"BlockTag", "blocktag">,
    _Holds<"A number that marks a block", (ins "uint32_t":$id)>;
def LLVM_BlockAddressAttr : LLVM_Attr<"BlockAddress", "blockaddress">,
    _Holds<"The address of a marked block", (ins "FlatSymbolRefAttr":$function, "BlockTagAttr":$tag)>;
def LLVM_VecTypeHintAttr : LLVM_Attr<"VecTypeHint", "vec_type_hint">,
    _Called<"Explicit vectorization compiler hint">,
    _Holds<"The type by which to vectorise a kernel", (ins "TypeAttr":$hint,
           DefaultValuedParameter<"bool", "false">:$is_signed)>;
def LLVM_ZeroAttr : LLVM_Attr<"Zero", "zero">,
    _Holds<"A value whose bits are all clear">;
def TailCallKindAttr : LLVM_Attr<"TailCallKind", "tailcallkind">,
    _Holds<"Whether a call may, must or must not reuse the frame", (ins "TailCallKind":$tailCallKind),
           "`<` $tailCallKind `>`">;
def WorkgroupAttributionAttr : LLVM_Attr<"WorkgroupAttribution", "mlir.workgroup_attribution">,
    _Called<"GPU workgroup attribution information">,
    _Holds<"The size and type of a workgroup's buffer", (ins "IntegerAttr":$num_elements,
           "TypeAttr":$element_type), "`<` $num_elements `,` $element_type `>`">;
def LLVM_DereferenceableAttr : LLVM_Attr<"Dereferenceable", "dereferenceable">,
    _Called<"LLVM dereferenceable attribute">,
    _Holds<"How many bytes can be read through a pointer", (ins "uint64_t":$bytes,
           DefaultValuedParameter<"bool", "false">:$mayBeNull)>;
def ModuleFlagAttr : LLVM_Attr<"ModuleFlag", "mlir.module_flag">, _Called<"LLVM module flag metadata">,
    _Checked,
    _Holds<"A setting of a module, and how to merge it", (ins "ModFlagBehavior":$behavior,
           "StringAttr":$key, "Attribute":$value), "`<` $behavior `,` $key `,` $value `>`">;
def ModuleFlagCGProfileEntryAttr : LLVM_Attr<"ModuleFlagCGProfileEntry", "cgprofile_entry">,
    _Called<"CG profile module flag entry">,
    _Holds<"How often one function called another", (ins _Maybe<"FlatSymbolRefAttr">:$from,
           _Maybe<"FlatSymbolRefAttr">:$to, "uint64_t":$count)>;
def ModuleFlagProfileSummaryDetailedAttr :
    LLVM_Attr<"ModuleFlagProfileSummaryDetailed", "profile_summary_detailed">,
    _Called<"ProfileSummary detailed information">,
    _Holds<"One percentile of a profile", (ins "uint32_t":$cut_off, "uint64_t":$min_count,
           "uint32_t":$num_counts)>;
def ModuleFlagProfileSummaryAttr : LLVM_Attr<"ModuleFlagProfileSummary", "profile_summary">,
    _Called<"ProfileSummary module flag">,
    _Holds<"The totals of a profile", (ins "ProfileSummaryFormatKind":$format, "uint64_t":$total_count,
           "uint64_t":$max_count, "uint64_t":$max_internal_count, "uint64_t":$max_function_count,
           "uint64_t":$num_counts, "uint64_t":$num_functions,
           _Maybe<"std::optional<uint64_t>">:$is_partial_profile,
           _Maybe<"FloatAttr">:$partial_profile_ratio,
           ArrayRefParameter<"ModuleFlagProfileSummaryDetailedAttr">:$detailed_summary)>;
def LLVM_DependentLibrariesAttr : LLVM_Attr<"DependentLibraries", "dependent_libraries">,
    _Called<"LLVM dependent libraries attribute">,
    _Holds<"The libraries to link with", (ins _Many<"StringAttr">:$libs), "`<` $libs `>`">;
def UWTableKindAttr : LLVM_Attr<"UWTableKind", "uwtableKind">,
    _Holds<"Which unwind tables a function needs", (ins "uwtable::UWTableKind":$uwtableKind),
           "`<` $uwtableKind `>`">;

def DIGlobalVariableExpressionArrayAttr
    : TypedArrayAttrBase<LLVM_DIGlobalVariableExpressionAttr, "an array of variable expressions">;
foreach name = ["AccessGroup", "AliasScope", "TBAATag"] in {
  defvar item = !cast<Attr>("LLVM_" # name # "Attr");
  let constBuilderCall = ? in
  def "LLVM_" # name # "ArrayAttr" : TypedArrayAttrBase<item, item.summary # " array">;
}

#endif
