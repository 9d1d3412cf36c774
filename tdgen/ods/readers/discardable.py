"""Reads the attributes that a dialect may put on any op: its `discardableAttrs`."""

from __future__ import annotations

from collections.abc import Iterator

from ...support.diagnostics import TdgenError
from ...tablegen import Record
from ..model.constraints import Constraint, ConstraintKind
from ..model.ops import Attribute
from . import fields
from .constraints import ConstraintReader, instances_of, kind_of
from .ops import read_attribute


def read_discardable(
    dialect: Record, constraints: ConstraintReader
) -> Iterator[Attribute]:
    place = fields.place(dialect, "discardableAttrs")
    by_class: dict[str, Constraint] = {}
    for value, name in fields.dag(dialect, "discardableAttrs"):
        if (
            name
            and isinstance(value, Record)
            and kind_of(value) is ConstraintKind.ATTRIBUTE
        ):
            yield read_attribute(value, name, constraints)
        elif name and isinstance(value, str):
            constraint = by_class.setdefault(value, instances_of(value, place))
            yield Attribute(
                name, constraint, is_optional=True, default="", is_unit=False
            )
        else:
            message = (
                "a discardable attribute needs a name, and a C++ class or a constraint"
            )
            raise TdgenError(message, place)
