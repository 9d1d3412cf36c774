"""LLVM's and the standard library's algorithms, whose arguments are ranges and lambdas."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...cpp import expressions as cpp
from ..python.code import Bracketed, Expr, Joined, call, generator
from .conditions import Condition, membership
from .operators import equal
from .scope import Scope
from .sorts import as_list, converted
from .terms import (
    BOOL,
    INT,
    NOTHING,
    Term,
    Untranslatable,
    algorithms,
    chain,
    list_of,
    negated,
    operand,
    python,
)

if TYPE_CHECKING:
    from .translator import Translator

_QUANTIFIERS = ("all_of", "any_of", "none_of")
_COUNTS = {"hasNItems": "==", "hasNItemsOrLess": "<=", "hasNItemsOrMore": ">="}
_TESTS = {"all_equal": "all_equal", "is_splat": "all_equal", "is_sorted": "is_sorted"}


def _bound(node: cpp.Node, end: str) -> cpp.Node | None:
    """The range whose `begin` or `end` the node is."""
    match node:
        case cpp.Method(items, name, ()) if name == end:
            return items
        case cpp.Call(cpp.Name(name), (items,)) if name == f"std::{end}":
            return items
    return None


def as_range_call(node: cpp.Node) -> tuple[str, Sequence[cpp.Node]]:
    """A call's name and arguments, with a pair of iterators as their range."""
    match node:
        case cpp.Call(cpp.Name(name), (first, last, *rest)) if (
            items := _bound(first, "begin")
        ) and items == _bound(last, "end"):
            return name.removeprefix("std::"), (items, *rest)
        case cpp.Call(cpp.Name(name), arguments):
            return name.removeprefix("llvm::"), arguments
        case cpp.Binary("==" | "!=" as operator, cpp.Call() as search, end):
            name, searched = as_range_call(search)
            if name == "adjacent_find" and searched == (_bound(end, "end"),):
                return f"adjacent_find{operator}", searched
    return "", ()


class Ranges:
    def __init__(self, translator: Translator) -> None:
        self._translator = translator

    def quantifier(
        self, node: cpp.Node, scope: Scope, lenient: bool | None
    ) -> Condition | None:
        name, arguments = as_range_call(node)
        if name not in _QUANTIFIERS or len(arguments) != 2:
            return None
        if name == "none_of" and lenient is not None:
            lenient = not lenient
        items, variable, body, inner = self._loop(*arguments, scope=scope)
        each = self._translator.condition(body, inner, lenient)
        function, trivial = ("all", "True") if name == "all_of" else ("any", "False")
        if each.expr != trivial:
            loop = generator(each.expr, variable, items)
            each = Condition(python(function, loop), each.missing)
        return ~each if name == "none_of" else each

    def term(self, node: cpp.Node, scope: Scope) -> Term | None:
        name, arguments = as_range_call(node)
        term = self._translator.term
        match name, arguments:
            case "is_contained", (source, wanted):
                return Term(_contains(term(source, scope), term(wanted, scope)), BOOL)
            case "equal", (left, right):
                first, second = as_list(term(left, scope)), as_list(term(right, scope))
                return Term(equal(first, second), BOOL)
            case "hasSingleElement", (source,):
                return Term(chain("==", self._length(source, scope), "1"), BOOL)
            case "size" | "range_size" | "distance", (source,):
                return Term(self._length(source, scope), INT)
            case _, (source, count) if name in _COUNTS:
                limit = converted(term(count, scope), INT)
                return Term(
                    chain(_COUNTS[name], self._length(source, scope), limit), BOOL
                )
            case "adjacent_find==" | "adjacent_find!=", (source,):
                found = call(
                    algorithms("has_adjacent_repeat"), self._list(source, scope)
                )
                return Term(negated(found) if name.endswith("==") else found, BOOL)
            case _, (source,) if name in _TESTS:
                items = as_list(term(source, scope))
                is_ordered = name == "is_sorted"
                values = converted(items, list_of(INT)) if is_ordered else items.expr
                return Term(call(algorithms(_TESTS[name]), values), BOOL)
            case "count_if", (source, function):
                values, variable, body, inner = self._loop(
                    source, function, scope=scope
                )
                each = self._translator.condition(body, inner, None).expr
                return Term(python("sum", generator(each, variable, values)), INT)
            case "map_range", (source, function):
                values, variable, body, inner = self._loop(
                    source, function, scope=scope
                )
                mapped = term(body, inner)
                loop = generator(mapped.expr, variable, values)
                return Term(python("tuple", loop), list_of(mapped.sort))
            case "to_vector" | "makeArrayRef", (source,):
                return as_list(term(source, scope))
        return None

    def _list(self, source: cpp.Node, scope: Scope) -> Expr:
        return as_list(self._translator.term(source, scope)).expr

    def _length(self, source: cpp.Node, scope: Scope) -> Expr:
        return python("len", self._list(source, scope))

    def _loop(
        self, *nodes: cpp.Node, scope: Scope
    ) -> tuple[Expr, str, cpp.Node, Scope]:
        """The items, a variable for each, and a function's call on it with its scope."""
        source, function = nodes
        items = as_list(self._translator.term(source, scope))
        variable = self._translator.variable(scope.depth)
        item = Term(variable, items.sort.item or NOTHING)
        # No item of a list is null.
        item = item._replace(presence="True") if item.sort.name == "attr" else item
        inner = scope.bind("$_item", item)._replace(depth=scope.depth + 1)
        body = cpp.Call(function, (cpp.Placeholder("$_item"),))
        return operand(items.expr, "or"), variable, body, inner


def _contains(source: Term, wanted: Term) -> Expr:
    items = as_list(source)
    sort = items.sort.item
    if sort is None or sort.name == "apint":
        raise Untranslatable
    value = wanted.expr if sort == NOTHING else converted(wanted, sort)
    match items.expr:
        case Bracketed("", "()", (Joined((only, ",")),)):
            return membership(value, [only])
        case Bracketed("", "()", options):
            return membership(value, options)
    return chain("in", value, items.expr)
