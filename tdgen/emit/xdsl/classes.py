"""Writes the classes of enums, types, attributes, traits and interfaces."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from ...ods.model.origins import Origin
from ..python import views
from ..python.code import Assign, Expr, Function, Symbol
from ..python.layout import docstring
from ..python.modules import Module
from ..python.views import AssignmentView, Members, MethodView
from .files import Files


class PythonClass(Struct, frozen=True):
    origin: Origin
    name: str
    bases: Sequence[Expr]
    doc: str
    # Runs of assignments, with a blank line between them.
    groups: Sequence[Sequence[Assign]] = ()
    methods: Sequence[Function] = ()
    # The class of a used package, for which this is only a name.
    imported: Symbol | None = None


class ClassView(Struct, frozen=True):
    """What the template gets for a class. docs/templates.md describes each part."""

    class_name: str
    header: str
    docstring: str
    groups: list[Members[AssignmentView]]
    methods: Members[MethodView]

    @property
    def sections(self) -> list[Members[AssignmentView] | Members[MethodView]]:
        return [*self.groups, self.methods]


def render_class(cls: PythonClass, module: Module, files: Files) -> str:
    view = ClassView(
        class_name=cls.name,
        header=module.class_header(cls.name, cls.bases),
        docstring=docstring(cls.doc, 1),
        groups=[views.assignments(group, module) for group in cls.groups if group],
        methods=views.methods(cls.methods, module),
    )
    text = files.templates.render("class.py.jinja", cls=view)
    files.output.snippets.setdefault(cls.origin.record or cls.name, text)
    if not cls.origin.record:
        files.output.snippets.setdefault(str(cls.origin.location), text)
    return text


def render_classes(
    classes: Iterable[PythonClass], module: Module, files: Files
) -> list[str]:
    texts = []
    for cls in classes:
        if cls.imported:
            module.reexport(cls.imported, cls.name)
        else:
            texts.append(render_class(cls, module, files))
    return texts


def write_classes(
    classes: Iterable[PythonClass], summary: str, module: Module, files: Files
) -> None:
    texts = render_classes(classes, module, files)
    files.write(
        module, "classes.py.jinja", docstring=docstring(summary, 0), classes=texts
    )
