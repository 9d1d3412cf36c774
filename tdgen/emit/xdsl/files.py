"""The files of an output package, as they are written."""

from msgspec import Struct

from ..output import Output
from ..python.code import Symbol
from ..python.modules import Imports, Module
from ..python.rendering import Templates


class Draft(Struct, frozen=True):
    """A module whose code is laid out, and whose imports may still be pointed elsewhere."""

    path: str
    template: str
    variables: dict[str, object]
    imports: Imports
    symbols: set[Symbol]


class Files:
    def __init__(self, templates: Templates) -> None:
        self.templates = templates
        self.output = Output()
        # Every module that the written ones import from.
        self.imported: set[str] = set()
        # And each name that they import.
        self.symbols: set[Symbol] = set()
        # By record, for packages that use this one: a class, and for an interface its methods.
        self.exported_traits: dict[str, str] = {}
        self.exported_interfaces: dict[str, tuple[str, ...]] = {}
        self.exported_constraints: list[str] = []
        self.exported_patterns: dict[str, str] = {}
        self.exported_passes: list[str] = []

    def write(self, module: Module, template: str, **variables: object) -> None:
        """Render `module`. Lay out all its code first, so that its imports are known."""
        self.add(
            Draft(module.path, template, variables, module.bindings, module.symbols)
        )

    def add(self, draft: Draft) -> None:
        self.output.files[draft.path] = self.templates.render(
            draft.template, imports=draft.imports.statements(), **draft.variables
        )
        self.imported.update(symbol.module for symbol in draft.symbols)
        self.symbols.update(
            s for s in draft.symbols if s.module != draft.imports.module
        )


class Drafts(Files):
    """Those of one dialect, which are rendered once it is linked."""

    def __init__(self, templates: Templates) -> None:
        super().__init__(templates)
        self.drafts: list[Draft] = []

    def add(self, draft: Draft) -> None:
        self.drafts.append(draft)
        self.symbols |= draft.symbols
