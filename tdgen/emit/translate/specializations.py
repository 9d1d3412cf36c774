"""The members that a class has of its own, which for a template depend on its arguments."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.found import completed
from ...cpp.index import Found
from .catalog import Context, class_bindings
from .scope import Scope
from .sorts import Sort
from .terms import Untranslatable


def own_members(scope: Scope, base: Sort, name: str) -> list[Found]:
    """Not those that it inherits."""
    origin, index = base.origin, scope.catalog.index
    if not (
        isinstance(origin, Found)
        and (origin.signature.startswith("local") or base.items)
        and isinstance(origin.node, cpp.Class)
    ):
        file = origin.path if isinstance(origin, Found) else scope.where.file
        return index.own_members(base.name, name, file)
    where = replace(origin.scope, namespace=origin.name)
    members = [
        Found(f"{origin.name}::{name}", node, where, f"{origin.signature}.{place}")
        for place, node in enumerate(origin.node.members)
        if node.name == name
    ]
    for special in index.specialized(origin, name) if members and base.items else ():
        if _is_for(scope, special, base):
            members = _with_specialized(scope, base, members, special)
    return members


def _is_for(scope: Scope, special: Found, base: Sort) -> bool:
    spelled = cpp.owner_arguments(special.node)
    own = {p.name for p in getattr(special.node, "template_parameters", ())}
    if any(isinstance(each, cpp.Type) and each.heads & own for each in spelled):
        return False  # It belongs to a partial specialization, which declares it.
    wanted = [scope.catalog.sort(each, Context(special.scope)) for each in spelled]
    if any(w != given for w, given in zip(wanted, base.items, strict=False)):
        return False
    if len(wanted) != len(base.items):
        raise _unclear(special)  # The others have defaults.
    return True


def _with_specialized(
    scope: Scope, base: Sort, members: list[Found], special: Found
) -> list[Found]:
    """With `special` in place of the member that it defines anew."""
    node = special.node
    if isinstance(node, cpp.Function) and node.specialization:
        return [special, *members]
    alike = [each for each in members if _shape(each.node) == _shape(node)]
    if len(alike) > 1:
        taken = _parameters(scope, base, special)
        alike = [each for each in alike if _parameters(scope, base, each) == taken]
    if len(alike) != 1:
        raise _unclear(special)
    whole = replace(special, node=completed(node, alike[0].node))
    return [whole if each is alike[0] else each for each in members]


def _shape(node: cpp.Definition) -> tuple[int, bool] | None:
    if isinstance(node, cpp.Function):
        return len(node.parameters), node.is_const
    return None


def _parameters(scope: Scope, base: Sort, found: Found) -> Sequence[Sort]:
    context = Context(found.scope, class_bindings(base))
    parameters = getattr(found.node, "parameters", ())
    return [scope.catalog.sort(each.type, context) for each in parameters]


def _unclear(special: Found) -> Untranslatable:
    return Untranslatable(f"the specialization of {special.name}", place=special.place)
