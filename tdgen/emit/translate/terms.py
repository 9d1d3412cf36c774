"""A translated expression, and what is known of the value that it gives."""

from __future__ import annotations

from typing import NamedTuple

from ..python.code import Chain, Expr, Joined, Symbol, call, group


class Missing(NamedTuple):
    """The native that would supply what has no translation."""

    kind: str
    name: str


# For C++ that names nothing to bind. Whoever owns the whole check names it.
WHOLE_CHECK = Missing("", "")


class Untranslatable(Exception):
    def __init__(self, missing: Missing = WHOLE_CHECK) -> None:
        self.missing = missing


class Sort(NamedTuple):
    """As much of a C++ type as translation needs."""

    name: str
    # For a type or attribute: its C++ class, if that is known.
    cpp_class: str = ""
    # For a list.
    item: Sort | None = None


BOOL, INT, FLOAT, STR = map(Sort, ("bool", "int", "float", "str"))
# A type or an attribute.
ATTR = Sort("attr")
# An `APInt` stands as its attribute, since its sign is up to each use.
APINT = Sort("apint")
VALUE, OP, REGION, BLOCK = map(Sort, ("value", "op", "region", "block"))
# A dictionary's name and value.
ENTRY = Sort("entry")
# A context or a builder, for which Python has no use.
CONTEXT = Sort("context")
# `nullptr`, `std::nullopt` or `{}`.
NOTHING = Sort("nothing")


def attr(cpp_class: str) -> Sort:
    return Sort("attr", cpp_class)


def list_of(item: Sort) -> Sort:
    return Sort("list", item=item)


class Term(NamedTuple):
    # A list is a tuple, so that any two compare.
    expr: Expr
    sort: Sort
    # For what may be absent: the test that it is there. `expr` is safe either way.
    presence: Expr | None = None


def _api(module: str, name: str) -> Symbol:
    return Symbol(f"._runtime.mlir_api.{module}", name)


def types(name: str) -> Symbol:
    return _api("types", name)


def attributes(name: str) -> Symbol:
    return _api("attributes", name)


def operations(name: str) -> Symbol:
    return _api("operations", name)


def algorithms(name: str) -> Symbol:
    return _api("algorithms", name)


def opaque(name: str) -> Symbol:
    return _api("opaque", name)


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
    "+ -",
    "* // %",
)
_PRECEDENCE = {op: n for n, level in enumerate(_LEVELS) for op in level.split()}
_PRECEDENCE |= dict.fromkeys(("not in", "is not"), _PRECEDENCE["in"])
_ATOM = len(_LEVELS)


def _precedence(expr: Expr) -> int:
    if isinstance(expr, Chain):
        return _PRECEDENCE[expr.operator]
    if isinstance(expr, Joined) and expr.parts[0] == "not ":
        return _PRECEDENCE["not"]
    return _ATOM


def operand(expr: Expr, operator: str = "") -> Expr:
    """`expr`, in parentheses if it would not otherwise stay whole beside `operator`."""
    level = _PRECEDENCE[operator] if operator else _ATOM - 1
    # `a or b and c` is correct, but hard to read.
    level = max(level, _PRECEDENCE["and"]) if operator == "or" else level
    return group(expr) if _precedence(expr) <= level else expr


def chain(operator: str, *operands: Expr) -> Chain:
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
            return inner
    return Joined(("not ", operand(expr)))


def as_literal(expr: Expr) -> int | None:
    is_integer = isinstance(expr, str) and expr.removeprefix("-").isdigit()
    return int(str(expr)) if is_integer else None
