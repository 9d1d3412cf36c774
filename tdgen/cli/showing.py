"""`tdgen show`."""

import os
from collections.abc import Iterator
from dataclasses import asdict
from textwrap import shorten
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from ..driver.settings import Settings
from . import display, options
from .terminal import running

if TYPE_CHECKING:
    from ..inspection.description import Description

_VALUE_WIDTH = 100


def show(
    name: Annotated[
        str, Argument(metavar="NAME", help="A name in the IR, or any record's name.")
    ],
    settings: Settings,
    as_json: options.Json = False,
) -> None:
    """Show where a record and each of its fields come from, and the Python for it."""
    from ..inspection.description import describe

    with running(settings.quiet) as progress:
        description = describe(name, settings, progress)
    if as_json:
        display.print_json(asdict(description))
        return
    display.print_lines(list(_lines(description)))
    if description.python:
        display.print_lines(["", display.bold("Python")])
        display.print_python(description.python)


def _lines(it: "Description") -> Iterator[str]:
    yield display.bold(f"{it.kind} {it.name}")
    yield f"  {it.record}, at {it.location}"
    fields = [
        (os.path.basename(field.location), f"{field.name} = {_one_line(field.value)}")
        for field in it.fields
    ]
    constraints = [(c.role, c.name, c.arity, c.summary) for c in it.constraints]
    sections = {
        "Classes": display.table([(c.name, c.location) for c in it.classes], 2),
        "Fields": display.table(fields, 2),
        "Constraints": display.table(constraints, 2),
        "Traits": [f"  {_one_line(trait)}" for trait in it.traits],
        "Syntax": [f"  {line}" for line in (it.syntax or "").splitlines()],
    }
    for title, lines in sections.items():
        if lines:
            yield from ("", display.bold(title), *lines)


def _one_line(value: str) -> str:
    return shorten(value, _VALUE_WIDTH, placeholder=" ...")
