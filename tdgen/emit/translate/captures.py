"""What a lambda keeps of the variables around it."""

from ...cpp import nodes as cpp
from .conversions import initial
from .scope import Closure, Scope
from .terms import ADDRESS, Term


def closure(node: cpp.Lambda, scope: Scope, is_kept: bool = False) -> Closure:
    """One that `is_kept` may be called after the variables have changed."""
    inner = scope.child()
    for name in node.copied if is_kept or node.is_mutable else ():
        term = scope.names.get(name)
        if isinstance(term, Term) and _needs_copy(scope, node, name, term):
            copy = initial(inner, term, term.sort)
            inner.names[name] = inner.declare(name, term.sort, copy)
    for capture in node.captures:
        if capture.value is not None:
            inner.names[capture.name] = _declared(inner, capture, scope)
    scope.variables.update(inner.variables)
    return Closure(node, inner)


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
    if scope.catalog.is_mutable(term.sort):
        return name != "this" and term.presence != ADDRESS
    variable = scope.variable_of(term)
    if not variable or term.presence == ADDRESS:
        return False
    is_own = bool(variable.slot) or not variable.may_be_out
    return is_own and (node.is_mutable or name in scope.routine.assigned)
