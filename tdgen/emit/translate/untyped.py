"""Finds the values whose type a checker cannot see, so that they are given one."""

import re
from collections.abc import Collection, Sequence
from itertools import count

from msgspec.structs import replace

from ..python.code import (
    Assign,
    Bracketed,
    Expr,
    For,
    If,
    Line,
    Statement,
    Symbol,
    While,
    With,
    call,
)
from .library import is_translated
from .terms import api, leaves

# By module, the runtime's functions that give `Any`, and those that give items of it.
GIVING_ANY = {
    "algorithms": "chosen",
    "blocks": "holder_of",
    "builders": "optional required",
    "cloning": "operation retyped without_regions",
    "diagnostics": "fail no_value",
    "dialect_types": "storage_of storage_to_change",
    "elements": "first_number splat_value",
    "opaque": "parameter",
    "operations": "op_if parent_where",
    "parameters": "plain stored",
    "symbols": "nearest within",
}
HOLDING_ANY = {
    "affine": "permuted",
    "algorithms": "padded_pairs repeated sort_key",
    "attributes": "numbers",
    "blocks": "contents",
    "elements": "numbers values",
    "iterators": "no_entry",
    "regions": "ops_where",
}
_GIVING, _HOLDING = (
    {api(module, name) for module, names in table.items() for name in names.split()}
    for table in (GIVING_ANY, HOLDING_ANY)
)
# A cast to one of these forgets the type of the value.
_VALUES = {
    Symbol("xdsl.ir", name) for name in ("BlockArgument", "OpResult", "SSAValue")
}
_SYMBOLS = _GIVING | _HOLDING | _VALUES
_CAST = Symbol("typing", "cast")
_TYPING = (_CAST, api("operations", "cast_to"))


def annotated(annotation: Expr, value: Expr) -> Expr:
    """With a cast, if it is a call that gives `Any`."""
    head = value.head if isinstance(value, Bracketed) else None
    is_any = isinstance(head, Symbol) and head in _GIVING
    return call(_CAST, annotation, value) if is_any else value


def is_untyped(value: Expr, variables: Collection[str] = ()) -> bool:
    """It errs towards yes. `variables` are those that have no type."""
    head = value.head if isinstance(value, Bracketed) else None
    if isinstance(head, Symbol) and (head in _TYPING or is_translated(head)):
        return False
    named = leaves([value])
    return not (named.isdisjoint(_SYMBOLS) and named.isdisjoint(variables))


class TypedReturns:
    """Gives such a value a type where a function returns it, by a cast or a variable."""

    def __init__(self, annotation: Expr, names: set[str]) -> None:
        """A variable's name joins `names`, which the function has so far."""
        self._annotation, self._names = annotation, names
        self._untyped: set[str] = set()

    def block(self, statements: Sequence[Statement]) -> list[Statement]:
        done: list[Statement] = []
        for each in statements:
            if type(each) is Line:
                if each.keyword == "return" and is_untyped(each.value, self._untyped):
                    done += self._returned(each.value)
                    continue
            elif type(each) is Assign:
                if each.annotation is None:
                    self._note(each.target, each.value)
            elif type(each) is If:
                each = If(each.test, self.block(each.then), self.block(each.otherwise))
            elif isinstance(each, (For, While, With)):
                if type(each) is For:
                    self._note(each.target, each.source)
                each = replace(each, body=self.block(each.body))
            done.append(each)
        return done

    def _note(self, targets: str, value: Expr) -> None:
        if is_untyped(value, self._untyped):
            self._untyped.update(re.findall(r"\w+", targets))

    def _returned(self, value: Expr) -> list[Statement]:
        if (typed := annotated(self._annotation, value)) is not value:
            return [Line(typed, "return")]
        wanted = (f"result_{number}".removesuffix("_1") for number in count(1))
        self._names.add(name := next(n for n in wanted if n not in self._names))
        return [Assign(name, value, self._annotation), Line(name, "return")]
