// The ops of the shape dialect.

#ifndef TDGEN_SHAPE_OPS
#define TDGEN_SHAPE_OPS

include "mlir/Core/Shorthand.td"
include "mlir/Dialect/Shape/IR/ShapeBase.td"

class Shape_Op<string mnemonic, list<Trait> traits = []> : Op<ShapeDialect, mnemonic, traits>;

defvar _size = Shape_SizeOrIndexType;
defvar _shape = Shape_ShapeOrExtentTensorType;
defvar _withShape = AnyTypeOf<[AnyShaped, Shape_ValueShapeType]>;
defvar _inferred = [Pure, InferTypeOpAdaptorWithIsCompatible];

// An op with one result. Its format lists the operands, their types, and then the result's type
// unless that is fixed.
class _ShapeFunction<string mnemonic, list<Trait> traits, string doc, dag inputs, Type output,
                     string resultName = "result">
    : Shape_Op<mnemonic, traits>, _Doc<doc> {
  defvar names = !foreach(i, !range(!size(inputs)), "$" # !getdagname(inputs, i));
  let arguments = inputs;
  let results = !dag(outs, [output], [resultName]);
  let assemblyFormat = !interleave(names, " `,` ") # " attr-dict `:` "
      # !interleave(!foreach(name, names, "type(" # name # ")"), " `,` ")
      # !if(!empty(output.builderCall), " `->` type($" # resultName # ")", "");
}
class _ShapeBinary<string mnemonic, list<Trait> traits, string doc, Type type>
    : _ShapeFunction<mnemonic, traits, doc, (ins type:$lhs, type:$rhs), type>, _Folds;
class _OfShapes<string mnemonic, list<Trait> traits, string doc, Type output>
    : _ShapeFunction<mnemonic, traits, doc, (ins Variadic<_shape>:$shapes), output>, _Folds;

// Arithmetic.

def Shape_AddOp : _ShapeBinary<"add", [Commutative] # _inferred, "The sum of two sizes", _size>, _Verifies;
def Shape_MulOp : _ShapeBinary<"mul", [Commutative] # _inferred, "The product of two sizes", _size>, _Verifies;
def Shape_DivOp : _ShapeBinary<"div", _inferred, "The quotient of two sizes, rounded down", _size>, _Verifies;
def Shape_MaxOp : _ShapeBinary<"max", [Commutative] # _inferred,
                               "The larger of two sizes, or of each pair in two shapes", Shape_ShapeOrSizeType>;
def Shape_MinOp : _ShapeBinary<"min", [Commutative] # _inferred,
                               "The smaller of two sizes, or of each pair in two shapes", Shape_ShapeOrSizeType>;

// Making shapes.

def Shape_ConstShapeOp : Shape_Op<"const_shape", [ConstantLike] # _inferred>, _Says<"A fixed shape">,
    Arguments<(ins IndexElementsAttr:$shape)>, Results<(outs _shape:$result)>, _Folds, _Rewrites;
def Shape_ConstSizeOp : Shape_Op<"const_size", [ConstantLike, Pure, _namesResults]>,
    _Says<"A fixed size", "$value attr-dict">,
    Arguments<(ins IndexAttr:$value)>, Results<(outs Shape_SizeType:$result)>, _Folds;
def Shape_FromExtentsOp : _ShapeFunction<"from_extents", [Pure], "The shape with these sizes",
                                         (ins Variadic<_size>:$extents), Shape_ShapeType, "shape">, _Folds;
def Shape_ConcatOp : _ShapeBinary<"concat", [Pure], "One shape followed by another", _shape>;
def Shape_AnyOp : _ShapeFunction<"any", [Commutative, Pure], "A shape that takes each size from any input",
                                 (ins Variadic<_shape>:$inputs), _shape>, _Folds;
def Shape_BroadcastOp : _OfShapes<"broadcast", [Commutative, Pure], "What these shapes broadcast to", _shape>,
    _Rewrites, _Verifies {
  let arguments = (ins Variadic<_shape>:$shapes, OptionalAttr<StrAttr>:$error);
}
def Shape_MeetOp : Shape_Op<"meet", [Commutative, InferTypeOpAdaptorWithIsCompatible]>,
    _Says<"All that is known of two shapes or sizes which must agree",
          "$arg0 `,` $arg1 (`,` `error` `=` $error^)? attr-dict `:` type($arg0) `,` type($arg1) `->` type($result)"> {
  let arguments = (ins Shape_AnyShapeOrSizeType:$arg0, Shape_AnyShapeOrSizeType:$arg1,
                       OptionalAttr<StrAttr>:$error);
  let results = (outs Shape_AnyShapeOrSizeType:$result);
}
def Shape_SplitAtOp : Shape_Op<"split_at", [Pure]>, _Doc<"The parts of a shape before and from a position">,
    Arguments<(ins _shape:$operand, _size:$index)>, Results<(outs _shape:$head, _shape:$tail)>, _Folds;

// Questions.

def Shape_RankOp : _ShapeFunction<"rank", _inferred, "How many dimensions a shape has",
                                  (ins _shape:$shape), _size, "rank">, _Folds, _Rewrites, _Verifies;
def Shape_NumElementsOp : _ShapeFunction<"num_elements", _inferred, "The product of a shape's sizes",
                                         (ins _shape:$shape), _size>, _Folds, _Verifies;
def Shape_GetExtentOp : _ShapeFunction<"get_extent", _inferred, "One size of a shape",
                                       (ins _shape:$shape, _size:$dim), _size, "extent">, _Folds, _Verifies;
def Shape_DimOp : _ShapeFunction<"dim", _inferred, "One size of a shaped value",
                                 (ins AnyShaped:$value, _size:$index), _size, "extent">, _Folds;
def Shape_ShapeOfOp : _ShapeFunction<"shape_of", _inferred, "The shape of a value",
                                     (ins _withShape:$arg), _shape>, _Rewrites, _Verifies;
def Shape_ShapeEqOp : _OfShapes<"shape_eq", [Pure, Commutative], "Whether shapes are equal", I1>;
def Shape_IsBroadcastableOp
    : _OfShapes<"is_broadcastable", [Commutative], "Whether shapes broadcast together", I1>, _Rewrites;
def Shape_DebugPrintOp : Shape_Op<"debug_print">, _Doc<"Prints a shape or size, and passes it on">,
    Arguments<(ins Shape_ShapeOrSizeType:$input)>, Results<(outs Shape_ShapeOrSizeType:$output)>;

// Conversions.

def Shape_FromExtentTensorOp : _ShapeFunction<"from_extent_tensor", [Pure], "A tensor of sizes as a shape",
                                              (ins 1DTensorOf<[Index]>:$input), Shape_ShapeType>;
def Shape_ToExtentTensorOp : _ShapeFunction<"to_extent_tensor", [_casts, Pure], "A shape as a tensor of sizes",
                                            (ins _shape:$input), IndexTensor>, _Folds;
def Shape_IndexToSizeOp : Shape_Op<"index_to_size", [Pure]>, _Says<"An index as a size", "$arg attr-dict">,
    Arguments<(ins Index:$arg)>, Results<(outs Shape_SizeType:$result)>, _Folds, _Rewrites;
def Shape_SizeToIndexOp : _ShapeFunction<"size_to_index", [_casts, Pure], "A size as an index",
                                         (ins _size:$arg), Index>, _Folds, _Rewrites;
def Shape_ValueAsShapeOp : _ShapeFunction<"value_as_shape", [Pure], "The elements of a value as a shape",
    (ins AnyTypeOf<[1DTensorOf<[AnyInteger, Index]>, Shape_ValueShapeType]>:$arg), _shape>;
def Shape_ValueOfOp : Shape_Op<"value_of", [Pure]>,
    _Says<"The value in a pair of a value and its shape", "$arg attr-dict `:` type($result)">,
    Arguments<(ins Shape_ValueShapeType:$arg)>, Results<(outs AnyShaped:$result)>;
def Shape_WithOp : Shape_Op<"with_shape", [Pure]>,
    _Says<"Pairs a value with a shape", "operands attr-dict `:` type($operand) `,` type($shape)">,
    Arguments<(ins _withShape:$operand, _shape:$shape)>, Results<(outs Shape_ValueShapeType:$result)>;

// Witnesses, and the code that relies on them.

class _Witnesses<string mnemonic, list<Trait> traits, string doc, dag inputs, string format>
    : Shape_Op<mnemonic, traits>, _Says<doc, format # " attr-dict">, Arguments<inputs>,
      Results<(outs Shape_WitnessType:$result)>, _Folds;

def Shape_ConstWitnessOp : _Witnesses<"const_witness", [ConstantLike, Pure], "A witness of a known outcome",
                                      (ins BoolAttr:$passing), "$passing">;
def Shape_CstrRequireOp : _Witnesses<"cstr_require", [], "A witness that a condition holds",
                                     (ins I1:$pred, StrAttr:$msg), "$pred `,` $msg">;
def Shape_AssumingAllOp : _Witnesses<"assuming_all", [Commutative, Pure], "One witness for several",
                                     (ins Variadic<Shape_WitnessType>:$inputs), "$inputs">, _Rewrites, _Verifies;
def Shape_CstrBroadcastableOp : _OfShapes<"cstr_broadcastable", [Commutative],
    "A witness that shapes broadcast together", Shape_WitnessType>, _Rewrites, _Verifies;
def Shape_CstrEqOp
    : _OfShapes<"cstr_eq", [Commutative], "A witness that shapes are equal", Shape_WitnessType>, _Rewrites;

def Shape_AssumingOp : Shape_Op<"assuming", [SingleBlockImplicitTerminator<"AssumingYieldOp">, _Branches<>,
                                             RecursiveMemoryEffects]>,
    _Says<"Runs a region that relies on a witness">, _Rewrites {
  let arguments = (ins Shape_WitnessType:$witness);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$doRegion);
}
def Shape_AssumingYieldOp : Shape_Op<"assuming_yield", [Pure, ReturnLike, Terminator, HasParent<"AssumingOp">]>,
    _PassesOn<"Ends an `assuming` with these results">;

// Loops and functions.

def Shape_ReduceOp : Shape_Op<"reduce", [SingleBlockImplicitTerminator<"YieldOp">]>,
    _Says<"Runs a region for each size of a shape, and carries values along">, _Verifies {
  let arguments = (ins _shape:$shape, Variadic<AnyType>:$initVals);
  let results = (outs Variadic<AnyType>:$result);
  let regions = (region SizedRegion<1>:$region);
}
def Shape_YieldOp : Shape_Op<"yield", [HasParent<"ReduceOp, FunctionLibraryOp">, Pure, ReturnLike, Terminator]>,
    _PassesOn<"Ends a region with these values">, _Verifies;

let regions = (region AnyRegion:$body) in {
  def Shape_FunctionLibraryOp : Shape_Op<"function_library", [
        AffineScope, IsolatedFromAbove, NoRegionArguments, SymbolTable, Symbol, NoTerminator,
        OpAsmOpInterface, SingleBlock]>,
      _Says<"Shape functions, and the ops that each is for">, _InDialect<"shape">,
      Arguments<(ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility, DictionaryAttr:$mapping)>;
  def Shape_FuncOp : Shape_Op<"func", _functionTraits>,
      _Says<"A function that works out shapes">, _FunctionOf<"shape">,
      Arguments<!con(_signature, _signatureAttrs, (ins OptionalAttr<StrAttr>:$sym_visibility))>;
}
def Shape_ReturnOp : Shape_Op<"return", [Pure, HasParent<"FuncOp">, ReturnLike, Terminator]>,
    _PassesOn<"Leaves a shape function with these results">;

#endif
