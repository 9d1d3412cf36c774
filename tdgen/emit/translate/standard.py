"""The forms of the standard library, and of LLVM's additions to it."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.numbers import evaluate
from ..python.code import Symbol, call
from . import calls, operators, rows
from .conversions import as_list, convert, initial, settled
from .emptiness import engaged
from .forms import NO_VALUE, function, method
from .pointers import address
from .scope import Scope
from .sorts import (
    AUTO,
    BOOL,
    INT64,
    REFERENCES,
    STR,
    Sort,
    key_of,
    list_of,
    optional_of,
)
from .table import table
from .terms import (
    Term,
    algorithms,
    api,
    choice,
    python,
)


@function("forward", "ref", "cref", "as_const", "LLVM_LIKELY", "LLVM_UNLIKELY")
def _itself(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    return scope.term(given[0]) if len(given) == 1 else None


@function("declval")
def _declval(scope: Scope, name: cpp.Name, _: Sequence[cpp.Expression]) -> Term:
    return Term("unevaluated", scope.sort(name.template_arguments[0]))


@function("make_unique", "make_shared")
def _new(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term | None:
    if not node.template_arguments:
        return None
    sort = scope.sort(node.template_arguments[0])
    return address(scope, calls.construct(scope, sort, [*map(scope.term, given)]))


@function("make_optional")
def _optional(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    if len(given) != 1:
        return None
    value, types = settled(scope, scope.term(given[0])), node.template_arguments
    sort = scope.sort(types[0]) if types else value.sort
    return Term(engaged(initial(scope, value, sort), sort), optional_of(sort))


@function("reverse")
def _reverse_end(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    """Of a string from some place on. Python's has no iterators that change it."""
    match given:
        case cpp.Binary("+", cpp.Method(whole, "begin", ()), start), stop:
            is_to_end = stop == cpp.Method(whole, "end", ())
            if is_to_end and (text := scope.term(whole)).sort == STR:
                turned = call(
                    api("strings", "reversed_from"), text.expr, scope.term(start).expr
                )
                operators.assign(scope, text, Term(turned, STR))
                return NO_VALUE
    return None


@function("seq", "seq_inclusive")
def _sequence(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    """`seq<T>` has bounds and items of that type."""
    named = node.template_arguments
    if not named or (sort := scope.sort(named[0])).kind != "int":
        return None
    bounds = [Term(convert(scope, scope.term(each), sort), INT64) for each in given]
    found = rows.apply(scope, table().find("", key_of(node.name)), bounds)
    return found and replace(found, sort=Sort("ArrayRef", (sort,)))


@function("formatv")
def _formatted(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    """It writes a `bool` as a word, and only the sort tells one from a number."""
    parts = [
        Term(choice(t.expr, '"true"', '"false"'), STR) if t.sort == BOOL else t
        for t in map(scope.term, given)
    ]
    return calls.function(scope, node, parts)


@function("swap")
def _swap(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term | None:
    if len(given) != 2:
        return None
    first, second = map(scope.term, given)
    held = scope.declare("swapped", first.sort, initial(scope, first, first.sort))
    operators.assign(scope, first, second)
    operators.assign(scope, second, held)
    return NO_VALUE


@function("zip", "zip_equal", "zip_first", "enumerate")
def _zip(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term | None:
    is_numbered = node.name.endswith("enumerate")
    if is_numbered and len(given) == 1:
        return None
    lists = [as_list(scope, scope.term(each)) for each in given]
    items = [
        Term(call(algorithms("counting")), list_of(scope.catalog.in_table("size_t")))
    ] * is_numbered + lists
    zipped = call(
        Symbol("builtins", "zip"), *(each.expr for each in items), strict="False"
    )
    sort = Sort("tuple", tuple(each.sort.item for each in items), origin=REFERENCES)
    return Term(python("list", zipped), list_of(sort))


@function("numeric_limits::max", "numeric_limits::min", "numeric_limits::infinity")
def _limit(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    sort = scope.sort(node.scope_arguments[0]) if node.scope_arguments else AUTO
    spelled = cpp.Name(node.name, (), (cpp.Type(sort.name),))
    number = evaluate(cpp.Call(spelled, ()))
    if number is None:
        return None
    return Term(f'float("{number}")' if sort.is_real else str(number), sort)


@method("max", "min", "infinity")
def _limit_of_instance(scope: Scope, node: cpp.Method) -> Term | None:
    match node.receiver:
        case cpp.Call(cpp.Name("std::numeric_limits" as name, types), ()):
            return _limit(scope, cpp.Name(f"{name}::{node.name}", (), types), ())
    return None


@function("holds_alternative", "get_if")
def _alternative(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    """A `std::variant` is the value that it holds."""
    if len(given) != 1 or len(node.template_arguments) != 1:
        return None
    held = scope.stable(scope.term(given[0]))
    sort = scope.sort(node.template_arguments[0])
    classes = [scope.annotation(option) for option in held.sort.items]
    cls = scope.annotation(sort)
    if classes.count(cls) != 1 or not isinstance(cls, str | Symbol):
        return None
    holds = python("isinstance", held.expr, cls)
    if node.name.endswith("holds_alternative"):
        return Term(holds, BOOL)
    return Term(choice(holds, held.expr, "None"), optional_of(sort))
