"""Names every constraint ahead of its use, so that all dialects agree on the names."""

from collections.abc import Collection, Hashable, Iterator

from msgspec import Struct

from ....ods.model.constraints import Constraint, ConstraintKind
from ....ods.model.dialects import Dialect, Model
from ....ods.model.ops import Attribute, Group, Op
from ....ods.model.predicates import Or, Predicate, is_true, parts_of
from ....ods.model.traits import PredicateTrait
from ...python.code import Symbol
from ...python.names import Namespace
from ..context import Context
from .values import Values

MODULE = ".constraints"

_MAX_NAME = 48
_MAX_WORDS = 3
_ENUM_CASES = frozenset(("EnumCase", "EnumAttrCaseInfo"))


class Use(Struct, frozen=True):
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
        # Those that a check may test by name, in place of their predicates.
        self.by_predicate: dict[Predicate, Constraint] = {}
        for constraint in filter(_is_referable, context.model.constraints):
            self.by_predicate.setdefault(constraint.predicate, constraint)
        self._homes = _first_namespaces(context.model, self.first_uses)

    def namespace(self, constraint: Constraint) -> str | None:
        if use := self.first_uses.get(constraint):
            return use.namespace
        return (
            None if constraint.is_anonymous else self._homes.get(constraint.predicate)
        )

    def expected(self, dialects: Collection[Dialect]) -> set[Symbol]:
        """What their code is likely to name."""
        found = {c for dialect in dialects for c in _of_fields(dialect)}
        definitions = (d for each in dialects for d in (*each.types, *each.attrs))
        found.update(
            p.constraint for d in definitions for p in d.parameters if p.constraint
        )
        pending = [
            *{p for each in dialects for op in each.ops for p in _conditions(op)}
        ]
        while pending:
            # A leaf is spelled out, unless it is one of several alternatives.
            parts = parts_of(predicate := pending.pop())
            named = [self.by_predicate[p] for p in parts if p in self.by_predicate]
            if parts and predicate in self.by_predicate:
                found.add(self.by_predicate[predicate])
            elif isinstance(predicate, Or) and len(named) > 1:
                found.update(named)
                pending += (part for part in parts if part not in self.by_predicate)
            else:
                pending += parts
        return {self.symbols[constraint] for constraint in found}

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
        yield from _of_fields(dialect)
    whole_first = sorted(
        context.model.definitions, key=lambda d: d.dialect not in context.dialects
    )
    for definition in whole_first:
        yield from (p.constraint for p in definition.parameters if p.constraint)
    yield from context.model.constraints


def _of_fields(dialect: Dialect) -> Iterator[Constraint]:
    for op in dialect.ops:
        for field in (*op.arguments, *op.results, *op.regions, *op.successors):
            yield field.constraint
    yield from (attribute.constraint for attribute in dialect.discardable)


def _conditions(op: Op) -> list[Predicate]:
    return [t.predicate for t in op.traits if isinstance(t, PredicateTrait)]


def _is_referable(constraint: Constraint) -> bool:
    return (
        constraint.kind in (ConstraintKind.TYPE, ConstraintKind.ATTRIBUTE)
        and not is_true(constraint.predicate)
        and not constraint.classes & _ENUM_CASES
    )


def _first_namespaces(
    model: Model, uses: dict[Constraint, Use]
) -> dict[Predicate, str]:
    """For each predicate, that of the first field, op or pattern whose check holds it."""
    roots = [(constraint.predicate, use.namespace) for constraint, use in uses.items()]
    roots += ((p, op.cpp_namespace) for op in model.ops for p in _conditions(op))
    roots += (
        (condition.predicate, pattern.source.op.cpp_namespace)
        for pattern in model.patterns
        for condition in pattern.conditions
    )
    found: dict[Predicate, str] = {}
    for root, namespace in roots:
        pending = [root]
        while pending:
            if (predicate := pending.pop()) not in found:
                found[predicate] = namespace
                pending += parts_of(predicate)
    return found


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
