"""Boolean expressions, kept simple as they are combined."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from ..python.code import Bracketed, Chain, Expr, Symbol, call, tuple_of
from .terms import Missing, as_literal, chain, negated, opaque, python, ungrouped

# The classes, one of which a value has.
Classes = tuple[Expr, ...]
# From a subject and its options.
_Test = Callable[[Expr, list[Expr]], Expr]


class Condition(Struct, frozen=True):
    # A part that is unknown stands as whichever constant does not refuse.
    expr: Expr
    missing: tuple[Missing, ...] = ()
    # What follows, if it holds, for the types and attributes that it tests.
    narrows: Mapping[Expr, Classes] = {}

    def __invert__(self) -> Condition:
        return Condition(negated(self.expr), self.missing)


_SAME_TYPE = opaque("same_type")
ALWAYS, NEVER = Condition("True"), Condition("False")


def all_of(parts: Iterable[Condition]) -> Condition:
    conditions = list(parts)
    narrows: dict[Expr, Classes] = {}
    for condition in conditions:
        for subject, classes in condition.narrows.items():
            known = narrows.get(subject, classes)
            common = tuple(cls for cls in known if cls in classes)
            narrows[subject] = common or min(known, classes, key=len)
    return replace(_join("and", conditions), narrows=narrows)


def any_of(parts: Iterable[Condition]) -> Condition:
    conditions = list(parts)
    possible = [c.narrows for c in conditions if c.expr != "False"]
    narrows = {
        subject: tuple(dict.fromkeys(cls for n in possible for cls in n[subject]))
        for subject in (possible[0] if possible else ())
        if all(subject in other for other in possible)
    }
    return replace(_join("or", conditions), narrows=narrows)


def _join(operator: str, conditions: list[Condition]) -> Condition:
    neutral, decisive = ("True", "False") if operator == "and" else ("False", "True")
    if any(c.expr == decisive and not c.missing for c in conditions):
        return Condition(decisive)
    missing = tuple({m: None for c in conditions for m in c.missing})
    operands = {e: None for c in conditions for e in _operands(operator, c.expr)}
    if decisive in operands:
        return Condition(decisive, missing)
    operands.pop(neutral, None)
    if len(operands) < 2:
        return Condition(next(iter(operands), neutral), missing)
    if operator == "or" and (factored := _factored(list(operands))):
        return Condition(factored, missing)
    merge = _merge_equalities if operator == "and" else _merge_memberships
    merged = merge(operands)
    return Condition(chain(operator, *merged) if merged[1:] else merged[0], missing)


def _factored(options: list[Expr]) -> Expr | None:
    """`(a and x and b) or (a and y and b)` is `a and (x or y) and b`."""
    rows = [list(map(Condition, _operands("and", option))) for option in options]
    shared: dict[int, list[Condition]] = {0: [], -1: []}
    for end, found in shared.items():
        while rows[1:] and all(row and row[end] == rows[0][end] for row in rows):
            found.append(rows[0][end])
            for row in rows:
                del row[end]
    if not any(shared.values()):
        return None
    return all_of([*shared[0], any_of(map(all_of, rows)), *reversed(shared[-1])]).expr


def _operands(operator: str, expr: Expr) -> Iterable[Expr]:
    if not (isinstance(expr, Chain) and expr.operator == operator):
        return (expr,)
    return map(ungrouped, expr.operands)


def membership(subject: Expr, options: Iterable[Expr]) -> Expr:
    distinct = tuple(dict.fromkeys(options))
    if len(distinct) < 2:
        return chain("==", subject, *distinct) if distinct else "False"
    brackets = "{}" if all(map(_is_constant, distinct)) else "()"
    return chain("in", subject, Bracketed("", brackets, distinct))


def _is_constant(expr: Expr) -> bool:
    return isinstance(expr, str) and (expr[0] in "'\"" or as_literal(expr) is not None)


def _is_instance(subject: Expr, classes: list[Expr]) -> Expr:
    return python(
        "isinstance", subject, tuple_of(classes) if classes[1:] else classes[0]
    )


def _merge_memberships(operands: Iterable[Expr]) -> list[Expr]:
    """`x == 1 or x == 2` is `x in {1, 2}`, and likewise for `isinstance`."""
    options: dict[tuple[Expr, _Test | None], list[Expr]] = defaultdict(list)
    for expr in operands:
        match expr:
            case Chain("==", (subject, option)) if _is_constant(option):
                options[subject, membership].append(option)
            case Chain("in", (subject, Bracketed("", "{}", items))):
                options[subject, membership] += items
            case Bracketed(Symbol("builtins", "isinstance"), _, (subject, cls)):
                classes = cls.items if isinstance(cls, Bracketed) else (cls,)
                options[subject, _is_instance] += classes
            case _:
                options[expr, None] = []
    return [test(e, found) if test else e for (e, test), found in options.items()]


def _merge_equalities(operands: Iterable[Expr]) -> list[Expr]:
    """`a == b and b == c and c == a`, as ODS writes it, is `a == b == c`."""
    merged: list[Expr] = []
    for expr in operands:
        match merged[-1:], expr:
            case [Chain("==", run)], Chain("==", (left, right)) if left == run[-1]:
                merged[-1] = Chain("==", run if right in run else (*run, right))
            case [Bracketed(test, _, run)], Bracketed(other, _, (left, right)) if (
                test == other == _SAME_TYPE and left == run[-1]
            ):
                merged[-1] = call(test, *dict.fromkeys((*run, right)))
            case _:
                merged.append(expr)
    return merged
