// What the ops of the tensor and memref dialects have in common.

#ifndef TDGEN_SHAPED
#define TDGEN_SHAPED

include "mlir/Core/Shorthand.td"

defvar _reifies = DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface, ["reifyResultShapes"]>;
class _Functional<string start> { string format = start # " attr-dict `:` functional-type(operands, results)"; }
// A list in which each index is an operand or a constant.
class _Mixed<string name> { string format = " custom<DynamicIndexList>($" # name # ", $static_" # name # ")"; }

class _SizeOfDimension<Type shaped>
    : _Says<"The size of one dimension", "attr-dict $source `,` $index `:` type($source)">,
      Arguments<(ins shaped:$source, Index:$index)>, Results<(outs Index:$result)>, _Folds, _Rewrites {
  code extraClassDeclaration = "Value getShapedValue() { return getSource(); }";
}

class _Regroups<Type shaped, string doc, dag sizes = (ins), string format = "">
    : _Says<doc, "$src $reassociation" # format # " attr-dict `:` type($src) `into` type($result)">,
      Arguments<!con((ins shaped:$src, IndexListArrayAttr:$reassociation), sizes)>;
class _Collapses<Type shaped> : _Regroups<shaped, "Merges runs of dimensions">;
class _Expands<Type shaped>
    : _Regroups<shaped, "Splits dimensions into runs",
                (ins Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape),
                " `output_shape`" # _Mixed<"output_shape">.format>;

defvar _sliceBounds = (ins Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
                           DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
                           DenseI64ArrayAttr:$static_strides);
class _Slices<string doc, dag sliced, string start, string end>
    : _Says<doc, start # " ``" # _Mixed<"offsets">.format # _Mixed<"sizes">.format # _Mixed<"strides">.format
                 # " attr-dict `:` type($source) " # end>,
      Arguments<!con(sliced, _sliceBounds)>, _Rewrites, _Verifies;

#endif
