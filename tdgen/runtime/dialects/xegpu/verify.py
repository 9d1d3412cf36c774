"""What the predicates of the `xegpu` dialect ask of types."""

import re

from xdsl.dialects.builtin import IntegerAttr
from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import is_builtin
from ...mlir_api.types import (
    memory_space,
)

_SHARED_SPACES = re.compile(
    r"#(xegpu\W+memory_space\W+slm|xevm\W+addr_space\W+shared|gpu\W+address_space\W+workgroup)\b"
)


@native.helper("mlir::xegpu::isSharedMemory")
def is_shared_memory(t: Attribute) -> bool:
    space = memory_space(t)
    if isinstance(space, IntegerAttr):
        return space.value.data == 3
    return not is_builtin(space) and _SHARED_SPACES.match(str(space)) is not None
