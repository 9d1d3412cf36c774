"""MLIR's operations and values."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from xdsl.dialects.builtin import LocationAttr, UnknownLoc, UnregisteredOp
from xdsl.ir import (
    Attribute,
    Block,
    BlockArgument,
    Operation,
    OpResult,
    Region,
    SSAValue,
    Use,
)

from ..compat import storage
from ..compat.retyping import set_type as set_type
from ..compat.storage import type_of_value
from .opaque import NULL, Undecided, is_null

_T = TypeVar("_T")
_Op = TypeVar("_Op", bound=Operation)

# A null value, whose type is null.
ABSENT: SSAValue = Block(arg_types=[NULL]).args[0]


# `op.operands` would make a view, whose every method is slow.
all_operands = storage.operands_of


def cast_to(cls: Callable[..., _T], value: Any) -> _T:
    """C++'s `cast`, which does not look."""
    taken: _T = value
    return taken


def or_absent(value: SSAValue | None) -> SSAValue:
    return ABSENT if value is None else value


def value_at(values: Sequence[SSAValue], index: int) -> SSAValue:
    return values[index] if 0 <= index < len(values) else ABSENT


def types_of(values: Iterable[SSAValue]) -> tuple[Attribute, ...]:
    return tuple(map(type_of_value, values))


def entry_arguments(region: Region) -> Sequence[BlockArgument]:
    return region.first_block.args if region.first_block else ()


# Attributes.


def attribute_of(op: Operation, name: str) -> Attribute:
    return op.properties.get(name, op.attributes.get(name, NULL))


def all_attributes(op: Operation) -> tuple[tuple[str, Attribute], ...]:
    """The inherent ones too, but no native property."""
    layout = getattr(op, "_layout", None)
    found = op.properties
    if layout and (native := layout.native_names):
        found = {name: value for name, value in found.items() if name not in native}
    return tuple(sorted((found | op.attributes if op.attributes else found).items()))


def set_attribute(op: Operation, name: str, value: Attribute) -> None:
    """A null one is removed. A method's caller may give a plain value, as to a field."""
    layout = getattr(op, "_layout", None)
    if not (is_null(value) or isinstance(value, Attribute)):
        fields = [f for f in (layout.attributes if layout else ()) if f.name == name]
        if not fields:
            raise TypeError(f"'{name}' takes an attribute, not {value!r}")
        value = fields[0].convert(value)
    is_inherent = name in (layout.property_names if layout else op.properties)
    table = op.properties if is_inherent else op.attributes
    if is_null(value):
        table.pop(name, None)
    else:
        table[name] = value


# Classes.


def name_of(op: Operation) -> str:
    return op.op_name.data if isinstance(op, UnregisteredOp) else op.name


def is_named(op: Operation | None, name: str) -> bool:
    return op is not None and name_of(op) == name


def is_one_of(op: Operation | None, *names: str, dialects: str) -> bool:
    """Whether it has a trait that, of the ops of `dialects`, just `names` have."""
    if op is None or op.name in names:
        return op is not None
    dialect = op.name.partition(".")[0]
    if dialect == "builtin" or dialect in dialects.split():
        return False
    raise Undecided(f"the traits of '{op.name}' are not known")


def instance(op: Operation | None, cls: type[_Op]) -> _Op | None:
    """`dyn_cast` to a generated class."""
    return op if isinstance(op, cls) else None


def op_if(op: Operation | None, test: Callable[[Operation], bool]) -> Any:
    return op if op is not None and test(op) else None


def parent_where(inner: Operation | Region, test: Callable[[Operation], bool]) -> Any:
    op = inner.parent_op()
    while op is not None and not test(op):
        op = op.parent_op()
    return op


# Values and their uses.


def defining_op(value: SSAValue) -> Operation | None:
    return value.op if isinstance(value, OpResult) else None


def block_of(value: SSAValue) -> Block | None:
    owner = value.owner
    return owner if isinstance(owner, Block) else owner.parent


def location_of(value: SSAValue) -> LocationAttr:
    if isinstance(value, BlockArgument):
        return value.location
    return value.op.location if isinstance(value, OpResult) else UnknownLoc()


def name_of_value(value: SSAValue) -> str:
    """For a message. Only a printer numbers the values that have no name."""
    return f"%{value.name_hint}" if value.name_hint else "<<UNKNOWN SSA VALUE>>"


def uses_of(*values: SSAValue) -> Sequence[Use]:
    return [use for value in values for use in value.uses]


def users_of(*values: SSAValue) -> Sequence[Operation]:
    return [use.operation for use in uses_of(*values)]


def uses_by(op: Operation) -> Sequence[Use]:
    return [*storage.uses_of(op)]


def value_of(use: Use) -> SSAValue:
    return all_operands(use.operation)[use.index]


def group_span(op: Any, kind: str, index: int) -> tuple[int, int]:
    """Where one of the groups of its "operands" or "results" starts, and its size."""
    sizes = [len(group.items(op)) for group in getattr(op._layout, kind).fields]
    return sum(sizes[:index]), sizes[index]


def group_items(op: Any, kind: str, index: int) -> Sequence[SSAValue]:
    start, size = group_span(op, kind, index)
    return tuple(getattr(op, kind)[start : start + size])
