"""The interface methods of the `tensor` dialect's ops."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Attribute, Operation, SSAValue

from ... import native
from ...mlir_api import types
from ...mlir_api.opaque import same_type


@native.method("tensor.cast", "areCastCompatible")
def changes_only_knowledge(
    cls: type[Operation], inputs: Sequence[Attribute], outputs: Sequence[Attribute]
) -> bool:
    both = inputs[0], outputs[0]
    is_same = same_type(*map(types.element_type, both))
    return is_same and types.shapes_are_compatible(*both)


@native.method("tensor.bitcast", "areCastCompatible")
def keeps_width(
    cls: type[Operation], inputs: Sequence[Attribute], outputs: Sequence[Attribute]
) -> bool:
    is_as_wide = types.element_width(inputs[0]) == types.element_width(outputs[0])
    return is_as_wide and types.shapes_are_compatible(inputs[0], outputs[0])


@native.method("tensor.insert", "getDpsInitsMutable")
@native.method("tensor.insert_slice", "getDpsInitsMutable")
def destination(op: Any) -> Sequence[SSAValue]:
    return (op.dest,)


@native.method("tensor.extract_slice", "getArrayAttrMaxRanks")
def ranks_of_source(op: Any) -> Sequence[int]:
    return (types.rank(op.source.type),) * 3


@native.method("tensor.insert_slice", "getArrayAttrMaxRanks")
@native.method("tensor.parallel_insert_slice", "getArrayAttrMaxRanks")
def ranks_of_destination(op: Any) -> Sequence[int]:
    return (types.rank(op.dest.type),) * 3
