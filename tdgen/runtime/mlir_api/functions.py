"""The attributes of a function's arguments and results."""

from xdsl.ir import Attribute, Operation

from .attributes import items
from .opaque import NULL, Undecided, at, is_null
from .operations import attribute_of


def attributes_at(function: Operation, name: str, index: int) -> Attribute:
    """One dictionary of `arg_attrs` or `res_attrs`. It is null if none has any."""
    layout = getattr(function, "_layout", None)
    if layout and name not in layout.property_names:
        raise Undecided(f"'{function.name}' has no '{name}'")
    every = attribute_of(function, name)
    return NULL if is_null(every) else at(items(every), index)
