"""The native traits of the `chlo` dialect."""

from ... import native
from ...ops.traits import Trait


@native.trait("mlir::chlo::OpTrait::Broadcasting")
class Marker(Trait):
    """States a property, and checks nothing."""
