"""The variables through which another's value can be changed: pointers, and what holds one.

Where each points is not followed. Two variables count as joined if any statement of the
function may have stored the address of one in the other, or one address in both.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ..python.code import Bracketed, Expr, Joined
from . import effects
from .changes import Change, changes, lambda_of, paths_of, sort_at, with_lambdas
from .copies import can_change
from .scope import Scope
from .sorts import REFERENCES, Sort
from .terms import Term, Untranslatable, pieces

_KEEPING = re.compile(r"\b(?:make_(?:optional|pair|tuple)|pair|ref|tie|tuple)$")
_POINTING = ("Address", "Pointer", "function_ref", "lambda")


def holds_alias(scope: Scope, sort: Sort, within: tuple[Sort, ...] = ()) -> bool:
    if sort.kind != "struct":
        is_pointing = sort.name in _POINTING or sort.origin == REFERENCES
        return is_pointing or any(holds_alias(scope, i, within) for i in sort.items)
    return sort not in within and any(
        holds_alias(scope, held, (*within, sort))
        or (_is_out(node.type) and can_change(scope, held))
        for _, held, node in scope.engine.library.struct(sort).fields.values()
    )


def _is_out(type: cpp.Type) -> bool:
    return type.is_reference and not type.is_const


def joined(scope: Scope, names: set[str]) -> tuple[set[str], set[str]]:
    """They and all that are joined to them, and those of the others that hold an alias."""
    holders = {
        name: term.sort
        for name, term in scope.names.items()
        if isinstance(term, Term)
        and not (lambda_of(term) and getattr(term.sort.origin, "name", "") == name)
        and holds_alias(scope, term.sort)
    }
    groups = [*_groups(scope, holders)]
    found, size = set(names), 0
    while size < (size := len(found)):
        found.update(*(group for group in groups if not found.isdisjoint(group)))
    return found, (found - names) & holders.keys()


def _groups(scope: Scope, holders: dict[str, Sort]) -> Iterator[set[str]]:
    """For each node that may store an address, the variables that it may join."""
    keepers = {name for name, sort in holders.items() if sort.name not in _POINTING}
    for node in cpp.walk(scope.routine.code):
        match node:
            case cpp.Variable(name, type, cpp.Node() as value) if name in holders or (
                _is_out(type) and isinstance(value, cpp.Call | cpp.Method)
            ):
                given = {name, *_lent(scope, value)}
            case cpp.Variable(name, _, cpp.Call(cpp.Name("std::tie")) as value):
                given = {name, *_lent(scope, value)}
            case cpp.Unpack(names=names, value=cpp.Node() as value) if (
                holders.keys() & names
            ):
                given = {*names, *_lent(scope, value)}
            case cpp.ForEach(cpp.Variable(name), value) if name in holders:
                given = {name, *_lent(scope, value)}
            case cpp.Assign("=", target, value) if effects.root_of(target) in holders:
                given = {effects.root_of(target), *_lent(scope, value)}
            case cpp.Call() | cpp.Method(_, _, tuple()) if keepers:
                given = set(_lent(scope, node))
                if keepers.isdisjoint(given):
                    continue
            case _:
                continue
        yield {n for n in given if n in holders or _can_change(scope, n)}


def _lent(scope: Scope, node: cpp.Expression) -> Iterator[str]:
    """The variables to which its value may refer."""
    if paths := list(paths_of(node)):
        yield from (path[0] for path in paths)
        return
    parts: Iterable[cpp.Expression] = ()
    match node:
        case cpp.Lambda():
            yield from effects.mentioned(tuple(with_lambdas([node], scope)))
        case cpp.Call(_, parts) | cpp.Braces(_, parts):
            pass
        case cpp.Method(receiver, _, given):
            parts = receiver, *(given or ())
        case cpp.Conditional(_, then, otherwise):
            parts = then, otherwise
        case cpp.Cast(operand=inner) | cpp.Unary("*" | "&", inner):
            parts = (inner,)
    for part in parts:
        yield from _lent(scope, part)


def _can_change(scope: Scope, name: str) -> bool:
    term = scope.names.get(name)
    return isinstance(term, Term) and can_change(scope, term.sort)


def hidden_changes(
    scope: Scope, code: Sequence[cpp.Node], names: set[str], followed: set[str]
) -> list[Change]:
    """To the variables in `names`, by other ways than those and the aliases in `followed`."""
    if not code:
        return []
    others, holders = joined(scope, names)
    others -= names | followed
    found = [change.node for change in changes(scope, code, others)] if others else []
    for node in cpp.walk(with_lambdas(code, scope)):
        if (
            isinstance(node, cpp.Name)
            and node.name in holders & others
            or _may_keep(scope, node, names | followed)
        ):
            found.append(node)
    return [Change((name,), node=node) for node in found for name in sorted(names)]


def _may_keep(scope: Scope, node: cpp.Node, names: set[str]) -> bool:
    """Whether it may store the address of one of them, for a use that is not followed."""
    match node:
        case cpp.Assign(_, _, cpp.Unary("&", whole)):
            return any(path[0] in names for path in paths_of(whole))
        case cpp.Braces(_, given):
            pass
        case cpp.Call(cpp.Name(name), given) if _KEEPING.search(name):
            pass
        case _:
            return False
    return any(
        isinstance(each, cpp.Unary) or can_change(scope, sort_at(scope, path))
        for each in given
        for path in paths_of(each)
        if path[0] in names
    )


def require_apart(
    scope: Scope,
    callee: cpp.Function | cpp.Lambda,
    arguments: Sequence[Term],
    written: Sequence[Sequence[Term]],
    this: Term | None,
) -> None:
    """`written` has each argument as it was before its conversion, unless it is a default."""
    given = [*zip(callee.parameters, arguments, written, strict=True)]
    changing = [
        (parameter.name, term)
        for parameter, argument, terms in given
        if _may_change(scope, parameter.type, argument)
        for term in terms
    ]
    # A constructor has no result, and changes only what it makes.
    is_changer = (
        isinstance(callee, cpp.Function) and callee.result and not callee.is_const
    )
    if this and this.sort.kind == "struct" and is_changer:
        changing.append(("this", this))
    for (parameter, argument, _), (name, term) in product(given, changing):
        if (
            name != parameter.name
            and _may_watch(scope, parameter.type, argument)
            and _shows(scope, argument, term)
            and _may_miss(scope, callee, parameter.name, argument.sort, name)
        ):
            raise Untranslatable("a call that changes a value and has a view of it")


def _may_change(scope: Scope, type: cpp.Type, argument: Term) -> bool:
    if _is_keeper(scope, sort := argument.sort):
        return True
    depth = type.is_reference + type.pointers - scope.catalog.is_object(sort)
    return depth > 0 and not type.is_const


def _may_watch(scope: Scope, type: cpp.Type, argument: Term) -> bool:
    sort = argument.sort
    if sort.name == "ArrayRef" or sort.is_address:
        return True
    if can_change(scope, sort):
        return type.is_reference
    return type.is_reference and type.is_const and argument.store is not None


def _may_miss(
    scope: Scope, callee: cpp.Function | cpp.Lambda, name: str, sort: Sort, other: str
) -> bool:
    """Python shares a whole vector or struct, until it is sliced or another takes its place."""
    if not (sort.is_address or can_change(scope, sort)):
        return True
    for node in cpp.walk(callee.body or ()):
        match node:
            case cpp.Variable(value=cpp.Node() as value) | cpp.ForEach(_, value):
                if name in effects.mentioned(value):
                    return True
            case cpp.Assign("=", target) if effects.root_of(target) == other:
                return True
    return False


def _is_keeper(scope: Scope, sort: Sort) -> bool:
    """Whether it holds an alias, besides being one."""
    is_pointer = sort.name in ("Address", "Pointer")
    return holds_alias(scope, sort.item if is_pointer else sort)


def _shows(scope: Scope, seen: Term, changed: Term) -> bool:
    """Whether `seen` may show what is done through `changed`."""
    named = _variables(scope, seen.expr)
    viewed = {path[0] for name in named for path in scope.routine.sources.get(name, ())}
    if function := lambda_of(changed):
        inner = cpp.walk(function)
        own = {n.name for n in inner if isinstance(n, cpp.Variable | cpp.Parameter)}
        return bool(changes(scope, [function], (named | viewed) - own))
    own, is_variable = _variables(scope, changed.expr), scope.variable_of(changed)
    if _is_keeper(scope, changed.sort):
        reached = joined(scope, own)[0] - (own if is_variable else set())
        if reached & (named | viewed):
            return True
    held = changed.sort.item if changed.sort.is_address else changed.sort
    if seen.sort.name != "ArrayRef":
        parts = [seen.expr]
    elif scope.catalog.base(held, "SmallVector") or isinstance(held.origin, Found):
        parts = pieces(seen.expr)
    else:
        return False
    is_viewed = is_variable and not own.isdisjoint(viewed)
    return bool(is_viewed) or any(_is_part(part, changed.expr) for part in parts)


def _is_part(part: Expr, whole: Expr) -> bool:
    """Whether it is that, or is reached from it by members and items."""
    if isinstance(part, str) and isinstance(whole, str):
        return f"{part}.".startswith(f"{whole}.")
    if part == whole:
        return True
    if isinstance(part, Bracketed):
        return part.brackets == "[]" and _is_part(part.head, whole)
    return isinstance(part, Joined) and _is_part(part.parts[0], whole)


def _variables(scope: Scope, expr: Expr) -> set[str]:
    """By their names in C++, those that it reads."""
    texts = (p.partition(".")[0] for p in pieces(expr) if isinstance(p, str))
    return {found.cpp_name for text in texts if (found := scope.variables.get(text))}
