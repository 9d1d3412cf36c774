// The ops of the memref dialect.

#ifndef TDGEN_MEMREF_OPS
#define TDGEN_MEMREF_OPS

include "mlir/Core/Shaped.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/MemRef/IR/MemRefBase.td"
include "mlir/Interfaces/AlignmentAttrInterface.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferStridedMetadataInterface.td"
include "mlir/Interfaces/MemOpInterfaces.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

class MemRef_Op<string mnemonic, list<Trait> traits = []> : Op<MemRef_Dialect, mnemonic, traits>;

let constBuilderCall = "::mlir::TypeAttr::get($0)" in
  def MemRefTypeAttr : TypeAttrBase<"::mlir::MemRefType", "memref type attribute">;

defvar _anyBuffer = AnyRankedOrUnrankedMemRef;
defvar _aligns = DeclareOpInterfaceMethods<AlignmentAttrOpInterface>;
defvar _alignment = (ins OptionalAttr<IntValidAlignment<I64Attr>>:$alignment);
defvar _takesAnySpace = DeclareOpInterfaceMethods<MemorySpaceCastConsumerOpInterface>;
class _OnMemRef<string doc, string start> : _Says<doc, start # " attr-dict `:` type($memref)">;
class _FromSource<string doc, string start, string to>
    : _Says<doc, start # " attr-dict `:` type($source) `to` type(" # to # ")">;

// Getting and giving back memory.

class AllocLikeOp<string mnemonic, Resource resource, list<Trait> traits = []>
    : MemRef_Op<mnemonic, [AttrSizedOperandSegments, _aligns] # traits>,
      Arguments<!con((ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands), _alignment)>,
      Results<(outs Res<AnyMemRef, "", [MemAlloc<resource, 0, FullEffect>]>:$memref)>, _Rewrites, _Verifies {
  let assemblyFormat = "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)";
}
def MemRef_AllocOp : AllocLikeOp<"alloc", DefaultResource, [_namesResults]>, _Doc<"A new buffer on the heap">;
def MemRef_AllocaOp : AllocLikeOp<"alloca", AutomaticAllocationScopeResource, [
      _namesResults, DeclareOpInterfaceMethods<PromotableAllocationOpInterface>,
      DeclareOpInterfaceMethods<DestructurableAllocationOpInterface>]>,
    _Doc<"A new buffer on the stack">;

defvar _flatBuffer = MemRefRankOf<[AnyType], [1]>;
defvar _frees = [MemFreeAt<0, FullEffect>];
def MemRef_ReallocOp : MemRef_Op<"realloc", [_aligns]>,
    _FromSource<"Gives a buffer another length", "$source (`(` $dynamicResultSize^ `)`)?", "results">,
    Arguments<!con((ins Arg<_flatBuffer, "", _frees>:$source, Optional<Index>:$dynamicResultSize), _alignment)>,
    Results<(outs Res<_flatBuffer, "", [MemAlloc<DefaultResource, 1, FullEffect>]>)>, _Rewrites, _Verifies;

def MemRef_DeallocOp : MemRef_Op<"dealloc", [MemRefsNormalizable]>, _OnMemRef<"Frees a buffer", "$memref">,
    Arguments<(ins Arg<_anyBuffer, "", _frees>:$memref)>, _Folds;

def MemRef_AllocaScopeOp : MemRef_Op<"alloca_scope", [
      AutomaticAllocationScope, _Branches<>, SingleBlockImplicitTerminator<"AllocaScopeReturnOp">,
      RecursiveMemoryEffects, NoRegionArguments]>,
    _Says<"Runs a region, and then frees what that put on the stack">,
    Results<(outs Variadic<AnyType>:$results)>, _Rewrites {
  let regions = (region SizedRegion<1>:$bodyRegion);
}
def MemRef_AllocaScopeReturnOp
    : MemRef_Op<"alloca_scope.return", [HasParent<"AllocaScopeOp">, Pure, ReturnLike, Terminator]>,
      _PassesOn<"Ends a scope with its results", "results">;

def MemRef_GlobalOp : MemRef_Op<"global", [Symbol, _aligns]>,
    _Says<"A named buffer that lasts as long as the program",
          "($sym_visibility^)? (`constant` $constant^)? $sym_name `:`"
          # " custom<GlobalMemrefOpTypeAndInitialValue>($type, $initial_value) attr-dict">, _Verifies {
  let arguments = !con((ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility, MemRefTypeAttr:$type,
                            OptionalAttr<AnyAttr>:$initial_value, UnitAttr:$constant), _alignment);
}
def MemRef_GetGlobalOp : MemRef_Op<"get_global", [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]>,
    _Says<"The buffer of this name", "$name `:` type($result) attr-dict">,
    Arguments<(ins FlatSymbolRefAttr:$name)>, Results<(outs AnyStaticShapeMemRef:$result)>;

// Reading and writing.

class _ElementOfMemRef<string name, string words> {
  Trait trait = TypesMatchWith<words, "memref", name, "::llvm::cast<MemRefType>($_self).getElementType()">;
}
class _Indexed<Type buffer, list<OpVariableDecorator> effects> {
  dag arguments = (ins Arg<buffer, "", effects>:$memref, Variadic<Index>:$indices);
}
class _Accesses<string name, string words> {
  list<Trait> traits = [_ElementOfMemRef<name, words>.trait, MemRefsNormalizable, _aligns, _takesAnySpace,
                        DeclareOpInterfaceMethods<PromotableMemOpInterface>,
                        DeclareOpInterfaceMethods<DestructurableAccessorOpInterface>];
}
defvar _accessHints = !con((ins DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal), _alignment);

def LoadOp : MemRef_Op<"load", _Accesses<"result", "result type matches element type of 'memref'">.traits>,
    _OnMemRef<"Reads one element", "$memref `[` $indices `]`">,
    Arguments<!con(_Indexed<AnyMemRef, [MemRead]>.arguments, _accessHints)>, Results<(outs AnyType:$result)>,
    _Folds, _Verifies;
def MemRef_StoreOp
    : MemRef_Op<"store", _Accesses<"value", "type of 'value' matches element type of 'memref'">.traits>,
      _OnMemRef<"Writes one element", "$value `,` $memref `[` $indices `]`">,
      Arguments<!con((ins AnyType:$value), _Indexed<AnyMemRef, [MemWrite]>.arguments, _accessHints)>, _Folds, _Verifies;

def CopyOp : MemRef_Op<"copy", [SameOperandsElementType, SameOperandsShape]>,
    _FromSource<"Writes all of one buffer's elements to another", "$source `,` $target", "$target">,
    Arguments<(ins Arg<_anyBuffer, "", [MemReadAt<0, FullEffect>]>:$source,
                   Arg<_anyBuffer, "", [MemWriteAt<0, FullEffect>]>:$target)>, _Folds, _Rewrites;

def MemRef_PrefetchOp : MemRef_Op<"prefetch">, _Says<"Hints that an element will soon be needed">, _Folds, _Verifies {
  let arguments = !con(_Indexed<AnyMemRef, [MemWrite]>.arguments,
                       (ins BoolAttr:$isWrite, ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint,
                            BoolAttr:$isDataCache));
}

defvar _atomicKinds = [AnySignlessInteger, AnyFloat];
defvar _atomicPlace = _Indexed<MemRefOf<_atomicKinds>, [MemRead, MemWrite]>.arguments;
class _GivesAtomic : Results<(outs AnyTypeOf<_atomicKinds>:$result)>, _Verifies;
def AtomicRMWOp : MemRef_Op<"atomic_rmw", [
      _takesAnySpace, AllTypesMatch<["value", "result"]>,
      _ElementOfMemRef<"value", "value type matches element type of memref">.trait]>,
    _Says<"Combines an element with a value, in one step that nothing interrupts",
          "$kind $value `,` $memref `[` $indices `]` attr-dict"
          # " `:` `(` type($value) `,` type($memref) `)` `->` type($result)">,
    Arguments<!con((ins AtomicRMWKindAttr:$kind, AnyTypeOf<_atomicKinds>:$value), _atomicPlace)>, _GivesAtomic, _Folds;
def GenericAtomicRMWOp : MemRef_Op<"generic_atomic_rmw", [
      SingleBlockImplicitTerminator<"AtomicYieldOp">,
      _ElementOfMemRef<"result", "result type matches element type of memref">.trait]>,
    _Says<"Replaces an element by what a region makes of it, in one step that nothing interrupts">,
    Arguments<_atomicPlace>, _GivesAtomic {
  let regions = (region AnyRegion:$atomic_body);
}
def AtomicYieldOp : MemRef_Op<"atomic_yield", [HasParent<"GenericAtomicRMWOp">, Pure, Terminator, ReturnLike]>,
    _Says<"Ends that region with the new element", "$result attr-dict `:` type($result)">,
    Arguments<(ins AnyType:$result)>, _Verifies;

def MemRef_DmaStartOp : MemRef_Op<"dma_start">, _Says<"Starts a copy that runs beside the program">,
    Arguments<(ins Variadic<AnyType>:$operands)>, _Folds, _Verifies;
def MemRef_DmaWaitOp : MemRef_Op<"dma_wait">,
    _Says<"Waits for the copy with this tag",
          "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)">,
    Arguments<(ins AnyMemRef:$tagMemRef, Variadic<Index>:$tagIndices, Index:$numElements)>, _Folds, _Verifies;

// What is known of a buffer.

def MemRef_RankOp : MemRef_Op<"rank", [Pure]>, _OnMemRef<"How many dimensions a buffer has", "$memref">,
    Arguments<(ins _anyBuffer:$memref)>, Results<(outs Index)>, _Folds;

def MemRef_DimOp : MemRef_Op<"dim", [
      _namesResults, MemRefsNormalizable, ConditionallySpeculatable, NoMemoryEffect, ShapedDimOpInterface,
      DeclareOpInterfaceMethods<InferIntRangeInterface, ["inferResultRangesFromOptional"]>]>,
    _SizeOfDimension<AnyNon0RankedOrUnrankedMemRef>;

class _Describes<string doc, Type buffer>
    : _Says<doc, "$source `:` type($source) `->` type(results) attr-dict">, Arguments<(ins buffer:$source)>;
def MemRef_ExtractAlignedPointerAsIndexOp
    : MemRef_Op<"extract_aligned_pointer_as_index", [_namesResults, Pure, SameVariadicResultSize]>,
      _Describes<"The address of a buffer's data", _anyBuffer>, Results<(outs Index:$aligned_pointer)>;
def MemRef_ExtractStridedMetadataOp : MemRef_Op<"extract_strided_metadata", [
      _namesResults, Pure, SameVariadicResultSize, ViewLikeOpInterface, InferTypeOpAdaptor]>,
    _Describes<"The memory behind a view, and how the view lies in it", AnyStridedMemRef>, _Folds {
  let results = (outs AnyStridedMemRefOfRank<0>:$base_buffer, Index:$offset,
                      Variadic<Index>:$sizes, Variadic<Index>:$strides);
}

def AssumeAlignmentOp : MemRef_Op<"assume_alignment", [
      _namesResults, Pure, ViewLikeOpInterface, SameOperandsAndResultType, _takesAnySpace,
      DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface, ["reifyDimOfResult"]>]>,
    _OnMemRef<"The same buffer, with a promise about its address", "$memref `,` $alignment">,
    Arguments<(ins AnyMemRef:$memref, ConfinedAttr<I32Attr, [IntPositive]>:$alignment)>,
    Results<(outs AnyMemRef:$result)>, _Folds, _Verifies;
def DistinctObjectsOp
    : MemRef_Op<"distinct_objects", [Pure, DistinctObjectsTrait, DeclareOpInterfaceMethods<InferTypeOpInterface>]>,
      _Says<"The same buffers, with a promise that none overlaps another", "$operands attr-dict `:` type($operands)">,
      Arguments<(ins Variadic<AnyMemRef>:$operands)>, Results<(outs Variadic<AnyMemRef>:$results)>, _Verifies;

// Other views of the same memory.

defvar _views = DeclareOpInterfaceMethods<ViewLikeOpInterface>;
class _CastsBuffer<string doc> : _FromSource<doc, "$source", "$dest">,
    Arguments<(ins _anyBuffer:$source)>, Results<(outs _anyBuffer:$dest)>, _Folds;
def MemRef_CastOp : MemRef_Op<"cast", [
      _casts, _namesResults, _takesAnySpace, MemRefsNormalizable, Pure, SameOperandsAndResultShape, ViewLikeOpInterface]>,
    _CastsBuffer<"The same buffer, with more or less known of its shape and layout">;
def MemRef_MemorySpaceCastOp : MemRef_Op<"memory_space_cast", [
      _casts, _namesResults, MemorySpaceCastOpInterface, MemRefsNormalizable, Pure, SameOperandsAndResultElementType,
      SameOperandsAndResultShape, ViewLikeOpInterface]>,
    _CastsBuffer<"The same buffer, as another memory space sees it">;

def MemRef_ReshapeOp : MemRef_Op<"reshape", [_namesResults, _takesAnySpace, Pure, ViewLikeOpInterface]>,
    _Says<"The same elements in a shape that is itself in a buffer", _Functional<"$source `(` $shape `)`">.format>,
    Arguments<(ins _anyBuffer:$source, Arg<MemRefRankOf<[AnySignlessInteger, Index], [1]>, "", [MemRead]>:$shape)>,
    Results<(outs _anyBuffer:$result)>, _Verifies;

def MemRef_TransposeOp : MemRef_Op<"transpose", [_namesResults, _takesAnySpace, Pure]>,
    _Says<"A view with the dimensions in another order">,
    Arguments<(ins AnyStridedMemRef:$in, AffineMapAttr:$permutation)>, Results<(outs AnyStridedMemRef)>,
    _Folds, _Verifies;

def MemRef_ViewOp : MemRef_Op<"view", [_namesResults, _takesAnySpace, _views, Pure]>,
    _FromSource<"Sees bytes as elements", "$source `[` $byte_shift `]` `` `[` $sizes `]`", "results">,
    Arguments<(ins MemRefRankOf<[I8], [1]>:$source, Index:$byte_shift, Variadic<Index>:$sizes)>,
    Results<(outs AnyMemRef)>, _Folds, _Rewrites, _Verifies;

class MemRef_ReassociativeReshapeOp<string mnemonic, list<Trait> traits = []>
    : MemRef_Op<mnemonic, traits # [Pure, ViewLikeOpInterface]>, Results<(outs AnyStridedMemRef:$result)>,
      _Folds, _Rewrites, _Verifies {
  code commonExtraClassDeclaration = "";
}
def MemRef_CollapseShapeOp : MemRef_ReassociativeReshapeOp<"collapse_shape", [_namesResults, _takesAnySpace]>,
    _Collapses<AnyStridedMemRef>;
def MemRef_ExpandShapeOp : MemRef_ReassociativeReshapeOp<"expand_shape", [_namesResults, _takesAnySpace, _reifies]>,
    _Expands<AnyStridedMemRef>;

class MemRef_OpWithOffsetSizesAndStrides<string mnemonic, list<Trait> traits = []> : MemRef_Op<mnemonic, traits> {
  code extraBaseClassDeclaration = "";
}
def SubViewOp : MemRef_OpWithOffsetSizesAndStrides<"subview", [
      _namesResults, DeclareOpInterfaceMethods<InferStridedMetadataOpInterface>, _takesAnySpace, _views,
      AttrSizedOperandSegments, OffsetSizeAndStrideOpInterface, Pure]>,
    _Slices<"A view of the slice with these offsets, sizes and strides", (ins AnyMemRef:$source), "$source",
            "`to` type($result)">,
    Results<(outs AnyMemRef:$result)>, _Folds;
def MemRef_ReinterpretCastOp : MemRef_OpWithOffsetSizesAndStrides<"reinterpret_cast", [
      _namesResults, _takesAnySpace, AttrSizedOperandSegments, MemRefsNormalizable, Pure,
      OffsetSizeAndStrideOpInterface, ViewLikeOpInterface]>,
    _FromSource<"The same memory with this offset and these sizes and strides, whatever it had",
          "$source `to` `offset` `` `:`" # _Mixed<"offsets">.format # " `` `,` `sizes` `` `:`" # _Mixed<"sizes">.format
          # " `` `,` `strides` `` `:`" # _Mixed<"strides">.format, "$result">,
    Arguments<!con((ins Arg<_anyBuffer>:$source), _sliceBounds)>, Results<(outs AnyStridedMemRef:$result)>,
    _Folds, _Rewrites, _Verifies;

#endif
