"""The types and attributes of the `transform` dialect that C++ code names."""

from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import Undecided, ir_name


def _is_among(t: Attribute, names: str) -> bool:
    if hasattr(t, "is_undeclared") and t.name.startswith("transform."):
        raise Undecided(f"{t} is of an extension that is not generated")
    return ir_name(t) in names.split()


@native.isa("mlir::transform::TransformHandleTypeInterface")
def is_op_handle(t: Attribute) -> bool:
    return _is_among(t, "!pdl.operation !transform.any_op !transform.op")


@native.isa("mlir::transform::TransformParamTypeInterface")
def is_parameter(t: Attribute) -> bool:
    return _is_among(
        t, "!transform.affine_map !transform.any_param !transform.param !transform.type"
    )


@native.isa("mlir::transform::TransformValueHandleTypeInterface")
def is_value_handle(t: Attribute) -> bool:
    return _is_among(t, "!transform.any_value")
