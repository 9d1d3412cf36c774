"""The interface methods of the `func` dialect's functions and calls."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Attribute, Region, SSAValue

from ... import native
from ..builtin import callables


@native.method("func.func", "getArgumentTypes")
def argument_types(op: Any) -> Sequence[Attribute]:
    return callables.CanBeCalled.get_argument_types(op)


@native.method("func.func", "getResultTypes")
def result_types(op: Any) -> Sequence[Attribute]:
    return callables.CanBeCalled.get_result_types(op)


@native.method("func.func", "getCallableRegion")
def callable_region(op: Any) -> Region | None:
    return None if is_declaration(op) else op.regions[0]


@native.method("func.func", "isDeclaration")
def is_declaration(op: Any) -> bool:
    return op.regions[0].first_block is None


@native.method("func.call", "getCallableForCallee")
@native.method("func.call_indirect", "getCallableForCallee")
def callee(op: Any) -> Any:
    return op.callee


@native.method("func.call", "setCalleeFromCallable")
@native.method("func.call_indirect", "setCalleeFromCallable")
def set_callee(op: Any, callee: Any) -> None:
    op.callee = callee


@native.method("func.call", "getArgOperands")
def call_arguments(op: Any) -> Sequence[SSAValue]:
    return tuple(op.operands)


@native.method("func.call_indirect", "getArgOperands")
def indirect_arguments(op: Any) -> Sequence[SSAValue]:
    return tuple(op.operands)[1:]
