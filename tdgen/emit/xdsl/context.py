"""What the emitters of one output package share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ...ods.model.dialects import Dialect, Model
from ...ods.model.ops import Group, Op
from ..natives.lookup import Natives
from ..output import Options, Output, Unchecked
from ..python.code import Expr, Statement
from ..python.modules import Module
from ..python.rendering import Templates
from .names.package import Names

_Table = TypeVar("_Table")


class Context:
    def __init__(self, model: Model, dialects: list[Dialect], options: Options) -> None:
        self.model = model
        # Those to generate.
        self.dialects = dialects
        self.options = options
        self.names = Names(model)
        self.natives = Natives(options.natives)
        self.templates = Templates("xdsl", options.templates)
        self.output = Output(dialects=[dialect.name for dialect in dialects])
        # Every module that the written ones import from.
        self.imported: set[str] = set()
        self._tables: dict[object, Any] = {}

    def table(self, kind: Callable[["Context"], _Table]) -> _Table:
        """The one instance of `kind` for this package, made on first use."""
        if kind not in self._tables:
            self._tables[kind] = kind(self)
        table: _Table = self._tables[kind]
        return table

    def write(self, module: Module, template: str, **variables: object) -> None:
        """Render `module`. Lay out all its code first, so that its imports are known."""
        text = self.templates.render(template, imports=module.imports(), **variables)
        self.output.files[module.path] = text
        self.imported |= module.sources


@dataclass
class OpClass:
    """An op's class, to which each feature adds its part."""

    op: Op
    # Bases beside the runtime's `Op`, which comes last.
    bases: list[Expr] = field(default_factory=list)
    # Statements that follow the fields, and methods that follow the constructor.
    assignments: list[Statement] = field(default_factory=list)
    methods: list[Statement] = field(default_factory=list)
    # The results whose types the constructor can work out.
    inferred: set[Group] = field(default_factory=set)
    unchecked: list[Unchecked] = field(default_factory=list)

    def leave_unchecked(self, subject: str, kind: str, name: str) -> None:
        self.unchecked.append(
            Unchecked(self.op.dialect, self.op.name, subject, kind, name)
        )
