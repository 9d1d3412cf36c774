"""Changes a value's type in place, as MLIR does. xDSL would replace the value."""

from xdsl.ir import Attribute, SSAValue


def set_type(value: SSAValue, type: Attribute) -> None:
    value._type = type
