"""Lists, their subscripts (`[]`), slices (`[,]`) and ranges (`...`)."""

from __future__ import annotations

from typing import Any

from ...support.diagnostics import TdgenError
from ..conversions import FAILED, comparable
from ..limits import check_elements
from ..operations import Fold, Folded, Operator, when
from ..types import INT, ListType
from ..values import (
    List,
    Value,
    concatenated,
    make_list,
    type_of,
)


def _element(op: Operator, items: List, index: Value) -> Folded:
    """An index out of range waits, since it may lie in an arm that is not taken."""
    in_range = isinstance(index, int) and 0 <= index < len(items.items)
    return items.items[index] if isinstance(index, int) and in_range else FAILED


def _slice(op: Operator, items: List, indices: List) -> Folded:
    chosen: list[Any] = [_element(op, items, index) for index in indices]
    return FAILED if FAILED in chosen else make_list(tuple(chosen), items.type.element)


def _tail(op: Operator, items: List) -> Folded:
    return make_list(items.items[1:], items.type.element) if items.items else FAILED


def _listconcat(op: Operator, a: List, b: List) -> List:
    return concatenated(a, b)


def _listsplat(op: Operator, item: Value, count: int) -> Folded:
    if count < 0:
        raise TdgenError(f"the count of !listsplat cannot be {count}")
    check_elements(count)
    kind = type_of(item)
    return make_list((item,) * count, kind) if kind else FAILED


def _listremove(op: Operator, items: List, unwanted: List) -> List:
    op.database.budget.spend(len(items.items) + len(unwanted.items))
    keys = set(map(comparable, unwanted)) - {None}
    kept = (item for item in items if comparable(item) not in keys)
    return make_list(tuple(kept), items.type.element)


def _listflatten(op: Operator, lists: List) -> Folded:
    kind = lists.type.element
    if not isinstance(kind, ListType):
        return lists
    inner = [items for items in lists if isinstance(items, List)]
    if len(inner) != len(lists.items):
        return FAILED
    return make_list(tuple(item for items in inner for item in items), kind.element)


def _range(op: Operator, start: int, end: int, step: int) -> List:
    if step == 0:
        raise TdgenError("the step of !range cannot be 0")
    check_elements((end - start) // step)
    return make_list(tuple(range(start, end, step)), INT)


def span(first: int, last: int) -> range:
    """`first...last`, which includes both and may descend."""
    check_elements(abs(last - first) + 1)
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


FOLDS: dict[str, Fold] = {
    "head": when((List,), lambda op, items: _element(op, items, 0)),
    "tail": when((List,), _tail),
    "listconcat": when((List, List), _listconcat),
    "listsplat": when((object, int), _listsplat),
    "listremove": when((List, List), _listremove),
    "listflatten": when((List,), _listflatten),
    "range": when((int, int, int), _range),
    "[]": when((List, int), _element),
    "[,]": when((List, List), _slice),
    "...": when((int, int), lambda op, first, last: op.list(span(first, last))),
}
