// The ops of the tensor dialect.

#ifndef TDGEN_TENSOR_OPS
#define TDGEN_TENSOR_OPS

include "mlir/Core/Shaped.td"
include "mlir/Dialect/Tensor/IR/TensorBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"
include "mlir/Interfaces/TilingInterface.td"
include "mlir/Interfaces/ViewLikeInterface.td"

class Tensor_Op<string mnemonic, list<Trait> traits = []> : Op<Tensor_Dialect, mnemonic, traits>;

defvar _yieldsElements = SingleBlockImplicitTerminator<"mlir::tensor::YieldOp">;
class _GivesRanked : Results<(outs AnyRankedTensor:$result)>;
defvar _elementType = "::llvm::cast<TensorType>($_self).getElementType()";

// Making tensors.

def Tensor_EmptyOp : Tensor_Op<"empty", [Pure, _reifies]>,
    _Says<"A tensor whose elements are not set", "`(` $dynamicSizes `)` attr-dict `:` type($result)">,
    Arguments<(ins Variadic<Index>:$dynamicSizes)>, _GivesRanked, _Rewrites, _Verifies;

def Tensor_FromElementsOp : Tensor_Op<"from_elements", [
      _namesResults, Pure,
      TypesMatchWith<"operand types match result element type", "result", "elements", [{
        SmallVector<Type, 2>(::llvm::cast<RankedTensorType>($_self).getNumElements(),
                             ::llvm::cast<RankedTensorType>($_self).getElementType())}]>]>,
    _Says<"A tensor of these elements, in row-major order", "$elements attr-dict `:` type($result)">,
    Arguments<(ins Variadic<AnyType>:$elements)>, Results<(outs AnyStaticShapeTensor:$result)>, _Folds, _Rewrites;

def Tensor_SplatOp : Tensor_Op<"splat", [
      _namesResults, _reifies, Pure,
      TypesMatchWith<"operand type matches element type of result", "aggregate", "input", _elementType>]>,
    _Says<"A tensor filled with one value", "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)">,
    Arguments<(ins AnyType:$input, Variadic<Index>:$dynamicSizes)>, Results<(outs AnyRankedTensor:$aggregate)>,
    _Folds, _Verifies;

def Tensor_GenerateOp : Tensor_Op<"generate", [_namesResults, RecursiveMemoryEffects, _reifies, _yieldsElements]>,
    _Says<"A tensor whose elements a region works out from their indices",
          "$dynamicExtents $body attr-dict `:` type($result)">,
    Arguments<(ins Variadic<Index>:$dynamicExtents)>, _GivesRanked, _Rewrites, _Verifies, _VerifiesRegions {
  let regions = (region SizedRegion<1>:$body);
}

def Tensor_PadOp : Tensor_Op<"pad", [_namesResults, _reifies, AttrSizedOperandSegments, Pure, _yieldsElements]>,
    _Says<"Surrounds a tensor with elements that a region works out",
          "$source (`nofold` $nofold^)? `low` ``" # _Mixed<"low">.format # " `high` ``" # _Mixed<"high">.format
          # " $region attr-dict `:` type($source) `to` type($result)">,
    _GivesRanked, _Folds, _Rewrites, _Verifies, _VerifiesRegions {
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$low, Variadic<Index>:$high,
                       DenseI64ArrayAttr:$static_low, DenseI64ArrayAttr:$static_high, UnitAttr:$nofold);
  let regions = (region SizedRegion<1>:$region);
}

def Tensor_YieldOp : Tensor_Op<"yield", [
      Pure, ReturnLike, Terminator, HasParent<"::mlir::tensor::GenerateOp, ::mlir::tensor::PadOp">]>,
    _Says<"Ends a region with one element", "$value attr-dict `:` type($value)">, Arguments<(ins AnyType:$value)>;

def Tensor_ConcatOp : Tensor_Op<"concat", [Pure, _namesResults, _reifies]>,
    _Says<"Joins tensors along one dimension", _Functional<"`dim` `(` $dim `)` $inputs">.format>,
    Arguments<(ins I64Attr:$dim, Variadic<AnyRankedTensor>:$inputs)>, _GivesRanked, _Folds, _Rewrites, _Verifies;

// Shapes and types.

def Tensor_RankOp : Tensor_Op<"rank", [_namesResults, Pure]>,
    _Says<"How many dimensions a tensor has", "$tensor attr-dict `:` type($tensor)">,
    Arguments<(ins AnyTensor:$tensor)>, Results<(outs Index)>, _Folds;

def Tensor_DimOp : Tensor_Op<"dim", [
      _namesResults, ConditionallySpeculatable, NoMemoryEffect, ShapedDimOpInterface,
      DeclareOpInterfaceMethods<InferIntRangeInterface, ["inferResultRangesFromOptional"]>]>,
    _SizeOfDimension<AnyNon0RankedOrUnrankedTensor>;

class _CastsTensor<string doc, Type type>
    : _Says<doc, "$source attr-dict `:` type($source) `to` type($dest)">,
      Arguments<(ins type:$source)>, Results<(outs type:$dest)>, _Rewrites;
def Tensor_CastOp : Tensor_Op<"cast", [_casts, _namesResults, Pure]>,
    _CastsTensor<"The same tensor, with more or less known of its shape", AnyTensor>;
def Tensor_BitcastOp : Tensor_Op<"bitcast", [_casts, Pure]>,
    _CastsTensor<"The same bits as elements of another type",
                 TensorOf<[AnySignlessInteger, AnyUnsignedInteger, AnySignedInteger, AnyFloat]>>;

def Tensor_ReshapeOp : Tensor_Op<"reshape", [_namesResults, Pure]>,
    _Says<"The same elements in a shape that is itself a tensor", _Functional<"$source `(` $shape `)`">.format>,
    Arguments<(ins AnyTensor:$source, TensorRankOf<[AnySignlessInteger, Index], [1]>:$shape)>,
    Results<(outs AnyTensor:$result)>, _Folds, _Verifies;

class Tensor_ReassociativeReshapeOp<string mnemonic, list<Trait> traits = []>
    : Tensor_Op<mnemonic, traits # [_namesResults, Pure]>, Results<(outs AnyTensor:$result)>,
      _Folds, _Rewrites, _Verifies {
  code commonExtraClassDeclaration = "";
}
def Tensor_CollapseShapeOp : Tensor_ReassociativeReshapeOp<"collapse_shape">, _Collapses<AnyTensor>;
def Tensor_ExpandShapeOp : Tensor_ReassociativeReshapeOp<"expand_shape">, _Expands<AnyTensor>;

// Elements.

def Tensor_ExtractOp : Tensor_Op<"extract", [
      _namesResults, Pure,
      TypesMatchWith<"result type matches element type of tensor", "tensor", "result", _elementType>]>,
    _Says<"One element", "$tensor `[` $indices `]` attr-dict `:` type($tensor)">,
    Arguments<(ins AnyRankedTensor:$tensor, Variadic<Index>:$indices)>, Results<(outs AnyType:$result)>,
    _Folds, _Rewrites, _Verifies;

def Tensor_InsertOp : Tensor_Op<"insert", [
      _namesResults, DestinationStyleOpInterface, Pure,
      TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">,
      TypesMatchWith<"scalar type matches element type of dest", "dest", "scalar", _elementType>]>,
    _Says<"A copy with one element replaced", "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)">,
    Arguments<(ins AnyType:$scalar, AnyRankedTensor:$dest, Variadic<Index>:$indices)>, _GivesRanked,
    _Folds, _Verifies;

defvar _fromSource = (ins AnyRankedTensor:$source);
defvar _intoDest = (ins AnyRankedTensor:$source, AnyRankedTensor:$dest);

class _AtIndices<string mnemonic, string doc, dag tensors, string start, string dims = mnemonic # "_dims">
    : Tensor_Op<mnemonic, [_namesResults, Pure]>, _GivesRanked, _Verifies,
      _Says<doc, _Functional<start # " `[` $indices `]` `" # dims # "` `(` $" # dims
                             # " `)` (`unique` $unique^)?">.format> {
  let arguments = !con(tensors, (ins RankedTensorOf<[AnySignlessIntegerOrIndex]>:$indices),
                       !dag(ins, [DenseI64ArrayAttr], [dims]), (ins UnitAttr:$unique));
}
def Tensor_GatherOp : _AtIndices<"gather", "The slices at these coordinates", _fromSource, "$source">, _Folds;
def Tensor_ScatterOp
    : _AtIndices<"scatter", "A copy with the slices at these coordinates replaced", _intoDest, "$source `into` $dest">;

// Slices.

class Tensor_OpWithOffsetSizesAndStrides<string mnemonic, list<Trait> traits = []> : Tensor_Op<mnemonic, traits> {
  code extraBaseClassDeclaration = "";
}
class _WritesSlice<string doc> : _Slices<doc, _intoDest, "$source `into` $dest", "`into` type($dest)">;

def Tensor_ExtractSliceOp : Tensor_OpWithOffsetSizesAndStrides<"extract_slice", [
      _namesResults, _reifies, AttrSizedOperandSegments, Pure, OffsetSizeAndStrideOpInterface]>,
    _Slices<"The slice with these offsets, sizes and strides", _fromSource, "$source", "`to` type($result)">,
    _GivesRanked, _Folds;
def Tensor_InsertSliceOp : Tensor_OpWithOffsetSizesAndStrides<"insert_slice", [
      _namesResults, _reifies, AttrSizedOperandSegments, DestinationStyleOpInterface, Pure,
      OffsetSizeAndStrideOpInterface,
      TypesMatchWith<"expected result type to match dest type", "dest", "result", "$_self">]>,
    _WritesSlice<"A copy with one slice replaced">, _GivesRanked, _Folds;
def Tensor_ParallelInsertSliceOp : Tensor_Op<"parallel_insert_slice", [
      AttrSizedOperandSegments, OffsetSizeAndStrideOpInterface,
      DeclareOpInterfaceMethods<ParallelCombiningOpInterface, ["getUpdatedDestinations", "getIteratingParent"]>]>,
    _WritesSlice<"Writes one thread's slice of a shared tensor">;

#endif
