"""What the predicates of the `sparse_tensor` dialect ask of types."""

import re

from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import NULL, ir_name, parameter
from ...mlir_api.types import (
    encoding,
)


@native.helper("mlir::sparse_tensor::getSparseTensorEncoding")
def sparse_encoding(t: Attribute) -> Attribute:
    if ir_name(t) == "!sparse_tensor.storage_specifier":
        found: Attribute = parameter(t, "encoding")
        return found
    return encoding(t) if ir_name(encoding(t)) == "#sparse_tensor.encoding" else NULL


@native.helper("mlir::sparse_tensor::getSparseTensorEncoding::isSlice")
def is_slice(sparse: Attribute) -> bool:
    return re.search(r"#sparse_tensor\W+slice\b", str(sparse)) is not None
