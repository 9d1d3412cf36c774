"""Strings. Positions count UTF-8 bytes, so a slice can hold part of a character."""

from __future__ import annotations

from typing import Any

from ...support.diagnostics import TdgenError
from ..conversions import FAILED, as_int
from ..limits import check_characters
from ..operations import Concatenation, Fold, Folded, Operator, when
from ..patterns import compile_pattern
from ..records import Record
from ..values import (
    Code,
    Dag,
    List,
    Open,
    Resolver,
    Value,
    Variable,
    encoded,
    key_of,
    show,
)


def _text(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def _joined(text: str, is_code: bool) -> str:
    whole = text if text.isascii() else _text(encoded(text))
    return Code(whole) if is_code else whole


def _strconcat(op: Operator, resolver: Resolver, *parts: Any) -> Value:
    """Of a chain that has to wait, only the strings at the end are joined."""
    if type(parts[-1]) is Concatenation:
        parts = parts[:-1] + parts[-1].items
    start = len(parts)
    while start and isinstance(parts[start - 1], str):
        start -= 1
    if len(known := parts[start:]) > 1:
        check_characters(sum(map(len, known)))
        parts = (*parts[:start], _joined("".join(known), Code in map(type, known)))
    return Concatenation(op, parts) if start else parts[0]


def _interleave(op: Operator, items: List, separator: str) -> Folded:
    parts = [item if isinstance(item, str) else as_int(item) for item in items.items]
    if None in parts:
        return FAILED
    check_characters(len(separator) * (len(parts) - 1))
    # llvm-tblgen overlooks whether the first item is code.
    return _joined(separator.join(map(str, parts)), Code in map(type, parts[1:]))


def _bytes_from(op: Operator, text: str, start: int) -> bytes:
    data = encoded(text)
    op.database.budget.spend(len(data) // 256)
    if not 0 <= start <= len(data):
        raise TdgenError(f"!{op.name} cannot start at {start}, outside 0...{len(data)}")
    return data


def _substr(op: Operator, text: str, start: int, length: int) -> str:
    data = _bytes_from(op, text, start)
    if length < 0:
        raise TdgenError(f"the length of !substr cannot be {length}")
    return type(text)(_text(data[start : start + length]))


def _find(op: Operator, text: str, part: str, start: int) -> int:
    return _bytes_from(op, text, start).find(encoded(part), start)


def _match(op: Operator, text: str, pattern: str) -> bool:
    return compile_pattern(pattern)(text, op.database.budget)


def _subst(
    op: Operator, resolver: Resolver, old: Value, new: Value, value: Value
) -> Folded:
    if isinstance(old, str) and isinstance(new, str) and isinstance(value, str):
        if not old:
            raise TdgenError("!subst cannot replace the empty string")
        check_characters(value.count(old) * len(new))
        return str(value).replace(old, new)
    for kind in (Record, Variable):
        if isinstance(old, kind) and isinstance(new, kind) and isinstance(value, kind):
            return new if key_of(old) == key_of(value) else value
    return FAILED


def _repr(op: Operator, resolver: Resolver, value: Value) -> Folded:
    if isinstance(value, Record):
        return value.listing(resolver.budget)
    return FAILED if isinstance(value, Open) else show(value)


def _size(op: Operator, value: List | Dag | str) -> int:
    if isinstance(value, str):
        return len(value if value.isascii() else encoded(value))
    return len(value.items if isinstance(value, List) else value.arguments)


_SIZED = (List | Dag | str,)

FOLDS: dict[str, Fold] = {
    "strconcat": _strconcat,
    "interleave": when((List, str), _interleave),
    "tolower": when((str,), lambda op, text: _text(encoded(text).lower())),
    "toupper": when((str,), lambda op, text: _text(encoded(text).upper())),
    "substr": when((str, int, int), _substr),
    "find": when((str, str, int), _find),
    "match": when((str, str), _match),
    "subst": _subst,
    "repr": _repr,
    "size": when(_SIZED, _size),
    "empty": when(_SIZED, lambda op, value: int(not _size(op, value))),
}
