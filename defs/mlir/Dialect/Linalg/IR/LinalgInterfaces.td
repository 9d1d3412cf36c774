// The interfaces of the linalg dialect.

#ifndef TDGEN_LINALG_INTERFACES
#define TDGEN_LINALG_INTERFACES

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/IndexingMapOpInterface.td"

class _Always<string name, string type, string doc> : InterfaceMethod<doc, type, name, (ins), _inMlir>;
class _OfOperand<string name, string type, string doc> : _May<name, type, doc, (ins "OpOperand *":$opOperand)>;
class _OfLoops<string kind> {
  defvar word = !tolower(kind);
  InterfaceMethod count = _May<"getNum" # kind # "Loops", "unsigned", "How many " # word # " loops it has.">;
  InterfaceMethod positions = _May<"get" # kind # "Dims", "void", "Lists its " # word # " loops.",
                                   (ins "SmallVectorImpl<unsigned> &":$res)>;
}

let cppNamespace = "::mlir::linalg", verify = _inMlir in {
  let verifyWithRegions = true in
  def LinalgContractionOpInterface : OpInterface<"ContractionOpInterface">,
      _Mlir<"An op that sums products of two inputs.",
    [_Always<"lhs", "Value", "The first input.">, _Always<"rhs", "Value", "The second input.">]
    # !foreach(kind, ["RowMajorMatmul", "ColumnMajorMatmul", "RowMajorBatchMatmul", "Vecmat", "BatchVecmat",
                      "Matvec", "BatchMatvec"],
               _Always<"is" # kind, "bool", "Whether its indexing maps are those of that product.">)>;

  def LinalgConvolutionOpInterface : OpInterface<"ConvolutionOpInterface">,
      _Mlir<"An op that slides a window over an input.", [
    _May<"image", "Value", "That input.">,
    _May<"filter", "Value", "The window's weights.">,
  ]>;

  def LinalgFillOpInterface : OpInterface<"FillOpInterface">, _Mlir<"An op that writes one value everywhere.", [
    _May<"value", "Value", "That value.">,
    _May<"output", "Value", "What it writes to.">,
    _May<"result", "Value", "The filled tensor, if it works on tensors.">,
  ]>;

  let verifyWithRegions = true in
  def LinalgStructuredInterface : OpInterface<"LinalgOp", [DestinationStyleOpInterface, IndexingMapOpInterface]>,
      _Mlir<"A nest of loops that indexes its operands by affine maps, around a body of scalar ops.", [
    _OfLoops<"Parallel">.count,
    _May<"isAllParallelLoops", "bool", "Whether it has no other loops.">,
    _OfLoops<"Parallel">.positions,
    _OfLoops<"Reduction">.count,
    _OfLoops<"Reduction">.positions,
    _May<"getNumLoops", "unsigned", "How many loops it has.">,
    _May<"hasSingleReductionLoop", "bool", "Whether it is just one loop, which reduces.">,
    _OfOperand<"payloadUsesValueFromOperand", "bool", "Whether the body uses that operand's elements.">,
    _May<"isSingleInputOutput", "bool", "Whether it has one input and one output.">,
    _OfOperand<"isInitTensor", "bool", "Whether that is an output whose old elements matter.">,
    _OfOperand<"getRank", "int64_t", "An operand's rank, which is 0 for a scalar.">,
    _May<"getRegionInputArgs", "Block::BlockArgListType", "The body's arguments for the inputs.">,
    _May<"getRegionOutputArgs", "Block::BlockArgListType", "The body's arguments for the outputs.">,
    _OfOperand<"getMatchingBlockArgument", "BlockArgument", "The body's argument for an operand.">,
    _May<"getMatchingOpOperand", "OpOperand *", "The operand for an argument of the body.",
         (ins "BlockArgument":$blockArgument)>,
    _May<"getIndexingMapMatchingResult", "AffineMap", "The map of a result.", (ins "OpResult":$result)>,
    _OfOperand<"getMatchingYieldValue", "OpOperand *", "What the body yields for an output.">,
    _May<"getBlock", "Block*", "The body.">,
    _May<"getIteratorTypesArray", "SmallVector<utils::IteratorType>", "The kind of each loop.">,
    _May<"hasDynamicIndexingMaps", "bool", "Whether its maps depend on its attributes.">,
    _May<"verifyIndexingMapRequiredAttributes", "LogicalResult", "Checks those attributes.">,
    _May<"hasDynamicShape", "bool", "Whether some operand's size is not fixed.">,
    _May<"getLibraryCallName", "std::string", "The external function that does the same.">,
    _Must<"hasIndexSemantics", "bool", "Whether the body reads the loops' counters.">,
    _May<"getOpOperandsMatchingBBargs", "::llvm::SmallVector<OpOperand *>", "The operands that the body gets.">,
    _May<"mapIterationSpaceDimToOperandDim", "LogicalResult", "Finds a dimension that a loop runs over.",
         (ins "unsigned":$dimPos, "::mlir::Value &":$operand, "unsigned &":$operandDimPos)>,
    _May<"mapIterationSpaceDimToAllOperandDims", "void", "Lists the dimensions that a loop runs over.",
         (ins "unsigned":$dimPos, "mlir::SmallVectorImpl<std::pair<Value, unsigned>>&":$operandDimPairs)>,
    _May<"hasUserDefinedMaps", "bool", "Whether its maps differ from its kind's usual ones.">,
    _May<"canOpOperandsBeDropped", "bool", "Whether the other operands still bound every loop.",
         (ins "ArrayRef<OpOperand *>":$droppedOperands)>,
    _OfOperand<"getShape", "ArrayRef<int64_t>", "An operand's shape, which is empty for a scalar.">,
    StaticInterfaceMethod<"What fills in the body of a named op.",
        "std::function<void(ImplicitLocOpBuilder &, Block &, ArrayRef<NamedAttribute>, "
        "function_ref<InFlightDiagnostic()>)>", "getRegionBuilder", (ins), _inMlir>,
    _Always<"hasOnlyProjectedPermutations", "bool", "Whether each map only picks and reorders counters.">,
  ]>;
}

let cppNamespace = "::mlir::linalg" in
def AggregatedOpInterface : OpInterface<"AggregatedOpInterface">, _Mlir<"An op that stands for several simpler ones.", [
  _May<"decomposeOperation", "FailureOr<SmallVector<Value>>", "Builds those.", (ins "OpBuilder &":$b), _fails>,
]>;

#endif
