"""Translates C++ expressions and ODS predicates, in a logic of three values.

`lenient` is the constant that stands for an unknown part of a condition. It flips under
each negation, so that the whole never refuses for want of a native. Where neither constant
is safe, as in `a == b` of two conditions, it is None and the enclosing test is unknown.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from math import isfinite
from typing import assert_never

from ...cpp import expressions as cpp
from ...ods.model import predicates
from ...ods.model.predicates import Predicate
from ..python.code import Expr, conditional, string
from ..python.names import Namespace
from . import api, operators
from .builtin_classes import TYPE_TESTS
from .calls import Calls, cast, list_term
from .classes import Classes
from .conditions import ALWAYS, NEVER, Condition, all_of, any_of
from .fields import declared_method
from .ranges import Ranges
from .scope import Scope
from .sorts import converted, truth
from .terms import (
    ATTR,
    BOOL,
    FLOAT,
    INT,
    NOTHING,
    OP,
    STR,
    Missing,
    Term,
    Untranslatable,
    attr,
    opaque,
    operand,
)

# From named constraints' predicates to a test by their names, if they may be so tested.
References = Callable[[list[Predicate], Scope, bool | None], Condition | None]

_HOLE = cpp.Placeholder("$_hole")
_PLACEHOLDER = re.compile(r"\$\w+")
_LITERAL_SORTS = {bool: BOOL, int: INT, float: FLOAT}
_TRAIT_TESTS = ("hasTrait", "hasPromiseOrImplementsInterface")
# A dialect's own cast, such as `type_isa<T>`. Its native gives the type to look at.
_OWN_CAST = re.compile(r"(.*_)(isa|dyn_cast|(?<!dyn_)cast)(?:_and_nonnull|_or_null)?")


class Translator:
    def __init__(
        self,
        classes: Classes,
        reserved: Iterable[str],
        is_named: Callable[[Predicate], bool],
        refer: References,
    ) -> None:
        self._is_named, self._refer = is_named, refer
        self._classes = classes
        self._calls = Calls(classes)
        self._ranges = Ranges(self)
        self._variable_names = Namespace(reserved)
        self.subjects = {
            name: self._variable_names.claim(name) for name in ("t", "a", "r", "b")
        }
        self._variables: list[str] = []

    def variable(self, depth: int) -> str:
        while len(self._variables) <= depth:
            count = len(self._variables)
            self._variables.append(self._variable_names.claim(f"item{count or ''}"))
        return self._variables[depth]

    # Predicates.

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
            case predicates.Cpp(code):
                return self.condition(cpp.parse_expression(code), scope, lenient)
            case predicates.And(children):
                return all_of(self.predicate(c, scope, lenient) for c in children)
            case predicates.Or(children):
                return any_of(self._alternatives(children, scope, lenient))
            case predicates.Neg(child):
                return ~self.predicate(child, scope, _flipped(lenient))
            case predicates.SubstLeaves(pattern, replacement, child):
                node = cpp.parse_expression(replacement)
                if _PLACEHOLDER.fullmatch(pattern) and not isinstance(
                    node, cpp.Unknown
                ):
                    inner = scope.bind(pattern, self._attempt(node, scope))
                    return self.predicate(child, inner, lenient)
            case predicates.Concat(prefix, child, suffix):
                node = cpp.parse_expression(f"{prefix} {_HOLE.name} {suffix}")
                if not isinstance(node, cpp.Unknown):
                    return self.condition(node, scope._replace(hole=child), lenient)
        # ODS works on text, so its pieces need not be expressions.
        return self.condition(_whole(predicate), scope, lenient)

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

    # Conditions.

    def condition(
        self, node: cpp.Node, scope: Scope, lenient: bool | None
    ) -> Condition:
        try:
            found = self._logic(node, scope, lenient)
            return found or Condition(truth(self._value(node, scope)))
        except Untranslatable as error:
            if lenient is None:
                raise
            return Condition(str(lenient), (error.missing,))

    def _logic(
        self, node: cpp.Node, scope: Scope, lenient: bool | None
    ) -> Condition | None:
        """None unless the node is one of those that keep what is known of their parts."""
        match node:
            case cpp.Literal(bool(value)):
                return ALWAYS if value else NEVER
            case cpp.Placeholder() if node == _HOLE and scope.hole:
                return self.predicate(scope.hole, scope._replace(hole=None), lenient)
            case cpp.Unary("!", inner):
                return ~self.condition(inner, scope, _flipped(lenient))
            case cpp.Logic(operator, parts):
                join = all_of if operator == "&&" else any_of
                return join(self.condition(part, scope, lenient) for part in parts)
            case cpp.Cast("isa", names, inner):
                return self._isa(self.term(inner, scope), names, scope, lenient)
            case cpp.Method(inner, name, (), (trait,)) if name in _TRAIT_TESTS:
                subject = converted(self.term(inner, scope), ATTR)
                test = (
                    self._classes.has_trait if name == "hasTrait" else self._classes.isa
                )
                return test(subject, trait, scope.namespace)
            case cpp.Method(inner, name, (*width,)) if name in TYPE_TESTS:
                owner = self.term(inner, scope)
                if owner.sort.name == "attr" and len(width) <= _takes_width(name):
                    widths = tuple(converted(self.term(w, scope), INT) for w in width)
                    return (
                        TYPE_TESTS[name]
                        ._replace(arguments=widths)
                        .holds_for(owner.expr)
                    )
            case cpp.Call(cpp.Name(name, (_, *_) as names), (inner,)) if (
                own := _OWN_CAST.fullmatch(name)
            ) and own[2] == "isa":
                subject_term = self._seen_through(own[1], inner, scope)
                return self._isa(subject_term, names, scope, lenient)
            case cpp.Conditional(test_node, then, otherwise) if lenient is not None:
                holds = self.condition(test_node, scope, None)
                first = self.condition(then, scope, lenient)
                second = self.condition(otherwise, scope, lenient)
                if first.expr == "True":
                    return any_of([holds._replace(missing=first.missing), second])
                return any_of([all_of([holds, first]), all_of([~holds, second])])
        if lenient is not None and (entered := self._enter(node, scope)):
            return self.condition(*entered, lenient)
        return self._ranges.quantifier(node, scope, lenient)

    def _isa(
        self, subject: Term, names: tuple[str, ...], scope: Scope, lenient: bool | None
    ) -> Condition:
        tested = converted(subject, ATTR)
        tests = []
        for name in names:
            try:
                tests.append(self._classes.isa(tested, name, scope.namespace))
            except Untranslatable as error:
                if lenient is None:
                    raise
                tests.append(Condition(str(lenient), (error.missing,)))
        return any_of(tests)

    def _seen_through(self, prefix: str, node: cpp.Node, scope: Scope) -> Term:
        name = cpp.Name(f"{prefix}cast")
        return self._calls.function(name, [self.term(node, scope)], scope)

    def _enter(self, node: cpp.Node, scope: Scope) -> tuple[cpp.Node, Scope] | None:
        """The body and scope of a local variable, or of a function that is called at once."""
        match node:
            case cpp.Let(name, value, body):
                return body, scope.bind(name, self._attempt(value, scope))
            case cpp.Call(callee, arguments) if callee == _HOLE and scope.hole:
                return cpp.Call(_whole(scope.hole), arguments), scope._replace(
                    hole=None
                )
            case cpp.Call(cpp.Lambda(names, body), arguments) if len(names) == len(
                arguments
            ):
                inner = scope
                for name, argument in zip(names, arguments, strict=True):
                    inner = inner.bind(name, self._attempt(argument, scope))
                return body, inner
            case cpp.Call(cpp.Call(cpp.Name("std::equal_to"), ()), (left, right)):
                return cpp.Binary("==", left, right), scope

        return None

    # Values.

    def term(self, node: cpp.Node, scope: Scope) -> Term:
        if node != _HOLE and (found := self._logic(node, scope, None)):
            return Term(found.expr, BOOL)
        return self._value(node, scope)

    def _attempt(self, node: cpp.Node, scope: Scope) -> Term | Untranslatable:
        try:
            return self.term(node, scope)
        except Untranslatable as error:
            return error

    def _terms(self, nodes: tuple[cpp.Node, ...] | None, scope: Scope) -> list[Term]:
        return [self.term(node, scope) for node in nodes or ()]

    def _value(self, node: cpp.Node, scope: Scope) -> Term:
        if entered := self._enter(node, scope):
            return self.term(*entered)
        if found := self._ranges.term(node, scope):
            return found
        match node:
            case cpp.Literal(value):
                return _literal(value)
            case cpp.Placeholder() if node == _HOLE and scope.hole:
                return self.term(_whole(scope.hole), scope._replace(hole=None))
            case cpp.Placeholder(name):
                return scope.find(name) or self._on_this(name[1:], [], scope)
            case cpp.Name(name):
                return scope.find(name) or self._constant(name, scope)
            case cpp.Unary("*", cpp.Method(items, "begin", ())):
                return self.term(cpp.Binary("[]", items, cpp.Literal(0)), scope)
            case cpp.Unary(operator, inner):
                return operators.unary(operator, self.term(inner, scope))
            case cpp.Binary(operator, left, right):
                return operators.binary(operator, *self._terms((left, right), scope))
            case cpp.Conditional(test, then, otherwise):
                holds = self.condition(test, scope, None).expr
                return _choice(
                    holds, self.term(then, scope), self.term(otherwise, scope)
                )
            case cpp.Cast(kind, names, inner):
                return self._cast(kind, names, self.term(inner, scope), scope)
            case cpp.Braces(name_node, items_nodes):
                listed = list_term(self._terms(items_nodes, scope))
                if name_node is None:
                    return listed
                return self._calls.function(
                    name_node, [listed] if items_nodes else [], scope
                )
            case cpp.Method(receiver, _, arguments):
                owner = self.term(receiver, scope)
                return self._method(owner, node, self._terms(arguments, scope), scope)
            case cpp.Call(cpp.Name() as callee, arguments):
                return self._call(callee, arguments, scope)
            case cpp.Call() | cpp.Lambda() | cpp.Let() | cpp.Logic() | cpp.Unknown():
                raise Untranslatable
        assert_never(node)

    def _call(
        self, callee: cpp.Name, nodes: tuple[cpp.Node, ...], scope: Scope
    ) -> Term:
        own = _OWN_CAST.fullmatch(callee.name)
        if own and callee.template_arguments and len(nodes) == 1:
            subject = self._seen_through(own[1], nodes[0], scope)
            return self._cast(own[2], callee.template_arguments, subject, scope)
        arguments = self._terms(nodes, scope)
        if callee.name == "getType" and len(callee.template_arguments) == 1:
            # A builder call may leave its builder out.
            callee = cpp.Name(f"{callee.template_arguments[0]}::get")
        if "this" in scope.names and "::" not in callee.name:
            with suppress(Untranslatable):
                return self._on_this(callee.name, arguments, scope)
        return self._calls.function(callee, arguments, scope)

    def _on_this(self, name: str, arguments: list[Term], scope: Scope) -> Term:
        this = scope.find("this")
        if this is None:
            raise Untranslatable
        return self._method(this, cpp.Method(_HOLE, name, None), arguments, scope)

    def _method(
        self, owner: Term, node: cpp.Method, arguments: list[Term], scope: Scope
    ) -> Term:
        try:
            return self._calls.method(owner, node, arguments, scope)
        except Untranslatable:
            with suppress(Untranslatable):
                return self._declared(owner, node.name, arguments, scope)
            raise

    def _declared(
        self, owner: Term, name: str, arguments: list[Term], scope: Scope
    ) -> Term:
        """A call of a method that an op's or a definition's own ODS defines in C++."""
        op = scope.op if owner.sort == OP else None
        holder = op or self._classes.definition(owner.sort.cpp_class, scope.namespace)
        method = holder and declared_method(holder.declarations, name)
        if not holder or not isinstance(method, cpp.Lambda) or method in scope.methods:
            raise Untranslatable
        if len(method.parameters) != len(arguments):
            raise Untranslatable
        names = {**scope.names, "this": owner}
        names |= zip(method.parameters, arguments, strict=True)
        entered = (*scope.methods, method)
        inner = scope._replace(
            names=names, namespace=holder.cpp_namespace, methods=entered
        )
        return self.term(method.body, inner)

    def _constant(self, name: str, scope: Scope) -> Term:
        if case := self._classes.enum_case(name, scope.namespace):
            return Term(case, INT)
        found = api.CONSTANTS.get(name.removeprefix("mlir::"))
        # A native without parameters supplies a constant.
        found = found or self._calls.native(name, [], scope)
        if found is None:
            raise Untranslatable(Missing("helper", name))
        return found

    def _cast(
        self, kind: str, names: tuple[str, ...], term: Term, scope: Scope
    ) -> Term:
        if len(names) != 1:
            raise Untranslatable
        if kind == "static_cast":
            sort = self._classes.sort(names[0], scope.namespace)
            if sort is None:
                raise Untranslatable
            return cast(term, sort)
        subject = converted(term, ATTR)
        if kind == "cast":
            return Term(subject, attr(names[0]))
        holds = self._isa(term, names, scope, None).expr
        chosen = _choice(holds, Term(subject, ATTR), Term(opaque("NULL"), ATTR))
        return Term(chosen.expr, attr(names[0]), holds)


def _flipped(lenient: bool | None) -> bool | None:
    return None if lenient is None else not lenient


def _whole(predicate: Predicate) -> cpp.Node:
    return cpp.parse_expression(predicates.cpp_text(predicate))


def _takes_width(test: str) -> bool:
    return test.endswith("Integer") or test == "isFloat"


def _literal(value: bool | int | float | str | None) -> Term:
    if value is None:
        return Term("None", NOTHING)
    if isinstance(value, str):
        return Term(string(value), STR)
    if isinstance(value, float) and not isfinite(value):
        raise Untranslatable
    return Term(repr(value).replace("e+", "e"), _LITERAL_SORTS[type(value)])


def _choice(holds: Expr, then: Term, otherwise: Term) -> Term:
    sort = operators.common_sort(then.sort, otherwise.sort)
    parts = (converted(then, sort), holds, converted(otherwise, sort))
    return Term(conditional(*(operand(part, "if") for part in parts)), sort)
