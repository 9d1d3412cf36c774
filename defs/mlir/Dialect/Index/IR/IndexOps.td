// The ops of the index dialect.

#ifndef TDGEN_INDEX_OPS
#define TDGEN_INDEX_OPS

include "mlir/Core/Shorthand.td"
include "mlir/Dialect/Index/IR/IndexEnums.td"
include "mlir/Interfaces/InferIntRangeInterface.td"

defvar _boundsResults = DeclareOpInterfaceMethods<InferIntRangeInterface, ["inferResultRanges"]>;
class IndexOp<string mnemonic, list<Trait> traits = []> : Op<IndexDialect, mnemonic, [_boundsResults] # traits>;

defvar _twoIndices = (ins Index:$lhs, Index:$rhs);
class _GivesIndex : Results<(outs Index:$result)>;
class IndexBinaryOp<string mnemonic, list<Trait> traits = []>
    : IndexOp<mnemonic, traits>, Arguments<_twoIndices>, _GivesIndex, _Folds {
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}

// In each row, the first word names the class, and in lower case the op.
foreach row = [
  ["Add", "The sum"], ["Mul", "The product"],
  ["MaxS", "The greater, as signed"], ["MaxU", "The greater, as unsigned"],
  ["MinS", "The lesser, as signed"], ["MinU", "The lesser, as unsigned"],
  ["And", "The bits that both have"], ["Or", "The bits that either has"], ["XOr", "The bits that just one has"],
] in
  def "Index_" # row[0] # "Op" : IndexBinaryOp<!tolower(row[0]), [Commutative, Pure]>, _Doc<row[1]>, _RewritesItself;
foreach row = [
  ["Sub", "The difference"], ["Shl", "Moves the bits up"],
  ["ShrS", "Moves the bits down, and keeps the sign"], ["ShrU", "Moves the bits down, and fills with zeros"],
] in
  def "Index_" # row[0] # "Op" : IndexBinaryOp<!tolower(row[0]), [Pure]>, _Doc<row[1]>;
// These may divide by zero, so they must not run early.
foreach row = [
  ["DivS", "The signed quotient, rounded towards zero"], ["DivU", "The unsigned quotient, rounded down"],
  ["CeilDivS", "The signed quotient, rounded up"], ["CeilDivU", "The unsigned quotient, rounded up"],
  ["FloorDivS", "The signed quotient, rounded down"],
  ["RemS", "What a signed division leaves"], ["RemU", "What an unsigned division leaves"],
] in
  def "Index_" # row[0] # "Op" : IndexBinaryOp<!tolower(row[0]), [NoMemoryEffect]>, _Doc<row[1]>;

defvar _anyWhole = AnyTypeOf<[AnyInteger, Index]>;
foreach row = [["CastS", "with its sign"], ["CastU", "with zeros"]] in
  def "Index_" # row[0] # "Op" : IndexOp<!tolower(row[0]), [Pure, _casts]>,
      _Says<"Converts between an index and an integer, and widens " # row[1],
            "$input attr-dict `:` type($input) `to` type($output)">,
      Arguments<(ins _anyWhole:$input)>, Results<(outs _anyWhole:$output)>, _Folds;

def Index_CmpOp : IndexOp<"cmp", [Pure]>, _Says<"Compares two indices", "`` $pred `(` $lhs `,` $rhs `)` attr-dict">,
    Arguments<!con((ins IndexCmpPredicateAttr:$pred), _twoIndices)>, Results<(outs I1:$result)>,
    _Folds, _RewritesItself;

def Index_SizeOfOp : IndexOp<"sizeof", [Pure]>, _Says<"How many bits an index has", "attr-dict">, _GivesIndex;

class _IndexConstant<string mnemonic, string doc, Attr held>
    : IndexOp<mnemonic, [ConstantLike, Pure, _namesResults]>, _Says<doc, "attr-dict $value">,
      Arguments<(ins held:$value)>, _Folds;
def Index_ConstantOp : _IndexConstant<"constant", "A fixed index", IndexAttr>, _GivesIndex;
def Index_BoolConstantOp : _IndexConstant<"bool.constant", "True or false", BoolAttr>, Results<(outs I1:$result)>;

#endif
