"""What StableHLO's specification asks of quantized and bounded tensors."""

from xdsl import traits
from xdsl.dialects.builtin import DYNAMIC_INDEX
from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import ir_name, parameter
from ...mlir_api.types import dynamic_count, element_type, encoding, has_rank, shape
from ...ops.traits import Trait
from ..quant.types import Scale, UniformQuantizedType


@native.helper("mlir::hlo::isValidStablehloQuantizedElementType")
def can_store_zero_points(t: Attribute) -> bool:
    if not isinstance(t, UniformQuantizedType):
        return False
    scales = (t.scales,) if isinstance(t.scales, Scale) else t.scales
    return all(
        isinstance(scale, Scale) and t.storage.min <= scale.zero_point <= t.storage.max
        for scale in scales
    )


@native.helper("mlir::hlo::isValidQuantizedDimension")
def has_scale_per_slice(t: Attribute) -> bool:
    element = element_type(t)
    if not has_rank(t) or not isinstance(element, UniformQuantizedType):
        return True
    axis = element.axes
    if not isinstance(axis, int):
        return True
    return shape(t)[axis : axis + 1] in ((len(element.scales),), (DYNAMIC_INDEX,))


@native.helper("mlir::hlo::hasSingleBoundedDimension")
def has_one_bounded_dimension(t: Attribute) -> bool:
    extensions = encoding(t)
    if not ir_name(extensions).endswith((".bounds", ".type_extensions")):
        return False
    bounds = [b for b in parameter(extensions, "bounds") if b != DYNAMIC_INDEX]
    return len(bounds) == dynamic_count(t) == 1


@native.trait("mlir::hlo::OpTrait::BroadcastingElementwise")
class Marker(Trait):
    """States a property, and checks nothing."""


@native.trait("mlir::hlo::OpTrait::IsCommutative")
class Commutes(traits.Commutative):
    """As MLIR's own trait."""
