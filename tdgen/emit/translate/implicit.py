"""The conversion operators of a class, as the API table, ODS and the project give them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...ods.model.definitions import Definition
from ..python.code import Expr, call, string
from .catalog import Context, class_bindings
from .scope import Scope
from .sorts import Sort
from .table import Row, table
from .templates import Filler
from .terms import Term, Untranslatable, chain, joined, opaque

_SUBJECT = cpp.Placeholder("$_converted")


def conversion_operators(
    scope: Scope, term: Term
) -> Iterator[tuple[Sort, Callable[[], Expr]]]:
    """What the table says that it converts to, its own C++, and ODS of an `ArrayOfAttr`."""
    array = term.sort.origin
    if isinstance(array, Definition) and "ArrayOfAttr" in array.classes:
        (items,) = array.parameters
        read = call(opaque("parameter"), term.expr, string(items.name))
        yield scope.catalog.spelled(items.cpp_type, array.cpp_name), lambda: read
    for base in scope.catalog.converting(term.sort):
        if isinstance(base.origin, Found):
            yield from _written_operators(scope, term, base, base.origin)
        for row in table().find(base.key, "operator"):
            bindings = owner_bindings(scope, row, base)
            if bindings is not None:
                result = scope.catalog.in_table(row.result).given(bindings)
                yield result, partial(_filled, scope, term, row)


def _written_operators(
    scope: Scope, term: Term, cls: Sort, found: Found
) -> Iterator[tuple[Sort, Callable[[], Expr]]]:
    context = Context(found.scope, class_bindings(cls))
    for member in getattr(found.node, "members", ()):
        if member.name.startswith("operator ") and getattr(member, "result", None):
            with suppress(Untranslatable):
                result = scope.catalog.sort(member.result, context)
                yield result, partial(_called, scope, term, member.name)


def _called(scope: Scope, term: Term, name: str) -> Expr:
    node = cpp.Method(_SUBJECT, name, ())
    if name != "operator bool":
        return scope.bind(_SUBJECT.name, term).term(node).expr
    # A sort has no `*`, and a pointer is false when it is null.
    held = scope.stable(term)
    holds = scope.bind(_SUBJECT.name, held).term(node).expr
    return joined("and", chain("is not", held.expr, "None"), holds)


def _filled(scope: Scope, term: Term, row: Row) -> Expr:
    return Filler({"self": term.expr}, scope.binder()).text(row.body)


def owner_bindings(scope: Scope, row: Row, owner: Sort) -> dict[str, Sort] | None:
    """The template parameters of a row's owner. None if the row is for other ones."""
    if "<" not in row.owner:
        return {}
    bindings: dict[str, Sort] = {}
    patterns = scope.catalog.in_table(row.owner).items
    for pattern, item in zip(patterns, owner.items, strict=False):
        if pattern.kind == "variable":
            bindings[pattern.name] = item
        elif not scope.catalog.base(item, pattern.key):
            return None
    return bindings
