"""Makes an op of its generic form, in which it matters where an attribute stands.

MLIR's parser judges some attributes ahead of the verifier, and has words of its own for
those in `<{...}>`. xDSL's would merge both dictionaries. Here such an op is still made, and
it is `verify()` that says what MLIR's parser says.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from io import StringIO
from typing import Any

from xdsl.dialects.builtin import DenseArrayBase, i32
from xdsl.ir import Attribute
from xdsl.printer import Printer

from .base import OpBase
from .fields import AttrField
from .invariants import NO_PROPERTIES, unsatisfied
from .layout import Groups

# Where an op keeps the two dictionaries that it was read with.
_WRITTEN = "__written__"


@cache
def maker(op_class: type[OpBase]) -> type:
    """Stands in for `op_class` in xDSL's parser, which then leaves the dictionaries apart."""
    layout = op_class._layout

    def create(
        properties: dict[str, Attribute], attributes: dict[str, Attribute], **parts: Any
    ) -> OpBase:
        for groups in layout.sized:
            _place_sizes(groups, properties, attributes)
        op = op_class.create(properties=properties, attributes=attributes, **parts)
        # As in MLIR, an inherent attribute in both dictionaries is the one in `<{...}>`.
        if op.attributes:
            for name in layout.inherent_names:
                op.attributes.pop(name, None)
        if op.properties:
            setattr(op, _WRITTEN, (properties, attributes))
        return op

    return type("Maker", (), {"create": staticmethod(create)})


def _place_sizes(
    groups: Groups, properties: dict[str, Attribute], attributes: dict[str, Attribute]
) -> None:
    """MLIR takes the old name in both places, and drops from the dictionary what is unfit."""
    name = groups.sizes_name
    if (sizes := properties.pop(groups.old_sizes_name, None)) is not None:
        properties.setdefault(name, sizes)
    if name in attributes and _unfit_sizes(groups, attributes[name]):
        del attributes[name]


def _unfit_sizes(groups: Groups, sizes: Any) -> str | None:
    if not isinstance(sizes, DenseArrayBase) or sizes.elt_type != i32:
        return "expected DenseI32ArrayAttr for key `value`"
    found, wanted = len(sizes.get_values()), len(groups.fields)
    if found != wanted:
        return f"size mismatch in attribute conversion: {found} vs {wanted}"
    return None


def parser_complaint(op: OpBase) -> str | None:
    """What MLIR's parser would have said of the attributes that `op` still has."""
    written: tuple[dict[str, Attribute], ...] = getattr(op, _WRITTEN, ({}, {}))
    properties, attributes = written
    source = properties or attributes
    kept = {name: a for name, a in source.items() if op.properties.get(name) is a}
    if not properties:
        for field, value in _by_field(op, kept):
            if field.constraint.accepts and not field.constraint.accepts(value):
                return unsatisfied(field, value)
    elif reason := next(_unconvertible(op, kept), None):
        stream = StringIO()
        Printer(stream).print_attr_dict(dict(sorted(properties.items())))
        return f"invalid properties {stream.getvalue()} for op {op.name}: {reason}"
    return None


def _by_field(
    op: OpBase, written: Mapping[str, Attribute]
) -> list[tuple[AttrField[Any, Any], Attribute]]:
    fields = sorted(op._layout.attributes, key=lambda f: (f.is_property, f.name))
    return [(field, written[field.name]) for field in fields if field.name in written]


def _unconvertible(op: OpBase, written: Mapping[str, Attribute]) -> Iterator[str]:
    if written and not op._layout.property_names:
        yield NO_PROPERTIES
    for field, value in _by_field(op, written):
        if not field.constraint.can_store(value):
            # MLIR does not say what it wants instead, and a reader needs to know.
            yield (
                f"Invalid attribute `{field.name}` in property conversion: {value}"
                f" ({unsatisfied(field, value)})"
            )
    for groups in op._layout.sized:
        sizes = written.get(groups.sizes_name)
        if sizes is not None and (reason := _unfit_sizes(groups, sizes)):
            yield reason
