"""The result types that the `ptr` dialect infers in C++."""

from typing import Any

from xdsl.ir import Attribute

from ... import native
from ...mlir_api import types


@native.inference("ptr.ptr_add")
def moved(op: Any) -> list[Attribute]:
    """One pointer and many offsets give many pointers."""
    base, offset = op.operand_types
    if not types.is_shaped(offset):
        return [base]
    if not types.is_shaped(base):
        return [types.with_element_type(offset, base)]
    if type(base) is not type(offset) or types.shape(base) != types.shape(offset):
        raise ValueError(f"{base} and {offset} differ in shape")
    return [base]
