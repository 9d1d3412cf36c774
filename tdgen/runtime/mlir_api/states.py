"""MLIR's `OperationState`: all that an op is made of, as a parser or a builder finds it."""

from typing import Any

from xdsl.dialects.builtin import UNKNOWN_LOC, i32
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue

from ..ops.layout import current_sizes
from . import making, named
from .attributes import entries
from .diagnostics import error
from .opaque import NULL, is_builtin
from .parameters import plain

_SIZES = ("operandSegmentSizes", "resultSegmentSizes")


class State:
    def __init__(
        self, op_class: type[Operation], location: Attribute | None = None
    ) -> None:
        self.op_class: Any = op_class
        self.location: Any = UNKNOWN_LOC if location is None else location
        self.operands: list[SSAValue] = []
        self.types: list[Attribute] = []
        self.attributes: list[named.Entry] = []
        self.properties: dict[str, Attribute] = {}
        # `<{...}>`, if a parser has read that whole.
        self.written_properties: Attribute = NULL
        self.successors: list[Block] = []
        self.regions: list[Region] = []
        # `operandSegmentSizes` and `resultSegmentSizes`, if C++ fills them in place.
        self.sizes: dict[str, list[int]] = {}

    def add_region(self) -> Region:
        self.regions.append(region := Region())
        return region

    def create(self) -> Operation:
        if repeated := named.duplicate(self.attributes):
            raise error(
                f"attribute '{repeated[0]}' occurs more than once in the attribute list"
            )
        sizes = {name: making.dense_array(i32, s) for name, s in self.sizes.items()}
        properties = dict(entries(self.written_properties)) | self.properties | sizes
        attributes = {name: a for name, a in self.attributes if a is not NULL}
        for name in _unstorable(self.op_class, attributes):
            del attributes[name]
            properties.pop(name, None)
        # An attribute has the last word on a property of its name.
        for name in properties.keys() & attributes.keys():
            properties[name] = attributes.pop(name)
        for name in attributes.keys() & _SIZES:
            attributes[name] = current_sizes(attributes[name])
        op: Operation = self.op_class.create(
            operands=self.operands,
            result_types=self.types,
            properties=properties,
            attributes=attributes,
            successors=self.successors,
            regions=self.regions,
        )
        op.location = self.location
        return op


def _unstorable(op_class: Any, attributes: dict[str, Attribute]) -> list[str]:
    """MLIR casts an inherent attribute to its class, and one of another becomes null."""
    if not (attributes and getattr(op_class, "uses_properties", False)):
        return []
    return [
        field.name
        for field in op_class._layout.attributes
        if (value := attributes.get(field.name)) is not None
        # Of a dialect's own classes, a constraint may not know which one C++ stores.
        and is_builtin(value)
        and not (field.is_property or field.constraint.can_store(value))
    ]


def attribute_of(state: State, name: str) -> Attribute:
    return state.properties.get(name, NULL)


def set_attribute(state: State, name: str, value: Attribute) -> None:
    if value is NULL:
        state.properties.pop(name, None)
    else:
        state.properties[name] = value


def converted(field: Any, value: object) -> Attribute:
    """A native property's value as the attribute that stores it."""
    stored: Attribute | None = field.convert(plain(value))
    return NULL if stored is None else stored


def segment_sizes(state: State, name: str) -> list[int]:
    layout = state.op_class._layout
    groups = layout.operands if name.startswith("operand") else layout.results
    return state.sizes.setdefault(name, [0] * len(groups.fields))
