"""Leaves out a verifier's statement that has no translation, if it can do nothing but fail."""

from collections.abc import Iterator, Mapping

from ...cpp import nodes as cpp
from . import effects, flow
from .changes import changes, lambda_of, with_lambdas
from .copies import can_change
from .scope import Scope
from .terms import Term, Untranslatable, pieces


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
    touched = _touched(statement, scope)
    if any(_is_reference(scope, scope.names[name]) for name in touched):
        return False
    touched |= set(_dependents(touched, scope))
    outer = {name for name in touched if scope.names[name] is inherited.get(name)}
    if outer and outer.difference(_ending(statement, scope)):
        return False
    if isinstance(statement, cpp.Variable):
        touched.add(statement.name)
    elif isinstance(statement, cpp.Unpack):
        touched.update(statement.names)
    scope.names.update(dict.fromkeys(touched, error))
    return True


def _touched(statement: cpp.Statement, scope: Scope) -> set[str]:
    """The variables that it may change."""
    names = {name for name, term in scope.names.items() if _is_variable(scope, term)}
    if scope.owner and scope.owner.kind == "struct":
        names |= {"this", *scope.engine.library.struct(scope.owner).fields}
    found = {change.path[0] for change in changes(scope, [statement], names)}
    return {
        name if name in scope.names else "this"
        for name in found
        if not flow.is_constant(scope.routine.code, name)
    }


def _is_variable(scope: Scope, term: Term | Untranslatable) -> bool:
    if not isinstance(term, Term):
        return False
    is_shared = term.sort.name in ("Address", "Pointer", "MutableArrayRef", "Iterator")
    return bool(term.store) or is_shared or can_change(scope, term.sort)


def _ending(statement: cpp.Statement, scope: Scope) -> Iterator[str]:
    """The variables from outside its block that nothing can read once that has ended."""
    for each in flow.ending_with(scope.routine.code, statement):
        term, type = scope.names.get(each.name), each.type
        is_object = isinstance(term, Term) and scope.catalog.is_object(term.sort)
        if type.is_reference + type.pointers <= is_object:
            yield each.name


def _is_reference(scope: Scope, term: Term | Untranslatable) -> bool:
    """To a vector, map or struct, which may have any number of other names."""
    if not isinstance(term, Term):
        return False
    is_pointer = term.sort.name in ("Address", "Pointer", "MutableArrayRef")
    return is_pointer or (term.store is None and scope.catalog.is_mutable(term.sort))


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
        if function := lambda_of(term):
            if touched & effects.mentioned(tuple(with_lambdas([function], scope))):
                yield name
        elif not variables.isdisjoint(pieces(term.expr)):
            yield name
