"""The copies that C++ makes of values which Python would share."""

from ..python.code import (
    Bracketed,
    Expr,
    Joined,
    Symbol,
    call,
)
from .scope import Scope
from .sorts import (
    Sort,
)
from .terms import (
    Term,
    api,
    python,
)


def copy_of(scope: Scope, term: Term, expr: Expr, wanted: Sort) -> Expr:
    """Of `expr`, which is `term` converted to `wanted`."""
    parts = wanted.items if wanted.name == "tuple" else (wanted,)
    is_lent = term.is_lent and expr == term.expr
    if not any(map(scope.catalog.is_mutable, parts)) or (_is_new(expr) and not is_lent):
        return expr
    if wanted.is_list and not scope.catalog.is_mutable(wanted.item):
        return python("list", expr)
    return call(api("structs", "copied"), expr)


def _is_new(expr: Expr) -> bool:
    """Whether it makes its value, as a call or a display does."""
    match expr:
        case Bracketed(Symbol("typing", "cast"), "()", (_, inner)):
            return _is_new(inner)
        case Bracketed(Joined((_, ".get")), "()"):
            return False
    return expr == "None" or (
        isinstance(expr, Bracketed) and (expr.brackets == "()" or not expr.head)
    )
