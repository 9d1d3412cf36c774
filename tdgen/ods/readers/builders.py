"""Reads the C++ signatures of builders and interface methods."""

from itertools import pairwise

from ...support.diagnostics import TdgenError
from ...tablegen import Record
from ..model.code import Argument, Builder
from . import fields


def read_builders(owner: Record) -> tuple[Builder, ...]:
    return tuple(map(_builder, fields.children(owner, "builders")))


def _builder(record: Record) -> Builder:
    fields.require_operator(record, "dagParams", "ins")
    for value, _ in fields.dag(record, "dagParams"):
        if not (
            value.is_a("CArg") if isinstance(value, Record) else isinstance(value, str)
        ):
            message = "a builder's parameter must be a C++ type in a string, or a CArg"
            raise TdgenError(message, record.location)
    parameters = read_arguments(record, "dagParams")
    if any(a.default and not b.default for a, b in pairwise(parameters)):
        message = "a builder's parameters with defaults must come last"
        raise TdgenError(message, record.location)
    return Builder(
        parameters,
        fields.given_code(record, "body"),
        fields.text(record, "returnType"),
        fields.flag(record, "hasInferredContextParam"),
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
