"""Writes a dialect's `ops.py`."""

from collections.abc import Sequence
from dataclasses import dataclass

from ....ods.model.dialects import Dialect
from ....ods.model.ops import Op
from ...python.code import Assign, Symbol, call, string
from ...python.layout import docstring
from ...python.modules import Module
from ...symbols import runtime
from ..docs import class_doc
from ..files import Files
from ..names.package import OP_ASSIGNMENTS, Names
from ..op_class import Feature, OpClass


@dataclass(frozen=True)
class OpView:
    """What the template gets for an op. All but the names is laid-out Python."""

    name: str
    class_name: str
    header: str
    docstring: str
    name_assignment: str
    fields: str
    assignments: str
    methods: str


class OpModules:
    def __init__(self, names: Names, files: Files, features: Sequence[Feature]) -> None:
        self._names = names
        self._files = files
        self._features = features

    def write(self, dialect: Dialect) -> None:
        names, files = self._names, self._files
        own_names = [names.symbol(op).name for op in dialect.ops]
        own_names += (name for op in dialect.ops for name in names.fields(op).values())
        module = Module(
            f".{names.package(dialect.name)}.ops", [*own_names, *OP_ASSIGNMENTS]
        )
        classes = []
        for op in dialect.ops:
            classes.append(
                files.templates.render("op.py.jinja", op=self._view(op, module))
            )
            files.output.snippets[op.origin.record or op.name] = classes[-1]
        doc = docstring(f"The ops of the `{dialect.name}` dialect.", 0)
        files.write(module, "classes.py.jinja", docstring=doc, classes=classes)

    def _view(self, op: Op, module: Module) -> OpView:
        cls = OpClass(op)
        for feature in self._features:
            feature.contribute(cls)
        if cls.traits:
            traits = call(Symbol("xdsl.irdl", "traits_def"), *cls.traits)
            cls.assignments.insert(0, Assign("traits", traits))
        self._files.output.unchecked += cls.unchecked
        class_name = self._names.symbol(op).name
        return OpView(
            name=op.name,
            class_name=class_name,
            header=module.class_header(
                class_name, [*cls.bases, runtime("ops.op", "Op")]
            ),
            docstring=docstring(
                class_doc(op.summary, op.description, op.origin, cls.unchecked), 1
            ),
            name_assignment=module.statement(Assign("name", string(op.name)), 1),
            fields=module.block(cls.fields, 1),
            assignments=module.block(cls.assignments, 1),
            methods=module.block(cls.methods, 1),
        )
