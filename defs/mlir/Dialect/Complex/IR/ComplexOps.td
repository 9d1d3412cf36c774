// The ops of the complex dialect.

#ifndef TDGEN_COMPLEX_OPS
#define TDGEN_COMPLEX_OPS

include "mlir/Core/Elementwise.td"
include "mlir/Dialect/Complex/IR/ComplexBase.td"

class Complex_Op<string mnemonic, list<Trait> traits = []> : Op<Complex_Dialect, mnemonic, traits>;

defvar _complex = Complex<AnyFloat>;
defvar _complexPair = (ins _complex:$lhs, _complex:$rhs);
class _GivesComplex : Results<(outs _complex:$result)>;
class _PartType<string name, string words = "result"> {
  Trait trait = TypesMatchWith<"complex element type matches " # words # " type", "complex", name,
                               "::llvm::cast<ComplexType>($_self).getElementType()">;
}

class ComplexArithmeticOp<string mnemonic, list<Trait> traits = []>
    : Complex_Op<mnemonic, traits # [Pure, SameOperandsAndResultType, Elementwise, _bendsRules]>,
      Arguments<!con(_complexPair, _fastMathFlags)>, _GivesComplex, _Typed<_pairFormat # _Flags<"fastmath">.format>;
class ComplexUnaryOp<string mnemonic, list<Trait> traits = []>
    : Complex_Op<mnemonic, traits # [Pure, Elementwise, _bendsRules]>,
      Arguments<!con((ins _complex:$complex), _fastMathFlags)>,
      _Typed<"$complex" # _Flags<"fastmath">.format, "complex">;

// In each row, the first word names the class, and in lower case the op.
defvar _complexFolded = ["Add", "Sub", "Mul", "Div", "Neg", "Conj", "Exp", "Log"];
class _ComplexRow<list<string> row> : _Doc<row[1]> {
  bit hasFolder = !not(!empty(!filter(name, _complexFolded, !eq(name, row[0]))));
}
foreach row = [["Add", "The sum"], ["Sub", "The difference"], ["Mul", "The product"], ["Div", "The quotient"],
               ["Pow", "One number to the power of another"], ["Atan2", "The inverse tangent of lhs over rhs"]] in
  def row[0] # "Op" : ComplexArithmeticOp<!tolower(row[0])>, _ComplexRow<row>;
foreach row = [
  ["Neg", "Both parts with the other sign"], ["Conj", "The imaginary part with the other sign"],
  ["Sign", "The number of length one in the same direction"],
  ["Exp", "A power of e"], ["Expm1", "A power of e, less one"],
  ["Log", "The logarithm to base e"], ["Log1p", "The logarithm of one more than a number, to base e"],
  ["Sqrt", "The square root"], ["Rsqrt", "One over the square root"],
  ["Sin", "The sine"], ["Cos", "The cosine"], ["Tan", "The tangent"], ["Tanh", "The hyperbolic tangent"],
] in
  def row[0] # "Op" : ComplexUnaryOp<!tolower(row[0]), [SameOperandsAndResultType]>, _GivesComplex, _ComplexRow<row>;

class _GivesFloat<string mnemonic, string doc, string name = "result">
    : ComplexUnaryOp<mnemonic, [_PartType<name>.trait]>, _Doc<doc>, Results<!dag(outs, [AnyFloat], [name])>;
def AbsOp : _GivesFloat<"abs", "The distance from zero">;
def AngleOp : _GivesFloat<"angle", "The angle from the real axis">;
def ReOp : _GivesFloat<"re", "The real part", "real">, _Folds, _Rewrites;
def ImOp : _GivesFloat<"im", "The imaginary part", "imaginary">, _Folds, _Rewrites;

class _ComparesComplex<string mnemonic, string doc>
    : Complex_Op<mnemonic, [Pure, AllTypesMatch<["lhs", "rhs"]>, Elementwise]>, _Doc<doc>,
      Arguments<_complexPair>, Results<(outs I1:$result)>, _Typed<_pairFormat, "lhs">;
def EqualOp : _ComparesComplex<"eq", "Whether both parts are equal">;
def NotEqualOp : _ComparesComplex<"neq", "Whether either part differs">;

def PowiOp : Complex_Op<"powi", [
      Pure, Elementwise, SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>, _bendsRules]>,
    _Says<"A number to the power of an integer",
          _Typed<_pairFormat # _Flags<"fastmath">.format>.assemblyFormat # " `,` type($rhs)">,
    Arguments<(ins _complex:$lhs, AnySignlessInteger:$rhs, OptionalAttr<Arith_FastMathAttr>:$fastmath)>, _GivesComplex;

def CreateOp : Complex_Op<"create", [
      Pure, AllTypesMatch<["real", "imaginary"]>,
      _PartType<"real", "real operand">.trait, _PartType<"imaginary", "imaginary operand">.trait]>,
    _Doc<"The number with these parts">, _Typed<"$real `,` $imaginary", "complex">,
    Arguments<(ins AnyFloat:$real, AnyFloat:$imaginary)>, Results<(outs _complex:$complex)>, _Folds;

// In MLIR this record has the name of func's, so that no file can include both.
def Complex_ConstantOp : Complex_Op<"constant", [ConstantLike, Pure, _namesResults]>,
    _Doc<"A fixed number, as a list of its two parts">, _Typed<"$value", "complex">,
    Arguments<(ins ArrayAttr:$value)>, Results<(outs AnyComplex:$complex)>, _Folds, _Verifies;

def BitcastOp : Complex_Op<"bitcast", [Pure]>,
    _Says<"The same bits, to or from a complex type", "$operand attr-dict `:` type($operand) `to` type($result)">,
    Arguments<(ins AnyType:$operand)>, Results<(outs AnyType:$result)>, _Folds, _Rewrites, _Verifies;

#endif
