"""The interface methods of TFR's functions and calls."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Attribute, Operation, Region, SSAValue
from xdsl.traits import SymbolTable

from ... import native
from ...mlir_api import types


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
