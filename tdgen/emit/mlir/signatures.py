"""The parameters of an op's `__init__`, and the function that builds the op."""

from msgspec.structs import replace

from ...ods.model.ops import Arity, Group, Op
from ..python.code import (
    Assign,
    Expr,
    Function,
    Line,
    Parameter,
    call,
    member,
    subscript,
    union,
)
from . import annotations
from .names import BindingNames
from .result_types import ResultTypes

_TYPE = "_ods_ir.Type"
_STAR = Parameter("*")


def parameters(op: Op, names: BindingNames, results: ResultTypes) -> list[Parameter]:
    positional, keyword = [], []
    if results is ResultTypes.GIVEN:
        positional += [_group(names.fields[r], r, _TYPE) for r in op.results]
    for field in op.arguments:
        name = names.fields[field]
        if isinstance(field, Group):
            annotation = "_OdsValues" if is_variadic(field) else "_OdsValue"
            if field.arity is Arity.OPTIONAL:
                keyword.append(_optional(name, annotation))
            else:
                positional.append(Parameter(name, annotation))
        elif field.is_required:
            positional.append(Parameter(name, annotations.given(field)))
        else:
            # Upstream's callers pass every native property by position.
            place = positional if field.is_property else keyword
            place.append(_optional(name, annotations.given(field)))
    positional += [_group(names.fields[s], s, "_ods_ir.Block") for s in op.successors]
    if names.region_count:
        positional.append(Parameter(names.region_count, "builtins.int"))
    if results is not ResultTypes.GIVEN:
        keyword.append(_optional("results", subscript("_Sequence", _TYPE)))
    keyword += [
        _optional("loc", "_ods_ir.Location"),
        _optional("ip", "_ods_ir.InsertionPoint"),
    ]
    return [*_with_trailing_defaults(positional), _STAR, *keyword]


def builder_function(op: Op, names: BindingNames, taken: list[Parameter]) -> Function:
    """`taken` are the constructor's parameters."""
    renamed = names.builder_parameters([p.name for p in taken if p is not _STAR])
    star = taken.index(_STAR)
    built = "_ods_op"
    make = Assign(built, call("_ods_new", names.class_name))
    init = call(
        f"{names.class_name}.__init__",
        built,
        *(renamed[p.name] for p in taken[:star]),
        **{p.name: renamed[p.name] for p in taken[star + 1 :]},
    )
    returns: Expr
    if any(result.arity is not Arity.SINGLE for result in op.results):
        returns = union("_ods_ir.OpResult", "_ods_ir.OpResultList", names.class_name)
        value: Expr = call("_ods_results", built)
    elif len(op.results) == 1:
        returns, value = "_ods_ir.OpResult", member(built, "operation.result")
    elif op.results:
        returns, value = "_ods_ir.OpResultList", member(built, "operation.results")
    else:
        returns, value = names.class_name, built
    own = [replace(p, name=renamed.get(p.name, p.name)) for p in taken]
    return Function(
        names.builder, own, returns, [make, Line(init), Line(value, "return")]
    )


def is_variadic(group: Group) -> bool:
    return group.arity not in (Arity.SINGLE, Arity.OPTIONAL)


def _optional(name: str, annotation: Expr) -> Parameter:
    return Parameter(name, union(annotation, "None"), "None")


def _group(name: str, group: Group, item: str) -> Parameter:
    if is_variadic(group):
        return Parameter(name, subscript("_Sequence", item))
    return Parameter(name, item if group.arity is Arity.SINGLE else union(item, "None"))


def _with_trailing_defaults(positional: list[Parameter]) -> list[Parameter]:
    """Python allows no default before a required parameter."""
    last = max((i for i, p in enumerate(positional) if not p.default), default=0)
    return [replace(p, default=None) for p in positional[:last]] + positional[last:]
