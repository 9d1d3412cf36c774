"""The types and attributes of the `transform` dialect that C++ code names."""

from ... import native

native.named(
    "mlir::transform::TransformHandleTypeInterface",
    "!pdl.operation",
    "!transform.any_op",
    "!transform.op",
)
native.named(
    "mlir::transform::TransformParamTypeInterface",
    "!transform.affine_map",
    "!transform.any_param",
    "!transform.param",
    "!transform.type",
)
native.named(
    "mlir::transform::TransformValueHandleTypeInterface", "!transform.any_value"
)
