"""A translated expression, and what is known of the value that it gives."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from ..python.code import Bracketed, Chain, Expr, Joined, Symbol, call, group, member
from .sorts import Sort


class Missing(NamedTuple):
    """The native that would supply what has no translation."""

    kind: str
    name: str


# For C++ that names nothing to bind. Whoever owns the whole check names it.
WHOLE_CHECK = Missing("", "")


class Untranslatable(Exception):
    def __init__(
        self, obstacle: str, missing: Missing = WHOLE_CHECK, place: str = ""
    ) -> None:
        """`obstacle` is the construct or name, and `place` its `file:line`."""
        self.obstacle = obstacle
        self.missing = missing
        self.place = place
        # As a gap: whether the function goes on past it, rather than ends undecided.
        self.is_skipped = False

    def again(self) -> Untranslatable:
        """To raise what has been kept, without a traceback that grows each time."""
        return Untranslatable(self.obstacle, self.missing, self.place)


# The `presence` of a pointer to a variable.
ADDRESS = "True"
# That of `nullptr`, which an optional can hold, unlike `std::nullopt`.
NULL_POINTER = "False"


class Term(Struct, frozen=True):
    expr: Expr
    sort: Sort
    # For what may be null or empty: a better test that it is not than the usual one.
    presence: Expr | None = None
    # For what can be assigned: writes the statement that does so.
    store: Callable[[Expr], None] | None = None
    # For an integer: whether it is a count, which every type of 32 bits holds.
    is_small: bool = False
    # The items of braces, the value of an optional, or what an address is of.
    parts: tuple[Term, ...] = ()
    # For a call: whether it gives a reference, and so nothing new.
    is_lent: bool = False
    # For a container: whether what copies it takes its items.
    is_moved: bool = False


@cache
def refuse_store(value: Expr) -> None:
    """The `store` of a reference to what Python has only the value of."""
    raise Untranslatable("an assignment through a reference to what is not a variable")


def api(module: str, name: str) -> Symbol:
    return Symbol(f"._runtime.mlir_api.{module}", name)


def types(name: str) -> Symbol:
    return api("types", name)


def attributes(name: str) -> Symbol:
    return api("attributes", name)


def operations(name: str) -> Symbol:
    return api("operations", name)


def algorithms(name: str) -> Symbol:
    return api("algorithms", name)


def opaque(name: str) -> Symbol:
    return api("opaque", name)


def python(name: str, *arguments: Expr) -> Expr:
    return call(Symbol("builtins", name), *arguments)


_LEVELS = (
    "for",
    "if",
    "or",
    "and",
    "not",
    "== != < <= > >= in is",
    "| ^ &",
    "<< >>",
    "+ -",
    "* / // %",
)
_PRECEDENCE = {op: n for n, level in enumerate(_LEVELS) for op in level.split()}
_PRECEDENCE |= dict.fromkeys(("not in", "is not"), _PRECEDENCE["in"])
_ATOM = len(_LEVELS)
_PREFIXES = {"not ": _PRECEDENCE["not"], "-": _ATOM - 1, "~": _ATOM - 1}


def _precedence(expr: Expr) -> int:
    if type(expr) is Chain:
        return _PRECEDENCE[expr.operator]
    if type(expr) is not Joined or not isinstance(start := expr.parts[0], str):
        return _ATOM
    if start.startswith(("lambda ", "lambda:")):
        return _PRECEDENCE["if"]
    return _PREFIXES.get(start, _ATOM)


def operand(expr: Expr, operator: str = "") -> Expr:
    """`expr`, in parentheses if it would not otherwise stay whole beside `operator`."""
    if (own := _precedence(expr)) == _ATOM:
        return expr
    # `a or b and c` is correct, but hard to read.
    level = _PRECEDENCE.get("and" if operator == "or" else operator, _ATOM - 1)
    return group(expr) if own <= level else expr


def chain(operator: str, *operands: Expr) -> Chain:
    first = operands[0]
    if isinstance(first, Chain) and first.operator == operator and operator in "+*|&":
        return Chain(
            operator, (*first.operands, *[operand(o, operator) for o in operands[1:]])
        )
    return Chain(operator, tuple([operand(o, operator) for o in operands]))


_OPPOSITES = {"==": "!=", "in": "not in", "is": "is not"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


def negated(expr: Expr) -> Expr:
    match expr:
        case "True" | "False":
            return str(expr == "False")
        case Chain(operator, (_, _) as operands) if operator in _OPPOSITES:
            return Chain(_OPPOSITES[operator], operands)
        case Joined(("not ", inner)):
            return ungrouped(inner)
    return Joined(("not ", operand(expr)))


def as_literal(expr: Expr) -> int | None:
    is_integer = isinstance(expr, str) and expr.removeprefix("-").isdigit()
    return int(str(expr)) if is_integer else None


def ungrouped(expr: Expr) -> Expr:
    match expr:
        case Bracketed("", "()", (Chain() as inner,)) if inner.operator != "for":
            return inner
        case Bracketed("", "()", (Joined(("not ", _)) as negation,)):
            return negation
    return expr


def choice(holds: Expr, then: Expr, otherwise: Expr) -> Expr:
    if holds in ("True", "False"):
        return then if holds == "True" else otherwise
    return chain("if", then, holds, otherwise)


def joined(operator: str, left: Expr, right: Expr) -> Expr:
    """`left and right` or `left or right`, of which `left` is always evaluated."""
    neutral = str(operator == "and")
    if neutral in (left, right):
        return right if left == neutral else left
    if left == negated(neutral):
        return left
    parts: list[Expr] = []
    for side in (left, right):
        is_same = isinstance(side, Chain) and side.operator == operator
        parts += (
            side.operands
            if isinstance(side, Chain) and is_same
            else [operand(side, operator)]
        )
    return Chain(operator, tuple(parts))


def field(owner: Expr, name: str) -> Expr:
    return member(
        group(owner) if as_literal(owner) is not None else operand(owner), name
    )


def pieces(expr: Expr) -> list[Expr]:
    """`expr` and all within it."""
    found, pending = [], [expr]
    while pending:
        found.append(expr := pending.pop())
        if type(expr) is Bracketed:
            pending += expr.items[::-1]
            pending.append(expr.head)
        elif type(expr) is Joined:
            pending += expr.parts[::-1]
        elif type(expr) is Chain:
            pending += expr.operands[::-1]
    return found


def leaves(exprs: Iterable[Expr]) -> set[Expr]:
    """The texts and the symbols within them."""
    found, pending = set[Expr](), list(exprs)
    for expr in pending:
        if type(expr) is str:
            found.add(expr)
        elif type(expr) is Bracketed:
            pending.append(expr.head)
            pending += expr.items
        elif type(expr) is Joined:
            pending += expr.parts
        elif type(expr) is Chain:
            pending += expr.operands
        else:
            found.add(expr)
    return found


def callees(expr: Expr) -> Iterator[Expr]:
    for piece in pieces(expr):
        if type(piece) is Bracketed and piece.brackets == "()" and piece.head:
            yield piece.head


_READING = {"builtins", "typing", "xdsl.dialects.builtin"} | {
    api(module, "").module
    for module in ("attributes", "integers", "opaque", "operations", "types")
}
_READING_FUNCTIONS = (api("structs", "held"), api("structs", "some"))


def may_act(expr: Expr) -> bool:
    """Whether to evaluate it twice may differ from doing so once."""
    return not all(
        isinstance(c, Symbol) and (c.module in _READING or c in _READING_FUNCTIONS)
        for c in callees(expr)
    )
