"""Tells Python's checkers what C++ knows of a value's class."""

from ..python.code import Expr, Symbol, call
from .scope import Scope
from .sorts import Sort
from .terms import operations


def downcast(scope: Scope, expr: Expr, wanted: Sort) -> Expr:
    annotation = scope.annotation(wanted)
    if annotation == scope.annotation(scope.catalog.root(wanted)):
        return expr
    return taken_as(annotation, expr)


def taken_as(annotation: Expr, expr: Expr) -> Expr:
    """`typing.cast` is an error to a checker that has seen a test for the class."""
    is_class = isinstance(annotation, Symbol) or annotation == "str"
    cast = operations("cast_to") if is_class else Symbol("typing", "cast")
    return call(cast, annotation, expr)
