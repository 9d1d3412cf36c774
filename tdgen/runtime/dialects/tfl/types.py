"""TensorFlow Lite's control edge."""

from ... import native
from ...definitions.base import TypeDef


@native.cpp_class("mlir::TFL::ControlType")
class ControlType(TypeDef):
    """An edge that only orders two ops."""

    name = "tfl.control"
