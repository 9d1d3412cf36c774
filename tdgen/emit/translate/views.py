"""Slices of a vector and references into one, which see what is done to it later.

Python holds what they were at first. So one whose source changes while it is in use is read
anew each time, or else is unknown.
"""

from collections.abc import Iterator, Sequence

from ...cpp import nodes as cpp
from ..python.code import Bracketed, subscript
from . import effects, flow
from .aliases import hidden_changes
from .changes import ASSIGNED, ITEM, Change, Path, changes, paths_of, sort_at
from .copies import can_change
from .scope import Scope
from .sorts import SIZE, Sort
from .terms import Term, Untranslatable, chain, may_act, pieces, python

_VIEWS = ("ArrayRef", "MutableArrayRef")
_COUNTING = ("contains", "count", "empty", "size")
# These leave each item where it is.
_GROWING = ("emplace_back", "operator[]", "push_back", "reserve", "try_emplace")


def holds_view(scope: Scope, sort: Sort) -> bool:
    if sort.kind == "struct":
        fields = scope.engine.library.struct(sort).fields.values()
        return any(held.name in _VIEWS for _, held, _ in fields)
    if not sort.items or sort.name in ("Address", "Iterator", "function_ref", "lambda"):
        return False
    return sort.name in _VIEWS or any(holds_view(scope, item) for item in sort.items)


def read_anew(scope: Scope, node: cpp.Variable, value: Term, sort: Sort) -> Term | None:
    """What the variable stands for, if it must be an expression and not what that gave."""
    if node.value is None:
        return None
    is_address = isinstance(node.value, cpp.Unary) and node.value.operator == "&"
    if (node.type.is_reference or is_address) and sort.name not in _VIEWS:
        return _reference(scope, node, value, sort)
    if not holds_view(scope, sort):
        return None
    sources = _note(scope, node.name, list(_viewed(scope, node.value)))
    found = _later_changes(scope, node, node.name, sources)
    missed = found and _unseen(found, sources, _is_place(scope, node.value, sort))
    if any(_holds_any(change, sources) for change in missed):
        raise _stale(node.name)
    return _repeated(scope, node, value, sort) if missed else None


def _reference(
    scope: Scope, node: cpp.Variable, value: Term, sort: Sort
) -> Term | None:
    """To a place, whichever of Python's objects is there."""
    assert node.value
    sources = _note(scope, node.name, list(paths_of(node.value)))
    is_chosen = isinstance(node.value, cpp.Conditional)
    parts = [path for path in sources if is_chosen or _is_within_owner(scope, path)]
    if value.is_lent and isinstance(call := node.value, cpp.Call | cpp.Method):
        given = (getattr(call, "receiver", cpp.Name("this")), *(call.arguments or ()))
        parts += ((*path, ITEM) for each in given for path in paths_of(each))
    found = _later_changes(scope, node, node.name, parts)
    # One by which a scalar is assigned is read anew in any case.
    is_held = node.type.is_const or can_change(scope, sort) or sort.is_address
    if not (
        any(_moves(c, path) for c in found for path in parts) if is_held else found
    ):
        return None
    is_resized = any(c.method != ASSIGNED and _holds_any(c, parts) for c in found)
    if is_resized and "-1" in pieces(value.expr):
        match value.expr:
            case Bracketed(items, "[]", ("-1",)) if not sort.is_address:
                last = scope.declare(
                    "last", SIZE, chain("-", python("len", items), "1")
                )
                value = scope.assignable(subscript(items, last.expr), value.sort)
            case _:
                raise _stale(node.name)
    return _repeated(scope, node, value, sort)


def _repeated(scope: Scope, node: cpp.Variable, value: Term, sort: Sort) -> Term:
    """`value`, if it means the same place each time."""
    assert node.value
    read = effects.mentioned(node.value)
    fixed = {
        name
        for name in read
        if isinstance(term := scope.names.get(name), Term)
        and not can_change(scope, term.sort)
    }
    if not node.type.is_reference:
        fixed.add(node.name)
    later = flow.following(scope.routine.code, node, node.name)
    found = changes(scope, flow.up_to_last_use(later, node.name), fixed)
    is_rebound = (
        effects.rebound(node.name) in scope.routine.assigned and node.name in fixed
    )
    is_moved = is_rebound or any(
        not c.path[1:] and c.method in ("", ASSIGNED) for c in found
    )
    if is_moved or sort != value.sort or may_act(value.expr):
        raise _stale(node.name)
    return value


def require_steady(
    scope: Scope, node: cpp.Node, holder: cpp.Expression, value: cpp.Expression
) -> None:
    """Of the view `value`, which `node` stores in `holder`."""
    name = effects.root_of(holder)
    sources = _note(scope, name, list(_viewed(scope, value)))
    if _unseen(_later_changes(scope, node, name, sources), sources, False):
        raise _stale(name)


def require_steady_range(
    scope: Scope, node: cpp.ForEach, item: Sort, is_live: bool
) -> None:
    """Unless it `is_live`, Python copies the range first. It never copies an item."""
    own = list(flow.declared([node]))
    is_reference = node.target.type.is_reference
    if is_live and is_reference == can_change(scope, item) and len(own) == 1:
        return
    sources = list(_viewed(scope, node.range))
    if not (names := {path[0] for path in sources}.difference(own)):
        return
    found = changes(scope, node.body, names)
    found += hidden_changes(scope, node.body, names, set(own))
    for change in _unseen(found, sources, False):
        later = flow.following(scope.routine.code, change.node, own[0])
        if not is_live or _reads_item(later, node):
            raise Untranslatable("a loop over a view of what it changes")


def _reads_item(statements: Sequence[cpp.Statement], loop: cpp.ForEach) -> bool:
    """An index that `llvm::enumerate` gives is no part of the item."""
    names, nodes = list(flow.declared([loop])), cpp.walk(statements)
    is_numbered = getattr(getattr(loop.range, "callee", None), "name", "").endswith(
        "enumerate"
    )
    indices = nodes.count(cpp.Method(cpp.Name(names[0]), "index", ()))
    read = names[1:] if is_numbered and names[1:] else names
    return sum(nodes.count(cpp.Name(name)) for name in read) > indices


def _stale(name: str) -> Untranslatable:
    return Untranslatable(f"{name}, which refers to what changes while it is in use")


def _note(scope: Scope, name: str, paths: list[Path]) -> list[Path]:
    """With the places that those refer to in turn."""
    known = scope.routine.sources
    paths += [(*outer, *path[1:]) for path in paths for outer in known.get(path[0], ())]
    known[name] = [path for path in dict.fromkeys(paths) if path[0] != name]
    return known[name]


def _viewed(scope: Scope, node: cpp.Expression) -> Iterator[Path]:
    """The places whose later state a view may show."""
    parts: tuple[cpp.Expression, ...] = ()
    match node:
        case cpp.Lambda():
            # A mapped range calls it each time that it is read.
            yield from (
                (name,) for name in effects.mentioned(node) & scope.names.keys()
            )
        case cpp.Call(_, parts) | cpp.Braces(_, parts):
            pass
        case _ if paths := list(paths_of(node)):
            for path in paths:
                if can_change(scope, sort_at(scope, path)):
                    yield path
                yield from scope.routine.sources.get(path[0], ())
        case cpp.Method(receiver, name, given) if name not in _COUNTING:
            parts = (receiver, *(given or ()))
        case cpp.Conditional(_, then, otherwise):
            parts = then, otherwise
        case cpp.Cast(operand=inner) | cpp.Unary(_, inner):
            parts = (inner,)
    for part in parts:
        yield from _viewed(scope, part)


def _is_within_owner(scope: Scope, path: Path) -> bool:
    return bool(path[1:]) and can_change(scope, sort_at(scope, path[:-1]))


def _is_place(scope: Scope, node: cpp.Expression, sort: Sort) -> bool:
    """Whether it is a whole vector, which Python shares with the view."""
    if isinstance(node, cpp.Call) and len(node.arguments) == 1:
        is_whole = getattr(node.callee, "name", "").endswith("ArrayRef")
        return is_whole and _is_place(scope, node.arguments[0], sort)
    paths = () if isinstance(node, cpp.Call) else paths_of(node)
    return sort.name in _VIEWS and any(
        sort_at(scope, path).items == sort.items
        and can_change(scope, sort_at(scope, path))
        for path in paths
    )


def _later_changes(
    scope: Scope, node: cpp.Node, name: str, sources: list[Path]
) -> list[Change]:
    if not sources:
        return []
    code, known = scope.routine.code, scope.routine.sources
    statements = flow.following(code, node, name)
    if any(isinstance(each, cpp.Variable) for each in flow.declaration(code, name)):
        statements = list(flow.up_to_last_use(statements, name))
    names = {path[0] for path in sources}
    aliases = {n for n in known if n != name and any(p[0] in names for p in known[n])}
    found = changes(scope, statements, names | aliases)
    found += hidden_changes(scope, statements, names, {name, *aliases})
    return found + [
        Change((*outer, *change.path[1:]), change.method)
        for change in found
        if sort_at(scope, change.path[:1]).name != "ArrayRef"
        for outer in known.get(change.path[0], ())
    ]


def _holds(whole: Path, part: Path) -> bool:
    return part[: len(whole)] == whole


def _holds_any(change: Change, paths: list[Path]) -> bool:
    return any(_holds(change.path, path) for path in paths)


def _moves(change: Change, path: Path) -> bool:
    """Whether it may put another of Python's objects in that place."""
    if change.path == path:
        return change.method == ASSIGNED
    return _holds(change.path, path) and change.method not in _GROWING


def _unseen(found: list[Change], sources: list[Path], is_shared: bool) -> list[Change]:
    return [
        change
        for change in found
        if _holds_any(change, sources)
        or (not is_shared and any(_holds(path, change.path) for path in sources))
    ]
