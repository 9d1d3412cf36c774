"""DTensor's attributes. Each is kept as text, in the form that DTensor gives it."""

from ... import native
from ...definitions.base import AttrDef, Verbatim


@native.cpp_class("mlir::dtensor::MeshAttr")
class MeshAttr(AttrDef):
    """A grid of devices."""

    name = "dtensor.mesh"
    syntax = Verbatim("cpp_class", "mlir::dtensor::MeshAttr")


@native.cpp_class("mlir::dtensor::LayoutAttr")
class LayoutAttr(AttrDef):
    """How a tensor's dimensions are spread over a mesh."""

    name = "dtensor.layout"
    syntax = Verbatim("cpp_class", "mlir::dtensor::LayoutAttr")
