"""Finds the parts of an op that its format neither spells nor implies."""

from collections.abc import Iterator, Set

from ..model.interfaces import Interface
from ..model.ops import Arity, Group, Op
from ..model.traits import PredicateTrait, has_native_trait
from .ops import Attr, AttrDict, Element, Every, Items, Types


def infers_result_types(op: Op) -> bool:
    return any(
        isinstance(trait, Interface) and trait.name == "InferTypeOpInterface"
        for trait in op.traits
    )


def groups_of(op: Op, kind: Every) -> tuple[Group, ...]:
    groups: tuple[Group, ...] = getattr(op, kind.value)
    return groups


def omissions(op: Op, spelt: Set[Element]) -> Iterator[str]:
    """`spelt` has an element for each group and each type, and each directive as written."""
    if AttrDict(has_keyword=False) not in spelt:
        yield "'attr-dict'"
    for kind in Every:
        for index, group in enumerate(groups_of(op, kind)):
            label = f"'{group.name}'" if group.name else f"#{index}"
            what = f"{kind.name.lower()} {label}"
            if kind is not Every.RESULT and Items(group) not in spelt:
                yield what
            has_type = kind in (Every.OPERAND, Every.RESULT)
            if has_type and not _is_type_known(op, group, spelt):
                yield f"the type of {what}, and nothing implies it"


def _is_type_known(op: Op, group: Group, spelt: Set[Element]) -> bool:
    if Types(group) in spelt or any(
        _gives_type(op, source, spelt) for source in _sources(op, group)
    ):
        return True
    # A fixed type does not say how many values have it.
    is_counted = group.arity is Arity.SINGLE
    if group in op.operands:
        is_counted |= Items(Every.OPERAND) not in spelt
    elif infers_result_types(op) and spelt.isdisjoint(map(Types, op.results)):
        return True
    return is_counted and bool(group.constraint.builder)


def _sources(op: Op, group: Group) -> Iterator[str | Group]:
    """The fields, or their names, from whose type that of `group` follows."""
    if has_native_trait(op.traits, "SameOperandsAndResultType"):
        yield from (*op.operands, *op.results)
    if has_native_trait(op.traits, "SameTypeOperands") and group in op.operands:
        yield from op.operands
    for trait in op.traits:
        if isinstance(trait, PredicateTrait):
            if group.name in trait.same_types:
                yield from trait.same_types
            if trait.derives and trait.derives[1] == group.name:
                yield trait.derives[0]


def _gives_type(op: Op, source: str | Group, spelt: Set[Element]) -> bool:
    field = op.field(source) if isinstance(source, str) else source
    if isinstance(field, Group):
        return Types(field) in spelt
    return any(Attr(each) in spelt for each in op.attributes if each is field)
