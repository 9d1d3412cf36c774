"""An attribute's say on the tensor types whose encoding it is."""

from contextlib import suppress
from typing import Any

from xdsl.dialects.builtin import TensorType

from ..mlir_api.diagnostics import error
from ..ops.faults import require, unless_undecided


@unless_undecided
def check_tensor(encoding: Any, tensor: TensorType[Any]) -> None:
    """The parser calls it, as `__check_tensor__` of a `VerifiableTensorEncoding`."""
    with suppress(NotImplementedError):
        sizes, element = tensor.get_shape(), tensor.element_type
        require(encoding.verify_encoding(sizes, element, error) is not False)
