"""Writes a module of enum, type or attribute classes."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...ods.readers.fields import Origin
from ..python.layout import docstring
from ..python.modules import Module
from .files import Files


@dataclass(frozen=True)
class ClassView:
    """What the template gets for a class. All but the first two is laid-out Python."""

    origin: Origin
    class_name: str
    header: str
    docstring: str
    # The parts of its body, of which some may be empty.
    sections: list[str]


def write_classes(
    views: Iterable[ClassView], summary: str, module: Module, files: Files
) -> None:
    classes = []
    for view in views:
        classes.append(files.templates.render("class.py.jinja", cls=view))
        files.output.snippets[view.origin.record or view.class_name] = classes[-1]
    doc = docstring(summary, 0)
    files.write(module, "classes.py.jinja", docstring=doc, classes=classes)
