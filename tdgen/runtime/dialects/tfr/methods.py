"""The interface methods of TFR's functions and calls."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import ArrayAttr
from xdsl.ir import Attribute, Operation, Region, SSAValue

from ... import native
from ...mlir_api import types
from ...mlir_api.opaque import NULL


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


@native.method("tfr.func", "getCallableRegion")
def callable_region(op: Any) -> Region | None:
    return op.regions[0] if op.regions and op.regions[0].blocks else None


@native.method("tfr.call", "getCallableForCallee")
def called_symbol(op: Any) -> Any:
    return op.callee


@native.method("tfr.call", "setCalleeFromCallable")
def set_callee(op: Any, callee: Any) -> None:
    op.callee = callee


@native.method("tfr.call", "getArgOperands")
def call_arguments(op: Any) -> Sequence[SSAValue]:
    return tuple(op.operands)


def _home(op: Any, name: str) -> dict[str, Attribute]:
    """Only later definitions of `tfr.func` declare these attributes."""
    home: dict[str, Attribute] = (
        op.properties if hasattr(type(op), name) else op.attributes
    )
    return home


def _entries(op: Operation, name: str) -> ArrayAttr[Attribute] | None:
    found = op.get_attr_or_prop(name)
    return found if isinstance(found, ArrayAttr) else None


@native.method("tfr.func", "getArgAttrsAttr")
def argument_attributes(op: Operation) -> ArrayAttr[Attribute] | None:
    return _entries(op, "arg_attrs")


@native.method("tfr.func", "setArgAttrsAttr")
def set_argument_attributes(op: Operation, entries: Attribute) -> None:
    _home(op, "arg_attrs")["arg_attrs"] = entries


@native.method("tfr.func", "removeArgAttrsAttr")
def remove_argument_attributes(op: Operation) -> Attribute:
    return _home(op, "arg_attrs").pop("arg_attrs", NULL)


@native.method("tfr.func", "getResAttrsAttr")
def result_attributes(op: Operation) -> ArrayAttr[Attribute] | None:
    return _entries(op, "res_attrs")


@native.method("tfr.func", "setResAttrsAttr")
def set_result_attributes(op: Operation, entries: Attribute) -> None:
    _home(op, "res_attrs")["res_attrs"] = entries


@native.method("tfr.func", "removeResAttrsAttr")
def remove_result_attributes(op: Operation) -> Attribute:
    return _home(op, "res_attrs").pop("res_attrs", NULL)
