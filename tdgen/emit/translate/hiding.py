"""Tells when a name that a form or a row knows means something of the project's own."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...ods.model.interfaces import Interface
from .builtin_classes import BUILTIN_CLASSES
from .conversions import route
from .overloads import Match
from .project import choose
from .scalars import DOWNWARD
from .scope import Scope
from .sorts import Sort, key_of
from .specializations import own_members
from .table import table
from .terms import Term, Untranslatable

# A header is included as `mlir/IR/Types.h`, and its source is `mlir/lib/IR/Types.cpp`.
_UPSTREAM = re.compile(r"/(?:mlir|llvm)/(?:lib/)?[A-Z]\w*/|/absl/")


def is_upstream(found: Found) -> bool:
    """Whether its file is one of MLIR's or LLVM's own."""
    return bool(_UPSTREAM.search(os.path.abspath(found.path).replace(os.sep, "/")))


def is_mlirs(found: Found) -> bool:
    """Whether the forms and the rows speak for it. A project may open `mlir` too."""
    key = key_of(found.name)
    owner = key.rpartition("::")[0]
    if key == found.name:
        return False
    if owner in table().classes or owner in BUILTIN_CLASSES:
        return True
    is_known = owner in ("", "detail") or bool(table().find("", key))
    return is_known and is_upstream(found)


def declares(scope: Scope, sort: Sort, name: str) -> bool:
    """Whether the project gives the class a member that hides MLIR's of this name."""
    for base in scope.catalog.lineage(sort) if sort.origin else ():
        if isinstance(interface := base.origin, Interface):
            if not isinstance(sort.origin, Interface):
                continue  # What has an interface does not derive from it.
            if any(method.name == name for method in interface.methods):
                return True
        if base.origin and any(map(_is_own, own_members(scope, base, name))):
            return True
    return False


def _is_own(found: Found) -> bool:
    return isinstance(found.node, cpp.Function) and not is_mlirs(found)


def is_own_method(scope: Scope, node: cpp.Method) -> bool:
    """Whether the call is of a member that its receiver's class `declares`."""
    with suppress(Untranslatable), scope.routine.nested():
        sort = scope.child().term(node.receiver).sort
        is_through = node.is_arrow and node.receiver != cpp.Name("this")
        if sort.is_address or sort.is_optional or sort.name == "Pointer":
            sort, is_through = sort.item, False
        # `op->f()` is that of `Operation`.
        is_generic = is_through and sort.kind == "op"
        return not is_generic and declares(scope, sort, node.name)
    return False


def by_arguments(scope: Scope, name: str, arguments: Sequence[Term]) -> list[Found]:
    """The functions in the namespaces of the arguments' classes."""
    homes = {a.sort.name.rpartition("::")[0]: None for a in arguments if a.sort.origin}
    index = scope.catalog.index
    return [f for h in homes if h for f in index.members(h, name, scope.where.file)]


def is_own_member(scope: Scope, callee: cpp.Name) -> bool:
    """Whether a call with no object is of the class that the code is in."""
    is_bare = "::" not in callee.name and not callee.is_global
    return bool(is_bare and scope.owner and declares(scope, scope.owner, callee.name))


def own_functions(
    scope: Scope, callee: cpp.Name, given: Sequence[cpp.Expression]
) -> list[Found]:
    """The project's overloads of a function that a form knows."""
    found = list(scope.catalog.index.find(callee.name, scope.where))
    if "::" not in callee.name:
        named = (scope.names.get(n.name) for n in given if isinstance(n, cpp.Name))
        variables = [each for each in named if isinstance(each, Term)]
        found += by_arguments(scope, callee.name, variables)
    return [*filter(_is_own, found)]


def taking(
    scope: Scope,
    own: Sequence[Found],
    arguments: Sequence[Term],
    templates: Sequence[cpp.TemplateArgument],
) -> tuple[Found, Match] | None:
    """As `choose`, but no handle may need a cast, since MLIR's overload may take it as it is."""
    chosen = choose(scope, own, arguments, templates)
    for wanted, terms in chosen[1].given if chosen else ():
        for term in terms if wanted.kind in ("attr", "op") else ():
            if (found := route(scope, term, wanted)) and found[0] >= DOWNWARD:
                return None
    return chosen


def is_own_constant(scope: Scope, name: str) -> bool:
    found = scope.catalog.index.find(name, scope.where)[:1]
    return any(
        isinstance(each.node, cpp.Variable | cpp.Enum)
        and not (is_mlirs(each) or is_upstream(each))
        for each in found
    )
