"""Translates ODS's predicates, in a logic of three values.

`lenient` is the constant that stands for an unknown part of a condition. It flips under
each negation, so that the whole never refuses for want of a native. Where neither constant
is safe, as in `a == b` of two conditions, it is None and the enclosing test is unknown.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.parser import parse_expression
from ...ods.model import predicates
from ...ods.model.predicates import Predicate
from ..python.code import generator
from . import casts, kinds
from .conditions import ALWAYS, NEVER, Condition, all_of, any_of
from .conversions import as_list, convert, route
from .declarations import declared_sort
from .expressions import HOLE, as_ranges
from .routine import NeedsStatements
from .scope import Scope
from .sorts import BOOL, key_of
from .terms import Term, Untranslatable, operand, python
from .translator import Translator, text_of

# From named constraints' predicates to a test by their names, if they may be so tested.
References = Callable[[list[Predicate], Scope, bool | None], Condition | None]

_PLACEHOLDER = re.compile(r"\$\w+")
_QUANTIFIERS = ("all_of", "any_of", "none_of")


class PredicateTranslator:
    def __init__(
        self,
        translator: Translator,
        is_named: Callable[[Predicate], bool],
        refer: References,
    ) -> None:
        self._translator, self._is_named, self._refer = translator, is_named, refer

    def predicate(
        self, predicate: Predicate, scope: Scope, lenient: bool | None
    ) -> Condition:
        """A leaf is shorter than its name, and faster."""
        by_name = self._is_named(predicate) and type(predicate) is not predicates.Cpp
        if by_name and (reference := self._refer([predicate], scope, lenient)):
            return reference
        return self.expand(predicate, scope, lenient)

    def expand(
        self, predicate: Predicate, scope: Scope, lenient: bool | None
    ) -> Condition:
        match predicate:
            case predicates.And(children):
                return all_of(self.predicate(c, scope, lenient) for c in children)
            case predicates.Or(children):
                return any_of(self._alternatives(children, scope, lenient))
            case predicates.Neg(child):
                return ~self.predicate(child, scope, _flipped(lenient))
            case predicates.SubstLeaves(pattern, replacement, child):
                node = parse_expression(replacement)
                if _PLACEHOLDER.fullmatch(pattern) and not isinstance(
                    node, cpp.Unknown
                ):
                    inner = scope.bind(pattern, self._attempt(node, scope))
                    return self.predicate(child, inner, lenient)
            case predicates.Concat(prefix, child, suffix):
                node = parse_expression(f"{prefix} {HOLE.name} {suffix}")
                if not isinstance(node, cpp.Unknown):
                    with suppress(NeedsStatements):
                        return self._condition(node, scope.with_hole(child), lenient)
        # ODS works on text, so its pieces need not be expressions.
        return self._condition(text_of(predicate), scope.with_hole(None), lenient)

    def _alternatives(
        self, children: tuple[Predicate, ...], scope: Scope, lenient: bool | None
    ) -> Iterator[Condition]:
        named = [child for child in children if self._is_named(child)]
        reference = self._refer(named, scope, lenient) if len(named) > 1 else None
        if reference:
            yield reference
        for child in children:
            if not (reference and child in named):
                yield self.predicate(child, scope, lenient)

    def _condition(
        self, node: cpp.Expression, scope: Scope, lenient: bool | None
    ) -> Condition:
        try:
            with suppress(NeedsStatements):
                if found := self._logic(node, scope, lenient):
                    return found
            expr = self._translator.expression(node, scope, BOOL).expr
        except Untranslatable as error:
            if lenient is None:
                raise
            return Condition(str(lenient), (error.missing,))
        gaps = self._translator.library.gaps(expr)
        return Condition(expr, tuple(dict.fromkeys(gap.missing for gap in gaps)))

    def _logic(
        self, node: cpp.Expression, scope: Scope, lenient: bool | None
    ) -> Condition | None:
        """None unless the node is one of those that keep what is known of their parts."""
        match node:
            case cpp.Literal(bool(value)):
                return ALWAYS if value else NEVER
            case cpp.Placeholder() if node == HOLE and scope.hole:
                return self.predicate(scope.hole, scope.with_hole(None), lenient)
            case cpp.Unary("!", inner):
                return ~self._condition(inner, scope, _flipped(lenient))
            case cpp.Logic(operator, parts):
                join = all_of if operator == "&&" else any_of
                return join(self._condition(part, scope, lenient) for part in parts)
            case cpp.Method(inner) if casts.is_class_test(node):
                return casts.class_test(scope, casts.present(scope.term(inner)), node)
            case cpp.Conditional(test, then, otherwise) if lenient is not None:
                holds = self._condition(test, scope, None)
                first = self._condition(then, scope, lenient)
                second = self._condition(otherwise, scope, lenient)
                if first.expr == "True":
                    return any_of([replace(holds, missing=first.missing), second])
                return any_of([all_of([holds, first]), all_of([~holds, second])])
            case cpp.Call(callee, given) if callee == HOLE and scope.hole:
                whole = cpp.Call(text_of(scope.hole), given)
                return self._condition(whole, scope.with_hole(None), lenient)
            case cpp.Call(
                cpp.Lambda(parameters, (cpp.Return(body),)), given
            ) if body and len(parameters) == len(given):
                inner_scope = scope.child()
                for parameter, argument in zip(parameters, given, strict=True):
                    inner_scope.names[parameter.name] = self._attempt(
                        argument, scope, parameter.type
                    )
                return self._condition(body, inner_scope, lenient)
            case cpp.Call(cpp.Name(name), given) if key_of(name) in _QUANTIFIERS:
                return self._quantifier(key_of(name), as_ranges(given), scope, lenient)
        is_test = getattr(node, "kind", "isa") == "isa"
        match casts.as_cast(scope, node) if is_test else None:
            case "isa", types, subject:
                subject = casts.present(subject)
                return any_of(
                    self._isa(subject, type, scope, lenient) for type in types
                )
        return None

    def _isa(
        self,
        subject: Term,
        type: cpp.TemplateArgument,
        scope: Scope,
        lenient: bool | None,
    ) -> Condition:
        try:
            return kinds.isa(scope, subject, kinds.class_named(scope, type))
        except Untranslatable as error:
            if lenient is None:
                raise
            return Condition(str(lenient), (error.missing,))

    def _quantifier(
        self, name: str, given: list[cpp.Expression], scope: Scope, lenient: bool | None
    ) -> Condition | None:
        if len(given) != 2:
            return None
        items, inner = as_list(scope, scope.term(given[0])), scope.child()
        variable, sort = inner.bound("item"), items.sort.item
        # No item of a list is null.
        inner.names["$_item"] = Term(
            variable, sort, "True" if sort.kind == "attr" else None
        )
        test = cpp.Call(given[1], (cpp.Placeholder("$_item"),))
        each = self._condition(
            test, inner, _flipped(lenient) if name == "none_of" else lenient
        )
        function, trivial = ("all", "True") if name == "all_of" else ("any", "False")
        if each.expr != trivial:
            loop = generator(each.expr, variable, operand(items.expr, "or"))
            each = Condition(python(function, loop), each.missing)
        return ~each if name == "none_of" else each

    def _attempt(
        self, node: cpp.Expression, scope: Scope, type: cpp.Type | None = None
    ) -> Term | Untranslatable:
        try:
            term = self._translator.expression(node, scope)
            sort = declared_sort(scope, type) if type else term.sort
            if (
                sort.is_open
                or sort.kind == "attr" == term.sort.kind
                or not route(scope, term, sort)
            ):
                return term
            return term if sort == term.sort else Term(convert(scope, term, sort), sort)
        except Untranslatable as error:
            return error


def _flipped(lenient: bool | None) -> bool | None:
    return None if lenient is None else not lenient
