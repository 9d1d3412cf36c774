"""Describes a generated op in xDSL's IRDL, for the tools that ask."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from xdsl import irdl
from xdsl.ir import Attribute, OpTraits
from xdsl.utils.exceptions import VerifyException

from .constraints import Constraint
from .fields import GroupField
from .layout import Layout

# For each kind: xDSL's definitions of a single, an optional and a variadic group.
_DEFINITIONS: dict[str, tuple[Any, Any, Any]] = {
    "operand": (irdl.OperandDef, irdl.OptOperandDef, irdl.VarOperandDef),
    "result": (irdl.ResultDef, irdl.OptResultDef, irdl.VarResultDef),
    "region": (irdl.RegionDef, irdl.OptRegionDef, irdl.VarRegionDef),
    "successor": (irdl.SuccessorDef, irdl.OptSuccessorDef, irdl.VarSuccessorDef),
}


@dataclass(frozen=True)
class _Checked(irdl.AttrConstraint[Attribute]):
    constraint: Constraint[Attribute]

    def verify(
        self, attr: Attribute, constraint_context: irdl.VerificationContext
    ) -> None:
        if self.constraint.accepts and not self.constraint.accepts(attr):
            raise VerifyException(
                f"expected {self.constraint.summary}, but got '{attr}'"
            )

    def mapping_type_vars(self, type_var_mapping: Mapping[Any, Any]) -> "_Checked":
        return self


def op_definition(name: str, layout: Layout, traits: OpTraits) -> irdl.OpDef:
    definition = irdl.OpDef(
        name,
        operands=list(map(_group, layout.operands.fields)),
        results=list(map(_group, layout.results.fields)),
        regions=list(map(_group, layout.regions.fields)),
        successors=list(map(_group, layout.successors.fields)),
        traits=traits,
    )
    for field in layout.attributes:
        kind = irdl.PropertyDef if field.is_required else irdl.OptPropertyDef
        definition.properties[field.name] = kind(_Checked(field.constraint))
        definition.accessor_names[field.accessor] = (field.name, "property")
    for groups, sized, same_size in (
        (layout.operands, irdl.AttrSizedOperandSegments, irdl.SameVariadicOperandSize),
        (layout.results, irdl.AttrSizedResultSegments, irdl.SameVariadicResultSize),
    ):
        if groups.sizes_name:
            definition.options.append(sized(as_property=True))
            definition.properties[groups.sizes_name] = irdl.PropertyDef(irdl.AnyAttr())
        elif groups.variable_count > 1:
            definition.options.append(same_size())
    return definition


def _group(field: GroupField[Any]) -> tuple[str, Any]:
    make = _DEFINITIONS[field.kind][2 if field.is_variadic else int(field.is_optional)]
    if field.kind not in ("operand", "result"):
        return field.accessor, make()
    constraint = _Checked(field.constraint)
    is_single = not (field.is_optional or field.is_variadic)
    return field.accessor, make(constraint if is_single else irdl.RangeOf(constraint))
