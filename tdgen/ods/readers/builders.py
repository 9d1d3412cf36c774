"""Reads the C++ signatures of builders and interface methods."""

from ...tablegen import Record
from ..model.code import Argument, Builder
from . import fields


def read_builders(owner: Record) -> tuple[Builder, ...]:
    return tuple(
        Builder(
            read_arguments(record, "dagParams"),
            fields.given_code(record, "body"),
            fields.text(record, "returnType"),
            fields.flag(record, "hasInferredContextParam"),
        )
        for record in fields.children(owner, "builders")
    )


def read_arguments(record: Record, dag: str) -> tuple[Argument, ...]:
    return tuple(
        (
            Argument(
                name, fields.text(value, "type"), fields.text(value, "defaultValue")
            )
            if isinstance(value, Record)
            else Argument(name, str(value))
        )
        for value, name in fields.dag(record, dag)
    )
