"""Names every constraint ahead of its use, so that all dialects agree on the names."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ....ods.model.constraints import Constraint, ConstraintKind
from ....ods.model.ops import Attribute, Group
from ...python.code import Symbol
from ...python.names import Namespace
from ..context import Context
from .values import Values

MODULE = ".constraints"

_MAX_NAME = 48
_MAX_WORDS = 3


class Use(NamedTuple):
    """A field or parameter that has some constraint."""

    # `AddOp_lhs`.
    name: str
    # Where the C++ names in the constraint are looked up.
    namespace: str


class ConstraintNames:
    def __init__(self, context: Context, values: Values) -> None:
        self._values = values
        self.first_uses = _first_uses(context)
        self._namespace = Namespace()
        self._taken = {constraint.name for constraint in context.model.constraints}
        # Anonymous constraints that would be written alike share the first one's name.
        self._alike: dict[Hashable, Symbol] = {}
        self.symbols: dict[Constraint, Symbol] = {}
        # The constraint that is written under each name, in the order of first use.
        self.written: dict[Symbol, Constraint] = {}
        for constraint in dict.fromkeys(_in_order(context)):
            self.symbols[constraint] = symbol = self._symbol(constraint)
            self.written.setdefault(symbol, constraint)

    def _symbol(self, constraint: Constraint) -> Symbol:
        if not constraint.is_anonymous:
            return self._claim(constraint.name or constraint.summary)
        is_type = constraint.kind is ConstraintKind.TYPE
        plain = None if is_type else self._values.plain_form(constraint)
        key = (constraint.kind, constraint.summary, constraint.predicate, plain)
        if key not in self._alike:
            self._alike[key] = self._claim(self._invented(constraint))
        return self._alike[key]

    def _invented(self, constraint: Constraint) -> str:
        """It is named for what it is or, failing that, for its first use."""
        name, use = constraint.name, self.first_uses.get(constraint)
        if use and (name in self._taken or not _is_telling(name)):
            name = use.name
        self._taken.add(name)
        name = name or constraint.summary
        is_long = len(name) > _MAX_NAME
        return name[:_MAX_NAME].rpartition("_")[0] + "_etc" if is_long else name

    def _claim(self, wanted: str) -> Symbol:
        return Symbol(MODULE, self._namespace.claim(wanted), qualified=True)


def _in_order(context: Context) -> Iterator[Constraint]:
    for dialect in context.dialects.values():
        for op in dialect.ops:
            for field in (*op.arguments, *op.results, *op.regions, *op.successors):
                yield field.constraint
        yield from (attribute.constraint for attribute in dialect.discardable)
    whole_first = sorted(
        context.model.definitions, key=lambda d: d.dialect not in context.dialects
    )
    for definition in whole_first:
        yield from (p.constraint for p in definition.parameters if p.constraint)
    yield from context.model.constraints


def _first_uses(context: Context) -> dict[Constraint, Use]:
    found: dict[Constraint, Use] = {}
    for op in context.model.ops:
        for field in op.fields:
            if isinstance(field, Group | Attribute) and field.constraint not in found:
                accessor = context.names.fields(op)[field].rstrip("_")
                name = f"{op.class_name}_{accessor}"
                found[field.constraint] = Use(name, op.cpp_namespace)
    for owner in context.model.definitions:
        for parameter in owner.parameters:
            if parameter.constraint:
                use = Use(f"{owner.class_name}_{parameter.name}", owner.cpp_namespace)
                found.setdefault(parameter.constraint, use)
    return found


def _is_telling(name: str) -> bool:
    """`TensorOf_F32` and `I8_or_I16_or_I32` are. A longer row of arguments is a riddle."""
    words = name.replace("_or_", "").split("_")
    return "_" in name and len(words) <= _MAX_WORDS and len(name) <= _MAX_NAME
