"""The properties of an op's class."""

from collections.abc import Iterator, Sequence

from ...ods.model.ops import Arity, Attribute, Group, Op
from ..python.code import Expr, Function, Line, Parameter, call, string
from . import annotations
from .names import BindingNames

_SELF = Parameter("self")


def accessors(op: Op, names: BindingNames) -> Iterator[Function]:
    for kind, groups, is_sized in (
        ("operand", op.operands, op.has_sized_operands),
        ("result", op.results, op.has_sized_results),
    ):
        for index, group in enumerate(groups):
            if group.name:
                is_list = _is_list(group, groups, is_sized)
                annotation = annotations.value(group, kind == "operand", is_list)
                value = _values(kind, groups, index, is_sized)
                yield _getter(names.fields[group], annotation, value, group.description)
    for attribute in op.attributes:
        yield from _attribute(attribute, names.fields[attribute])
    for index, region in enumerate(op.regions):
        if region.name and region.arity is Arity.SINGLE:
            yield _getter(
                names.fields[region], "_ods_ir.Region", f"self.regions[{index}]"
            )
        elif region.name:
            annotation = "_Sequence[_ods_ir.Region]"
            yield _getter(names.fields[region], annotation, f"self.regions[{index}:]")


def _getter(name: str, annotation: Expr, value: Expr, doc: str = "") -> Function:
    body = [Line(value, "return")]
    return Function(name, [_SELF], annotation, body, ["builtins.property"], doc)


def _values(kind: str, groups: Sequence[Group], index: int, is_sized: bool) -> Expr:
    items = f"self.operation.{kind}s"
    variable = [group.arity is not Arity.SINGLE for group in groups]
    if not any(variable[: index + 1]):
        return f"{items}[{index}]"
    run: Expr
    if is_sized:
        sizes = f'self.operation.attributes["{kind}SegmentSizes"]'
        run = call("_ods_segmented_accessor", items, sizes, str(index))
    elif variable[index] and sum(variable) == 1 and index == len(groups) - 1:
        run = f"{items}[{index}:]"
    else:
        pattern = "".join("*" if is_variable else "1" for is_variable in variable)
        run = call("_ods_group", items, string(pattern), str(index))
    return run if _is_list(groups[index], groups, is_sized) else call("_ods_first", run)


def _is_list(group: Group, groups: Sequence[Group], is_sized: bool) -> bool:
    """As upstream, an optional is a list too if it has the size of other groups."""
    if group.arity is not Arity.OPTIONAL:
        return group.arity is not Arity.SINGLE
    return not is_sized and sum(g.arity is not Arity.SINGLE for g in groups) > 1


def _attribute(attribute: Attribute, name: str) -> Iterator[Function]:
    key, annotation = string(attribute.name), annotations.stored(attribute)
    doc = attribute.description
    if attribute.is_property:
        reader = "_ods_has_property" if attribute.is_unit else "_ods_property"
        yield _getter(name, annotation, call(reader, "self", key), doc)
        return
    if attribute.is_unit:
        value: Expr = call("_ods_has", "self", key)
        setter = "_ods_set_unit"
    elif attribute.is_optional:
        value, setter = call("_ods_find", "self", key), "_ods_set"
    else:
        value, setter = call("_ods_get", "self", key), "_ods_set_required"
    yield _getter(name, annotation, value, doc)
    body = [Line(call(setter, "self", key, "value"))]
    yield Function(
        name, [_SELF, Parameter("value", annotation)], "None", body, [f"{name}.setter"]
    )
    if attribute.is_optional:
        body = [Line(call("_ods_delete", "self", key))]
        yield Function(name, [_SELF], "None", body, [f"{name}.deleter"])
