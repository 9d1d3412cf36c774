"""What the `tf_executor` dialect asks of operands."""

from xdsl.ir import Operation

from ... import native
from .types import ControlType


@native.helper("mlir::tf_executor::VerifyControlOperandsAfterAllData")
def controls_come_last(op: Operation) -> bool:
    is_control = [isinstance(type, ControlType) for type in op.operand_types]
    return is_control == sorted(is_control)
