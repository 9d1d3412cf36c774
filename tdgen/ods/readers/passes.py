"""Reads a `Pass` record into the model."""

import re

from ...support.diagnostics import TdgenError
from ...tablegen import Record
from ..model.code import cpp_name
from ..model.passes import Choice, Option, Pass
from . import fields

_STRING = r'"(?:[^"\\]|\\.)*"'
_CHOICE = re.compile(
    rf"clEnumVal(?:N\s*\(\s*([\w:\s]+),\s*({_STRING})|\s*\(\s*([\w:\s]+))"
    rf"\s*,\s*((?:{_STRING}\s*)*)"
)


def read_pass(record: Record) -> Pass:
    options = tuple(map(_option, fields.children(record, "options")))
    arguments = [option.argument for option in options]
    for argument in arguments:
        if arguments.count(argument) > 1:
            message = f"'{record.name}' has two options named '{argument}'"
            raise TdgenError(message, fields.place(record, "options"))
    anchor = fields.text(record, "baseClass").partition("<")[2].removesuffix(">")
    return Pass(
        origin=fields.origin(record),
        argument=fields.text(record, "argument"),
        summary=fields.prose(record, "summary"),
        description=fields.prose(record, "description"),
        anchor=cpp_name(anchor),
        options=options,
    )


def _option(record: Record) -> Option:
    flags = fields.text(record, "additionalOptFlags")
    choices = tuple(map(_choice, _CHOICE.finditer(flags)))
    return Option(
        argument=fields.text(record, "argument"),
        cpp_type=fields.text(record, "type"),
        is_list=record.is_a("ListOption"),
        default=fields.text(record, "defaultValue"),
        description=fields.prose(record, "description"),
        # A list of which a macro or a function writes a part is of no use.
        choices=choices if len(choices) == flags.count("clEnumVal") else (),
    )


def _choice(match: re.Match[str]) -> Choice:
    case, text, plain_case, description = match.groups()
    name = "".join((case or plain_case).split())
    pieces = (piece[1:-1] for piece in re.findall(_STRING, description))
    return Choice(text[1:-1] if text else name, cpp_name(name), "".join(pieces))
