"""The checks that the `index` dialect has in C++."""

from collections.abc import Sequence

from xdsl.ir import Attribute, Operation

from ... import native
from ...mlir_api import types


@native.method("index.casts", "areCastCompatible")
@native.method("index.castu", "areCastCompatible")
def changes_index(
    cls: type[Operation], inputs: Sequence[Attribute], outputs: Sequence[Attribute]
) -> bool:
    return types.is_index(inputs[0]) != types.is_index(outputs[0])
