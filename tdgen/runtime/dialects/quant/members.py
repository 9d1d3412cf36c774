"""What C++ reads of a quantized type's storage and scales."""

from collections.abc import Sequence
from typing import Any

from ... import native
from .types import Scale, Storage


def _storage(type: Any) -> Storage:
    found: Storage = type.storage
    return found


def _scales(type: Any) -> Sequence[Scale]:
    return [type.scales] if isinstance(type.scales, Scale) else list(type.scales)


@native.helper("mlir::quant::QuantizedType::getStorageTypeMin")
@native.helper("mlir::quant::UniformQuantizedType::getStorageTypeMin")
@native.helper("mlir::quant::UniformQuantizedPerAxisType::getStorageTypeMin")
def lowest(type: Any) -> int:
    return _storage(type).min if hasattr(type, "storage") else 0


@native.helper("mlir::quant::QuantizedType::getStorageTypeMax")
@native.helper("mlir::quant::UniformQuantizedType::getStorageTypeMax")
@native.helper("mlir::quant::UniformQuantizedPerAxisType::getStorageTypeMax")
def highest(type: Any) -> int:
    return _storage(type).max if hasattr(type, "storage") else 0


@native.helper("mlir::quant::UniformQuantizedType::getScale")
def scale(type: Any) -> float:
    return _scales(type)[0].scale


@native.helper("mlir::quant::UniformQuantizedType::getZeroPoint")
def zero_point(type: Any) -> int:
    return _scales(type)[0].zero_point


@native.helper("mlir::quant::UniformQuantizedPerAxisType::getScales")
def scales(type: Any) -> Sequence[float]:
    return [each.scale for each in _scales(type)]


@native.helper("mlir::quant::UniformQuantizedPerAxisType::getZeroPoints")
def zero_points(type: Any) -> Sequence[int]:
    return [each.zero_point for each in _scales(type)]


@native.helper("mlir::quant::UniformQuantizedPerAxisType::getQuantizedDimension")
def axis(type: Any) -> int:
    return int(type.axes)
