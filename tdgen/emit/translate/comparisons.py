"""The operators by which algorithms and containers compare the project's structs."""

from ...cpp import nodes as cpp
from .scope import Closure, Scope
from .table import Row
from .terms import Term

# The rows that compare items, unless they are given a function for that.
_OPERATORS = (
    dict.fromkeys(
        """adjacent_find all_equal count equal equals erase find is_contained is_permutation
    mismatch operator== remove replace unique""".split(),
        "==",
    )
    | dict.fromkeys(
        """binary_search clamp includes is_sorted lower_bound max max_element min min_element
    minmax operator< operator<= operator> operator>= sort upper_bound""".split(),
        "<",
    )
)


def implied_by(scope: Scope, row: Row, given: list[Term]) -> Term | None:
    """The function by which C++ would compare the structs in `given`, if the row does."""
    symbol = _OPERATORS.get(row.name)
    is_of_values = not row.owner or row.name == "equals" or "operator" in row.name
    if not (symbol and is_of_values and given and given[0].sort.holds_struct):
        return None
    if any(parameter.type.name == "function_ref" for parameter in row.parameters):
        return None
    item = cpp.Type("auto", is_reference=True, is_const=True)
    test = cpp.Return(cpp.Binary(symbol, cpp.Name("a"), cpp.Name("b")))
    parameters = tuple(cpp.Parameter(name, item) for name in "ab")
    return Closure(cpp.Lambda(parameters, (test,)), scope.child()).term
