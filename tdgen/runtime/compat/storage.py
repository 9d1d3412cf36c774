"""Direct access to what an op and a value store.

xDSL's public accessors make a view object at each use, which would cost a verifier or a
constructor most of its time.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter

from xdsl.ir import Attribute, Block, Operation, Region, SSAValue, SSAValues, Use

from .mends import replace

operands_of: Callable[[Operation], SSAValues] = attrgetter("_operands")
successors_of: Callable[[Operation], tuple[Block, ...]] = attrgetter("_successors")
next_op_of: Callable[[Operation], Operation | None] = attrgetter("_next_op")
uses_of: Callable[[Operation], tuple[Use, ...]] = attrgetter("_operand_uses")
type_of_value: Callable[[SSAValue], Attribute] = attrgetter("_type")

# The same properties, without a call of Python code.
replace(SSAValue, "type", property(type_of_value))
for _owner, _names in (
    (Operation, ("next_op", "prev_op")),
    (Block, ("args", "first_op", "last_op", "next_block")),
    (Region, ("first_block", "last_block")),
):
    for _name in _names:
        replace(_owner, _name, property(attrgetter(f"_{_name}")))


def set_first_operands(op: Operation, operands: Sequence[SSAValue]) -> None:
    """Give operands to an op that has had none."""
    uses = []
    for index, value in enumerate(operands):
        uses.append(use := Use(op, index))
        value.add_use(use)
    op._operands, op._operand_uses = SSAValues(operands), tuple(uses)


def signature(op: Operation) -> tuple[object, ...]:
    """An op's types, properties and attributes, by identity."""
    parts: list[object] = [len(op.results), len(op.properties)]
    for value in op._operands + op.results:
        parts.append(id(value._type))
    for table in (op.properties, op.attributes):
        for name in table:
            parts += name, id(table[name])
    return tuple(parts)
