"""The types of `tf_executor`, the dialect of TensorFlow's dataflow graphs."""

from ... import native
from ...definitions.base import TypeDef


@native.cpp_class("mlir::tf_executor::ControlType")
class ControlType(TypeDef):
    """An edge that only orders two nodes."""

    name = "tf_executor.control"


@native.cpp_class("mlir::tf_executor::TokenType")
class TokenType(TypeDef):
    """Ties the sink of a loop's back edge to its source."""

    name = "tf_executor.token"
