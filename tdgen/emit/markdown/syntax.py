"""The syntax of an op, a type or an attribute, as a page shows it."""

from collections.abc import Iterable
from inspect import cleandoc
from typing import assert_never

from ...ods.model import definition_formats as formats
from ...ods.model.definitions import Definition
from ...ods.model.ops import Op


def op_syntax(op: Op) -> str:
    """Empty if it has no declarative format."""
    if not op.assembly_format:
        return ""
    start = f"operation ::= `{op.name}` "
    lines = cleandoc(op.assembly_format).strip().split("\n")
    return start + ("\n" + " " * len("operation ::= ")).join(lines)


def definition_syntax(definition: Definition) -> str:
    if definition.format is None or definition.is_struct or not definition.has_mnemonic:
        return ""
    return definition.spelling + _sequence(definition.format)


def _sequence(elements: Iterable[formats.Element], separator: str = "") -> str:
    return separator.join(map(_element, elements))


def _element(element: formats.Element | formats.Reference | formats.Code) -> str:
    match element:
        case formats.Text(text) | formats.Code(text):
            return text
        case formats.Variable(parameter) | formats.Reference(parameter):
            return f"${parameter.name}"
        case formats.Custom(name, arguments):
            return f"custom<{name}>({', '.join(map(_element, arguments))})"
        case formats.Listing(items, has_keys=False):
            return _sequence(items, ", ")
        case formats.Listing(items):
            return ", ".join(
                f"{next(formats.bound_by([item])).name} = {_element(item)}"
                for item in items
            )
        case formats.Group(then, otherwise):
            if otherwise:
                return f"({_sequence(then)} | {_sequence(otherwise)})"
            return f"({_sequence(then)})?"
    assert_never(element)
