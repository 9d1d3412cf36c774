// The types of the shape dialect.

#ifndef TDGEN_SHAPE_BASE
#define TDGEN_SHAPE_BASE

include "mlir/IR/OpBase.td"

def ShapeDialect : Dialect {
  let name = "shape";
  let summary = "Shapes as values";
  let cppNamespace = "::mlir::shape";
  let dependentDialects = ["arith::ArithDialect", "tensor::TensorDialect"];
  let hasOperationAttrVerify = true;
  let useDefaultTypePrinterParser = true;
  let hasConstantMaterializer = true;
}

class Shape_Type<string name, string typeMnemonic> : TypeDef<ShapeDialect, name> {
  let mnemonic = typeMnemonic;
}
foreach row = [
  ["Shape", "shape", "A shape, which may be partly unknown, unranked or invalid."],
  ["Size", "size", "The size of a dimension, which may be unknown or invalid."],
  ["ValueShape", "value_shape", "A value together with its shape."],
  ["Witness", "witness", "Evidence that a condition on shapes holds."],
] in
  let description = row[2] in
  def "Shape_" # row[0] # "Type" : Shape_Type<row[0], row[1]>;

defvar _indexType = "$_builder.getType<::mlir::IndexType>()";
def Shape_ExtentTensorType : 1DTensorOf<[Index]>,
    BuildableType<!strconcat("::mlir::RankedTensorType::get({ShapedType::kDynamic}, ", _indexType, ")")>;

def Shape_SizeOrIndexType : AnyTypeOf<[Shape_SizeType, Index], "size or index">;
def Shape_ShapeOrSizeType : AnyTypeOf<[Shape_SizeType, Shape_ShapeType], "shape or size">;
def Shape_ShapeOrExtentTensorType
    : AnyTypeOf<[Shape_ShapeType, Shape_ExtentTensorType], "shape or extent tensor">;
def Shape_AnyShapeOrSizeType
    : AnyTypeOf<[Shape_SizeOrIndexType, Shape_ShapeOrExtentTensorType], "any shape or size">;

#endif
