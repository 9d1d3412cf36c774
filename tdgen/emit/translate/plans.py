"""Tells the runtime, which cannot see a pointer, where a copy ends."""

from ..python.code import Expr, tuple_of
from .sorts import Sort
from .terms import Untranslatable

WHOLE, SHARED = "True", "False"


def plan_of(sort: Sort) -> Expr:
    """As `structs.copied` takes it."""
    if sort.is_optional:
        return plan_of(sort.item)
    if sort.is_address or sort.name == "MutableArrayRef":
        return SHARED
    if sort.kind or sort.name in ("Iterator", "Pointer", "function_ref"):
        return WHOLE
    plans = [plan_of(item) for item in sort.items]
    if all(plan == WHOLE for plan in plans):
        return WHOLE
    if sort.name == "variant":
        raise Untranslatable("a variant that holds a pointer to a struct")
    return tuple_of(plans)


def plan_arguments(sort: Sort) -> list[Expr]:
    return [] if (plan := plan_of(sort)) == WHOLE else [plan]
