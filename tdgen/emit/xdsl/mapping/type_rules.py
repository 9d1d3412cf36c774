"""Works out which types follow from others, for constructors and for parsers."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from msgspec import Struct

from ....ods.model.ops import Arity, Attribute, Group, Op
from ....ods.model.traits import PredicateTrait, has_native_trait
from ...python.code import (
    Expr,
)
from .predicates import Compiled, Predicates


class Rule(Struct, frozen=True):
    """The type of `target` follows from that of `source`, or without one is fixed."""

    target: Group
    source: Group | Attribute | None
    # From the source's type to the target's; None if they are the same.
    transform: Callable[[Expr], Expr] | None = None
    # Whether it gives a sequence of types, and from a variadic source takes one.
    is_ranged: bool = False

    @property
    def is_same(self) -> bool:
        return self.transform is None

    def apply(self, source_type: Expr) -> Expr:
        return self.transform(source_type) if self.transform else source_type


class TypeRules:
    def __init__(self, predicates: Predicates) -> None:
        self._predicates = predicates
        self._candidates: dict[Op, list[Rule]] = {}

    def derive(self, op: Op, known: Collection[Group]) -> list[Rule]:
        """A rule for each other group whose type follows, each after that of its source."""
        if op not in self._candidates:
            self._candidates[op] = [*self._fixed(op), *self._related(op)]
        found: dict[Group, Rule] = {}

        def is_ready(rule: Rule) -> bool:
            source = rule.source
            return not (rule.target in known or rule.target in found) and (
                not isinstance(source, Group) or source in known or source in found
            )

        def doubts(rule: Rule) -> tuple[bool, bool]:
            # A fixed type does not say how many results have it.
            is_counted = rule.target.arity is Arity.SINGLE or rule.target in op.operands
            return not (rule.source or is_counted), _may_lack_source(rule)

        candidates = sorted(self._candidates[op], key=doubts)
        while rule := next(filter(is_ready, candidates), None):
            found[rule.target] = rule
        return list(found.values())

    def _fixed(self, op: Op) -> Iterator[Rule]:
        for group in (*op.operands, *op.results):
            if builder := group.constraint.builder:
                built = self._predicates.value(builder, namespace=op.cpp_namespace).expr
                if built is not None:
                    yield Rule(group, None, partial(_first, built))

    def _related(self, op: Op) -> Iterator[Rule]:
        if has_native_trait(op.traits, "SameOperandsAndResultType"):
            yield from _alike([*op.operands, *op.results], is_ranged=False)
        if has_native_trait(op.traits, "SameTypeOperands"):
            yield from _alike(list(op.operands), is_ranged=False)
        if has_native_trait(op.traits, "FirstAttrDerivedResultType") and op.attributes:
            yield from (Rule(result, op.attributes[0]) for result in op.results)
        for trait in op.traits:
            if isinstance(trait, PredicateTrait):
                named = (op.field(name) for name in trait.same_types)
                typed = [f for f in named if isinstance(f, Group | Attribute)]
                yield from _alike(typed, is_ranged=True)
                if trait.derives and (rule := self._derived(op, *trait.derives)):
                    yield rule

    def _derived(self, op: Op, lhs: str, rhs: str, transformer: str) -> Rule | None:
        source, target = op.field(lhs), op.field(rhs)
        if not (isinstance(source, Group | Attribute) and isinstance(target, Group)):
            return None
        if transformer == "$_self":
            return Rule(
                target, source, None, _is_variadic(source) and _is_variadic(target)
            )

        def compiled(source_type: Expr) -> Compiled:
            return self._predicates.value(
                transformer,
                namespace=op.cpp_namespace,
                bindings={"$_self": source_type},
            )

        sample = compiled("type")
        if sample.expr is None or _is_variadic(source):
            return None
        if sample.is_list and not _is_variadic(target):
            return None
        return Rule(
            target, source, lambda t: compiled(t).expr or "None", sample.is_list
        )


def _first(value: Expr, _: Expr) -> Expr:
    return value


def _is_variadic(field: Group | Attribute) -> bool:
    return isinstance(field, Group) and field.arity not in (
        Arity.SINGLE,
        Arity.OPTIONAL,
    )


def _may_lack_source(rule: Rule) -> bool:
    source = rule.source
    if isinstance(source, Attribute):
        return not source.is_required
    return source is not None and source.arity is not Arity.SINGLE


def _alike(fields: list[Group | Attribute], is_ranged: bool) -> Iterator[Rule]:
    for target in fields:
        for source in fields:
            if isinstance(target, Group) and source is not target:
                both = _is_variadic(source) and _is_variadic(target)
                yield Rule(target, source, None, is_ranged and both)
