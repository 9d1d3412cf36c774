"""The checks that the `func` dialect has in C++."""

from typing import Any

from xdsl.dialects.builtin import FunctionType
from xdsl.ir import Operation
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...compat.storage import operands_of
from ...mlir_api import attributes
from ...mlir_api.opaque import same_type
from ...mlir_api.operations import attribute_of, types_of
from ...ops.errors import bare
from ..builtin.checks import first_difference


def _signature(function: Operation | None) -> FunctionType | None:
    if function is None or function.name != "func.func":
        return None
    type = function.get_attr_or_prop("function_type")
    return type if isinstance(type, FunctionType) else None


@native.method("func.call", "verifySymbolUses")
def verify_call(op: Any, symbols: Any) -> bool:
    if (signature := _signature(symbols.lookup_symbol(op, op.callee))) is None:
        name = attributes.text(op.callee)
        raise VerifyException(f"'{name}' does not reference a valid function")
    passed, taken = types_of(operands_of(op)), signature.inputs.data
    if len(passed) != len(taken):
        raise VerifyException("incorrect number of operands for callee")
    if (index := first_difference(passed, taken)) is not None:
        raise VerifyException(
            f"operand type mismatch: expected operand type '{taken[index]}', but"
            f" provided '{passed[index]}' for operand number {index}"
        )
    results, given = types_of(op.results), signature.outputs.data
    if len(results) != len(given):
        raise VerifyException("incorrect number of results for callee")
    if (index := first_difference(results, given)) is not None:
        raise VerifyException(f"result type mismatch at index {index}")
    return True


@native.method("func.constant", "verifySymbolUses")
def verify_constant(op: Any, symbols: Any) -> bool:
    if (signature := _signature(symbols.lookup_symbol(op, op.value))) is None:
        name = attributes.text(op.value)
        raise VerifyException(f"reference to undefined function '{name}'")
    if not same_type(signature, op.results[0].type):
        raise VerifyException("reference to function with mismatched type")
    return True


@native.verifier("func.return")
def verify_return(op: Operation) -> None:
    function = op.parent_op()
    if function is None or (signature := _signature(function)) is None:
        return
    given, wanted = types_of(operands_of(op)), signature.outputs.data
    if given == wanted:
        return
    name = attributes.text(attribute_of(function, "sym_name"))
    if len(given) != len(wanted):
        raise VerifyException(
            f"has {len(given)} operands, but enclosing function (@{name}) returns"
            f" {len(wanted)}"
        )
    if (index := first_difference(given, wanted)) is not None:
        raise bare(
            f"type of return operand {index} ('{given[index]}') doesn't match function"
            f" result type ('{wanted[index]}') in function @{name}"
        )
