"""What the names of one rule stand for in its Python, and its C++ in terms of those."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from msgspec import Struct

from ....cpp.parser import parse_expression
from ....ods.model.ops import Arity, Attribute, Group, Op
from ....ods.model.patterns import Call, Capture, Create, Pattern, Reference, walk
from ...python.code import Expr, If, Line, Symbol, call, member, subscript
from ...symbols import runtime
from ...translate import creation, natives
from ...translate.scope import Scope
from ...translate.sorts import ATTR, VALUE, Sort, list_of
from ...translate.terms import (
    WHOLE_CHECK,
    Missing,
    Term,
    Untranslatable,
    chain,
    negated,
    opaque,
    operations,
)

_REST = re.compile(r"\$(\d+)\.\.\.")


class Stored(Struct, frozen=True):
    """An attribute as an op's accessor gives it, which is not how C++ sees it."""

    expr: Expr
    field: Attribute


def helper(name: str) -> Symbol:
    return runtime("rewrite.pattern", name)


class Bindings:
    def __init__(self, pattern: Pattern, scope: Scope) -> None:
        self.scope = scope
        self.stored: dict[str, Stored] = {}
        self._terms: dict[str, Term] = {}
        self._ops: set[str] = set()
        self._mentions = Counter(_mentions(pattern))
        # What a failed test does: it is `continue` while an `either` is tried.
        self.failure = "return"

    def is_used(self, name: str) -> bool:
        """Whether anything but the place that binds it names it."""
        return self._mentions[name] > 0

    def is_bound(self, name: str) -> bool:
        return name in self._terms

    def bind(self, name: str, term: Term) -> None:
        self._terms[name] = term

    def bind_results(self, name: str, op: Term) -> None:
        self._terms[name] = op
        self._ops.add(name)

    def require(self, condition: Expr) -> None:
        if condition != "True":
            self.scope.emit(If(negated(condition), [Line(self.failure)]))

    def class_of(self, op: Op) -> Symbol:
        return creation.class_of(self.scope, op)

    def accessor(self, op: Term, field: Group | Attribute) -> Expr:
        assert isinstance(op.sort.origin, Op)
        return member(op.expr, self.scope.engine.names.accessors(op.sort.origin)[field])

    def values(self, expr: Expr, group: Group, item: Sort = VALUE) -> Term:
        if group.arity is Arity.OPTIONAL:
            total = call(operations("or_absent"), expr)
            return Term(total, item, chain("is not", expr, "None"))
        if group.arity is Arity.VARIADIC_OF_VARIADIC:
            return Term(expr, list_of(list_of(item)))
        return Term(expr, list_of(item) if group.arity is Arity.VARIADIC else item)

    def attribute(self, expr: Expr, field: Attribute) -> Term:
        sort = ATTR
        with suppress(Untranslatable):
            sort = self.scope.catalog.spelled(field.constraint.cpp_type)
        sort = sort if sort.kind == "attr" else ATTR
        if field.is_required:
            return Term(expr, sort, presence="True")
        return Term(call(opaque("or_null"), expr), sort, chain("is not", expr, "None"))

    def results(self, op: Term, index: int | None = None) -> Term:
        """One declared result, or all. An op without any stands for itself."""
        assert isinstance(op.sort.origin, Op)
        declared, item = op.sort.origin.results, self.scope.catalog.in_table("OpResult")
        if index is None and len(declared) != 1:
            return Term(member(op.expr, "results"), list_of(item)) if declared else op
        group = declared[index or 0]
        return self.values(self.accessor(op, group), group, item)

    def term(self, reference: Reference) -> Term:
        term = self._terms[reference.name]
        if reference.name in self._ops:
            return self.results(term, reference.result)
        if reference.result is None or not term.sort.is_list:
            return term
        return Term(subscript(term.expr, str(reference.result)), term.sort.item)

    def located(self, reference: Reference) -> Expr:
        return self._terms[reference.name].expr

    def cpp_scope(self, arguments: Sequence[Term], named: Mapping[str, Term]) -> Scope:
        inner = self.scope.child()
        inner.names |= {f"${n}": term for n, term in enumerate(arguments)} | dict(named)
        return inner

    def supplied(
        self,
        record: str,
        code: str,
        arguments: Sequence[Term],
        named: Mapping[str, Term],
    ) -> Term | None:
        """A call of the user's native for a whole def, with what its C++ is given."""
        native = natives.helper(self.scope, record) if record else None
        if not natives.is_users(native):
            return None
        names = self.cpp_scope(arguments, named)
        special = (names.find(n) for n in ("$_builder", "$_loc", "$_self") if n in code)
        given = [*filter(None, special), *arguments]
        return natives.call_native(self.scope, native, given)

    def translate(
        self, code: str, arguments: Sequence[Term], named: Mapping[str, Term]
    ) -> Term:
        def rest(match: re.Match[str]) -> str:
            return ", ".join(f"${n}" for n in range(int(match[1]), len(arguments)))

        node = parse_expression(_REST.sub(rest, code).rstrip("; \n"))
        return self.cpp_scope(arguments, named).term(node)


def blamed(error: Untranslatable, record: str) -> Untranslatable:
    """C++ that names nothing to bind is supplied under the name of its def."""
    is_unnamed = record and error.missing == WHOLE_CHECK
    missing = Missing("helper", record) if is_unnamed else error.missing
    return Untranslatable(error.obstacle, missing, error.place)


def _mentions(pattern: Pattern) -> Iterator[str]:
    captured = [node.name for node in walk(pattern.source) if isinstance(node, Capture)]
    yield from (name for name in captured if name and captured.count(name) > 1)
    references: list[object] = []
    for condition in pattern.conditions:
        references += (*condition.entities, condition.subject)
    for node in (node for result in pattern.results for node in walk(result)):
        references.append(node)
        if isinstance(node, Call):
            references.append(node.subject)
        if isinstance(node, Call | Create) and node.place:
            references += node.place.sources
    yield from (each.name for each in references if isinstance(each, Reference))
