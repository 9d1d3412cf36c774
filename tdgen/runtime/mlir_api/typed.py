"""The type of an attribute, which any op may need for those of its results."""

from contextlib import suppress
from typing import Any, cast

from xdsl.dialects.builtin import (
    DenseIntOrFPElementsAttr,
    FloatAttr,
    IntegerAttr,
    NoneType,
    OpaqueAttr,
    StringAttr,
)
from xdsl.ir import Attribute, TypedAttribute

from ..compat.builtin.attributes import TypedStringAttr, TypedUnregisteredAttr
from .opaque import NULL, is_builtin, parameter

WITH_TYPE = (OpaqueAttr, TypedStringAttr, TypedUnregisteredAttr)
_COMMON = (IntegerAttr, FloatAttr, DenseIntOrFPElementsAttr)


def is_string(a: Attribute) -> bool:
    return type(a) is StringAttr or type(a) is TypedStringAttr


def type_of(a: Attribute) -> Attribute:
    if type(a) in _COMMON or isinstance(a, WITH_TYPE):
        return a.type  # type: ignore[attr-defined, no-any-return]
    if isinstance(a, TypedAttribute):
        return a.get_type()
    if is_string(a):
        return NoneType()
    written: Attribute | None = getattr(a, "_written_type", None)
    if written is not None:
        return written
    if is_builtin(a):
        return NULL
    if getattr(a, "is_typed", False) and hasattr(a, "get_type"):
        with suppress(NotImplementedError):
            return cast(Attribute, cast(Any, a).get_type())
    return cast(Attribute, parameter(a, "type"))
