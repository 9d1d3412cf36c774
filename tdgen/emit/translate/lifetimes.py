"""Structs that act as they are copied or destroyed, which Python's objects do not."""

from ...cpp import nodes as cpp
from .scope import Scope
from .sorts import Sort
from .specializations import own_members
from .terms import Untranslatable


def require_passive(scope: Scope, struct: Sort) -> None:
    """Of one that is being made. Its bases and members are not made one by one."""
    for base in scope.catalog.lineage(struct):
        name = base.name.rpartition("::")[2]
        nouns = {
            f"~{name}": "destructor",
            name: "copy constructor",
            "operator=": "assignment",
        }
        members = getattr(getattr(base.origin, "node", None), "members", ())
        for member in dict.fromkeys(m.name for m in members if m.name in nouns):
            for found in own_members(scope, base, member):
                if isinstance(found.node, cpp.Function) and _acts(found.node, name):
                    raise Untranslatable(f"the {nouns[member]} of {base.name}")


def _acts(function: cpp.Function, cls: str) -> bool:
    types = [(each.type.last_name, each.type.pointers) for each in function.parameters]
    if function.body is None or not (types == [(cls, 0)] or "~" in function.name):
        return False
    if function.result is None and types:
        return True
    called = (
        getattr(getattr(s, "expression", None), "callee", None) for s in function.body
    )
    return any(each != cpp.Name("assert") for each in called)
