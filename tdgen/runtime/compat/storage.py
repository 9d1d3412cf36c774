"""Direct access to what an op and a value store.

xDSL's public accessors make a view object at each use, which would cost a verifier or a
constructor most of its time.
"""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any

from xdsl.dialects.builtin import MemRefType, TensorType
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue, SSAValues, Use

from .mends import mend, replace

operands_of: Callable[[Operation], SSAValues] = attrgetter("_operands")
successors_of: Callable[[Operation], tuple[Block, ...]] = attrgetter("_successors")
next_op_of: Callable[[Operation], Operation | None] = attrgetter("_next_op")
uses_of: Callable[[Operation], tuple[Use, ...]] = attrgetter("_operand_uses")
type_of_value: Callable[[SSAValue], Attribute] = attrgetter("_type")
_data = attrgetter("data")
# The indexing and slicing of xDSL's tuples are several times slower.
item_at: Callable[[Any, Any], Any] = tuple.__getitem__

# The same properties, without a call of Python code.
replace(SSAValue, "type", property(type_of_value))
for _owner, _names in (
    (Operation, ("next_op", "prev_op")),
    (Block, ("args", "first_op", "last_op", "next_block")),
    (Region, ("first_block", "last_block")),
    (Use, ("operation", "index")),
):
    for _name in _names:
        replace(_owner, _name, property(attrgetter(f"_{_name}")))


def _types(values_of: Callable[[Any], Iterable[SSAValue]]) -> property:
    return property(lambda owner: tuple(map(type_of_value, values_of(owner))))


replace(Operation, "operand_types", _types(operands_of))
replace(Operation, "result_types", _types(attrgetter("results")))
replace(Block, "arg_types", _types(attrgetter("_args")))


@mend(SSAValues, "__getitem__")
def _part(self: SSAValues, index: Any) -> Any:
    found = item_at(self, index)
    return SSAValues(found) if type(index) is slice else found


def _shape(self: Any) -> tuple[int, ...]:
    return tuple(map(_data, self.shape.data))


for _shaped in (MemRefType, TensorType):
    replace(_shaped, "get_shape", _shape)


@mend(Operation)
def parent_op(self: Operation) -> Operation | None:
    block = self.parent
    return None if block is None or block.parent is None else block.parent.parent


def set_first_operands(op: Operation, operands: Sequence[SSAValue]) -> None:
    """Give operands to an op that has had none."""
    uses = []
    for index, value in enumerate(operands):
        uses.append(use := Use(op, index))
        value.add_use(use)
    op._operands, op._operand_uses = SSAValues(operands), tuple(uses)


def signature(op: Operation, lead: object) -> tuple[object, ...]:
    """How many parts of each kind an op has, and its types and properties by identity."""
    results, properties = op.results, op.properties
    parts = [lead, len(results), len(op.regions), len(op._successors)]
    for value in op._operands + results:
        parts.append(id(value._type))
    if properties:
        for name, held in properties.items():
            parts += name, id(held)
    return tuple(parts)
