"""An op's `__init__`: required operands and attributes in ODS order, the rest by keyword."""

from functools import cache

from msgspec.structs import replace

from ....ods.model.ops import Arity, Attribute, Group
from ...python.code import (
    Expr,
    Function,
    Line,
    Parameter,
    call,
    list_of,
    subscript,
    union,
)
from ...symbols import ATTRIBUTE, BLOCK, MAPPING, SEQUENCE, builtin, runtime
from ..constraints.module import Constraints
from ..mapping.values import Values, with_any_numbers
from ..names.package import Names
from ..op_class import OpClass

_DISCARDABLE = subscript(MAPPING, "str", ATTRIBUTE)


class Constructors:
    def __init__(self, names: Names, constraints: Constraints, values: Values) -> None:
        self._names = names
        self._constraints = constraints
        self._values = values

    def contribute(self, cls: OpClass) -> None:
        op, names = cls.op, self._names.parameters(cls.op)
        positional: list[Parameter] = []
        keyword: list[Parameter] = []
        for field in (a for a in op.arguments if a in names):
            if isinstance(field, Attribute):
                parameter = self._attribute(field, names[field])
                is_positional = field.is_required
            else:
                parameter = _group(field, names[field], runtime("ops.fields", "Value"))
                is_positional = field.arity is not Arity.OPTIONAL
            (positional if is_positional else keyword).append(parameter)
        keyword += (_result(r, names[r], r in cls.inferred) for r in op.results)
        keyword += (_region(region, names[region]) for region in op.regions)
        keyword += (
            _group(successor, names[successor], BLOCK) for successor in op.successors
        )
        keyword += (
            _optional("attributes", _DISCARDABLE),
            _optional("location", builtin("LocationAttr")),
        )

        parts = {
            part: list_of(names.get(field, "None") for field in fields)
            for part, fields in (
                ("operands", op.operands),
                ("properties", op.attributes),
                ("result_types", op.results),
                ("regions", op.regions),
                ("successors", op.successors),
            )
            if fields
        }
        build = call("self._build", "attributes", "location", **parts)
        parameters = [
            Parameter("self"),
            *_defaults_last(positional),
            Parameter("*"),
            *keyword,
        ]
        cls.methods.insert(0, Function("__init__", parameters, "None", [Line(build)]))

    def _attribute(self, attribute: Attribute, name: str) -> Parameter:
        annotation = self._constraints.annotation(attribute.constraint)
        if plain := self._values.plain_form(attribute.constraint):
            annotation = union(with_any_numbers(plain.annotation), annotation)
        return (
            Parameter(name, annotation)
            if attribute.is_required
            else _optional(name, annotation)
        )


def _defaults_last(parameters: list[Parameter]) -> list[Parameter]:
    """A variadic operand may be left out only if nothing required follows it."""
    last = max((i for i, p in enumerate(parameters) if p.default is None), default=0)
    return [replace(p, default=None) for p in parameters[:last]] + parameters[last:]


@cache
def _optional(name: str, annotation: Expr) -> Parameter:
    return Parameter(name, union(annotation, "None"), "None")


def _group(group: Group, name: str, item: Expr) -> Parameter:
    match group.arity:
        case Arity.SINGLE:
            return Parameter(name, item)
        case Arity.OPTIONAL:
            return _optional(name, item)
        case Arity.VARIADIC:
            return Parameter(name, subscript(SEQUENCE, item), "()")
        case Arity.VARIADIC_OF_VARIADIC:
            return Parameter(name, subscript(SEQUENCE, subscript(SEQUENCE, item)), "()")


def _result(result: Group, name: str, is_inferred: bool) -> Parameter:
    parameter = _group(result, name, ATTRIBUTE)
    if is_inferred and parameter.annotation:
        return _optional(name, parameter.annotation)
    return parameter


def _region(region: Group, name: str) -> Parameter:
    body = runtime("ops.fields", "Body")
    return (
        _optional(name, body)
        if region.arity is Arity.SINGLE
        else _group(region, name, body)
    )
