"""What the builders of MLIR's own ops do, for a build that lacks their C++."""

from collections.abc import Iterable

from xdsl.builder import Builder
from xdsl.dialects.builtin import FloatAttr, IntegerAttr
from xdsl.ir import Attribute, Operation, SSAValue

from . import attributes, types
from .op_names import state_of
from .opaque import same_type
from .states import State


def fill(
    state: State, operands: Iterable[SSAValue], results: Iterable[Attribute]
) -> None:
    state.operands += operands
    state.types += results


def constant(state: State, value: Attribute) -> None:
    state.properties["value"] = value
    state.types.append(attributes.type_of(value))


def is_constant_of(value: Attribute, type: Attribute) -> bool:
    """Whether an `arith.constant` of that type can hold the value."""
    if not (attributes.is_typed(value) and same_type(attributes.type_of(value), type)):
        return False
    if isinstance(value, IntegerAttr):
        return types.is_signless(type) or types.is_index(type)
    return isinstance(value, FloatAttr) or attributes.is_elements(value)


def inserted_constant(
    builder: Builder, value: Attribute, type: Attribute, where: Attribute
) -> Operation | None:
    if not is_constant_of(value, type):
        return None
    constant(state := state_of("arith.constant", where), value)
    return builder.insert(state.create())
