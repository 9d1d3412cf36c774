"""The checks of `tf.Conv2D`, and the shape of its result."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX
from xdsl.ir import Attribute
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...mlir_api import attributes, types
from .compatibility import refined
from .verify import incompatible_result

_RANK = 4
_FILTER_FORMAT = "HWIO"


@native.verifier("tf.Conv2D")
def verify_conv2d(op: Any) -> None:
    try:
        (inferred,) = infer_conv2d(op)
    except ValueError as error:
        raise VerifyException(str(error)) from None
    if refined(inferred, op.output.type) is None:
        raise incompatible_result(inferred, op.output.type)


@native.inference("tf.Conv2D")
def infer_conv2d(op: Any) -> Sequence[Attribute]:
    format = attributes.text(op.data_format)
    if sorted(format) != sorted("NHWC"):
        raise ValueError(f"requires the data format NHWC or NCHW, not {format!r}")
    image, window = _sizes(op.input.type, format), _sizes(
        op.filter.type, _FILTER_FORMAT
    )
    margins = _margins(op, format)
    strides = _steps(op.strides, "strides", format)
    dilations = _steps(op.dilations, "dilations", format)
    _check_channels(image["C"], window["I"])
    sizes = {"N": image["N"], "C": window["O"]}
    for axis in "HW":
        room = image[axis]
        if DYNAMIC_INDEX in (room, window[axis]):
            room = DYNAMIC_INDEX
        elif margins is not None:
            room += margins[axis] - (window[axis] - 1) * dilations[axis]
        sizes[axis] = _positions(room, strides[axis])
    element = types.element_type(op.input.type)
    return [types.tensor_type([sizes[axis] for axis in format], element)]


def _sizes(type: Attribute, format: str) -> dict[str, int]:
    if not types.has_rank(type):
        return dict.fromkeys(format, DYNAMIC_INDEX)
    if types.rank(type) != _RANK:
        raise ValueError(f"requires operands to be {_RANK}D tensor")
    return dict(zip(format, types.shape(type), strict=True))


def _check_channels(given: int, taken: int) -> None:
    if given > 0 and taken > 0 and given % taken:
        raise ValueError(
            "requires the number of input channels to be divisible by the number of"
            f" filter input channels; found {given} and {taken}, respectively"
        )


def _integers(array: Attribute) -> list[int]:
    return [attributes.int_value(item) for item in attributes.items(array)]


def _steps(array: Attribute, name: str, format: str) -> dict[str, int]:
    steps = _integers(array)
    if len(steps) != _RANK:
        raise ValueError(f"requires {name} attribute length to be {_RANK}")
    if min(steps) <= 0:
        raise ValueError(f"requires positive {name}")
    return dict(zip(format, steps, strict=True))


def _margins(op: Any, format: str) -> dict[str, int] | None:
    """The padding of both ends together. None if it is whatever the filter needs."""
    mode = attributes.text(op.padding)
    if mode != "EXPLICIT":
        return None if mode == "SAME" else dict.fromkeys(format, 0)
    ends = _integers(op.explicit_paddings)
    if not ends:
        raise ValueError(
            "requires attribute 'explicit_paddings' with 'EXPLICIT' padding mode"
        )
    if len(ends) != 2 * _RANK:
        raise ValueError(
            f"requires explicit_paddings attribute length to be {2 * _RANK}"
        )
    if min(ends) < 0:
        raise ValueError("requires non negative explicit paddings")
    return {axis: ends[2 * i] + ends[2 * i + 1] for i, axis in enumerate(format)}


def _positions(room: int, stride: int) -> int:
    """How many of `room` places the filter stops at."""
    if room == DYNAMIC_INDEX:
        return DYNAMIC_INDEX
    # TensorFlow rounds towards zero, so a filter may overhang by up to two strides.
    if room <= 1 - 2 * stride:
        raise ValueError("requires the filter to fit within the padded input")
    return max(0, (room + stride - 1) // stride)
