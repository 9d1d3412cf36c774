"""The methods of TensorFlow's layout interfaces, which move an op between data formats.

Each changes the op alone, and says whether it could. The caller transposes what is around it.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from xdsl.dialects.builtin import (
    ArrayAttr,
    DenseIntOrFPElementsAttr,
    DictionaryAttr,
    StringAttr,
    f16,
    f32,
)
from xdsl.ir import Attribute, Operation
from xdsl.rewriter import InsertPoint, Rewriter

from ... import native
from ...compat.retyping import set_type
from ...mlir_api import attributes, types
from ...mlir_api.operations import attribute_of

_T = TypeVar("_T")

_FORMATS = {"NCHW", "NHWC"}
_DEVICE_TYPE = re.compile(r"/(?:device:([A-Za-z]\w*)|([CGcg][Pp][Uu]):)")
# The first generation of GPUs with tensor cores.
_VOLTA = 7


def _order(source: str, target: str) -> list[int]:
    """For each dimension of `target`, where `source` has it. Empty if it cannot be done."""
    return list(map(source.index, target)) if {source, target} == _FORMATS else []


def _permuted(items: Sequence[_T], order: Sequence[int]) -> list[_T]:
    """Each dimension may have several items, or none."""
    each = len(items) // len(order)
    return [item for axis in order for item in items[axis * each : (axis + 1) * each]]


def _permute_result(op: Operation, order: Sequence[int]) -> None:
    if types.has_rank(type := (result := op.results[0]).type):
        sizes = _permuted(types.shape(type), order)
        set_type(result, types.with_shape(type, sizes))


@native.method("tf.Conv2D", "UpdateDataFormat")
@native.method("tf.FusedBatchNormV3", "UpdateDataFormat")
def update_data_format(op: Any, data_format: str) -> bool:
    if not (order := _order(op.data_format.data, data_format)):
        return False
    for name in ("dilations", "explicit_paddings", "strides"):
        if (array := getattr(op, name, None)) and array.data:
            setattr(op, name, ArrayAttr(_permuted(array.data, order)))
    op.data_format = StringAttr(data_format)
    _permute_result(op, order)
    return True


@native.method("tf.FusedBatchNormV3", "FoldOperandsPermutation")
def fold_into_batch_norm(op: Any, permutation: Sequence[int]) -> bool:
    """The op takes the format that its operand had before it was transposed."""
    current = op.data_format.data
    earlier = min(_FORMATS - {current})
    return (
        not attributes.bool_value(op.is_training)
        and _order(earlier, current) == list(permutation)
        and update_data_format(op, earlier)
    )


@native.method("tf.Pad", "FoldOperandsPermutation")
def fold_into_pad(op: Any, permutation: Sequence[int]) -> bool:
    """The op gets a new constant, since others may use the old one."""
    constant = op.paddings.owner
    if not (isinstance(constant, Operation) and constant.name == "tf.Const"):
        return False
    held: Any = attribute_of(constant, "value")
    if not attributes.is_dense_ints(held) or op.parent is None:
        return False
    numbers, axes = attributes.numbers(held), range(len(permutation))
    if not axes or len(numbers) != 2 * len(axes) or sorted(permutation) != [*axes]:
        return False
    inverse = sorted(axes, key=permutation.__getitem__)
    paddings = constant.clone()
    paddings.properties["value"] = DenseIntOrFPElementsAttr.from_list(
        held.type, _permuted(numbers, inverse)
    )
    Rewriter.insert_op(paddings, InsertPoint.before(op))
    op.paddings = paddings.results[0]
    _permute_result(op, inverse)
    return True


# Which format is fastest. `devices` is a module's `tf.devices`: a dictionary from each
# device's name to its metadata, or just the names.


def _device_type(name: str) -> str:
    match = _DEVICE_TYPE.search(name)
    return (match[1] or match[2].upper()) if match else ""


def _gpus(op: Operation, devices: Any) -> list[Any]:
    """The metadata of each GPU, unless the op is placed on something else."""
    if _device_type(attributes.text(attribute_of(op, "device"))) not in ("", "GPU"):
        return []
    devices = devices.data if isinstance(devices, DictionaryAttr) else devices
    if not isinstance(devices, Mapping):
        devices = dict.fromkeys(getattr(name, "data", name) for name in devices)
    return [about for name, about in devices.items() if _device_type(name) == "GPU"]


def _suits_tensor_cores(type: Attribute, gpus: Sequence[Any]) -> bool:
    return types.element_type(type) == f16 and min(map(_generation, gpus)) >= _VOLTA


def _generation(metadata: Any) -> int:
    """It is a dictionary, or in later releases an attribute of its own."""
    found = re.search(r"cc_major\W+(\d+)", str(metadata))
    return int(found[1]) if found else 0


@native.method("tf.Conv2D", "GetOptimalLayout")
def layout_of_convolution(op: Any, devices: Any) -> str:
    current: str = op.data_format.data
    if not (gpus := _gpus(op, devices)):
        return current
    if _suits_tensor_cores(op.input.type, gpus):
        return "NHWC"
    window = types.shape(op.filter.type)
    if types.element_type(op.input.type) not in (f16, f32) or len(window) != 4:
        return current
    # With a filter of one point that skips nothing, it is a product of matrices.
    steps = map(attributes.int_value, (*op.strides, *op.dilations))
    return "NHWC" if {*window[:2], *steps} == {1} else "NCHW"


@native.method("tf.FusedBatchNormV2", "GetOptimalLayout")
@native.method("tf.FusedBatchNormV3", "GetOptimalLayout")
def layout_of_batch_norm(op: Any, devices: Any) -> str:
    is_training = attributes.bool_value(op.is_training)
    return layout_by_elements(op, devices if is_training else ())


@native.method("tf.Conv2DBackpropFilter", "GetOptimalLayout")
@native.method("tf.Conv2DBackpropInput", "GetOptimalLayout")
@native.method("tf.FusedBatchNormGradV3", "GetOptimalLayout")
def layout_by_elements(op: Any, devices: Any) -> str:
    current: str = op.data_format.data
    if not (gpus := _gpus(op, devices)):
        return current
    # The first result has the elements of the images and filters.
    return "NHWC" if _suits_tensor_cores(op.results[0].type, gpus) else "NCHW"


@native.method("tf.BiasAdd", "GetOptimalLayout")
@native.method("tf.MaxPool", "GetOptimalLayout")
def fixed_layout(op: Any, devices: Any) -> str:
    current: str = op.data_format.data
    on_gpu = "NHWC" if op.name == "tf.BiasAdd" else "NCHW"
    return on_gpu if _gpus(op, devices) else current


@native.method("tf.Conv2D", "GetLayoutDependentArgs")
@native.method("tf.Conv2D", "GetLayoutDependentResults")
@native.method("tf.FusedBatchNormV3", "GetLayoutDependentArgs")
@native.method("tf.FusedBatchNormV3", "GetLayoutDependentResults")
@native.method("tf.Pad", "GetLayoutDependentArgs")
@native.method("tf.Pad", "GetLayoutDependentResults")
def first_position(op: Any) -> Sequence[int]:
    return (0,)
