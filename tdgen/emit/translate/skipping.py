"""Leaves out a verifier's statement that has no translation, if it can do nothing but fail."""

from collections.abc import Iterator, Mapping

from ...cpp import nodes as cpp
from . import effects
from .scope import Closure, Scope
from .terms import ADDRESS, Term, Untranslatable, pieces


def skip(
    statement: cpp.Statement,
    scope: Scope,
    inherited: Mapping[str, Term | Untranslatable],
    error: Untranslatable,
) -> bool:
    """What the statement declares or may change is unknown from here on."""
    routine = scope.routine
    if not (
        routine.may_skip and routine.is_outermost and effects.can_only_fail(statement)
    ):
        return False
    if isinstance(statement, cpp.Return):
        return False
    code = _with_lambdas(statement, scope)
    changed = effects.changed(code) & scope.names.keys()
    if any(_is_reference(scope, scope.names[name]) for name in changed):
        return False
    touched = changed | set(_possibly_changed(code, scope))
    touched |= set(_dependents(touched, scope))
    if any(scope.names[name] is inherited.get(name) for name in touched):
        return False
    if isinstance(statement, cpp.Variable):
        touched.add(statement.name)
    elif isinstance(statement, cpp.Unpack):
        touched.update(statement.names)
    scope.names.update(dict.fromkeys(touched, error))
    return True


def _with_lambdas(node: cpp.Node, scope: Scope) -> tuple[cpp.Node, ...]:
    """It, the named lambdas that it may call, and those that these may call."""
    found, seen = [node], set[str]()
    for each in found:
        names = effects.mentioned(each) - seen
        seen |= names
        found += filter(None, (_lambda_of(scope.names.get(name)) for name in names))
    return tuple(found)


def _lambda_of(term: Term | Untranslatable | None) -> cpp.Node | None:
    origin = term.sort.origin if isinstance(term, Term) else None
    return origin.node if isinstance(origin, Closure) else None


def _is_reference(scope: Scope, term: Term | Untranslatable) -> bool:
    """To a vector, map or struct, which may have any number of other names."""
    return (
        isinstance(term, Term)
        and term.store is None
        and scope.catalog.is_mutable(term.sort)
    )


def _possibly_changed(code: tuple[cpp.Node, ...], scope: Scope) -> Iterator[str]:
    """Through a call, whose declaration may be unknown."""
    handed, acted_on = effects.handed_on(code), effects.acted_on(code)
    for name in effects.mentioned(code):
        if not isinstance(term := scope.names.get(name), Term):
            continue
        variable = scope.variable_of(term)
        is_out = variable and (variable.may_be_out or term.presence == ADDRESS)
        is_handle = term.sort.kind in ("attr", "op")
        if (
            (name in handed and (is_out or scope.catalog.is_mutable(term.sort)))
            or (name in acted_on and variable and not is_handle)
            or (term.sort.kind == "struct" and effects.may_change(code, name))
        ):
            yield name


def _dependents(touched: set[str], scope: Scope) -> Iterator[str]:
    """The references and pointers to those variables, and the lambdas that read them."""
    terms = {name: t for name, t in scope.names.items() if isinstance(t, Term)}
    variables = {
        piece
        for name in touched & terms.keys()
        for piece in pieces(terms[name].expr)
        if isinstance(piece, str) and piece in scope.variables
    }
    for name, term in terms.items():
        if function := _lambda_of(term):
            if touched & effects.mentioned(_with_lambdas(function, scope)):
                yield name
        elif not variables.isdisjoint(pieces(term.expr)):
            yield name
