"""The text of `_NAME_ops_gen.py`."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...ods.model.dialects import Dialect, Model
from ...ods.model.ops import Arity, Group, Op
from ..docs import class_doc
from ..output import Output
from ..python.code import Assign, list_of, string
from ..python.layout import docstring
from ..python.modules import Module
from ..python.names import identifier
from ..python.rendering import Templates
from ..python.views import AssignmentView, Members, MethodView, assignments, methods
from .accessors import accessors
from .constructors import constructor
from .names import BindingNames, binding_names
from .result_types import INFERENCE_INTERFACE, result_types
from .signatures import builder_function, parameters

_SEGMENT_CODES = {Arity.SINGLE: "1", Arity.OPTIONAL: "0"}


@dataclass(frozen=True)
class OpView:
    """What the template gets for an op. docs/templates.md describes each part."""

    name: str
    class_name: str
    header: str
    docstring: str
    constants: Members[AssignmentView]
    methods: Members[MethodView]
    builder: str


def ops_module(
    dialect: Dialect,
    model: Model,
    is_extension: bool,
    templates: Templates,
    output: Output,
) -> str:
    module = Module(".ops")
    includes_interface = any(
        i.cpp_name == INFERENCE_INTERFACE for i in model.interfaces
    )
    classes = []
    for op, names in zip(dialect.ops, binding_names(dialect.ops), strict=True):
        view = _view(op, names, includes_interface, module)
        classes.append(templates.render("op.py.jinja", op=view))
        output.snippets[op.origin.record or op.name] = classes[-1]
    return templates.render(
        "ops.py.jinja",
        source=source_line([dialect], is_extension),
        docstring=docstring(f"The ops of the `{dialect.name}` dialect.", 0),
        namespace=module.statement(
            Assign("DIALECT_NAMESPACE", string(dialect.name)), 1
        ),
        extends=f"_{identifier(dialect.name)}_ops_gen" if is_extension else "",
        has_properties=any(a.is_property for op in dialect.ops for a in op.attributes),
        classes=classes,
    )


def source_line(dialects: Sequence[Dialect], is_extension: bool) -> str:
    """Names the def behind a module, by which a later build knows a renamed dialect."""
    if is_extension or len(dialects) != 1:
        return ""
    return class_doc("", "", dialects[0].origin).encode("unicode_escape").decode()


def _view(
    op: Op, names: BindingNames, includes_interface: bool, module: Module
) -> OpView:
    results = result_types(op, includes_interface)
    taken = parameters(op, names, results)
    init = constructor(op, names, results, taken)
    return OpView(
        name=op.name,
        class_name=names.class_name,
        header=module.class_header(names.class_name, ["_ods_ir.OpView"]),
        docstring=docstring(class_doc(op.summary, op.description, op.origin), 1),
        constants=assignments(_constants(op), module),
        methods=methods([init, *accessors(op, names)], module),
        builder=module.statement(builder_function(op, names, taken), 0),
    )


def _constants(op: Op) -> list[Assign]:
    fixed = sum(region.arity is Arity.SINGLE for region in op.regions)
    constants: list[Assign] = [Assign("OPERATION_NAME", string(op.name))]
    if op.has_sized_operands:
        constants.append(_segments("_ODS_OPERAND_SEGMENTS", op.operands))
    if op.has_sized_results:
        constants.append(_segments("_ODS_RESULT_SEGMENTS", op.results))
    return [
        *constants,
        Assign("_ODS_REGIONS", f"({fixed}, {fixed == len(op.regions)})"),
    ]


def _segments(name: str, groups: tuple[Group, ...]) -> Assign:
    return Assign(
        name, list_of(_SEGMENT_CODES.get(g.arity, "-1") for g in groups), "_Any"
    )
