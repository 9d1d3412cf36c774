"""C++'s integer types on Python's integers.

A value is wrapped where C++ defines that it is: in a conversion to a type that may not hold
it, in a shift, and in unsigned arithmetic on more than counts. Signed arithmetic is taken
not to overflow.
"""

import operator
from collections.abc import Callable

from msgspec.structs import replace

from ...cpp.numbers import wrapped
from ..python.code import Bracketed, Chain, Expr, Symbol, call
from .sorts import INT, INT64, SIZE, UNSIGNED, Sort, bounds_of, is_unsigned, width_of
from .templates import signed
from .terms import Term, algorithms, api, as_literal, chain

_SMALL = range(1 << 31)
_FOLDED: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "|": operator.or_,
    "&": operator.and_,
    "^": operator.xor,
}
# These could raise in Python, or round another way.
_FUNCTIONS = {
    "/": "quotient",
    "%": "remainder",
    "<<": "shifted_left",
    ">>": "shifted_right",
}
_SPELLED = {"unsigned": UNSIGNED, "long": INT64, "unsigned long": SIZE}
_LEN = Symbol("builtins", "len")
_MODULE = api("integers", "").module


def literal(value: int, is_unsigned: bool = False) -> Term:
    choices = (SIZE,) if is_unsigned else (INT, INT64, SIZE)
    sort = next((s for s in choices if value in bounds_of(s)), SIZE)
    return Term(str(value), sort, is_small=value in _SMALL)


def spelled(value: int, cpp_type: str) -> Term:
    """A literal, of the type that its suffix gives it."""
    term = literal(value)
    return replace(term, sort=_SPELLED.get(cpp_type, term.sort))


def is_small(term: Term) -> bool:
    return term.is_small or (term.sort.kind != "int" and term.sort.is_whole)


def _wrapped(expr: Expr, sort: Sort) -> Expr:
    if (number := as_literal(expr)) is not None:
        return str(wrapped(number, bounds_of(sort)))
    return call(api("integers", sort.name.removesuffix("_t")), expr)


def unwrapped(expr: Expr, width: int = 32) -> Expr:
    """The value before it was wrapped to an unsigned type of at least `width` bits."""
    match expr:
        case Bracketed(Symbol(module, name), _, (inner,)) if module == _MODULE:
            if name.startswith("uint") and int(name[4:]) >= width:
                return inner
    return expr


def converted(term: Term, wanted: Sort) -> Expr:
    if wanted.kind != "int" or term.sort.kind != "int":
        return term.expr
    have, room = bounds_of(term.sort), bounds_of(wanted)
    if have[0] in room and have[-1] in room:
        return term.expr
    if as_literal(term.expr) is not None:
        return _wrapped(term.expr, wanted)
    if term.is_small and width_of(wanted) >= 32:
        return term.expr
    inner = unwrapped(term.expr, width_of(wanted))
    if not is_unsigned(wanted) and width_of(wanted) >= 32 and _is_of_counts(inner):
        return inner
    return _wrapped(inner, wanted)


def in_bit_field(member: Term, width: Term) -> Term:
    """It is stored whole, and narrowed when it is read."""
    name = "unsigned_bits" if is_unsigned(member.sort) else "signed_bits"
    is_promoted = (as_literal(width.expr) or 32) < 32
    expr = call(api("integers", name), member.expr, width.expr)
    return replace(member, expr=expr, sort=INT if is_promoted else member.sort)


def _is_of_counts(expr: Expr) -> bool:
    """Whether it only adds and subtracts lengths and small literals."""
    match expr:
        case Chain("+" | "-", operands):
            return all(map(_is_of_counts, operands))
        case Bracketed(head, "()", items):
            return head == _LEN or (not head and all(map(_is_of_counts, items)))
    return (number := as_literal(expr)) is not None and number in _SMALL


def common(first: Sort, second: Sort) -> Sort:
    """The type in which C++ does arithmetic on the two."""
    ranked = [
        s if s.kind == "int" and width_of(s) >= 32 else INT for s in (first, second)
    ]
    return max(ranked, key=(INT, UNSIGNED, INT64, SIZE).index)


def unary(sign: str, term: Term) -> Term:
    if term.sort.kind == "enum":
        return Term(signed(sign, term.expr), term.sort)
    sort = common(term.sort, INT)
    expr = signed(sign, unwrapped(term.expr, width_of(sort)))
    return Term(_wrapped(expr, sort) if is_unsigned(sort) else expr, sort)


def binary(symbol: str, left: Term, right: Term) -> Term:
    is_shift = symbol in ("<<", ">>")
    sort = common(left.sort, INT if is_shift else right.sort)
    are_small = is_small(left) and is_small(right)
    if symbol in _FUNCTIONS:
        second = right.expr if is_shift else converted(right, sort)
        return _divided(symbol, converted(left, sort), second, sort, are_small)
    if symbol in "|&^":
        is_enum = left.sort.kind == "enum" and left.sort == right.sort
        keeps = is_enum or left.sort.name == right.sort.name == "bool"
        sides = converted(left, sort), converted(right, sort)
        return Term(
            _folded(symbol, *sides), left.sort if keeps else sort, is_small=are_small
        )
    first, second = (unwrapped(t.expr, width_of(sort)) for t in (left, right))
    if symbol == "+" and (number := as_literal(second) or 0) < 0:
        symbol, second = "-", str(-number)
    expr = _folded(symbol, first, second)
    if (value := as_literal(expr)) is not None and value in _SMALL:
        return Term(expr, sort, is_small=True)
    fits = are_small and (symbol == "+" or (symbol == "*" and sort == SIZE))
    if is_unsigned(sort) and not fits:
        return Term(_wrapped(expr, sort), sort)
    return Term(expr, sort, is_small=are_small and symbol == "+")


def _folded(symbol: str, left: Expr, right: Expr) -> Expr:
    first, second = as_literal(left), as_literal(right)
    if first is None or second is None:
        return chain(symbol, left, right)
    return str(_FOLDED[symbol](first, second))


def _divided(symbol: str, left: Expr, right: Expr, sort: Sort, are_small: bool) -> Term:
    first, second = as_literal(left), as_literal(right) or 0
    if symbol == "<<":
        expr: Expr = call(algorithms("shifted_left"), left, right)
        if 0 <= second < 64 and as_literal(right) is not None:
            expr = chain("<<", left, right) if first is None else str(first << second)
        expr = _wrapped(expr, sort)
        return Term(expr, sort, is_small=_is_of_counts(expr))
    if 0 < second < 64 and symbol == ">>":
        return Term(chain(">>", left, right), sort, is_small=are_small)
    if second > 0 and symbol != ">>" and (are_small or is_unsigned(sort)):
        expr = chain("//" if symbol == "/" else "%", left, right)
        return Term(expr, sort, is_small=are_small)
    return Term(
        call(algorithms(_FUNCTIONS[symbol]), left, right), sort, is_small=are_small
    )
