"""Changes to an op that also give a value. A call of one is kept even if that is unused."""

from xdsl.ir import Attribute, Operation

from .opaque import NULL
from .operations import attribute_of, set_attribute


def remove_attribute(op: Operation, name: str) -> Attribute:
    removed = attribute_of(op, name)
    set_attribute(op, name, NULL)
    return removed
