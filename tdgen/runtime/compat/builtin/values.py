"""Makes builtin values that are known to be right, without xDSL's slow checks."""

from functools import lru_cache
from typing import Any, TypeVar

from xdsl.dialects.builtin import ArrayAttr, IndexType, IntAttr

_Value = TypeVar("_Value")

# Verdicts and printed texts are shared between the ops that have the very same types.
INDEX = IndexType()


def make(cls: type[_Value], /, **fields: object) -> _Value:
    value = object.__new__(cls)
    value.__dict__.update(fields)
    return value


@lru_cache(maxsize=1024)
def int_data(value: int) -> IntAttr:
    return make(IntAttr, data=value)


def array(items: Any) -> ArrayAttr[Any]:
    return make(ArrayAttr, data=tuple(items))
