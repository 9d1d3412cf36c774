"""The types and attributes of the `shape` dialect that C++ code names."""

from ... import native

native.named("mlir::shape::ShapeType", "!shape.shape")
native.named("mlir::shape::SizeType", "!shape.size")
native.named("mlir::shape::ValueShapeType", "!shape.value_shape")
native.named("mlir::shape::WitnessType", "!shape.witness")
