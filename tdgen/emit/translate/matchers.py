"""`matchPattern`. A matcher is no value here: it is translated where it is applied."""

from collections.abc import Sequence

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...cpp.parser import parse_expression
from ..python.code import call
from . import effects, rows
from .emptiness import truth
from .forms import function, method
from .scope import Closure, Scope
from .sorts import BOOL, OP, Sort
from .table import table
from .terms import Term, Untranslatable, api

_SUBJECT = cpp.Placeholder("$_matched")
_DEFINING = cpp.Placeholder("$_defining")
_OWN = cpp.Placeholder("$_match")


@function("matchPattern")
def _match_pattern(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    if len(given) != 2:
        return None
    return _matches(scope, scope.stable(scope.term(given[0]), "subject"), given[1])


def _matches(scope: Scope, subject: Term, matcher: cpp.Expression) -> Term:
    if held := _held(scope, matcher):
        return scope.engine.call(held, [subject], scope)
    match matcher:
        case cpp.Call(cpp.Name(name, templates), arguments):
            pass
        case cpp.Braces(cpp.Type(name, templates), arguments):
            pass
        case _:
            raise Untranslatable("a matcher that is not written in place")
    last = name.rpartition("::")[2]
    inner = scope.bind(_SUBJECT.name, subject)
    if last in ("m_Op", "op_matcher") and templates:
        return _matches_op(scope, subject, templates[0], arguments)
    if last == "m_Op" and len(arguments) == 1:
        named = parse_expression(f"{_DEFINING.name}->getName().getStringRef()")
        test = cpp.Logic("&&", (_DEFINING, cpp.Binary("==", named, arguments[0])))
        return _with_defining_op(scope, subject).term(test)
    if last == "m_Val" and len(arguments) == 1:
        return inner.term(cpp.Binary("==", _SUBJECT, arguments[0]))
    if known := table().find("", f"matches::{last}"):
        given = [Term(subject.expr, Sort("Matched")), *map(scope.term, arguments)]
        if found := rows.apply(scope, known, given):
            return found
    for own in scope.catalog.index.find(name, scope.where):
        if found := _matches_own(scope, subject, own, arguments):
            return Term(truth(scope, found), BOOL)
    raise Untranslatable(f"the matcher {name}")


def _matches_op(
    scope: Scope,
    subject: Term,
    type: cpp.TemplateArgument,
    matchers: Sequence[cpp.Expression],
) -> Term:
    inner, op = _with_defining_op(scope, subject), _DEFINING.name
    assert isinstance(type, cpp.Type)
    tests: list[cpp.Expression] = [
        cpp.Cast("isa", (type,), _DEFINING, allows_null=True)
    ]
    if matchers:
        tests.append(parse_expression(f"{op}->getNumOperands() == {len(matchers)}"))
    for index, matcher in enumerate(matchers):
        operand = parse_expression(f"{op}->getOperand({index})")
        tests.append(cpp.Call(cpp.Name("matchPattern"), (operand, matcher)))
    return inner.term(cpp.Logic("&&", tuple(tests)) if matchers else tests[0])


def _with_defining_op(scope: Scope, subject: Term) -> Scope:
    defining = Term(call(api("matchers", "defining_op"), subject.expr), OP)
    return scope.bind(_DEFINING.name, scope.stable(defining, "op"))


# A project's own matchers, which are made of others.


def _matches_own(
    scope: Scope, subject: Term, found: Found, arguments: Sequence[cpp.Expression]
) -> Term | None:
    match found.node:
        case cpp.Function(parameters=held, body=(cpp.Return(made),)) if made:
            home = _holding(scope, found, [each.name for each in held], arguments)
            return _matches(home, subject, made) if home else None
        case cpp.Class(members=members):
            names = [m.name for m in members if isinstance(m, cpp.Variable)]
            tests = [m for m in members if m.name == "match"]
            home = _holding(scope, found, names, arguments)
            match tests:
                case [cpp.Function(parameters=(_,)) as test] if home and test.body:
                    return _applied(home, subject, test)
    return None


def _holding(
    scope: Scope,
    found: Found,
    names: Sequence[str],
    matchers: Sequence[cpp.Expression],
) -> Scope | None:
    """Where each name is a lambda that applies one of `matchers`."""
    if len(names) != len(matchers):
        return None
    home = scope.child()
    home.where, home.names, home.owner = found.scope, {}, None
    parameter = cpp.Parameter(_SUBJECT.name, cpp.Type("auto"))
    for name, matcher in zip(names, matchers, strict=True):
        test = cpp.Return(cpp.Call(cpp.Name("matchPattern"), (_SUBJECT, matcher)))
        home.names[name] = Closure(cpp.Lambda((parameter,), (test,)), scope).term
    return home


def _applied(scope: Scope, subject: Term, test: cpp.Function) -> Term:
    assert test.body
    scope.routine.assigned = {*scope.routine.assigned, *effects.changed(test.body)}
    own = Closure(cpp.Lambda(test.parameters, test.body, test.result), scope)
    inner = scope.bind(_OWN.name, own.term).bind(_SUBJECT.name, subject)
    if test.parameters[0].type.last_name != "Operation":
        return inner.term(cpp.Call(_OWN, (_SUBJECT,)))
    both = cpp.Logic("&&", (_DEFINING, cpp.Call(_OWN, (_DEFINING,))))
    return _with_defining_op(inner, subject).term(both)


def _held(scope: Scope, node: cpp.Expression) -> Term | None:
    found = scope.find(node.name) if isinstance(node, cpp.Name) else None
    return found if found and isinstance(found.sort.origin, Closure) else None


@method("match")
def _match(scope: Scope, node: cpp.Method) -> Term | None:
    if not _held(scope, node.receiver):
        return None
    return scope.term(cpp.Call(node.receiver, node.arguments or ()))


@function("*::matchOperandOrValueAtIndex")
def _match_operand(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    op, index, matcher = given
    operand = cpp.Method(op, "getOperand", (index,), is_arrow=True)
    return _match_pattern(scope, node, (operand, matcher))
