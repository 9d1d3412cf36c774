// What the ops of the arith, math and complex dialects have in common.

#ifndef TDGEN_ELEMENTWISE
#define TDGEN_ELEMENTWISE

include "mlir/Core/Shorthand.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/Interfaces/VectorInterfaces.td"

defvar _unrolls = DeclareOpInterfaceMethods<VectorUnrollOpInterface>;
defvar _bendsRules = DeclareOpInterfaceMethods<ArithFastMathInterface>;
class _OneBitForEach<string operand> {
  Trait trait = TypesMatchWith<"result type has i1 element type and same shape as operands", operand, "result",
                               "::getI1SameShape($_self)">;
}

defvar _ints = SignlessIntegerOrIndexLike;
defvar _intPair = (ins _ints:$lhs, _ints:$rhs);
defvar _pairFormat = "$lhs `,` $rhs";
defvar _fastMathFlags = (ins DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath);
class _Flags<string keyword, string name = keyword> { string format = " (`" # keyword # "` `` $" # name # "^)?"; }

// A format that ends in one type.
class _Typed<string start, string typed = "result"> {
  string assemblyFormat = start # " attr-dict `:` type($" # typed # ")";
}
class _OnIntegers<dag inputs> : Arguments<inputs>, Results<(outs _ints:$result)>;
class _OnFloats<list<string> names>
    : Arguments<!con(!dag(ins, !listsplat(FloatLike, !size(names)), names), _fastMathFlags)>,
      Results<(outs FloatLike:$result)>,
      _Typed<"$" # !interleave(names, " `,` $") # _Flags<"fastmath">.format>;

#endif
