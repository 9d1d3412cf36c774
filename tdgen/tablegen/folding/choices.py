"""Conditions, casts, and questions about types and defs."""

from __future__ import annotations

import re

from ...support.diagnostics import TdgenError, did_you_mean
from ..conversions import FAILED, as_int, convert
from ..limits import STEPS_PER_OPERATION
from ..operations import Fold, Folded, Operator
from ..patterns import compile_pattern
from ..records import Record
from ..types import STRING, RecordType
from ..values import (
    Open,
    Resolver,
    Value,
    type_of,
)


def _if(op: Operator, resolver: Resolver, test: Value, a: Value, b: Value) -> Folded:
    number = as_int(test)
    return FAILED if number is None else a if number else b


def _cond(op: Operator, resolver: Resolver, *operands: Value) -> Folded:
    for condition, value in zip(operands[::2], operands[1::2], strict=True):
        number = as_int(condition)
        if number is None:
            return FAILED
        if number:
            return convert(value, op.type)
    raise TdgenError("no condition of !cond is true")


def _cast(op: Operator, resolver: Resolver, value: Value) -> Folded:
    if op.type is STRING:
        if isinstance(value, Record):
            return value.name
        if (number := as_int(value)) is not None:
            return str(number)
    elif isinstance(op.type, RecordType) and isinstance(value, str):
        record = _find_def(op, resolver, value)
        if record is None:
            if resolver.final:
                hint = did_you_mean(value, op.database.defs)
                raise TdgenError(f"there is no def named '{value}'{hint}")
            return FAILED
        if not record.type.is_a(op.type):
            raise TdgenError(
                f"def '{value}' is of type '{record.type}', not '{op.type}'"
            )
        return record
    return convert(value, op.type)


def _find_def(op: Operator, resolver: Resolver, name: str) -> Record | None:
    # A def finds itself only at the end, when it has all its classes.
    current = resolver.record if resolver.final else None
    own = current if current and current.name == name else None
    return op.database.find(name) or own


def _isa(op: Operator, resolver: Resolver, value: Value) -> Folded:
    source = type_of(value)
    if source is None:
        return FAILED
    if source.converts_to(op.argument):
        return 1
    may_narrow = isinstance(op.argument, RecordType) and isinstance(value, Open)
    return FAILED if may_narrow else 0


def _exists(op: Operator, resolver: Resolver, name: Value) -> Folded:
    if not isinstance(name, str):
        return FAILED
    record = _find_def(op, resolver, name)
    if record is None:
        return 0 if resolver.final else FAILED
    return int(record.type.is_a(op.argument))


def _instances(op: Operator, resolver: Resolver, pattern: Value) -> Folded:
    if not isinstance(pattern, str) or (resolver.record and not resolver.final):
        return FAILED
    found = op.database.find_all(str(op.argument))
    if pattern != ".*":  # The default.
        matches = compile_pattern(pattern)
        found = [record for record in found if matches(record.name, resolver.budget)]
    resolver.budget.spend(STEPS_PER_OPERATION * len(found))
    return op.list(sorted(found, key=_natural_order))


def _natural_order(record: Record) -> str:
    """Of two runs of digits, the longer sorts later."""
    return re.sub(r"[0-9]+", lambda run: f"0{len(run[0]):09}{run[0]}", record.name)


FOLDS: dict[str, Fold] = {
    "initialized": lambda op, _, v: (
        FAILED if isinstance(v, Open) else int(v is not None)
    ),
    "if": _if,
    "cond": _cond,
    "cast": _cast,
    "isa": _isa,
    "exists": _exists,
    "instances": _instances,
}
