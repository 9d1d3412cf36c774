"""The forms that make pairs and tuples, and take them apart."""

from collections.abc import Sequence

from ...cpp import nodes as cpp
from ..python.code import Expr, Line, Symbol, call, tuple_of
from . import operators
from .conversions import initial, settled
from .forms import function
from .members import element
from .scope import Scope
from .sorts import AUTO, Sort
from .terms import Term, chain


@function("get")
def _get(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term | None:
    match node.template_arguments, given:
        case (cpp.Literal(int(index)),), (whole,):
            return element(scope, scope.term(whole), index)
        case (cpp.Type() as type,), (whole,) if node.name == "std::get":
            sort = scope.sort(type)
            typed = Symbol("typing", "cast"), scope.annotation(sort)
            return Term(call(*typed, scope.term(whole).expr), sort)
    return None


@function("make_pair", "make_tuple")
def _tuple(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term:
    parts = [settled(scope, scope.term(each)) for each in given]
    values = tuple_of(initial(scope, part, part.sort) for part in parts)
    return Term(values, Sort("tuple", tuple(part.sort for part in parts)))


@function("tie")
def _tie(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term:
    ignored = cpp.Name("std::ignore")
    targets = [Term("None", AUTO) if g == ignored else scope.term(g) for g in given]
    sort = Sort("tuple", tuple(target.sort for target in targets))

    def store(value: Expr) -> None:
        names = [scope.bound("part") for _ in targets]
        scope.routine.frame.names.update(dict.fromkeys(names))
        scope.emit(Line(value, f"{', '.join(names)} ="))
        for target, name in zip(targets, names, strict=True):
            if target.sort != AUTO:
                operators.assign(scope, target, Term(name, target.sort))

    return Term(tuple_of(target.expr for target in targets), sort, store=store)


@function("tuple_cat")
def _joined(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    parts = [scope.term(each) for each in given]
    if len(parts) < 2 or any(part.sort.name != "tuple" for part in parts):
        return None
    items = tuple(item for part in parts for item in part.sort.items)
    return Term(chain("+", *(part.expr for part in parts)), Sort("tuple", items))
