"""The native traits of the `nvvm` dialect."""

from ... import native
from ...ops.traits import Trait


@native.trait("mlir::OpTrait::NVVMRequiresSM")
@native.trait("mlir::OpTrait::NVVMRequiresSMa")
class NeedsArchitecture(Trait):
    """It is checked against the target of the module, when that is serialised."""
