"""Declares an op's operands, attributes, results, regions and successors."""

from ....cpp.parser import parse_type
from ....ods.model.ops import LATEST_RELEASE, Arity, Attribute, Group
from ...output import Topic
from ...python.code import Assign, Expr, call, string
from ...symbols import runtime
from ..constraints.module import Constraints
from ..mapping.numbers import is_unsigned
from ..names.package import Names
from ..op_class import OpClass
from .defaults import Defaults, UnknownDefault

_ARITY_PREFIXES = {
    Arity.SINGLE: "",
    Arity.OPTIONAL: "Optional",
    Arity.VARIADIC: "Variadic",
    Arity.VARIADIC_OF_VARIADIC: "Nested",
}


class Fields:
    def __init__(
        self, names: Names, constraints: Constraints, defaults: Defaults
    ) -> None:
        self._names = names
        self._constraints = constraints
        self._defaults = defaults

    def contribute(self, cls: OpClass) -> None:
        op = cls.op
        has_sizes = op.has_sized_operands or op.has_sized_results
        if not op.uses_properties and (op.attributes or has_sizes):
            cls.assignments.append(Assign("uses_properties", "False"))
        if op.release != LATEST_RELEASE:
            cls.assignments.append(Assign("_release", str(op.release)))
        kinds: list[tuple[Group | Attribute, str]] = [
            (a, "Operand") for a in op.arguments
        ]
        kinds += ((result, "Result") for result in op.results)
        kinds += ((region, "RegionField") for region in op.regions)
        kinds += ((successor, "Successor") for successor in op.successors)
        for field, kind in kinds:
            name = self._names.fields(op)[field]
            if isinstance(field, Attribute):
                value = self._attribute_field(field, name, cls)
            else:
                value = self._group_field(field, kind, name, cls.fixed_types.get(field))
            cls.fields[field] = Assign(name, value, doc=field.description)
        for kind, is_sized in (
            ("operand", op.has_sized_operands),
            ("result", op.has_sized_results),
        ):
            if is_sized:
                sizes = call(runtime("ops.fields", "SegmentSizes"))
                cls.assignments.append(Assign(f"{kind}SegmentSizes", sizes))

    def _group_field(
        self, group: Group, kind: str, name: str, type: Expr | None
    ) -> Expr:
        keywords: dict[str, Expr] = {"type": type} if type else {}
        if group.segment_attribute:
            keywords["sizes"] = string(group.segment_attribute)
        if group.name != name:
            keywords["name"] = string(group.name)
        descriptor = runtime("ops.fields", _ARITY_PREFIXES[group.arity] + kind)
        return call(
            descriptor, self._constraints.reference(group.constraint), **keywords
        )

    def _attribute_field(self, attribute: Attribute, name: str, cls: OpClass) -> Expr:
        keywords: dict[str, Expr] = {}
        default = self._defaults.value(attribute, cls.op)
        if isinstance(default, UnknownDefault):
            kind = "UnknownDefaultAttr"
            keywords["helper"] = string(default.name)
            cls.leave_unchecked(
                f"default of '{attribute.name}'",
                "helper",
                default.name,
                topic=Topic.DEFAULT,
                obstacle=attribute.default,
            )
        elif default is not None:
            kind = "DefaultedOptionalAttr" if attribute.is_optional else "DefaultedAttr"
            keywords["default"] = default
        else:
            kind = "Attr" if attribute.is_required else "OptionalAttr"
        if attribute.name != name:
            keywords["name"] = string(attribute.name)
        if attribute.is_property:
            keywords["is_property"] = "True"
            if is_unsigned(parse_type(attribute.constraint.cpp_type)):
                keywords["is_unsigned"] = "True"
        constraint = self._constraints.reference(attribute.constraint)
        return call(runtime("ops.fields", kind), constraint, **keywords)
