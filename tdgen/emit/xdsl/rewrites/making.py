"""The second half of a rule's Python, which makes the new ops and replaces the root."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from ....ods.model.ops import Arity, Attribute, Group
from ....ods.model.patterns import (
    Call,
    Constant,
    Create,
    Make,
    Pack,
    Pattern,
    Place,
    Reference,
)
from ....ods.model.traits import has_native_trait
from ...python.code import Assign, Expr, Joined, Line, call, list_of, member, string
from ...python.names import snake_case
from ...symbols import builtin
from ...translate import creation
from ...translate.conversions import convert
from ...translate.sorts import VALUE, VOID
from ...translate.sorts import list_of as list_sort
from ...translate.terms import Term, Untranslatable, api, may_act, operand
from .bindings import Bindings, blamed, helper

_VALUES = list_sort(VALUE)
_TYPED_BY_ARGUMENTS = ("SameOperandsAndResultType", "FirstAttrDerivedResultType")


def _locations(name: str) -> Expr:
    return api("locations", name)


class Maker:
    def __init__(self, bindings: Bindings, root: Term, matched: Sequence[Expr]) -> None:
        self._bindings, self._scope = bindings, bindings.scope
        self._root, self._matched = root, matched

    def make(self, pattern: Pattern) -> None:
        scope = self._scope
        for node in pattern.auxiliary:
            self._perform(node)
        values: list[Expr] = []
        for node, first in pattern.replacements:
            roots = pattern.source.op.results[first:]
            values += self._items(self._make(node, roots))
        if pattern.supplemental and values:
            values = [
                Joined(("*", scope.declare("values", _VALUES, list_of(values)).expr))
            ]
        for node in pattern.supplemental:
            self._perform(node)
        if not pattern.replacements:
            scope.emit(Line(call("rewriter.erase", self._root.expr)))
            return
        match values:
            case [Joined(("*", whole))]:
                listed = whole
            case _:
                listed = list_of(values)
        scope.emit(
            Line(call(api("builders", "replace"), "rewriter", self._root.expr, listed))
        )

    def _items(self, term: Term) -> list[Expr]:
        """Its values, as items of a list."""
        if term.sort == VOID:
            return []
        results = getattr(term.sort.origin, "results", None)
        is_one = results and [result.arity for result in results] == [Arity.SINGLE]
        if is_one:
            return [self._bindings.results(term).expr]
        if self._scope.catalog.base(term.sort, "Value"):
            return [term.expr]
        if term.sort.kind == "op":
            return [Joined(("*", member(operand(term.expr), "results")))]
        return [Joined(("*", operand(convert(self._scope, term, _VALUES))))]

    def _perform(self, node: Make) -> None:
        term = self._make(node, is_needed=False)
        if may_act(term.expr):
            self._scope.emit(Line(term.expr))

    def _make(
        self, node: Make, replaced: Sequence[Group] = (), is_needed: bool = True
    ) -> Term:
        """`replaced` are the root's results, from the first that `node` stands in for."""
        match node:
            case Reference():
                return self._bindings.term(node)
            case Constant(constraint, value):
                code = (
                    constraint.builder.replace("$0", value)
                    if constraint.builder
                    else value
                )
                return self._bindings.translate(code, [], {})
            case Pack(items):
                terms = map(self._present, items, self._all(items))
                parts = [part for term in terms for part in self._items(term)]
                return Term(list_of(parts), _VALUES)
            case Call():
                return self._call(node, is_needed)
            case Create():
                return self._create(node, replaced, is_needed)

    def _all(self, nodes: Sequence[Make]) -> list[Term]:
        """A name may be bound to its right."""
        made = [None if isinstance(n, Reference) else self._make(n) for n in nodes]
        return [term or self._make(n) for term, n in zip(made, nodes, strict=True)]

    def _call(self, node: Call, is_needed: bool) -> Term:
        bindings, arguments = self._bindings, self._all(node.arguments)
        named = {"$_self": bindings.term(node.subject)} if node.subject else {}
        if "$_loc" in node.code:
            named["$_loc"] = self._location(node.place)
        try:
            term = bindings.supplied(node.name, node.code, arguments, named)
            term = term or bindings.translate(node.code, arguments, named)
        except Untranslatable as error:
            raise blamed(error, node.name) from None
        name = node.bound.name
        if node.value_count == 0:
            if may_act(term.expr):
                self._scope.emit(Line(term.expr))
            return Term("None", VOID)
        if not (is_needed or bindings.is_used(name)):
            return term
        term = self._scope.stable(term, name or node.name or "value")
        if name:
            bindings.bind(name, term)
            return bindings.term(node.bound)
        return term

    def _create(self, node: Create, replaced: Sequence[Group], is_needed: bool) -> Term:
        bindings, scope, op = self._bindings, self._scope, node.op
        bindings.class_of(op)
        arguments = self._all(node.arguments)
        types = self._result_types(node, replaced)
        site = creation.Site("rewriter", self._location(node.place).expr)
        made = None
        if types is None and not self._is_typed_by_arguments(node):
            made = creation.by_custom_builder(scope, op, site, arguments)
        if made is None:
            if op.successors:
                raise Untranslatable(f"the successors of '{op.name}'")
            given = zip(op.arguments, node.arguments, arguments, strict=True)
            parts = {field: self._argument(field, n, term) for field, n, term in given}
            made = creation.constructed(scope, op, site, parts | (types or {}))
        name = node.bound.name
        if not (is_needed or bindings.is_used(name)):
            return made
        wanted = name or f"new_{snake_case(op.mnemonic).replace('.', '_')}"
        term = replace(scope.declare(wanted, made.sort, made.expr), presence="True")
        if name:
            bindings.bind_results(name, term)
        return term if node.bound.result is None else bindings.term(node.bound)

    def _is_typed_by_arguments(self, node: Create) -> bool:
        traits = node.op.traits
        return any(has_native_trait(traits, name) for name in _TYPED_BY_ARGUMENTS)

    def _result_types(
        self, node: Create, replaced: Sequence[Group]
    ) -> dict[Group | Attribute, Expr] | None:
        """None if the op is to work them out."""
        results = node.op.results
        if node.result_types is not None:
            types = [self._type(each) for each in node.result_types]
            if (spread := creation.spread(self._scope, node.op, types)) is None:
                raise Untranslatable(
                    f"a `returnType` that does not fit '{node.op.name}'"
                )
            return spread
        if not replaced or node.bound.result is not None:
            return None
        is_inferred = self._scope.engine.names.inferred(node.op) >= set(results)
        if is_inferred and self._is_typed_by_arguments(node):
            return None
        found: dict[Group | Attribute, Expr] = {}
        for result, old in zip(results, replaced, strict=False):
            values = self._bindings.accessor(self._root, old)
            if result.arity is old.arity is Arity.SINGLE:
                found[result] = member(values, "type")
            elif result.arity is Arity.VARIADIC:
                found[result] = call(helper("types_of"), values)
            else:
                found[result] = call(helper("type_of"), values)
        return found

    def _type(self, node: Reference | Call) -> Term:
        term = self._make(node)
        if isinstance(node, Call):
            return term
        return self._bindings.translate("$0.getType()", [term], {})

    def _argument(self, field: Group | Attribute, node: Make, term: Term) -> Expr:
        stored = isinstance(node, Reference) and self._bindings.stored.get(node.name)
        if isinstance(field, Group) and field.arity is not Arity.OPTIONAL:
            term = self._present(node, term)
        if isinstance(field, Group) or not stored:
            return creation.argument(self._scope, field, term)
        is_sure = stored.field.is_required or not field.is_required
        if is_sure and stored.field.constraint is field.constraint:
            return stored.expr
        return creation.attribute_argument(field, stored.expr)

    def _present(self, node: Make, term: Term) -> Term:
        """An optional operand may be absent, and C++ may give a null value."""
        may_lack = isinstance(node, Call) or term.presence not in (None, "True")
        if may_lack and self._scope.catalog.base(term.sort, "Value"):
            return Term(call(api("builders", "required"), term.expr), term.sort)
        return term

    def _location(self, place: Place | None) -> Term:
        sort = self._scope.catalog.in_table("Location")
        if place is None:
            return Term(self._fused, sort)
        if not place.sources:
            return Term(call(_locations("named"), string(place.label or "")), sort)
        sources = map(self._bindings.located, place.sources)
        if place.label is None:
            return Term(call(_locations("fused"), *sources), sort)
        metadata = call(builtin("StringAttr"), string(place.label))
        return Term(call(_locations("fused"), *sources, metadata=metadata), sort)

    @cached_property
    def _fused(self) -> Expr:
        if len(self._matched) == 1:
            return member(self._root.expr, "location")
        name = self._scope.bound("location")
        self._scope.routine.frame.names[name] = None
        self._scope.emit(Assign(name, call(_locations("fused"), *self._matched)))
        return name
