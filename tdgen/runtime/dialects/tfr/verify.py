"""The checks of TFR's ops."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, StringAttr, VectorType
from xdsl.ir import Attribute
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...mlir_api import types
from ...mlir_api.operations import attribute_of
from .methods import argument_types, result_types
from .types import KeyedType, TFRTensorListType, TFRTensorType


@native.verifier("tfr.constant_tensor")
def verify_constant_tensor(op: Any) -> None:
    given, made = op.arg.type, op.out.type
    if isinstance(made, TFRTensorType):
        return
    if not types.has_static_shape(made):
        raise VerifyException("output type should be static and ranked.")
    sizes, element = types.shape(made), types.element_type(made)
    if not sizes:
        if element != given:
            raise VerifyException("input and output should have the same scalar types.")
    elif not isinstance(given, VectorType):
        raise VerifyException("input can not be converted to an output tensor.")
    elif (sizes, element) != (types.shape(given), types.element_type(given)):
        raise VerifyException(
            "input and output should have same shape and element type."
        )


@native.verifier("tfr.func")
def verify_func(op: Any) -> None:
    inputs, outputs = argument_types(op), result_types(op)
    _check_arguments(op, inputs)
    undefined = _undefined_keys(op, inputs, "argument")
    if not all(isinstance(type, KeyedType) for type in outputs):
        raise VerifyException(
            "None tfr.tensor/tfr.tensor_list results aren't allowed as a result."
        )
    undefined += _undefined_keys(op, outputs, "result")
    if undefined:
        raise VerifyException(f"Undefined attributes are used: {','.join(undefined)}")


def _check_arguments(op: Any, inputs: Sequence[Attribute]) -> None:
    is_tensor = [isinstance(type, KeyedType) for type in inputs]
    for index, type in enumerate(inputs):
        if types.is_tensor(type):
            raise VerifyException("Builtin TensorType isn't allowed as the argument.")
        if not is_tensor[index] and not _is_named(op, index):
            raise VerifyException(
                f"{index} attribute argument doesn't have a tfr.name attribute."
            )
    if is_tensor != sorted(is_tensor, reverse=True):
        raise VerifyException(
            "tfr.tensor/tfr.tensor_list argument should be before non tensor arguments."
        )


def _is_named(op: Any, index: int) -> bool:
    listed = attribute_of(op, "arg_attrs")
    found = listed.data[index : index + 1] if isinstance(listed, ArrayAttr) else ()
    return any(
        isinstance(own, DictionaryAttr)
        and isinstance(own.data.get("tfr.name"), StringAttr)
        for own in found
    )


def _undefined_keys(op: Any, signature: Sequence[Attribute], noun: str) -> list[str]:
    """With any, only position can tell which tensors a list takes, so that must be clear."""
    keyed = [type for type in signature if isinstance(type, KeyedType)]
    is_list = [isinstance(type, TFRTensorListType) for type in keyed]
    # TensorFlow reads the keys of no result that follows a list.
    if noun == "result" and any(is_list):
        keyed = keyed[: is_list.index(True) + 1]
    undefined = [
        key
        for type in keyed
        for key in type.attr_keys
        if key not in op.attributes and key not in op.properties
    ]
    if undefined and is_list != sorted(is_list):
        raise VerifyException(
            f"tfr.tensor {noun} should be before tfr.tensor_list {noun}."
        )
    if undefined and sum(is_list) > 1:
        raise VerifyException(f"More than one tfr.tensor_list {noun} isn't allowed.")
    return undefined
