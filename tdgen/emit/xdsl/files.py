"""The files of an output package, as they are written."""

from pathlib import Path

from ..output import Output
from ..python.code import Symbol
from ..python.modules import Module
from ..python.rendering import Templates


class Files:
    def __init__(self, templates: Path | None) -> None:
        self.templates = Templates("xdsl", templates)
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
        text = self.templates.render(template, imports=module.imports(), **variables)
        self.output.files[module.path] = text
        self.imported |= module.sources
        self.symbols |= module.symbols
