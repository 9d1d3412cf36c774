// The enums and flags of the arith dialect, which others reuse.

#ifndef TDGEN_ARITH_BASE
#define TDGEN_ARITH_BASE

include "mlir/IR/OpBase.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let summary = "Arithmetic on integers and floats";
  let useDefaultAttributePrinterParser = true;
  let hasConstantMaterializer = true;
  let cppNamespace = "::mlir::arith";
}

// In each list of words, a word's position is its value, or its bit.

defvar _integerPredicates = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
defvar _floatPredicates = ["false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                           "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"];
class _FloatPredicate<int value, string word = _floatPredicates[value]>
    : I64EnumAttrCase<!if(!eq(!size(word), 3), !toupper(word), "Always" # firstCharToUpper<word>.ret),
                      value, word>;

defvar _atomics = ["addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
                   "minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"];
foreach i = !range(_atomics) in
  def "ATOMIC_RMW_KIND_" # !toupper(_atomics[i]) : I64EnumAttrCase<_atomics[i], i>;

defvar _roundings = [["ToNearestTiesToEven", "to_nearest_even"], ["Downward", "downward"],
                     ["Upward", "upward"], ["TowardZero", "toward_zero"],
                     ["ToNearestTiesAwayFromZero", "to_nearest_away"]];
foreach i = !range(_roundings) in {
  defvar row = _roundings[i];
  def "Arith_R" # row[0] : I32EnumAttrCase<row[1], i>;
}

defvar _fastMath = [["REASSOC", "reassoc"], ["NO_NANS", "nnan"], ["NO_INFS", "ninf"],
                    ["NO_SIGNED_ZEROS", "nsz"], ["ALLOW_RECIP", "arcp"], ["ALLOW_CONTRACT", "contract"],
                    ["APPROX_FUNC", "afn"]];
foreach i = !range(_fastMath) in {
  defvar row = _fastMath[i];
  def "FASTMATH_" # row[0] : I32BitEnumAttrCaseBit<row[1], i>;
}
defvar _fastMathBits = !foreach(row, _fastMath, !cast<BitEnumAttrCaseBase>("FASTMATH_" # row[0]));
def FASTMATH_FAST : I32BitEnumAttrCaseGroup<"fast", _fastMathBits>;
def FASTMATH_NONE : I32BitEnumAttrCaseNone<"none">;

def Arith_IOFnuw : I32BitEnumAttrCaseBit<"nuw", 1>;
def Arith_IOFnsw : I32BitEnumAttrCaseBit<"nsw", 0>;
def Arith_IOFnone : I32BitEnumAttrCaseNone<"none">;

let cppNamespace = "::mlir::arith" in {
  def Arith_CmpFPredicateAttr
      : I64EnumAttr<"CmpFPredicate", "", !foreach(i, !range(_floatPredicates), _FloatPredicate<i>)>;
  def Arith_CmpIPredicateAttr : I64EnumAttr<"CmpIPredicate", "",
      !foreach(i, !range(_integerPredicates), I64EnumAttrCase<_integerPredicates[i], i>)>;
  def AtomicRMWKindAttr : I64EnumAttr<"AtomicRMWKind", "",
      !foreach(word, _atomics, !cast<I64EnumAttrCase>("ATOMIC_RMW_KIND_" # !toupper(word)))>;

  let genSpecializedAttr = false, printBitEnumPrimaryGroups = true in {
    let separator = "," in
    def FastMathFlags : I32BitEnumAttr<"FastMathFlags", "Floating point fast math flags",
                                       !listconcat([FASTMATH_NONE], _fastMathBits, [FASTMATH_FAST])>;
    let separator = ", " in
    def Arith_IntegerOverflowFlags : I32BitEnumAttr<"IntegerOverflowFlags", "Integer overflow arith flags",
                                                    [Arith_IOFnone, Arith_IOFnsw, Arith_IOFnuw]>;
  }

  def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "Floating point rounding mode",
      !foreach(row, _roundings, !cast<I32EnumAttrCase>("Arith_R" # row[0]))>;
}

let assemblyFormat = "`<` $value `>`" in {
  def Arith_FastMathAttr : EnumAttr<Arith_Dialect, FastMathFlags, "fastmath">;
  def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow">;
}

#endif
