"""TFR's types, and the checks and interfaces of its ops."""

import re
from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, StringAttr, VectorType
from xdsl.ir import Attribute, Operation, Region, SSAValue
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.traits import SymbolTable
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...definitions import kinds
from ...definitions.base import TypeDef
from ...definitions.formats import Format
from ...definitions.parameters import Parameter
from ...mlir_api import types
from ...mlir_api.operations import attribute_of
from ..builtin.functions import FunctionSyntax

_IDENTIFIER = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)


class _Keys(kinds.Array[str]):
    """Nothing, `<T>` or `<[N, T]>`. The square brackets may be left out."""

    def __init__(self) -> None:
        super().__init__(kinds.STRING)

    def parse(self, parser: AttrParser) -> tuple[str, ...]:
        if not parser.parse_optional_punctuation("<"):
            return ()
        is_list = parser.parse_optional_punctuation("[")
        keys = parser.parse_comma_separated_list(
            parser.Delimiter.NONE, parser.parse_identifier
        )
        if is_list:
            parser.parse_punctuation("]")
        parser.parse_punctuation(">")
        return tuple(keys)

    def print(self, printer: Printer, value: tuple[str, ...]) -> None:
        if value:
            keys = ", ".join(value)
            printer.print_string(f"<[{keys}]>" if len(value) > 1 else f"<{keys}>")


class _KeyedType(TypeDef):
    attr_keys = Parameter(_Keys())
    """The attributes of the op that fix its element types and length, such as `T`."""

    syntax = Format(attr_keys)

    def __init__(self, attr_keys: Sequence[str] = ()) -> None:
        super().__init__(attr_keys)

    def verify(self) -> None:
        for key in self.attr_keys:
            if not _IDENTIFIER.fullmatch(key):
                raise VerifyException(f"{key!r} is not the name of an attribute")


@native.cpp_class("mlir::TFR::TFRTensorType")
class TFRTensorType(_KeyedType):
    """A tensor of any shape."""

    name = "tfr.tensor"


@native.cpp_class("mlir::TFR::TFRTensorListType")
class TFRTensorListType(_KeyedType):
    """Any number of tensors."""

    name = "tfr.tensor_list"


@native.cpp_class("mlir::TFR::TFRAttrType")
class TFRAttrType(TypeDef):
    """An attribute as a value: a type, a string, a symbol or an array."""

    name = "tfr.attr"

    def __init__(self) -> None:
        super().__init__()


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


@native.syntax("tfr.func")
class FuncSyntax(FunctionSyntax):
    """That of `func.func`."""


@native.verifier("tfr.func")
def verify_func(op: Any) -> None:
    inputs, outputs = argument_types(op), result_types(op)
    _check_arguments(op, inputs)
    undefined = _undefined_keys(op, inputs, "argument")
    if not all(isinstance(type, _KeyedType) for type in outputs):
        raise VerifyException(
            "None tfr.tensor/tfr.tensor_list results aren't allowed as a result."
        )
    undefined += _undefined_keys(op, outputs, "result")
    if undefined:
        raise VerifyException(f"Undefined attributes are used: {','.join(undefined)}")


def _check_arguments(op: Any, inputs: Sequence[Attribute]) -> None:
    is_tensor = [isinstance(type, _KeyedType) for type in inputs]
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
    keyed = [type for type in signature if isinstance(type, _KeyedType)]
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


@native.method("tfr.func", "getArgumentTypes")
def argument_types(op: Any) -> Sequence[Attribute]:
    return types.input_types(op.function_type)


@native.method("tfr.func", "getResultTypes")
def result_types(op: Any) -> Sequence[Attribute]:
    return types.output_types(op.function_type)


@native.method("tfr.func", "cloneTypeWith")
def type_with(
    op: Any, inputs: Sequence[Attribute], outputs: Sequence[Attribute]
) -> Attribute:
    return types.function_type(inputs, outputs)


@native.method("tfr.func", "setFunctionTypeAttr")
def set_function_type(op: Any, type: Attribute) -> None:
    op.function_type = type


@native.method("tfr.func", "getCallableRegion")
def callable_region(op: Any) -> Region | None:
    return op.regions[0] if op.regions and op.regions[0].blocks else None


@native.method("tfr.call", "getCallableForCallee")
def called_symbol(op: Any) -> Any:
    return op.callee


@native.method("tfr.call", "setCalleeFromCallable")
def set_callee(op: Any, callee: Any) -> None:
    op.callee = callee


@native.method("tfr.call", "resolveCallable")
def called_function(op: Any) -> Operation | None:
    ancestor = op.parent_op()
    while ancestor is not None and not ancestor.has_trait(SymbolTable):
        ancestor = ancestor.parent_op()
    return None if ancestor is None else SymbolTable.lookup_symbol(ancestor, op.callee)


@native.method("tfr.call", "getArgOperands")
def call_arguments(op: Any) -> Sequence[SSAValue]:
    return tuple(op.operands)
