"""The conversion operators of a class, as the API table and ODS give them."""

from collections.abc import Callable, Iterator

from ...ods.model.definitions import Definition
from ..python.code import Expr, call, string
from .scope import Scope
from .sorts import Sort
from .table import Row, table
from .templates import Filler
from .terms import Term, opaque


def conversion_operators(
    scope: Scope, term: Term
) -> Iterator[tuple[Sort, Callable[[], Expr]]]:
    """What the table says that it converts to, and ODS of an `ArrayOfAttr`."""
    array = term.sort.origin
    if isinstance(array, Definition) and "ArrayOfAttr" in array.classes:
        (items,) = array.parameters
        read = call(opaque("parameter"), term.expr, string(items.name))
        yield scope.catalog.spelled(items.cpp_type, array.cpp_name), lambda: read
    for base in scope.catalog.lineage(term.sort):
        for row in table().find(base.key, "operator"):
            bindings = owner_bindings(scope, row, base)
            if bindings is not None:
                result = scope.catalog.in_table(row.result).given(bindings)
                filler = Filler({"self": term.expr}, scope.child().bound)
                yield result, _filling(filler, row)


def _filling(filler: Filler, row: Row) -> Callable[[], Expr]:
    return lambda: filler.text(row.body)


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
