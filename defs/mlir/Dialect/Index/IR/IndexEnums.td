// The ways to compare two indices.

#ifndef TDGEN_INDEX_ENUMS
#define TDGEN_INDEX_ENUMS

include "mlir/Dialect/Index/IR/IndexDialect.td"

// A word's position is its value.
defvar _indexPredicates = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
let cppNamespace = "::mlir::index", genSpecializedAttr = false in
  def IndexCmpPredicate : I32EnumAttr<"IndexCmpPredicate", "index comparison predicate kind",
      !foreach(i, !range(_indexPredicates), I32EnumAttrCase<!toupper(_indexPredicates[i]), i, _indexPredicates[i]>)>;
def IndexCmpPredicateAttr : EnumAttr<IndexDialect, IndexCmpPredicate, "cmp_predicate">;

#endif
