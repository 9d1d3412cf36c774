// The scf dialect.

#ifndef TDGEN_SCF_OPS
#define TDGEN_SCF_OPS

include "mlir/Core/Shorthand.td"
include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def SCF_Dialect : Dialect {
  let name = "scf";
  let summary = "Loops and conditionals as ops with regions";
  let cppNamespace = "::mlir::scf";
  let dependentDialects = ["arith::ArithDialect"];
}

class SCF_Op<string mnemonic, list<Trait> traits = []> : Op<SCF_Dialect, mnemonic, traits>;

class _Construct<string doc, dag bodies = (region SizedRegion<1>:$region), string format = "">
    : _Says<doc, format>, _Rewrites, _Verifies, Results<(outs Variadic<AnyType>:$results)> {
  dag regions = bodies;
}
class _Loops<list<string> methods> : DeclareOpInterfaceMethods<LoopLikeOpInterface, methods>;
defvar _counts = ["getLoopInductionVars", "getLoopLowerBounds", "getLoopUpperBounds", "getLoopSteps"];
defvar _carries = _counts # ["getInitsMutable", "getRegionIterArgs", "promoteIfSingleIteration",
                             "yieldTiledValuesAndReplace"];
class _ChoosesRegion<list<string> more = []>
    : _Branches<["getRegionInvocationBounds", "getEntrySuccessorRegions"] # more>;
defvar _passesOperands = _Branches<["getEntrySuccessorOperands"]>;
defvar _endsInYield = SingleBlockImplicitTerminator<"scf::YieldOp">;

def ConditionOp : SCF_Op<"condition", [
      HasParent<"WhileOp">,
      DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface, ["getSuccessorRegions"]>, Pure, Terminator]>,
    _Says<"Goes on to the second region of a `while`, or leaves the loop",
          "`(` $condition `)` attr-dict ($args^ `:` type($args))?">,
    Arguments<(ins I1:$condition, Variadic<AnyType>:$args)>;

def ExecuteRegionOp : SCF_Op<"execute_region", [_Branches<>, RecursiveMemoryEffects]>,
    _Construct<"Runs a region of any number of blocks once", (region AnyRegion:$region)> {
  let arguments = (ins UnitAttr:$no_inline);
  let results = (outs Variadic<AnyType>);
}

def ForOp : SCF_Op<"for", [
      AutomaticAllocationScope,
      _Loops<_carries # ["getLoopResults", "getStaticTripCount", "getYieldedValuesMutable",
                         "replaceWithAdditionalYields"]>,
      AllTypesMatch<["lowerBound", "upperBound", "step"]>, ConditionallySpeculatable, _passesOperands,
      _endsInYield, RecursiveMemoryEffects]>,
    _Construct<"Counts from a lower bound up to an upper one, and carries values along">, _VerifiesRegions {
  let arguments = (ins AnySignlessIntegerOrIndex:$lowerBound, AnySignlessIntegerOrIndex:$upperBound,
                       AnySignlessIntegerOrIndex:$step, Variadic<AnyType>:$initArgs, UnitAttr:$unsignedCmp);
}

def ForallOp : SCF_Op<"forall", [
      AttrSizedOperandSegments, AutomaticAllocationScope, _Loops<_carries>, RecursiveMemoryEffects,
      SingleBlockImplicitTerminator<"scf::InParallelOp">, _Branches<>, DestinationStyleOpInterface,
      HasParallelRegion]>,
    _Construct<"Runs its body once for each thread of a grid, over shared tensors"> {
  let arguments = (ins Variadic<Index>:$dynamicLowerBound, Variadic<Index>:$dynamicUpperBound,
                       Variadic<Index>:$dynamicStep, DenseI64ArrayAttr:$staticLowerBound,
                       DenseI64ArrayAttr:$staticUpperBound, DenseI64ArrayAttr:$staticStep,
                       Variadic<AnyRankedTensor>:$outputs, OptionalAttr<DeviceMappingArrayAttr>:$mapping);
}

def InParallelOp : SCF_Op<"forall.in_parallel",
      [Pure, Terminator, DeclareOpInterfaceMethods<InParallelOpInterface>, HasParent<"ForallOp">]
      # GraphRegionNoTerminator.traits>,
    _Says<"Says how each thread of a `forall` adds to the shared tensors">, _Verifies {
  let regions = (region SizedRegion<1>:$region);
}

def IfOp : SCF_Op<"if", [_ChoosesRegion<["getNumRegionInvocations"]>, InferTypeOpAdaptor, _endsInYield,
                         RecursiveMemoryEffects, RecursivelySpeculatable, NoRegionArguments]>,
    _Construct<"Runs one region if a condition holds, and else the other",
               (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion)>,
    Arguments<(ins I1:$condition)>, _Folds;

def ParallelOp : SCF_Op<"parallel", [
      AutomaticAllocationScope, AttrSizedOperandSegments, _Loops<_counts>, RecursiveMemoryEffects,
      _Branches<>, SingleBlockImplicitTerminator<"scf::ReduceOp">, HasParallelRegion]>,
    _Construct<"A nest of loops whose rounds may run in any order"> {
  let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound, Variadic<Index>:$step,
                       Variadic<AnyType>:$initVals);
}

def ReduceOp : SCF_Op<"reduce", [Terminator, HasParent<"ParallelOp">, RecursiveMemoryEffects,
                                 DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>]>,
    _Says<"Combines the values of a `parallel` loop's rounds, with a region for each",
          "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict">, _VerifiesRegions {
  let arguments = (ins Variadic<AnyType>:$operands);
  let regions = (region VariadicRegion<SizedRegion<1>>:$reductions);
}

def ReduceReturnOp : SCF_Op<"reduce.return", [HasParent<"ReduceOp">, Pure, Terminator]>,
    _Says<"Gives the combination of two values", "$result attr-dict `:` type($result)">,
    Arguments<(ins AnyType:$result)>, _Verifies;

def WhileOp : SCF_Op<"while", [_passesOperands, _Loops<["getRegionIterArgs", "getYieldedValuesMutable"]>,
                               RecursiveMemoryEffects, SingleBlock]>,
    _Construct<"Runs two regions in turn, until the first says to stop",
               (region SizedRegion<1>:$before, SizedRegion<1>:$after)>,
    Arguments<(ins Variadic<AnyType>:$inits)>;

def IndexSwitchOp : SCF_Op<"index_switch", [RecursiveMemoryEffects, _endsInYield, _ChoosesRegion<>]>,
    _Construct<"Runs the region listed for an index, or else a default one",
               (region SizedRegion<1>:$defaultRegion, VariadicRegion<SizedRegion<1>>:$caseRegions), [{
      $arg attr-dict (`->` type($results)^)?
      custom<SwitchCases>($cases, $caseRegions) `\n` `` `default` $defaultRegion
    }]>,
    Arguments<(ins Index:$arg, DenseI64ArrayAttr:$cases)>;

def YieldOp : SCF_Op<"yield", [
      Pure, ReturnLike, Terminator,
      ParentOneOf<["ExecuteRegionOp", "ForOp", "IfOp", "IndexSwitchOp", "WhileOp"]>]>,
    _PassesOn<"Ends a region with these values", "results">;

#endif
