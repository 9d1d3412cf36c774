// The cf dialect.

#ifndef TDGEN_CONTROL_FLOW_OPS
#define TDGEN_CONTROL_FLOW_OPS

include "mlir/Core/Shorthand.td"

def ControlFlow_Dialect : Dialect {
  let name = "cf";
  let summary = "Jumps between blocks";
  let cppNamespace = "::mlir::cf";
  let dependentDialects = ["arith::ArithDialect"];
}

class CF_Op<string mnemonic, list<Trait> traits = []> : Op<ControlFlow_Dialect, mnemonic, traits>;

defvar _jumps = DeclareOpInterfaceMethods<BranchOpInterface, ["getSuccessorForOperands"]>;
// A successor, and the values that it gets.
class _Target<string block, string values = block # "Operands"> {
  string format = "$" # block # " (`(` $" # values # "^ `:` type($" # values # ") `)`)?";
}

let hasCanonicalizeMethod = true in {
  def AssertOp : CF_Op<"assert", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>,
      _Says<"Stops the program with a message unless a condition holds", "$arg `,` $msg attr-dict">,
      Arguments<(ins I1:$arg, StrAttr:$msg)>;

  def BranchOp : CF_Op<"br", [_jumps, Pure, Terminator]>,
      _Says<"Jumps to a block", _Target<"dest">.format # " attr-dict"> {
    let arguments = (ins Variadic<AnyType>:$destOperands);
    let successors = (successor AnySuccessor:$dest);
  }
}

def CondBranchOp
    : CF_Op<"cond_br", [AttrSizedOperandSegments, _jumps, WeightedBranchOpInterface, Pure, Terminator]>,
      _Says<"Jumps to one of two blocks",
            "$condition (`weights` `(` $branch_weights^ `)`)? `,` " # _Target<"trueDest">.format
            # " `,` " # _Target<"falseDest">.format # " attr-dict">, _Rewrites {
  let arguments = (ins I1:$condition, Variadic<AnyType>:$trueDestOperands,
                       Variadic<AnyType>:$falseDestOperands, OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
}

def SwitchOp : CF_Op<"switch", [AttrSizedOperandSegments, _jumps, Pure, Terminator]>,
    _Says<"Jumps to the block listed for an integer, or else to a default one", [{
      $flag `:` type($flag) `,` `[` `\n`
      custom<SwitchOpCases>(ref(type($flag)), $defaultDestination, $defaultOperands, type($defaultOperands),
                            $case_values, $caseDestinations, $caseOperands, type($caseOperands))
      `]` attr-dict
    }]>, _Rewrites, _Verifies {
  let arguments = (ins AnyInteger:$flag, Variadic<AnyType>:$defaultOperands,
                       VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
                       OptionalAttr<AnyIntElementsAttr>:$case_values, DenseI32ArrayAttr:$case_operand_segments);
  let successors = (successor AnySuccessor:$defaultDestination,
                              VariadicSuccessor<AnySuccessor>:$caseDestinations);
}

#endif
