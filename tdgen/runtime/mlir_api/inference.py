"""What C++ infers result types from, and the shapes that it gives."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeVar, cast

from xdsl.dialects.builtin import DictionaryAttr
from xdsl.ir import Attribute, Operation, Region, SSAValue

from ..compat.implicit import no_implicit_builder
from . import types
from .opaque import NULL, Undecided, is_null
from .states import State

_Op = TypeVar("_Op", bound=Operation)


class Operands(tuple[SSAValue, ...]):
    """Those of an op, from which C++ gets back to the op by making an adaptor."""

    op: Operation

    def __new__(cls, op: Operation) -> Operands:
        made = super().__new__(cls, op.operands)
        made.op = op
        return made


def adaptor(
    cls: type[_Op],
    operands: Sequence[SSAValue],
    attributes: object = NULL,
    properties: object = None,
    regions: Sequence[Region] = (),
) -> _Op:
    """The op that has these operands, or else a stand-in that is no user of them."""
    if isinstance(operands, Operands) and isinstance(operands.op, cls):
        return operands.op
    if isinstance(attributes, Operation):
        properties, regions = attributes, attributes.regions
    state = State(cls)
    state.operands += operands
    if isinstance(attributes, DictionaryAttr):
        state.attributes += attributes.data.items()
    if isinstance(properties, State | Operation):
        state.properties, state.sizes = (
            properties.properties,
            getattr(properties, "sizes", {}),
        )
    with no_implicit_builder():
        (made := state.create()).drop_all_references()
    # They stay where they are.
    made.regions = tuple(regions) or made.regions
    return cast(_Op, made)


class Components(NamedTuple):
    """What is known of a shaped type."""

    # None without a rank.
    sizes: Sequence[int] | None = None
    element: Attribute = NULL
    encoding: Attribute = NULL


def shape_of(type: Attribute) -> Attribute:
    return type if types.is_shaped(type) else NULL


def components_of(type: Attribute) -> Components:
    """Any type but a shaped one is that of the elements."""
    if not types.is_shaped(type):
        return Components(None, type)
    sizes = types.shape(type) if types.has_rank(type) else None
    return Components(sizes, types.element_type(type))


def as_shape(components: Components) -> Attribute:
    sizes, element, encoding = components
    if sizes is None:
        return types.unranked_tensor_type(element)
    return types.tensor_type(sizes, element, encoding)


def tensor_types(inferred: Sequence[Components]) -> list[Attribute]:
    if any(is_null(each.element) for each in inferred):
        raise Undecided("inference gave no element type")
    return list(map(as_shape, inferred))
