// The ops of the math dialect.

#ifndef TDGEN_MATH_OPS
#define TDGEN_MATH_OPS

include "mlir/Core/Elementwise.td"
include "mlir/Dialect/Math/IR/MathBase.td"

class Math_Op<string mnemonic, list<Trait> traits = []>
    : Op<Math_Dialect, mnemonic, traits # [Pure, _unrolls] # ElementwiseMappable.traits>;

class Math_IntegerUnaryOp<string mnemonic, list<Trait> traits = []>
    : Math_Op<mnemonic, traits # [SameOperandsAndResultType]>, _OnIntegers<(ins _ints:$operand)>, _Typed<"$operand">;
class Math_IntegerBinaryOp<string mnemonic, list<Trait> traits = []>
    : Math_Op<mnemonic, traits # [SameOperandsAndResultType]>, _OnIntegers<_intPair>, _Typed<_pairFormat>;

class _FloatFunction<string mnemonic, list<Trait> traits, list<string> names>
    : Math_Op<mnemonic, traits # [SameOperandsAndResultType, _bendsRules]>, _OnFloats<names>;
class Math_FloatUnaryOp<string mnemonic, list<Trait> traits = []> : _FloatFunction<mnemonic, traits, ["operand"]>;
class Math_FloatBinaryOp<string mnemonic, list<Trait> traits = []> : _FloatFunction<mnemonic, traits, ["lhs", "rhs"]>;
class Math_FloatTernaryOp<string mnemonic, list<Trait> traits = []> : _FloatFunction<mnemonic, traits, ["a", "b", "c"]>;

defvar _oneFloat = !con((ins FloatLike:$operand), _fastMathFlags);
class Math_FloatClassificationOp<string mnemonic, list<Trait> traits = []>
    : Math_Op<mnemonic, traits # [_bendsRules, _OneBitForEach<"operand">.trait]>,
      Arguments<_oneFloat>, Results<(outs BoolLike:$result)>, _Typed<"$operand", "operand">;

// In each row, the first word names the class, and in lower case the op.
let hasFolder = true in {
  foreach row = [["Sin", "sine"], ["Cos", "cosine"], ["Tan", "tangent"]] in {
    defvar word = !tolower(row[0]);
    def "Math_" # row[0] # "Op" : Math_FloatUnaryOp<word>, _Doc<"The " # row[1]>;
    def "Math_" # row[0] # "hOp" : Math_FloatUnaryOp<word # "h">, _Doc<"The hyperbolic " # row[1]>;
    def "Math_A" # word # "Op" : Math_FloatUnaryOp<"a" # word>, _Doc<"The inverse " # row[1]>;
    def "Math_A" # word # "hOp" : Math_FloatUnaryOp<"a" # word # "h">, _Doc<"The inverse hyperbolic " # row[1]>;
  }
  foreach row = [
    ["AbsF", "A float without its sign"], ["Sqrt", "The square root"],
    ["Ceil", "Rounds up"], ["Floor", "Rounds down"], ["Trunc", "Rounds towards zero"],
    ["Round", "Rounds to the nearest integer, and a tie away from zero"],
    ["RoundEven", "Rounds to the nearest integer, and a tie to the even one"],
    ["Erf", "Gauss's error function"], ["Erfc", "One less the error function"],
    ["Exp", "A power of e"], ["Exp2", "A power of 2"], ["ExpM1", "A power of e, less one"],
    ["Log", "The logarithm to base e"], ["Log2", "The logarithm to base 2"],
    ["Log10", "The logarithm to base 10"], ["Log1p", "The logarithm of one more than a float, to base e"],
  ] in
    def "Math_" # row[0] # "Op" : Math_FloatUnaryOp<!tolower(row[0])>, _Doc<row[1]>;
  foreach row = [["Atan2", "The angle of the point (rhs, lhs)"], ["PowF", "A float to the power of a float"],
                 ["CopySign", "One float with the sign of another"]] in
    def "Math_" # row[0] # "Op" : Math_FloatBinaryOp<!tolower(row[0])>, _Doc<row[1]>;
  foreach row = [["IsFinite", "finite"], ["IsInf", "infinite"], ["IsNaN", "a NaN"],
                 ["IsNormal", "finite, and neither zero nor subnormal"]] in
    def "Math_" # row[0] # "Op" : Math_FloatClassificationOp<!tolower(row[0])>, _Doc<"Whether a float is " # row[1]>;

  def Math_AbsIOp : Math_IntegerUnaryOp<"absi">, _Doc<"An integer without its sign">;
  def Math_CountLeadingZerosOp : Math_IntegerUnaryOp<"ctlz">, _Doc<"How many zeros lie above the highest set bit">;
  def Math_CountTrailingZerosOp : Math_IntegerUnaryOp<"cttz">, _Doc<"How many zeros lie below the lowest set bit">;
  def Math_CtPopOp : Math_IntegerUnaryOp<"ctpop">, _Doc<"How many bits are set">;
  def Math_IPowIOp : Math_IntegerBinaryOp<"ipowi">, _Doc<"An integer to the power of an integer">;
}

def Math_CbrtOp : Math_FloatUnaryOp<"cbrt">, _Doc<"The cube root">;
def Math_RsqrtOp : Math_FloatUnaryOp<"rsqrt">, _Doc<"One over the square root">;
def Math_FmaOp : Math_FloatTernaryOp<"fma">, _Doc<"a * b + c, rounded once">;
def Math_ClampFOp : Math_FloatTernaryOp<"clampf">, _Doc<"The nearest float within two bounds"> {
  let assemblyFormat = _Typed<"$value `to` ` ` `[` $min `,` $max `]`" # _Flags<"fastmath">.format>.assemblyFormat;
  let arguments = _OnFloats<["value", "min", "max"]>.arguments;
}
def Math_SincosOp
    : Math_Op<"sincos", [SameOperandsAndResultShape, _bendsRules, AllTypesMatch<["operand", "sin", "cos"]>]>,
      _Doc<"The sine and the cosine">, _Typed<"$operand" # _Flags<"fastmath">.format, "operand">,
      Arguments<_oneFloat>, Results<(outs FloatLike:$sin, FloatLike:$cos)>;
def Math_FPowIOp : Math_Op<"fpowi", [SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>, _bendsRules]>,
    _Says<"A float to the power of an integer",
          _pairFormat # _Flags<"fastmath">.format # " attr-dict `:` type($lhs) `,` type($rhs)">,
    Arguments<!con((ins FloatLike:$lhs, _ints:$rhs), _fastMathFlags)>, Results<(outs FloatLike:$result)>;

#endif
