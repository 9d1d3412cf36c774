"""`std::move`, which leaves a container empty."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...cpp import nodes as cpp
from . import effects, flow
from .copies import can_change
from .forms import function
from .scope import Scope
from .terms import Term, Untranslatable

_OWNING = ("shared_ptr", "unique_ptr")


@function("move")
def _move(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term | None:
    if len(given) != 1:
        return None
    term, name = scope.term(given[0]), effects.root_of(given[0])
    declared = flow.declaration(scope.routine.code, name)
    is_owner = any(each.type.last_name in _OWNING for each in declared)
    is_smart = term.sort.is_address and not any(each.type.pointers for each in declared)
    is_kept = not (is_owner or is_smart or can_change(scope, term.sort))
    if is_kept or not name or any(each.type.is_const for each in declared):
        return term
    later = flow.following(scope.routine.code, given[0], name)
    is_outer = not declared or any(
        each.type.pointers or (each.type.is_reference and not each.type.is_temporary)
        for each in declared
    )
    is_read = is_outer or _is_read(later, given[0])
    bases = ("SmallVector", "DenseMap", "DenseSet")
    if any(scope.catalog.base(term.sort, base) for base in bases):
        is_callers = any(each.type.is_reference for each in declared)
        if not (is_read or is_callers):
            return term
        # A callee may move it only once the other arguments have been read.
        if given[0] not in flow.rest_of_statement(scope.routine.code, given[0]):
            return replace(term, is_moved=True)
    if is_read:
        raise Untranslatable(f"what {name} holds once it is moved from")
    return term


def _is_read(statements: Sequence[cpp.Statement], moved: cpp.Expression) -> bool:
    """Whether they may read it before they give it a new value."""
    for statement in statements:
        match statement:
            case cpp.Evaluate(cpp.Assign("=", target, value)) if target == moved:
                return moved in cpp.walk(value)
            case cpp.Evaluate(cpp.Method(target, "clear" | "reset")) if target == moved:
                return False
        nodes = cpp.walk(statement)
        # Another member of the same struct is not the one that was moved.
        name = effects.root_of(moved)
        members = [
            n for n in nodes if isinstance(n, cpp.Method) and n.arguments is None
        ]
        others = [
            m
            for m in members
            if m != moved and m.receiver == getattr(moved, "receiver", None)
        ]
        if nodes.count(cpp.Name(name)) > len(others):
            return True
    return False
