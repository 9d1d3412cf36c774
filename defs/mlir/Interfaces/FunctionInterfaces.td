// Functions.

#ifndef TDGEN_FUNCTION_INTERFACES
#define TDGEN_FUNCTION_INTERFACES

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

def FunctionOpInterface : OpInterface<"FunctionOpInterface", [Symbol, CallableOpInterface]>,
    _Mlir<"A symbol with a signature and one region, which is empty if it is only declared.", [
  _Must<"getFunctionType", "::mlir::Type", "The signature.">,
  _Must<"setFunctionTypeAttr", "void", "Replaces the signature, and leaves the body as it is.",
        (ins "::mlir::TypeAttr":$type)>,
  _May<"cloneTypeWith", "::mlir::Type", "A signature of the same kind, with other types.",
       (ins "::mlir::TypeRange":$inputs, "::mlir::TypeRange":$results)>,
  _May<"verifyBody", "::llvm::LogicalResult", "Checks the entry block against the signature.">,
  _May<"verifyType", "::llvm::LogicalResult", "Checks the signature.", (ins), _succeeds>,
]> {
  let verify = _inMlir;

  // What a dialect's own C++ most often asks of a function, for `--cpp` to translate.
  let extraSharedClassDeclaration = [{
    Region &getFunctionBody() { return $_op->getRegions().front(); }
    bool isExternal() { return $_op->getRegion(0).empty(); }
    bool empty() { return isExternal(); }
    auto &getBlocks() { return $_op->getRegion(0).getBlocks(); }
    auto begin() { return getBlocks().begin(); }
    auto end() { return getBlocks().end(); }
    Block &front() { return $_op->getRegion(0).front(); }
    Block &back() { return $_op->getRegion(0).back(); }
    void push_back(Block *last) { $_op->getRegion(0).push_back(last); }
    ArrayRef<BlockArgument> getArguments() { return $_op->getRegion(0).getArguments(); }
    BlockArgument getArgument(unsigned n) { return getArguments()[n]; }
    unsigned getNumArguments() { return llvm::size($_op.getArgumentTypes()); }
    unsigned getNumResults() { return llvm::size($_op.getResultTypes()); }
    void setType(Type signature) { $_op.setFunctionTypeAttr(TypeAttr::get(signature)); }
    Block *addEntryBlock() {
      Block &entry = $_op->getRegion(0).emplaceBlock();
      for (Type each : $_op.getArgumentTypes()) entry.addArgument(each, $_op->getLoc());
      return &entry;
    }

    DictionaryAttr getArgAttrDict(unsigned n) {
      ArrayAttr all = $_op.getArgAttrsAttr();
      return all ? cast<DictionaryAttr>(all[n]) : DictionaryAttr();
    }
    DictionaryAttr getResultAttrDict(unsigned n) {
      ArrayAttr all = $_op.getResAttrsAttr();
      return all ? cast<DictionaryAttr>(all[n]) : DictionaryAttr();
    }
    Attribute getArgAttr(unsigned n, StringRef key) {
      if (DictionaryAttr own = getArgAttrDict(n)) return own.get(key);
      return {};
    }
    Attribute getResultAttr(unsigned n, StringRef key) {
      if (DictionaryAttr own = getResultAttrDict(n)) return own.get(key);
      return {};
    }
    template <typename T> T getArgAttrOfType(unsigned n, StringRef key) {
      return dyn_cast_if_present<T>(getArgAttr(n, key));
    }
    template <typename T> T getResultAttrOfType(unsigned n, StringRef key) {
      return dyn_cast_if_present<T>(getResultAttr(n, key));
    }
  }];
  let extraTraitClassDeclaration = [{
    static void buildWithEntryBlock(OpBuilder &, OperationState &made, StringRef symbol,
        Type signature, ArrayRef<NamedAttribute> others, TypeRange inputs) {
      Block &entry = made.addRegion()->emplaceBlock();
      for (Type each : inputs) entry.addArgument(each, made.location);
      made.addAttribute("sym_name", StringAttr::get(made.getContext(), symbol));
      made.addAttribute("function_type", TypeAttr::get(signature));
      made.addAttributes(others);
    }
  }];
}

#endif
