"""The result types of the `complex` dialect's ops."""

from typing import Any

from xdsl.ir import Attribute

from ... import native
from ...mlir_api import attributes, types


@native.inference("complex.constant")
def infer_constant(op: Any) -> list[Attribute | None]:
    parts = attributes.items(op.value)
    return [types.complex_type(attributes.type_of(parts[0])) if parts else None]
