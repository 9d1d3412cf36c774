"""What a lambda keeps of the variables around it."""

from ...cpp import nodes as cpp
from . import effects, flow
from .conversions import initial
from .copies import can_change
from .scope import Closure, Scope
from .terms import ADDRESS, Term, Untranslatable


def closure(node: cpp.Lambda, scope: Scope, is_kept: bool = False) -> Closure:
    """One that `is_kept` may be called after the variables have changed."""
    inner = scope.child()
    if is_kept or node.is_mutable:
        _copy(inner, node)
    for capture in node.captures:
        if capture.value is not None:
            inner.names[capture.name] = _declared(inner, capture, scope)
    scope.variables.update(inner.variables)
    return Closure(node, inner)


def kept(closure: Closure, scope: Scope) -> Closure:
    if not isinstance(node := closure.node, cpp.Lambda):
        return closure
    # All turns of a loop share their variables in Python.
    has_copies = node.captures or not closure.scope.names.keys().isdisjoint(node.copied)
    is_named = closure.slot is not None
    if has_copies and (scope.routine.frame.loops or (is_named and node.is_mutable)):
        raise Untranslatable("a stored lambda whose captures change")
    if is_named or node.is_mutable or not node.copied:
        return closure
    inner = closure.scope.child()
    inner.variables.update(scope.variables)
    _copy(inner, node)
    scope.variables.update(inner.variables)
    return Closure(node, inner)


def _copy(scope: Scope, node: cpp.Lambda) -> None:
    for name in node.copied:
        term = scope.names.get(name)
        if isinstance(term, Term) and _needs_copy(scope, node, name, term):
            scope.names[name] = scope.declare(
                name, term.sort, initial(scope, term, term.sort)
            )


def _declared(inner: Scope, capture: cpp.Variable, outer: Scope) -> Term:
    assert capture.value is not None
    held, is_reference = outer.term(capture.value), capture.type.is_reference
    if held.sort.is_erased or isinstance(held.sort.origin, Closure):
        return held
    if is_reference and outer.variable_of(held):
        return held
    is_shared = is_reference or held.presence == ADDRESS
    value = held.expr if is_shared else initial(inner, held, held.sort)
    return inner.declare(capture.name, held.sort, value)


def _needs_copy(scope: Scope, node: cpp.Lambda, name: str, term: Term) -> bool:
    if name == "this" or term.presence == ADDRESS:
        return False
    if can_change(scope, term.sort):
        return True
    variable, code = scope.variable_of(term), scope.routine.code
    if not variable:
        return term.store is not None
    # A parameter that points to a scalar stands for that scalar.
    is_pointer = any(each.type.pointers for each in flow.declaration(code, name))
    if is_pointer and variable.may_be_out and not variable.slot:
        return False
    is_handed_on = term.store is not None and name in effects.handed_on(code)
    return node.is_mutable or name in scope.routine.assigned or is_handed_on
