"""An op's `__init__`. It runs for every op made, so it does only what this op needs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, assert_never

from ...ods.model.ops import Arity, Attribute, Group, Op
from ..python.code import (
    Assign,
    Expr,
    Function,
    If,
    Joined,
    Line,
    Parameter,
    Statement,
    call,
    dict_of,
    list_of,
    string,
    tuple_of,
)
from .names import BindingNames, integer_builder_name
from .result_types import ResultTypes
from .signatures import is_variadic

_GENERAL_BUILDERS = {"mlir::StringAttr": "StrAttr", "mlir::TypeAttr": "TypeAttr"}


class _Step(NamedTuple):
    statement: Statement
    # The condition under which it runs, if any.
    guard: str = ""


def constructor(
    op: Op,
    names: BindingNames,
    results: ResultTypes,
    parameters: Sequence[Parameter],
) -> Function:
    body = [
        If(guard, [step]) if guard else step
        for step, guard in _steps(op, names, results)
    ]
    return Function("__init__", [Parameter("self"), *parameters], "None", body)


def _steps(op: Op, names: BindingNames, results: ResultTypes) -> Iterator[_Step]:
    plain = [a for a in op.attributes if not a.is_property]
    if op.operands:
        operands = _items(op.operands, names, op.has_sized_operands, "_ods_values")
        yield _Step(Assign("operands", operands))
    if plain:
        yield from _attributes(plain, names)
    yield from _results(op, names, results, plain)
    fixed_regions = f"{len(op.regions) - 1} + " if op.regions[1:] else ""
    # In the order of `OpView.build_generic`; keywords would cost a tenth of the call.
    parts = [
        "results" if op.results or results is not ResultTypes.GIVEN else "[]",
        "operands" if op.operands else "[]",
        "attributes" if plain else "None",
        _items(op.successors, names, False) if op.successors else "None",
        fixed_regions + names.region_count if names.region_count else "None",
        "loc",
        "ip",
    ]
    if properties := [_property(a, names) for a in op.attributes if a.is_property]:
        init = call("_ods_init_with_properties", "self", list_of(properties), *parts)
    else:
        init = call("_ods_init", "self", *_specification(op), *parts)
    yield _Step(Line(init))


def _specification(op: Op) -> list[Expr]:
    return [
        "self.OPERATION_NAME",
        "self._ODS_REGIONS",
        "self._ODS_OPERAND_SEGMENTS" if op.has_sized_operands else "None",
        "self._ODS_RESULT_SEGMENTS" if op.has_sized_results else "None",
    ]


def _items(
    groups: Sequence[Group], names: BindingNames, is_sized: bool, unpack: str = ""
) -> Expr:
    """With segment sizes MLIR takes an entry for each group, and without them a flat list."""
    items: list[Expr] = []
    for group in groups:
        item: Expr = names.fields[group]
        if is_variadic(group) and unpack:
            item = call(unpack, item)
        elif group.arity is Arity.OPTIONAL and not is_sized:
            item = call("_ods_present", item)
        is_flat = is_sized or group.arity is Arity.SINGLE
        items.append(item if is_flat else Joined(("*", item)))
    return list_of(items)


def _results(
    op: Op, names: BindingNames, results: ResultTypes, plain: Sequence[Attribute]
) -> Iterator[_Step]:
    match results:
        case ResultTypes.GIVEN if op.results:
            types = _items(op.results, names, op.has_sized_results)
            yield _Step(Assign("results", types))
            return
        case ResultTypes.GIVEN | ResultTypes.RUNTIME:
            return
        case ResultTypes.FIRST_OPERAND:
            first = call("_ods_first_type", "operands" if op.operands else "()")
        case ResultTypes.FIRST_ATTRIBUTE:
            first = call("_ods_type_of", f"attributes[{string(plain[0].name)}]")
        case _:
            assert_never(results)
    yield _Step(
        Assign("results", list_of([first] * len(op.results))), "results is None"
    )


def _attributes(plain: Sequence[Attribute], names: BindingNames) -> Iterator[_Step]:
    def converted(attribute: Attribute) -> Expr:
        if attribute.is_unit:
            return call("_ods_unit", "loc")
        records = map(string, _builders(attribute))
        return call("_ods_attribute", names.fields[attribute], "loc", tuple_of(records))

    required = [(string(a.name), converted(a)) for a in plain if a.is_required]
    yield _Step(Assign("attributes", dict_of(required)))
    for attribute in plain:
        if not attribute.is_required:
            name = names.fields[attribute]
            yield _Step(
                Assign(f"attributes[{string(attribute.name)}]", converted(attribute)),
                name if attribute.is_unit else f"{name} is not None",
            )


def _builders(attribute: Attribute) -> list[str]:
    """The names to look a builder up by, from the most particular to the most general."""
    base = attribute.constraint
    while base.base:
        base = base.base
    general = _GENERAL_BUILDERS.get(
        base.cpp_type, "" if base.is_anonymous else base.name
    )
    qualified = ""
    if base.enum and "EnumAttr" in base.classes:
        qualified, general = base.cpp_type, general or base.cpp_type
    elif base.enum:
        qualified = integer_builder_name(base.enum)
        general = general or base.enum.cpp_name
    return list(dict.fromkeys(filter(None, [qualified, attribute.record, general])))


def _property(attribute: Attribute, names: BindingNames) -> Expr:
    """Its name, its value, its default, and its generic form with `{}` for the value."""
    enum, default, spelling = attribute.constraint.enum, "None", "{}"
    if attribute.is_unit:
        default, spelling = "False", "unit"
    elif enum:
        values = {case.symbol: str(case.value) for case in enum.cases}
        default = values.get(attribute.default.rpartition("::")[2], default)
        spelling = f"{{}} : i{enum.width}"
    if attribute.constraint.cpp_type.startswith("std::optional"):
        spelling = f"[{spelling}]"
    name = names.fields[attribute]
    return tuple_of([string(attribute.name), name, default, string(spelling)])
