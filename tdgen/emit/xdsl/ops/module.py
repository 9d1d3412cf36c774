"""Writes a dialect's `ops.py`."""

import re
from dataclasses import dataclass

from ....ods.model.dialects import Dialect
from ....ods.model.ops import Arity, Attribute, Group, Op
from ...python.code import Assign, Expr, call, string
from ...python.layout import docstring
from ...python.modules import Module
from ..constraints import module as constraints
from ..constraints.module import Constraints
from ..context import Context, OpClass
from ..docs import class_doc
from ..names.package import OP_ASSIGNMENTS
from ..symbols import runtime
from ..syntax import module as formats
from ..traits import uses as traits
from . import derived, inference
from .constructors import constructor
from .defaults import default_value

_FEATURES = (constraints, traits, inference, derived)
# Custom syntax starts with the op's bare name, so any other name is printed generically.
_BARE_NAME = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)

_ARITY_PREFIXES = {
    Arity.SINGLE: "",
    Arity.OPTIONAL: "Optional",
    Arity.VARIADIC: "Variadic",
    Arity.VARIADIC_OF_VARIADIC: "Nested",
}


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


def write(dialect: Dialect, context: Context) -> None:
    names = context.names
    own_names = [names.symbol(op).name for op in dialect.ops]
    own_names += (name for op in dialect.ops for name in names.fields(op).values())
    module = Module(
        f".{names.package(dialect.name)}.ops", [*own_names, *OP_ASSIGNMENTS]
    )
    classes = []
    for op in dialect.ops:
        classes.append(
            context.templates.render("op.py.jinja", op=_view(op, module, context))
        )
        context.output.snippets[op.origin.record or op.name] = classes[-1]
    doc = docstring(f"The ops of the `{dialect.name}` dialect.", 0)
    context.write(module, "classes.py.jinja", docstring=doc, classes=classes)


def _view(op: Op, module: Module, context: Context) -> OpView:
    cls = OpClass(op)
    for feature in _FEATURES:
        feature.contribute(cls, context)
    if _BARE_NAME.fullmatch(op.name):
        formats.contribute(cls, context)
    context.output.unchecked += cls.unchecked
    class_name = context.names.symbol(op).name
    return OpView(
        name=op.name,
        class_name=class_name,
        header=module.class_header(class_name, [*cls.bases, runtime("ops.op", "Op")]),
        docstring=docstring(
            class_doc(op.summary, op.description, op.origin, cls.unchecked), 1
        ),
        name_assignment=module.statement(Assign("name", string(op.name)), 1),
        fields=module.block(_fields(op, context), 1),
        assignments=module.block(cls.assignments, 1),
        methods=module.block([constructor(cls, context), *cls.methods], 1),
    )


def _fields(op: Op, context: Context) -> list[Assign]:
    kinds: list[tuple[Group | Attribute, str]] = [(a, "Operand") for a in op.arguments]
    kinds += ((result, "Result") for result in op.results)
    kinds += ((region, "RegionField") for region in op.regions)
    kinds += ((successor, "Successor") for successor in op.successors)
    statements = []
    for field, kind in kinds:
        name = context.names.fields(op)[field]
        if isinstance(field, Attribute):
            value = _attribute_field(field, name, op, context)
        else:
            value = _group_field(field, kind, name, context)
        statements.append(Assign(name, value, doc=field.description))
    for kind, is_sized in (
        ("operand", op.has_sized_operands),
        ("result", op.has_sized_results),
    ):
        if is_sized:
            sizes = call(runtime("ops.fields", "SegmentSizes"))
            statements.append(Assign(f"{kind}SegmentSizes", sizes))
    return statements


def _group_field(group: Group, kind: str, name: str, context: Context) -> Expr:
    keywords: dict[str, Expr] = {}
    if group.segment_attribute:
        keywords["sizes"] = string(group.segment_attribute)
    if group.name != name:
        keywords["name"] = string(group.name)
    descriptor = runtime("ops.fields", _ARITY_PREFIXES[group.arity] + kind)
    return call(
        descriptor, context.table(Constraints).reference(group.constraint), **keywords
    )


def _attribute_field(attribute: Attribute, name: str, op: Op, context: Context) -> Expr:
    keywords: dict[str, Expr] = {}
    default = default_value(attribute, op.cpp_namespace, context)
    if default is not None:
        kind = "DefaultedOptionalAttr" if attribute.is_optional else "DefaultedAttr"
        keywords["default"] = default
    else:
        kind = "Attr" if attribute.is_required else "OptionalAttr"
    if attribute.name != name:
        keywords["name"] = string(attribute.name)
    if attribute.is_property:
        keywords["is_property"] = "True"
    constraint = context.table(Constraints).reference(attribute.constraint)
    return call(runtime("ops.fields", kind), constraint, **keywords)
