"""Writes a dialect's `ops.py`."""

from collections.abc import Iterable, Sequence
from itertools import chain

from msgspec import Struct

from ....ods.model.dialects import Dialect
from ....ods.model.ops import Arity, Attribute, Group, Op
from ...docs import class_doc
from ...python.code import Assign, Symbol, call, string
from ...python.layout import docstring
from ...python.modules import Module
from ...python.views import (
    AssignmentView,
    Members,
    MethodView,
    assignment_parts,
    assignments,
    methods,
)
from ...symbols import runtime
from ..files import Files
from ..names.package import OP_ASSIGNMENTS, Names
from ..op_class import Feature, OpClass


class FieldView(AssignmentView):
    """An operand, attribute, result, region or successor."""

    ods_name: str
    # What its constraint asks for, in words.
    summary: str
    description: str
    is_optional: bool
    is_variadic: bool


class OpView(Struct, frozen=True):
    """What the template gets for an op. docs/templates.md describes each part."""

    name: str
    class_name: str
    summary: str
    description: str
    assembly_format: str
    header: str
    docstring: str
    name_assignment: str
    operands: Members[FieldView]
    attributes: Members[FieldView]
    results: Members[FieldView]
    regions: Members[FieldView]
    successors: Members[FieldView]
    traits: list[str]
    assignments: Members[AssignmentView]
    methods: Members[MethodView]

    @property
    def fields(self) -> Members[FieldView]:
        parts = self.operands, self.attributes, self.results, self.regions
        return Members(chain(*parts, self.successors))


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

    def op_class(self, op: Op) -> OpClass:
        cls = OpClass(op)
        for feature in self._features:
            feature.contribute(cls)
        return cls

    def _view(self, op: Op, module: Module) -> OpView:
        cls = self.op_class(op)
        if cls.traits:
            traits = call(Symbol("xdsl.irdl", "traits_def"), *cls.traits)
            cls.assignments.insert(0, Assign("traits", traits))
        self._files.output.unchecked += cls.unchecked
        class_name = self._names.symbol(op).name

        def fields(of: Iterable[Group | Attribute]) -> Members[FieldView]:
            return Members([_field(each, cls.fields[each], module) for each in of])

        return OpView(
            name=op.name,
            class_name=class_name,
            summary=op.summary,
            description=op.description,
            assembly_format=op.assembly_format or "",
            header=module.class_header(
                class_name, [*cls.bases, runtime("ops.op", "Op")]
            ),
            docstring=docstring(
                class_doc(op.summary, op.description, op.origin, cls.unchecked), 1
            ),
            name_assignment=module.statement(Assign("name", string(op.name)), 1),
            operands=fields(op.operands),
            attributes=fields(op.attributes),
            results=fields(op.results),
            regions=fields(op.regions),
            successors=fields(op.successors),
            traits=list(map(module.flat, cls.traits)),
            assignments=assignments(cls.assignments, module),
            methods=methods(cls.methods, module),
        )


def _field(field: Group | Attribute, assign: Assign, module: Module) -> FieldView:
    if isinstance(field, Attribute):
        is_optional, is_variadic = not field.is_required, False
    else:
        is_optional = field.arity is Arity.OPTIONAL
        is_variadic = not is_optional and field.arity is not Arity.SINGLE
    return FieldView(
        assign.target,
        *assignment_parts(assign, module),
        ods_name=field.name,
        summary=field.constraint.summary,
        description=field.description,
        is_optional=is_optional,
        is_variadic=is_variadic,
    )
