"""Arithmetic, which wraps at 64 bits, and comparisons."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from ...support.diagnostics import TdgenError
from ..conversions import FAILED, as_int, comparable, wrap
from ..operations import Fold, Folded, Operator
from ..records import Record
from ..values import (
    Resolver,
    Value,
)


def _on_ints(function: Callable[..., int]) -> Fold:
    def fold(op: Operator, resolver: Resolver, *operands: Value) -> Folded:
        numbers = [*map(as_int, operands)]
        return FAILED if None in numbers else wrap(function(*numbers))

    return fold


def _divide(a: int, b: int) -> int:
    if b == 0:
        raise TdgenError("division by zero")
    if (a, b) == (-(2**63), -1):
        raise TdgenError(f"dividing {a} by -1 overflows")
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _shift(count: int) -> int:
    if not 0 <= count < 64:
        raise TdgenError(f"cannot shift by {count}: the count must be from 0 to 63")
    return count


def _logtwo(number: int) -> int:
    if number <= 0:
        raise TdgenError(f"!logtwo is undefined for {number}")
    return number.bit_length() - 1


def _comparison(compare: Callable[[Any, Any], bool], *kinds: type) -> Fold:
    def fold(op: Operator, resolver: Resolver, a: Value, b: Value) -> Folded:
        if type(a) is type(b) in kinds:
            return compare(a, b)
        left, right = comparable(a), comparable(b)
        for kind in kinds:
            if isinstance(left, kind) and isinstance(right, kind):
                return compare(left, right)
        return FAILED

    return fold


FOLDS: dict[str, Fold] = {
    "add": _on_ints(operator.add),
    "sub": _on_ints(operator.sub),
    "mul": _on_ints(operator.mul),
    "div": _on_ints(_divide),
    "and": _on_ints(operator.and_),
    "or": _on_ints(operator.or_),
    "xor": _on_ints(operator.xor),
    "shl": _on_ints(lambda a, b: a << _shift(b)),
    "sra": _on_ints(lambda a, b: a >> _shift(b)),
    "srl": _on_ints(lambda a, b: a % 2**64 >> _shift(b)),
    "not": _on_ints(operator.not_),
    "logtwo": _on_ints(_logtwo),
    "eq": _comparison(operator.eq, int, str, Record),
    "ne": _comparison(operator.ne, int, str, Record),
    "lt": _comparison(operator.lt, int, str),
    "le": _comparison(operator.le, int, str),
    "gt": _comparison(operator.gt, int, str),
    "ge": _comparison(operator.ge, int, str),
}
