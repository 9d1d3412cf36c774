"""What the branches of the `cf` dialect pass to each block."""

from typing import Any

from xdsl.utils.exceptions import VerifyException

from ... import native
from ...compat.storage import operands_of
from ...mlir_api.control_flow import Rows, SuccessorOperands


@native.method("cf.br", "getSuccessorOperands")
def passed_by_branch(op: Any, index: int) -> SuccessorOperands:
    return SuccessorOperands(tuple(operands_of(op)))


@native.method("cf.cond_br", "getSuccessorOperands")
def passed_by_condition(op: Any, index: int) -> SuccessorOperands:
    return SuccessorOperands(op.falseDestOperands if index else op.trueDestOperands)


@native.method("cf.switch", "getSuccessorOperands")
def passed_by_switch(op: Any, index: int) -> SuccessorOperands:
    if index == 0:
        return SuccessorOperands(op.defaultOperands)
    if index > len(rows := Rows(op, "caseOperands")):
        raise VerifyException(f"has no operand segment for successor #{index}")
    return SuccessorOperands(rows[index - 1])
