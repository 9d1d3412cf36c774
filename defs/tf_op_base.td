// The vocabulary in which TensorFlow's ops are written: the dialect, its traits,
// resources, type and attribute constraints, derived attributes and builders.
//
// Record names and constraint summaries are TensorFlow's, so its op definitions can
// include this file, and a failed check reads as it does there.

#ifndef TF_OP_BASE
#define TF_OP_BASE

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "tf_op_interfaces.td"

//===-- Attributes --------------------------------------------------------===//

class TF_TensorFlowAttr<string kind, string noun>
    : Attr<CPred<"::llvm::isa<::mlir::TF::" # kind # "Attr>($_self)">,
           "TensorFlow " # noun # " attribute"> {
  let storageType = "::mlir::TF::" # kind # "Attr";
}

def TF_ShapeAttr : TF_TensorFlowAttr<"Shape", "shape">;
def TF_ShapeAttrArray : TypedArrayAttrBase<TF_ShapeAttr, "tensorflow shape attribute array">;
def TF_IntTypeAttr : TypeAttrBase<"IntegerType", "integer type">;

class TF_StringIsOneOf<list<string> choices>
    : Or<!foreach(choice, choices,
                  CPred<"::llvm::cast<StringAttr>($_self).getValue() == \"" # choice # "\"">)>;

class TF_AnyStrAttrOf<list<string> choices>
    : StringBasedAttr<TF_StringIsOneOf<choices>,
                      "string attribute whose value is " # !interleave(choices, ", or ")>;

def TF_ConvnetDataFormatAttr : StringBasedAttr<TF_StringIsOneOf<["NHWC", "NCHW"]>,
                                               "'NHWC' or 'NCHW' convnet data format">;

//===-- The dialect -------------------------------------------------------===//

def TF_Dialect : Dialect {
  let name = "tf";
  let cppNamespace = "::mlir::TF";
  let summary = "TensorFlow's graph ops.";
  let description = "Every value is a tensor. A scalar is one of rank 0.";

  // How DTensor says where a value lives. Layouts and meshes are in its string form.
  let discardableAttrs = (ins
    StrAttr:$_layout,
    StrAttr:$_mesh,
    TF_ShapeAttr:$_global_shape,
    StrAttr:$_default_layout,
    StrAttr:$_default_mesh
  );
}

class TF_Op<string mnemonic, list<Trait> traits = []> : Op<TF_Dialect, mnemonic, traits>;

// A GPU's compute capability.
def TF_GpuDeviceMetadata : StructAttr<"GpuDeviceMetadata", TF_Dialect,
    !foreach(part, ["major", "minor"], StructFieldAttr<"cc_" # part, I32Attr>)>;

//===-- Traits ------------------------------------------------------------===//

// Its operands and results have one type, but an operand may be a reference to it.
def TF_OperandsSameAsResultsTypeOrRef
    : NativeOpTrait<"TF::OperandsSameAsResultsTypeOrRef">;

// Its operands and results share an element type, once each reference is read as its referent.
def TF_SameOperandsAndResultElementTypeResolveRef
    : NativeOpTrait<"TF::SameOperandsAndResultElementTypeResolveRef">;

// Its operands and results have one type, once each reference is read as its referent.
def TF_SameOperandsAndResultTypeResolveRef
    : NativeOpTrait<"TF::SameOperandsAndResultTypeResolveRef">;

// It works on each element of its one operand separately.
def TF_CwiseUnary : NativeOpTrait<"TF::CwiseUnary">;

// It broadcasts its two operands, and works on each pair of elements separately.
def TF_CwiseBinary : NativeOpTrait<"TF::CwiseBinary">;

// The order of the dimensions makes no difference to it.
def TF_LayoutAgnostic : NativeOpTrait<"TF::LayoutAgnostic">;

// Optimisers must not clone it.
def TF_CannotDuplicate : NativeOpTrait<"TF::CannotDuplicate">;

// Optimisers must not fold it.
def TF_NoConstantFold : NativeOpTrait<"TF::NoConstantFold">;

// No handle that the op yields can alias another. `tf.VarHandleOp` does not qualify.
def TF_UniqueResourceAllocation : TraitList<[
  TF_ResourceHandleAllocatorInterface, NativeOpTrait<"TF::UniqueResourceAllocation">]>;

// The C++ for the type of an "Operand" or a "Result".
class TF_TypeOf<string side, int index> {
  string cpp = "$_op.get" # side # "(" # index # ").getType()";
}

class TF_IsUnranked<TF_TypeOf type>
    : CPred<"::llvm::isa<UnrankedTensorType>(" # type.cpp # ")">;
class TF_MayHaveRank<TF_TypeOf type, int rank> : Or<[
  TF_IsUnranked<type>,
  CPred<"::llvm::cast<ShapedType>(" # type.cpp # ").getRank() == " # rank>]>;

class TF_OperandIsUnrankedPred<int index> : TF_IsUnranked<TF_TypeOf<"Operand", index>>;
class TF_ResultIsUnrankedPred<int index> : TF_IsUnranked<TF_TypeOf<"Result", index>>;

// An unranked tensor passes.
class TF_OperandHasRank<int index, int rank>
    : PredOpTrait<"operand " # index # " is " # rank # "-D",
                  TF_MayHaveRank<TF_TypeOf<"Operand", index>, rank>>;
class TF_ResultHasRank<int index, int rank>
    : PredOpTrait<"result " # index # " is " # rank # "-D",
                  TF_MayHaveRank<TF_TypeOf<"Result", index>, rank>>;

// Unlike MLIR's own test, this looks through references and into subtypes.
class TF_OpIsBroadcastableToRes<int operand, int result> : And<[
  TCOpResIsShapedTypePred<operand, result>,
  CPred<"::mlir::tf_type::BroadcastCompatible(" # TF_TypeOf<"Operand", operand>.cpp
        # ", " # TF_TypeOf<"Result", result>.cpp # ")">]>;

// The types could all be the same one when the graph runs.
class TF_AllTypesMatchPred<list<string> types>
    : CPred<"::mlir::tf_type::AreCastCompatible({" # !interleave(types, ", ") # "})">;
class TF_AllTypesMatch<list<string> fields>
    : PredOpTrait<"all of {" # !interleave(fields, ", ") # "} have dynamically equal types ",
                  TF_AllTypesMatchPred<!foreach(each, fields, "$" # each # ".getType()")>>;

//===-- Resources and effects ---------------------------------------------===//

class TF_ResourceBase<string kind> : Resource<"::mlir::TF::ResourceEffects::" # kind>;

// Resources that ops reach through a handle. Their effects go on that operand or result:
// `Arg<TF_ResourceTensor, "", [TF_VariableRead]>`.
foreach kind = ["Variable", "LookupTable", "Summary", "Stack", "TensorArray",
                "DatasetIterator", "DatasetMemoryCache", "DatasetSeedGenerator"] in {
  def TF_ # kind # Resource : TF_ResourceBase<kind>;
  defvar resource = !cast<Resource>("TF_" # kind # "Resource");
  def TF_ # kind # Alloc : MemAlloc<resource>;
  def TF_ # kind # Write : MemWrite<resource>;
  if !ne(kind, "Summary") then
    def TF_ # kind # Read : MemRead<resource>;
  if !and(!ne(kind, "Variable"), !ne(kind, "LookupTable")) then
    def TF_ # kind # Free : MemFree<resource>;
}

// Resources without a handle. Their effects are traits, which keep ops in order.
foreach kind = ["GeneratorOp", "SendRecv", "TPUCompileExecute"] in {
  def TF_ # kind # Resource : TF_ResourceBase<kind>;
  def TF_ # kind # SideEffect
      : MemoryEffects<[MemWrite<!cast<Resource>("TF_" # kind # "Resource")>]>;
}

def TF_TPUEmbeddingResource : TF_ResourceBase<"TPUEmbedding">;
def TF_TPUEmbeddingReadEffect : MemoryEffects<[MemRead<TF_TPUEmbeddingResource>]>;
def TF_TPUEmbeddingWriteEffect : MemoryEffects<[MemWrite<TF_TPUEmbeddingResource>]>;

// Keeps an op alive though nothing uses it, by a write to a resource that nothing reads.
def TF_MustExecuteResource : TF_ResourceBase<"MustExecute">;
def TF_MustExecute : MemoryEffects<[MemWrite<TF_MustExecuteResource>]>;

//===-- Element types -----------------------------------------------------===//

def TF_TFDialectType
    : Type<CPred<"::llvm::isa<::mlir::TF::TensorFlowType>($_self)">, "TensorFlow type">;

class TF_TensorFlowType<string kind, string noun>
    : Type<CPred<"::llvm::isa<::mlir::TF::" # kind # "Type>($_self)">,
           "TensorFlow " # noun # " type">,
      BuildableType<"$_builder.getType<::mlir::TF::" # kind # "Type>()">;

// The reference types, by the name of the record, of the C++ class, and in messages.
foreach names = [
  ["Bool", "Bool", "bool"], ["Str", "String", "string"],
  ["Resource", "Resource", "resource"], ["Variant", "Variant", "variant"],
  ["Bfloat16", "Bfloat16", "bf16"], ["Float16", "Half", "f16"],
  ["Float32", "Float", "f32"], ["Float64", "Double", "f64"],
] in
  def TF_ # names[0] # Ref : TF_TensorFlowType<names[1] # "Ref", names[2] # "ref">;

// Takes `value`, or the reference type whose record has this one's name and `Ref`.
class TF_DType<Type value, string summary>
    : AnyTypeOf<[value, !cast<Type>(NAME # "Ref")], summary>;

def TF_Bool : TF_DType<I<1>, "bool">;
def TF_Str : TF_DType<TF_TensorFlowType<"String", "str">, "string">;
def TF_Resource : TF_DType<TF_TensorFlowType<"Resource", "res">, "resource">;
def TF_Variant : TF_DType<TF_TensorFlowType<"Variant", "var">, "variant">;
def TF_Bfloat16 : TF_DType<BF16, "bfloat16">;

foreach width = [16, 32, 64] in
  def TF_Float # width : TF_DType<!cast<Type>("F" # width), width # "-bit float">;

foreach width = [64, 128] in {
  def TF_Complex # width # Ref
      : TF_TensorFlowType<"Complex" # width # "Ref", "complex" # width # "ref">;
  def TF_Complex # width : TF_DType<Complex<F<!srl(width, 1)>>, width # "-bit complex">;
}

foreach width = [8, 16, 32, 64] in {
  def TF_Int # width # Ref : TF_TensorFlowType<"Int" # width # "Ref", "i" # width # "ref">;
  def TF_Int # width : TF_DType<!cast<Type>("I" # width), width # "-bit integer">;
  def TF_Uint # width # Ref : TF_TensorFlowType<"Uint" # width # "Ref", "ui" # width # "ref">;
  def TF_Uint # width : TF_DType<UI<width>, width # "-bit unsigned integer">;
}

foreach kind = ["Qint8", "Qint16", "Qint32", "Quint8", "Quint16"] in {
  defvar width = !subst("Qint", "", !subst("Quint", "", kind));
  defvar sign = !if(!eq(kind, "Qint" # width), "", "unsigned ");
  def TF_ # kind # Ref : TF_TensorFlowType<kind # "Ref", !tolower(kind) # "ref">;
  def TF_ # kind : TF_DType<TF_TensorFlowType<kind, !tolower(kind)>,
                            width # "-bit quantized " # sign # "integer">;
}

// The records above by their short names, so that a list of them fits a line.
class TF_DTypes<list<string> names> {
  list<Type> types = !foreach(each, names, !cast<Type>("TF_" # each));
}
class TF_AnyOf<list<string> names, string summary = "">
    : AnyTypeOf<TF_DTypes<names>.types, summary>;
class TF_TensorOf<list<string> names> : TensorOf<TF_DTypes<names>.types>;

def TF_SInt : TF_AnyOf<["Int8", "Int16", "Int32", "Int64"], "signed integer">;
def TF_UInt : TF_AnyOf<["Uint8", "Uint16", "Uint32", "Uint64"], "unsigned integer">;
def TF_Int : TF_AnyOf<["SInt", "UInt"], "integer">;
def TF_I32OrI64 : AnyTypeOf<[I32, I64, TF_Int32Ref, TF_Int64Ref], "32/64-bit signed integer">;
def TF_Quantized : TF_AnyOf<["Qint8", "Qint16", "Qint32", "Quint8", "Quint16"], "quantized">;
def TF_F32OrF64 : TF_AnyOf<["Float32", "Float64"], "32/64-bit float">;
def TF_Float : TF_AnyOf<["Float16", "Float32", "Float64", "Bfloat16"], "floating-point">;
def TF_Complex : TF_AnyOf<["Complex64", "Complex128"], "complex">;
def TF_Number : TF_AnyOf<["Int", "Float", "Quantized", "Complex"], "number">;
def TF_NumberNotQuantizedOrStr : TF_AnyOf<["Float", "SInt", "Complex", "Uint8", "Str"]>;

// Whatever a tensor can hold.
class TF_UnionOf<list<Type> types, string summary>
    : Type<Or<!foreach(each, types, each.predicate)>, summary>;
def TF_ElementType
    : TF_UnionOf<[TF_Float, TF_Complex, TF_Int, TF_Bool, TF_TFDialectType], "tf.dtype">;

//===-- Tensor types ------------------------------------------------------===//

def TF_Tensor : TensorOf<[TF_ElementType]>;

foreach element = [
  "Bool", "Str", "Resource", "Variant", "Number", "NumberNotQuantizedOrStr",
  "Int", "Int8", "Int16", "Int32", "Int64", "I32OrI64", "Uint8", "Uint16", "Uint32", "Uint64",
  "Float", "Bfloat16", "Float16", "Float32", "Float64", "F32OrF64",
  "Complex", "Complex64", "Complex128",
] in
  def TF_ # element # Tensor : TF_TensorOf<[element]>;

def TF_IntOrFpTensor : TF_TensorOf<["Int", "Float"]>;
def TF_SintOrFpTensor : TF_TensorOf<["SInt", "Float"]>;
def TF_IntOrF32OrF64Tensor : TF_TensorOf<["Int", "F32OrF64"]>;
def TF_FpOrI32OrI64Tensor : TF_TensorOf<["Float", "I32OrI64"]>;
def TF_FpOrComplexTensor : TF_TensorOf<["Float", "Complex"]>;
def TF_NumberNotQuantizedTensor : TF_TensorOf<["Float", "SInt", "Complex", "Uint8"]>;

//===-- Derived attributes ------------------------------------------------===//

// TensorFlow stores `T`, `N` and their kin on a node; an op reads them off its values.
// `side` is "Operand" or "Result", and `index` counts a variadic group once.
class TF_Group<string side, int index> {
  string cpp = "getODS" # side # "s(" # index # ")";
}

class TF_DerivedSize<TF_Group group> : DerivedAttr<"size_t", "return " # group.cpp # ".size();">;

// Of a variadic group, this is the first value's.
class TF_DerivedType<TF_Group group>
    : DerivedTypeAttr<"return ::mlir::getElementTypeOrSelf(" # group.cpp # ".front());">;

// What the C++ iterator `<prefix>Iterator` gives for each value.
class TF_DerivedList<string prefix, TF_Group group> : DerivedAttr<prefix # "Range",
    "auto group = " # group.cpp # "; return {"
    # prefix # "Iterator(group.begin()), " # prefix # "Iterator(group.end())};">;

class TF_DerivedOperandSizeAttr<int index> : TF_DerivedSize<TF_Group<"Operand", index>>;
class TF_DerivedResultSizeAttr<int index> : TF_DerivedSize<TF_Group<"Result", index>>;
class TF_DerivedOperandTypeAttr<int index> : TF_DerivedType<TF_Group<"Operand", index>>;
class TF_DerivedResultTypeAttr<int index> : TF_DerivedType<TF_Group<"Result", index>>;
class TF_DerivedOperandTypeListAttr<int index>
    : TF_DerivedList<"::mlir::OperandElementType", TF_Group<"Operand", index>>;
class TF_DerivedResultTypeListAttr<int index>
    : TF_DerivedList<"::mlir::ResultElementType", TF_Group<"Result", index>>;
class TF_DerivedOperandShapeListAttr<int index>
    : TF_DerivedList<"::mlir::TF::OperandShape", TF_Group<"Operand", index>>;
class TF_DerivedResultShapeListAttr<int index>
    : TF_DerivedList<"::mlir::TF::ResultShape", TF_Group<"Result", index>>;

// The whole type of the first result.
def TF_DerivedResultShapeAttr
    : DerivedAttr<"ShapedType", "return *getOperation()->result_type_begin();">;

//===-- Builders ----------------------------------------------------------===//

// An op of two operands that derives from one of these needs no result type: its shape
// is their broadcast. A native bound to the class works it out.
class TF_BuiltFromTwoOperands {
  list<OpBuilder> builders = [OpBuilder<(ins "Value":$x, "Value":$y)>];
}

// The result holds what the operands hold.
class WithBroadcastableBinOpBuilder : TF_BuiltFromTwoOperands;

// The result holds `i1`.
class WithBroadcastableCmpOpBuilder : TF_BuiltFromTwoOperands;

#endif // TF_OP_BASE
