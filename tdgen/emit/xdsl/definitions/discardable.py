"""Writes a dialect's `discardable.py`, from its `discardableAttrs`."""

from ....ods.model.dialects import Dialect
from ...python.code import Assign, call, string
from ...python.layout import docstring
from ...python.modules import Module
from ...symbols import runtime
from ..constraints.module import Constraints
from ..files import Files
from ..names.package import Names, discardable_accessors


def write(
    dialect: Dialect, names: Names, constraints: Constraints, files: Files
) -> None:
    accessors = discardable_accessors(dialect)
    module = Module(f".{names.package(dialect.name)}.discardable", accessors)
    fields = [
        Assign(
            accessor,
            call(
                runtime("ops.discardable", "Discardable"),
                string(f"{dialect.name}.{attribute.name}"),
                constraints.reference(attribute.constraint),
            ),
        )
        for attribute, accessor in zip(dialect.discardable, accessors, strict=True)
    ]
    base = runtime("ops.discardable", "DiscardableView")
    files.write(
        module,
        "discardable.py.jinja",
        docstring=docstring(
            f"The attributes that `{dialect.name}` may put on any op.", 0
        ),
        header=module.class_header("DiscardableAttrs", [base]),
        fields=module.block(fields, 1),
    )
