"""The copies that C++ makes of values which Python would share."""

from ..python.code import Bracketed, Expr, Joined, Symbol, call
from .plans import plan_arguments
from .scope import Scope
from .sorts import REFERENCES, Sort
from .terms import Term, api, opaque, python

_ITEM = opaque("at")


def copy_of(scope: Scope, term: Term, expr: Expr, wanted: Sort) -> Expr:
    """Of `expr`, which is `term` converted to `wanted`."""
    is_lent = term.is_lent and expr == term.expr
    if not can_change(scope, wanted) or (_is_new(expr) and not is_lent):
        return expr
    if term.is_moved and expr == term.expr:
        return call(api("structs", "taken"), expr)
    if wanted.is_list and not can_change(scope, wanted.item):
        return python("list", expr)
    return call(api("structs", "copied"), expr, *plan_arguments(wanted))


def can_change(scope: Scope, sort: Sort) -> bool:
    """Whether it, or a part of it, changes in place."""
    if sort.name in ("tuple", "optional", "FailureOr", "variant"):
        is_own = sort.origin != REFERENCES
        return is_own and any(can_change(scope, item) for item in sort.items)
    return scope.catalog.is_mutable(sort)


def _is_new(expr: Expr) -> bool:
    """Whether it makes its value, as a call or a display does."""
    match expr:
        case Bracketed(Symbol("typing", "cast"), "()", (_, inner)):
            return _is_new(inner)
        case Bracketed(Joined((_, ".get")), "()"):
            return False
        case Bracketed(head, brackets):
            return not head or (brackets == "()" and head != _ITEM)
    return expr == "None"
