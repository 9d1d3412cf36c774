"""An attribute's say on the tensor types whose encoding it is."""

from contextlib import suppress
from typing import Any

from xdsl.dialects.builtin import TensorType
from xdsl.ir import Attribute

from ..mlir_api.diagnostics import error
from ..mlir_api.opaque import meant
from ..ops.faults import require, unless_undecided


@unless_undecided
def check_tensor(encoding: Attribute, tensor: TensorType[Any]) -> None:
    """By the method of `VerifiableTensorEncoding`, if it has that."""
    if verify := getattr(meant(encoding), "verify_encoding", None):
        with suppress(NotImplementedError):
            require(verify(tensor.get_shape(), tensor.element_type, error) is not False)
