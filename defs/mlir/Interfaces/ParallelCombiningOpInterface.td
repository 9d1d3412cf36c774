// How the rounds of a parallel loop merge their results.

#ifndef TDGEN_PARALLEL_COMBINING_OP_INTERFACE
#define TDGEN_PARALLEL_COMBINING_OP_INTERFACE

include "mlir/IR/OpBase.td"

let verify = _inMlir in
def InParallelOpInterface : OpInterface<"InParallelOpInterface">,
    _Mlir<"A terminator that holds the ops which do the merging.", [
  InterfaceMethod<"One result of the loop.", "::mlir::OpResult", "getParentResult", (ins "int64_t":$idx), _inMlir>,
  InterfaceMethod<"The ops inside it.", "::llvm::iterator_range<Block::iterator>", "getYieldingOps", (ins), _inMlir>,
]>;

def ParallelCombiningOpInterface : OpInterface<"ParallelCombiningOpInterface">,
    _Mlir<"An op that merges one round's share into a common result.", [
  _Must<"getUpdatedDestinations", "::mlir::MutableOperandRange", "What it merges into.">,
  _Must<"getIteratingParent", "::mlir::Operation *", "The loop.">,
]>;

#endif
