// The interfaces of the llvm dialect.

#ifndef TDGEN_LLVM_INTERFACES
#define TDGEN_LLVM_INTERFACES

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"

class _NameOf<string method, string name, string type = "StringRef">
    : _StaticMay<method, type, "The name of that attribute.", (ins), "return \"" # name # "\";">;
// A getter and a setter.
class _Keeps<string name, string type, string what, string suffix = "", dag given = (ins type:$attr)> {
  list<InterfaceMethod> methods = [_May<"get" # name # suffix, type, "Gives " # what # ".">,
                                   _May<"set" # name, "void", "Replaces " # what # ".", given>];
}
class _KeepsList<string name, string what>
    : _Keeps<name, "::mlir::ArrayAttr", what, "OrNull", (ins "const ::mlir::ArrayAttr":$attr)>;
class _LlvmOps<string name, string doc, list<InterfaceMethod> members> : OpInterface<name>, _Mlir<doc, members>;

let cppNamespace = "::mlir::LLVM" in {
  def FastmathFlagsInterface : _LlvmOps<"FastmathFlagsInterface", "An op that may bend the rules for floats.", [
    _May<"getFastmathAttr", "::mlir::LLVM::FastmathFlagsAttr", "The attribute that says which.">,
    _NameOf<"getFastmathAttrName", "fastmathFlags", "::llvm::StringRef">,
  ]>;
  def IntegerOverflowFlagsInterface
      : _LlvmOps<"IntegerOverflowFlagsInterface", "An op that may promise not to overflow.",
    _Keeps<"OverflowFlags", "IntegerOverflowFlags", "its promises", "", (ins "IntegerOverflowFlags":$flags)>.methods # [
    _May<"hasNoUnsignedWrap", "bool", "Whether it promises that of unsigned values.">,
    _May<"hasNoSignedWrap", "bool", "Whether it promises that of signed values.">,
    _NameOf<"getOverflowFlagsAttrName", "overflowFlags">,
  ]>;
  foreach row = [["Exact", "IsExact", "isExact", "that it drops no set bits"],
                 ["Disjoint", "IsDisjoint", "isDisjoint", "that its operands share no set bits"],
                 ["NonNeg", "NonNeg", "nonNeg", "that its operand is not negative"]] in
    def row[0] # "FlagInterface" : _LlvmOps<row[0] # "FlagInterface", "An op that may promise " # row[3] # ".",
      _Keeps<row[1], "bool", "whether it does", "", !dag(ins, ["bool"], [row[2]])>.methods
      # [_NameOf<"get" # row[1] # "Name", row[2]>]>;
  foreach row = [["FPExceptionBehavior", "fpExceptionBehavior", "how it treats exceptions of floats"],
                 ["RoundingMode", "roundingmode", "how it rounds"]] in
    def row[0] # "OpInterface" : _LlvmOps<row[0] # "OpInterface", "An op that says " # row[2] # ".", [
      _May<"get" # row[0] # "Attr", "::mlir::LLVM::" # row[0] # "Attr", "The attribute that says so.">,
      _NameOf<"get" # row[0] # "AttrName", row[1], "::llvm::StringRef">,
    ]>;

  let verify = _inMlir in {
    def AccessGroupOpInterface : _LlvmOps<"AccessGroupOpInterface", "An access that may be in access groups.",
                                          _KeepsList<"AccessGroups", "its groups">.methods>;
    def AliasAnalysisOpInterface
        : _LlvmOps<"AliasAnalysisOpInterface", "An access with hints for alias analysis.", !listconcat(
      _KeepsList<"AliasScopes", "the scopes that it is in">.methods,
      _KeepsList<"NoAliasScopes", "the scopes that it does not alias">.methods,
      _KeepsList<"TBAATags", "its type-based tags">.methods,
      [_Must<"getAccessedOperands", "::llvm::SmallVector<::mlir::Value>", "The pointers that it uses.">])>;
    def DereferenceableOpInterface
        : _LlvmOps<"DereferenceableOpInterface", "An op that may promise that its result can be read through.",
                   _Keeps<"Dereferenceable", "::mlir::LLVM::DereferenceableAttr", "that promise", "OrNull">.methods>;
  }

  def OneToOneIntrinsicOpInterface
      : _LlvmOps<"OneToOneIntrinsicOpInterface", "An op that lowers to one call of an intrinsic.", [
    _Must<"getIntrinsicName", "std::string", "That intrinsic.">,
    _May<"getIntrinsicOperands", "SmallVector<Value>", "Builds what the call is given.",
         (ins "::mlir::ArrayRef<Value>":$operands, "const ::mlir::LLVMTypeConverter &":$typeConverter,
              "::mlir::RewriterBase &":$rewriter)>,
  ]>;

  def LLVM_PointerElementTypeInterface : TypeInterface<"PointerElementTypeInterface">,
      _Mlir<"A type of another dialect that can be loaded and stored.", [
    _May<"getSizeInBytes", "unsigned", "Its size.", (ins "const ::mlir::DataLayout &":$dataLayout)>,
  ]>;
  def LLVM_DIRecursiveTypeAttrInterface : AttrInterface<"DIRecursiveTypeAttrInterface">,
      _Mlir<"Debug information that may refer to itself.", [
    _Must<"getIsRecSelf", "bool", "Whether this is such a reference.">,
    _Must<"getRecId", "DistinctAttr", "What the references go by.">,
    _Must<"withRecId", "DIRecursiveTypeAttrInterface", "A copy that goes by `recId`.", (ins "DistinctAttr":$recId)>,
    _StaticMust<"getRecSelf", "DIRecursiveTypeAttrInterface", "A reference to `recId`.", (ins "DistinctAttr":$recId)>,
  ]>;
  def LLVM_LLVMAddrSpaceAttrInterface : AttrInterface<"LLVMAddrSpaceAttrInterface">,
      _Mlir<"A memory space that LLVM has a number for.", [_Must<"getAddressSpace", "unsigned", "That number.">]>;
  def LLVM_TargetAttrInterface : AttrInterface<"TargetAttrInterface", [DLTIQueryInterface]>,
      _Mlir<"A machine that LLVM can compile for.", [
    _Must<"getTriple", "StringAttr", "Its architecture, vendor and system.">,
    _Must<"getChip", "StringAttr", "Its processor.">,
    _Must<"getFeatures", "Attribute", "What that processor has or lacks.">,
  ]>;
}

#endif
