"""The ops of TensorFlow that its definitions may leave out."""

from ... import native

native.allow_unknown_ops("tf")

native.named("mlir::TF::CaseRegionOp", "tf.CaseRegion")
native.named("mlir::TF::GeneratorDatasetRegionOp", "tf.GeneratorDatasetRegion")
native.named("mlir::TF::IfRegionOp", "tf.IfRegion")
