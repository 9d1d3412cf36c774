"""Conversions among numbers, enums and characters, and the costs of all conversions."""

import re
from collections.abc import Callable
from typing import TypeAlias

from ...cpp import nodes as cpp
from ...cpp.numbers import evaluate
from ..python.code import (
    Expr,
    call,
)
from . import integers
from .emptiness import truth
from .scope import Scope
from .sorts import (
    BOOL,
    CHAR,
    FLOAT,
    IDENTIFIER,
    SINGLE,
    STR,
    Sort,
)
from .terms import (
    Term,
    api,
    as_literal,
)

# What a conversion costs, and a function that writes it.
Route: TypeAlias = tuple[int, Callable[[], Expr]]

EXACT, NEAR, USUAL, USERS, DOWNWARD, ACROSS = 0, 1, 10, 20, 40, 60


def between_scalars(scope: Scope, term: Term, wanted: Sort) -> Route | None:
    have, expr = term.sort, term.expr
    if have.is_whole and wanted.kind == "int":
        return NEAR + (have.kind != "int"), lambda: integers.converted(term, wanted)
    if have.is_whole and wanted == FLOAT:
        return USUAL, lambda: _to_double(expr)
    if have == SINGLE and wanted == FLOAT:
        return NEAR, lambda: expr
    if have == FLOAT and wanted == SINGLE:
        return USUAL + 1, lambda: to_single(expr)
    if have.is_whole and wanted == SINGLE:
        return USUAL + 1, lambda: to_single(_to_double(expr))
    if have.kind == wanted.kind == "enum":
        return EXACT if have.name == wanted.name else ACROSS, lambda: expr
    if have.kind == "int" and wanted.kind == "enum":
        # A native gives an enum as its number.
        return ACROSS, lambda: expr
    if have.is_real and wanted.kind == "int":
        return USUAL, lambda: call("int", expr)
    if wanted == BOOL and (have.is_whole or have.key == "Operation"):
        return USUAL, lambda: truth(scope, term)
    if have == BOOL and wanted.is_status:
        # A native gives a `LogicalResult` as a bool.
        return ACROSS, lambda: expr
    if have == STR and wanted == IDENTIFIER:
        return USUAL, lambda: expr
    if have == CHAR and wanted == STR:
        return USUAL, lambda: expr
    if have == CHAR and wanted.kind == "int":
        code = Term(call(api("strings", "code"), expr), Sort("int8_t", kind="int"))
        return USUAL, lambda: integers.converted(code, wanted)
    if have == CHAR and wanted == BOOL:
        return USUAL, lambda: truth(scope, term)
    if (have.kind == "int" or have == BOOL) and wanted == CHAR:
        return USUAL, lambda: call(api("strings", "letter"), expr)
    return None


def _to_double(whole: Expr) -> Expr:
    return call("float", whole) if as_literal(whole) is None else f"{whole}.0"


def to_single(expr: Expr) -> Expr:
    """The nearest `float`."""
    if isinstance(expr, str) and re.fullmatch(r"-?\d+\.\d+", expr):
        number = evaluate(cpp.Literal(float(expr), "", "float"))
        if number == float(expr):
            return expr
    return call(api("algorithms", "single"), expr)
