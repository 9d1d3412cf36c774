"""Writes a dialect's `discardable.py`, from its `discardableAttrs`."""

from ....ods.model.dialects import Dialect
from ...python.code import Assign, call, string
from ...python.layout import docstring
from ...python.modules import Module
from ..constraints.module import Constraints
from ..context import Context
from ..names.package import discardable_accessors
from ..symbols import runtime


def write(dialect: Dialect, context: Context) -> None:
    accessors = discardable_accessors(dialect)
    module = Module(f".{context.names.package(dialect.name)}.discardable", accessors)
    fields = [
        Assign(
            accessor,
            call(
                runtime("ops.discardable", "Discardable"),
                string(f"{dialect.name}.{attribute.name}"),
                context.table(Constraints).reference(attribute.constraint),
            ),
        )
        for attribute, accessor in zip(dialect.discardable, accessors, strict=True)
    ]
    base = runtime("ops.discardable", "DiscardableView")
    context.write(
        module,
        "discardable.py.jinja",
        docstring=docstring(
            f"The attributes that `{dialect.name}` may put on any op.", 0
        ),
        header=module.class_header("DiscardableAttrs", [base]),
        fields=module.block(fields, 1),
    )
