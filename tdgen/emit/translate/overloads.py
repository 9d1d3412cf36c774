"""Chooses among overloads, and deduces their template parameters."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ...cpp import nodes as cpp
from ..python.code import tuple_of
from .conversions import ends_of, iterated, listed, route
from .emptiness import contents
from .pointers import as_address, as_pointer, followed
from .scalars import USERS, USUAL
from .scope import Closure, Scope
from .sorts import AUTO, BRACES, NOTHING, PACK, STR, Sort, list_of
from .terms import ADDRESS, Term

_T = TypeVar("_T")
# A context or a builder may be given where none is wanted, or the other way round.
_ERASED_COST = 5
# A sort has no `*`, yet `parseKeyword(word)` and `parseKeyword(&word)` differ.
_ADDRESS_COST = 100


class Formal(Struct, frozen=True):
    name: str
    sort: Sort
    node: cpp.Parameter = cpp.Parameter("", cpp.Type("auto"))
    # It takes whatever has `begin()` and `end()`, and converts nothing else to a list.
    is_range: bool = False


class Match(Struct, frozen=True):
    cost: int
    bindings: dict[str, Sort]
    # For each formal: its sort once deduced, and its arguments, of which a pack has any
    # number, and one that has a default may have none.
    given: list[tuple[Sort, list[Term]]]


def best(matches: Iterable[tuple[_T, Match | None]]) -> tuple[_T, Match] | None:
    """The first of the cheapest."""
    chosen = None
    for owner, found in matches:
        if found and (chosen is None or found.cost < chosen[1].cost):
            chosen = owner, found
    return chosen


def match(
    scope: Scope,
    formals: Sequence[Formal],
    arguments: Sequence[Term],
    bindings: dict[str, Sort],
) -> Match | None:
    cost, given, left = 0, [], list(arguments)
    for index, formal in enumerate(formals):
        wanted, type = formal.sort, formal.node.type
        if wanted.is_erased:
            is_given = bool(left) and _stands_for_erased(scope, left[0].sort)
            cost += 0 if is_given else _ERASED_COST
            given.append((wanted, [left.pop(0)] if is_given else []))
            continue
        is_open = wanted.is_open
        while left and not is_open and left[0].sort.is_erased:
            del left[0]
            cost += _ERASED_COST
        if not left:
            if not (type.is_pack or formal.node.default):
                return None
            given.append((wanted if type.is_pack else wanted.given(bindings), []))
            continue
        if left[0].sort.is_list and _takes_iterator(formals, index, len(arguments)):
            # It was written as a pair of iterators.
            left[:1], cost = ends_of(left[0]), cost + _ADDRESS_COST
        if _may_stand_for_list(left[0].sort):
            if formal.is_range:
                if (items := iterated(scope, followed(left[0]))) is None:
                    return None
                left[0], cost = items, cost + USERS
            elif (
                type.name == "OneOrMany"
                and wanted.given(bindings).is_open
                and not listed(scope, left[0])
            ):
                one = Term(tuple_of([left[0].expr]), list_of(left[0].sort))
                left[0], cost = one, cost + USERS + USUAL
        if type.pointers and wanted.name != "Pointer":
            left[0] = as_address(scope, left[0])
            if left[0].sort.is_address and not wanted.is_address:
                left[0] = followed(left[0])
        elif left[0].presence == ADDRESS and _is_deduced(formal):
            left[0] = as_pointer(scope, left[0])
        taken, left = (left, []) if type.is_pack else (left[:1], left[1:])
        sort = wanted
        for argument in taken:
            if is_open:
                own = dict(bindings) if type.is_pack else bindings
                sort = deduced(scope, wanted, argument, own)
                # The more a template says of its parameter, the better it fits.
                cost += 1 if wanted.items else 2
            if (found := route(scope, argument, sort)) is None:
                return None
            cost += found[0]
            if sort == STR and _is_address(formal) != (argument.presence == ADDRESS):
                cost += _ADDRESS_COST
        given.append((wanted if type.is_pack else sort, taken))
    if left and not all(argument.sort.is_erased for argument in left):
        return None
    return Match(cost + _ERASED_COST * len(left), bindings, given)


def _may_stand_for_list(sort: Sort) -> bool:
    return not sort.is_list and sort not in (BRACES, NOTHING)


def _takes_iterator(formals: Sequence[Formal], index: int, count: int) -> bool:
    """`count` is of the arguments."""
    sort = formals[index].sort
    return sort.name == "Iterator" or (
        sort.kind == "variable"
        and any(following.sort == sort for following in formals[index + 1 : index + 2])
        and count < sum(not each.node.default for each in formals)
    )


def _is_deduced(formal: Formal) -> bool:
    """Whether its type is that of its argument, and not only one that is unknown."""
    return formal.sort.kind == "variable" or formal.node.type.name == "auto"


def _is_address(formal: Formal) -> bool:
    return bool(formal.node.type.pointers) and formal.node.type.name != "char"


def _stands_for_erased(scope: Scope, sort: Sort) -> bool:
    return sort == NOTHING or any(b.is_erased for b in scope.catalog.lineage(sort))


def deduced(scope: Scope, pattern: Sort, term: Term, bindings: dict[str, Sort]) -> Sort:
    """`pattern`, with its holes filled from `term`, as are `bindings`."""
    pattern, have = pattern.given(bindings) if bindings else pattern, term.sort
    if not pattern.is_open:
        return pattern
    if pattern.kind == "variable" or pattern == AUTO:
        if have == BRACES and (items := listed(scope, term)):
            have = items.sort
        if pattern != AUTO:
            bindings[pattern.name] = have
        return have
    if isinstance(have.origin, Closure) or have == NOTHING:
        return pattern
    parts: Sequence[Term] = []
    if pattern.is_list:
        items = listed(scope, term)
        parts = [Term("item", items.sort.item)] if items else []
    elif pattern.is_optional:
        parts = [contents(term) if have.is_optional else term]
    elif base := scope.catalog.base(have, pattern.key):
        parts = [Term("item", item) for item in base.items]
    elif have == BRACES:
        parts = term.parts
    if pattern.items and pattern.items[-1].origin == PACK:
        *first, pack = pattern.items
        rest = tuple(part.sort for part in parts[len(first) :])
        bindings[pack.name] = Sort("pack", rest)
        pattern = replace(pattern, items=(*first, *rest))
    if len(parts) != len(pattern.items):
        return pattern
    pairs = zip(pattern.items, parts, strict=True)
    return replace(pattern, items=tuple(deduced(scope, *p, bindings) for p in pairs))
