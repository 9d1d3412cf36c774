"""Asks a dialect for the op that holds a constant."""

from typing import Any

from xdsl.ir import Attribute, Operation

from ..rewrite.traits import Canonicalized
from .op_names import CONTEXT
from .opaque import Undecided


def materialized(
    name: str, value: Attribute, type: Attribute, location: Any
) -> Operation:
    context = CONTEXT.get()
    dialect = context and context.get_optional_dialect(name)
    traits = (
        (cls.get_trait(Canonicalized) for cls in dialect.operations) if dialect else ()
    )
    trait = next(filter(None, traits), None)
    make = trait and trait.rules.materializers.get(name)
    op: Operation | None = make(value, type) if make else None
    if op is None:
        raise Undecided(f"no op of '{name}' is known to hold {value}")
    op.location = location
    return op
