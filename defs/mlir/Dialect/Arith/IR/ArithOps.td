// The ops of the arith dialect.

#ifndef TDGEN_ARITH_OPS
#define TDGEN_ARITH_OPS

include "mlir/Core/Elementwise.td"
include "mlir/Interfaces/InferIntRangeInterface.td"

defvar _ranges = DeclareOpInterfaceMethods<InferIntRangeInterface, ["inferResultRanges"]>;
defvar _mayOverflow = DeclareOpInterfaceMethods<ArithIntegerOverflowFlagsInterface>;
defvar _rounds = DeclareOpInterfaceMethods<ArithRoundingModeInterface>;
defvar _overflowFlags = (ins DefaultValuedAttr<Arith_IntegerOverflowAttr,
                                               "::mlir::arith::IntegerOverflowFlags::none">:$overflowFlags);
defvar _roundingMode = (ins OptionalAttr<Arith_RoundingModeAttr>:$roundingmode);
defvar _anyFastMath = (ins OptionalAttr<Arith_FastMathAttr>:$fastmath);

class Arith_Op<string mnemonic, list<Trait> traits = []>
    : Op<Arith_Dialect, mnemonic, traits # [_unrolls, NoMemoryEffect] # ElementwiseMappable.traits>;
class Arith_ArithOp<string mnemonic, list<Trait> traits = []>
    : Arith_Op<mnemonic, traits # [SameOperandsAndResultType]>;
class Arith_UnaryOp<string mnemonic, list<Trait> traits = []>
    : Arith_ArithOp<mnemonic, traits # [Pure]>, _Typed<"$operand">;
class Arith_BinaryOp<string mnemonic, list<Trait> traits = []>
    : Arith_ArithOp<mnemonic, traits>, _Typed<_pairFormat>;

def Arith_ConstantOp
    : Op<Arith_Dialect, "constant", [ConstantLike, Pure, _namesResults, AllTypesMatch<["value", "result"]>, _ranges]>,
      _Says<"A fixed number, or a vector or tensor of them", "attr-dict $value">,
      Arguments<(ins TypedAttrInterface:$value)>, Results<(outs AnyType:$result)>, _Folds, _Verifies;

// Integers.

class Arith_IntBinaryOp<string mnemonic, list<Trait> traits = []>
    : Arith_BinaryOp<mnemonic, traits # [_ranges]>, _OnIntegers<_intPair>;
class Arith_TotalIntBinaryOp<string mnemonic, list<Trait> traits = []>
    : Arith_IntBinaryOp<mnemonic, traits # [Pure]>;
class Arith_IntBinaryOpWithOverflowFlags<string mnemonic, list<Trait> traits = []>
    : Arith_BinaryOp<mnemonic, traits # [Pure, _ranges, _mayOverflow]>,
      _OnIntegers<!con(_intPair, _overflowFlags)> {
  let assemblyFormat = _Typed<_pairFormat # _Flags<"overflow", "overflowFlags">.format>.assemblyFormat;
}
class Arith_IntBinaryOpWithExactFlag<string mnemonic, list<Trait> traits = []>
    : Arith_BinaryOp<mnemonic, traits # [_ranges]>, _OnIntegers<!con(_intPair, (ins UnitAttr:$isExact))> {
  let assemblyFormat = _Typed<_pairFormat # " (`exact` $isExact^)?">.assemblyFormat;
}

let hasFolder = true in {
  let hasCanonicalizer = true in {
    def Arith_AddIOp : Arith_IntBinaryOpWithOverflowFlags<"addi", [Commutative]>, _Doc<"The sum of integers">;
    def Arith_SubIOp : Arith_IntBinaryOpWithOverflowFlags<"subi">, _Doc<"The difference of integers">;
    def Arith_MulIOp : Arith_IntBinaryOpWithOverflowFlags<"muli", [Commutative, _namesResults]>,
        _Doc<"The product of integers">;
    def Arith_AndIOp : Arith_TotalIntBinaryOp<"andi", [Commutative, Idempotent]>, _Doc<"The bits set in both">;
    def Arith_OrIOp : Arith_TotalIntBinaryOp<"ori", [Commutative, Idempotent]>, _Doc<"The bits set in either">;
    def Arith_XOrIOp : Arith_TotalIntBinaryOp<"xori", [Commutative]>, _Doc<"The bits set in just one">;
    def Arith_AddUIExtendedOp
        : Arith_Op<"addui_extended", [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "sum"]>]>,
          _Says<"The sum of unsigned integers, and its carry",
                _pairFormat # " attr-dict `:` type($sum) `,` type($overflow)">,
          Arguments<_intPair>, Results<(outs _ints:$sum, BoolLike:$overflow)>;
  }
  def Arith_ShLIOp : Arith_IntBinaryOpWithOverflowFlags<"shli">, _Doc<"Shifts bits to the left">;
  def Arith_FloorDivSIOp : Arith_TotalIntBinaryOp<"floordivsi">,
      _Doc<"The quotient of signed integers, rounded down">;

  foreach sign = ["signed", "unsigned"] in {
    defvar i = !substr(sign, 0, 1) # "i";
    defvar I = !toupper(i) # "Op";
    defvar integers = " of " # sign # " integers";
    def "Arith_Mul" # !toupper(i) # "ExtendedOp"
        : Arith_Op<"mul" # i # "_extended", [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "low", "high"]>]>,
          _Doc<"Both halves of the product" # integers>, _Typed<_pairFormat, "lhs">,
          Arguments<_intPair>, Results<(outs _ints:$low, _ints:$high)>, _Rewrites;
    def "Arith_Div" # I : Arith_IntBinaryOpWithExactFlag<"div" # i, [ConditionallySpeculatable]>,
        _Doc<"The quotient" # integers # ", rounded towards zero">;
    def "Arith_CeilDiv" # I : Arith_IntBinaryOp<"ceildiv" # i, [ConditionallySpeculatable]>,
        _Doc<"The quotient" # integers # ", rounded up">;
    def "Arith_Rem" # I : Arith_TotalIntBinaryOp<"rem" # i>, _Doc<"The remainder" # integers>;
    def "Arith_ShR" # I : Arith_IntBinaryOpWithExactFlag<"shr" # i, [Pure]>,
        _Doc<"Shifts the bits" # integers # " to the right">;
    def "Arith_Max" # I : Arith_TotalIntBinaryOp<"max" # i, [Commutative]>, _Doc<"The larger" # integers>;
    def "Arith_Min" # I : Arith_TotalIntBinaryOp<"min" # i, [Commutative]>, _Doc<"The smaller" # integers>;
  }
}

// Floats.

class Arith_FloatUnaryOp<string mnemonic, list<Trait> traits = []>
    : Arith_UnaryOp<mnemonic, [_bendsRules] # traits>, _OnFloats<["operand"]>;
class Arith_FloatBinaryOp<string mnemonic, list<Trait> traits = []>
    : Arith_BinaryOp<mnemonic, [Pure, _bendsRules] # traits>, _OnFloats<["lhs", "rhs"]>;

let hasFolder = true in {
  def Arith_NegFOp : Arith_FloatUnaryOp<"negf">, _Doc<"A float with the other sign">;
  def Arith_AddFOp : Arith_FloatBinaryOp<"addf", [Commutative]>, _Doc<"The sum of floats">;
  def Arith_SubFOp : Arith_FloatBinaryOp<"subf">, _Doc<"The difference of floats">;
  def Arith_MulFOp : Arith_FloatBinaryOp<"mulf", [Commutative]>, _Doc<"The product of floats">, _Rewrites;
  def Arith_DivFOp : Arith_FloatBinaryOp<"divf">, _Doc<"The quotient of floats">, _Rewrites;
  def Arith_RemFOp : Arith_FloatBinaryOp<"remf">, _Doc<"The remainder of floats">;
  foreach row = [["MaximumF", "larger", "a NaN"], ["MaxNumF", "larger", "the other"],
                 ["MinimumF", "smaller", "a NaN"], ["MinNumF", "smaller", "the other"]] in
    def "Arith_" # row[0] # "Op" : Arith_FloatBinaryOp<!tolower(row[0]), [Commutative]>,
        _Doc<"The " # row[1] # " of floats, or " # row[2] # " if one is a NaN">;
}

// Casts.

def SameInputOutputTensorDims : PredOpTrait<"input and output have the same tensor dimensions",
    AllMatchSameOperatorPred<["in", "out"], [{(
      ::llvm::isa<::mlir::TensorType>($_self.getType())
          ? ::llvm::cast<::mlir::TensorType>($_self.getType()).getShape() : ::llvm::ArrayRef<int64_t>{})}]>>;

class _AnyOf<list<TypeConstraint> options, string words>
    : TypeConstraint<Or<!foreach(option, options, option.predicate)>, words>;
def SignlessFixedWidthIntegerLike
    : _AnyOf<[AnySignlessInteger, VectorOfAnyRankOf<[AnySignlessInteger]>, TensorOf<[AnySignlessInteger]>],
             "signless-fixed-width-integer-like">;
def IndexCastTypeConstraint : _AnyOf<[_ints, MemRefOf<[AnySignlessInteger, Index]>],
                                     "signless-integer-like or memref of signless-integer">;
def BitcastTypeConstraint : _AnyOf<[SignlessIntegerOrFloatLike, MemRefOf<[AnySignlessInteger, AnyFloat]>],
                                   "signless-integer-or-float-like or memref of signless-integer or float">;

defvar _fixed = SignlessFixedWidthIntegerLike;
defvar _keepsShape = [Pure, SameOperandsAndResultShape, SameInputOutputTensorDims];

class _Converts<TypeConstraint from, TypeConstraint to, dag flags = (ins), string format = "">
    : Arguments<!con((ins from:$in), flags)>, Results<(outs to:$out)> {
  string assemblyFormat = "$in" # format # " attr-dict `:` type($in) `to` type($out)";
}
class Arith_CastOp<string mnemonic, TypeConstraint From, TypeConstraint To, list<Trait> traits = []>
    : Arith_Op<mnemonic, traits # _keepsShape # [_casts]>, _Converts<From, To>;
class Arith_IToICastOp<string mnemonic, list<Trait> traits = []>
    : Arith_CastOp<mnemonic, _fixed, _fixed, traits # [_ranges]>;
class Arith_IToFCastOp<string mnemonic, list<Trait> traits = []> : Arith_CastOp<mnemonic, _fixed, FloatLike, traits>;
class Arith_FToICastOp<string mnemonic, list<Trait> traits = []> : Arith_CastOp<mnemonic, FloatLike, _fixed, traits>;
class Arith_FToFCastOp<string mnemonic, list<Trait> traits = []>
    : Arith_CastOp<mnemonic, FloatLike, FloatLike, traits>;

let hasFolder = true in {
  def Arith_UIToFPOp : Arith_IToFCastOp<"uitofp">, _Doc<"An unsigned integer as a float">;
  def Arith_SIToFPOp : Arith_IToFCastOp<"sitofp">, _Doc<"A signed integer as a float">;
  def Arith_FPToUIOp : Arith_FToICastOp<"fptoui">, _Doc<"A float as an unsigned integer, rounded towards zero">;
  def Arith_FPToSIOp : Arith_FToICastOp<"fptosi">, _Doc<"A float as a signed integer, rounded towards zero">;

  let hasCanonicalizer = true in {
    foreach row = [["", "index_cast", "signed"], ["UI", "index_castui", "unsigned"]] in
      def "Arith_IndexCast" # row[0] # "Op"
          : Arith_CastOp<row[1], IndexCastTypeConstraint, IndexCastTypeConstraint, [_ranges]>,
            _Doc<"Converts between indices and " # row[2] # " integers">;
    def Arith_BitcastOp : Arith_CastOp<"bitcast", BitcastTypeConstraint, BitcastTypeConstraint>,
        _Doc<"The same bits as another type">;
  }

  let hasVerifier = true in {
    def Arith_ExtUIOp : Arith_IToICastOp<"extui">, _Doc<"Widens an integer with zeros">;
    def Arith_ExtSIOp : Arith_IToICastOp<"extsi">, _Doc<"Widens an integer with its sign">, _Rewrites;
    def Arith_ExtFOp : Arith_FToFCastOp<"extf", [_bendsRules]>, _Doc<"Widens a float"> {
      defvar form = _Converts<FloatLike, FloatLike, _anyFastMath, _Flags<"fastmath">.format>;
      let arguments = form.arguments;
      let assemblyFormat = form.assemblyFormat;
    }
    def Arith_TruncIOp : Arith_Op<"trunci", _keepsShape # [_casts, _ranges, _mayOverflow]>,
        _Doc<"The low bits of an integer">, _Converts<_fixed, _fixed, _overflowFlags, _Flags<"overflow", "overflowFlags">.format>, _Rewrites;
    def Arith_TruncFOp : Arith_Op<"truncf", _keepsShape # [_rounds, _bendsRules, _casts]>,
        _Doc<"Rounds a float to a narrower one">, _Rewrites,
        _Converts<FloatLike, FloatLike, !con(_roundingMode, _anyFastMath), " ($roundingmode^)?" # _Flags<"fastmath">.format>;
  }
}

class _Scales<string mnemonic, list<Trait> traits, string doc, dag flags = (ins), string format = "">
    : Arith_Op<mnemonic, [Pure, SameInputOutputTensorDims] # traits # [_bendsRules, _casts]>,
      _Says<doc, "$in `,` $scale" # format # _Flags<"fastmath">.format
                 # " attr-dict `:` type($in) `,` type($scale) `to` type($out)">,
      Arguments<!con((ins FloatLike:$in, FloatLike:$scale), flags, _anyFastMath)>,
      Results<(outs FloatLike:$out)>, _Verifies;
def Arith_ScalingExtFOp : _Scales<"scaling_extf", [], "Widens a float, and multiplies it by a power of two">;
def Arith_ScalingTruncFOp : _Scales<"scaling_truncf", [_rounds], "Divides a float by a power of two, and narrows it",
                                    _roundingMode, " ($roundingmode^)?">;

// Comparing and choosing.

class Arith_CompareOp<string mnemonic, list<Trait> traits = []>
    : Arith_Op<mnemonic, traits # [Pure, SameTypeOperands, _OneBitForEach<"lhs">.trait]>,
      _Typed<"$predicate `,` $lhs `,` $rhs", "lhs">, Results<(outs BoolLike:$result)>;

class BooleanConditionOrMatchingShape<string condition, string result>
    : PredOpTrait<condition # " is signless i1 or has matching shape",
                  Or<[TypeIsPred<condition, I1>, AllShapesMatch<[condition, result]>.predicate]>>;

let hasFolder = true, hasCanonicalizer = true in {
  def Arith_CmpIOp : Arith_CompareOp<"cmpi", [_ranges]>, _Doc<"Compares integers">,
      Arguments<!con((ins Arith_CmpIPredicateAttr:$predicate), _intPair)>;
  def Arith_CmpFOp : Arith_CompareOp<"cmpf", [_bendsRules]>, _Doc<"Compares floats"> {
    let arguments = !con((ins Arith_CmpFPredicateAttr:$predicate, FloatLike:$lhs, FloatLike:$rhs), _fastMathFlags);
    let assemblyFormat = _Typed<"$predicate `,` $lhs `,` $rhs" # _Flags<"fastmath">.format, "lhs">.assemblyFormat;
  }
  def SelectOp : Arith_Op<"select", [
        Pure, AllTypesMatch<["true_value", "false_value", "result"]>,
        BooleanConditionOrMatchingShape<"condition", "result">,
        DeclareOpInterfaceMethods<InferIntRangeInterface, ["inferResultRangesFromOptional"]>,
        DeclareOpInterfaceMethods<SelectLikeOpInterface>]>,
      _Says<"One of two values, as a condition says">, _Verifies,
      Arguments<(ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value)>,
      Results<(outs AnyType:$result)>;
}

#endif
