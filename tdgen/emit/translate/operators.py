"""C++'s operators on translated operands."""

from operator import eq, ge, gt, le, lt

from ..python.code import Expr, Joined, call
from .conditions import Condition, all_of
from .sorts import as_list, converted, truth
from .terms import (
    BOOL,
    FLOAT,
    INT,
    NOTHING,
    Sort,
    Term,
    Untranslatable,
    algorithms,
    as_literal,
    chain,
    negated,
    opaque,
    operand,
)

_COMPARISONS = {"<": lt, "<=": le, ">": gt, ">=": ge, "==": eq}
# These could raise in Python, or round another way.
_FUNCTIONS = {
    "/": "quotient",
    "%": "remainder",
    "<<": "shifted_left",
    ">>": "shifted_right",
}


def unary(operator: str, term: Term) -> Term:
    if operator == "*" and term.sort.item:
        return Term(call(opaque("at"), term.expr, "0"), term.sort.item)
    if operator in "*&+":
        return Term(term.expr, term.sort)
    sort = FLOAT if (operator, term.sort) == ("-", FLOAT) else INT
    return Term(Joined((operator, operand(converted(term, sort)))), sort)


def binary(operator: str, left: Term, right: Term) -> Term:
    if operator == "[]":
        items = as_list(left)
        index = converted(right, INT)
        return Term(call(opaque("at"), items.expr, index), items.sort.item or NOTHING)
    if operator in ("==", "!="):
        same = equal(left, right)
        return Term(same if operator == "==" else negated(same), BOOL)
    is_real = FLOAT in (left.sort, right.sort) and operator in (*_COMPARISONS, *"+-*")
    sort = FLOAT if is_real else INT
    first, second = converted(left, sort), converted(right, sort)
    if operator in _COMPARISONS:
        return Term(_compared(operator, first, second), BOOL)
    if operator in _FUNCTIONS:
        return Term(call(algorithms(_FUNCTIONS[operator]), first, second), INT)
    if operator == "+" and (number := as_literal(second) or 0) < 0:
        operator, second = "-", str(-number)
    return Term(chain(operator, first, second), sort)


def equal(left: Term, right: Term) -> Expr:
    if NOTHING in (left.sort, right.sort):
        other = right if left.sort == NOTHING else left
        is_empty = other.sort.item and not other.presence
        return chain("==", other.expr, "()") if is_empty else negated(truth(other))
    sort = common_sort(left.sort, right.sort)
    sides = converted(left, sort), converted(right, sort)
    if sort.name == "attr":
        return call(opaque("same_type"), *sides)
    same = _compared("==", *sides)
    # An empty `std::optional` equals no value.
    present = [term.presence for term in (left, right) if term.presence]
    return all_of(map(Condition, (*present, same))).expr if len(present) == 1 else same


def _compared(operator: str, left: Expr, right: Expr) -> Expr:
    first, second = as_literal(left), as_literal(right)
    if first is None or second is None:
        return chain(operator, left, right)
    return str(_COMPARISONS[operator](first, second))


def common_sort(first: Sort, second: Sort) -> Sort:
    """The sort to which C++ would bring both."""
    if first == second and first.name != "apint":
        return first
    if first.item and second.item:
        return Sort("list", item=common_sort(first.item, second.item))
    for name in ("list", "str", "float", "int", "bool", "attr", "value"):
        for sort in (first, second):
            if sort.name == name:
                return sort._replace(cpp_class="")
    if first.name == "apint":
        return INT
    raise Untranslatable
