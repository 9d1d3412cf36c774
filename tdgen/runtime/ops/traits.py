"""What generated traits derive from, and how an op class holds its traits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

from xdsl.ir import Operation, OpTraits
from xdsl.traits import (
    AlwaysSpeculatable,
    MemoryEffect,
    NoMemoryEffect,
    OpTrait,
    Pure,
)

from ..identity import FromRecord


class Trait(OpTrait, FromRecord):
    """An xDSL trait, with MLIR's say in when it is checked."""

    # Checked ahead of the op's attributes, operands and results.
    is_structural: ClassVar[bool] = False
    # It need not be checked on an op whose operands and results all have one type.
    holds_for_one_type: ClassVar[bool] = False
    # Its verdict follows from the op's types and properties, and in `verify_regions` from its
    # blocks' arguments and terminators too. It is reached once for all ops that share those.
    is_local: ClassVar[bool] = False
    # In a region of the op, a value may be used before it is defined.
    allows_graphs: ClassVar[bool] = False
    # The ops that its template arguments name, as the IR names them.
    op_names: ClassVar[Sequence[str]] = ()

    def is_local_on(self, cls: Any) -> bool:
        """As `is_local`, where that depends on the class of the op."""
        return self.is_local

    def implied(self) -> Iterable[OpTrait]:
        """The traits that come with this one."""
        return ()

    def verify(self, op: Operation) -> None:
        """Nothing, so that as a first base it sets aside the check of an xDSL trait."""

    def verify_regions(self, op: Operation) -> None:
        """The part of the check that runs once the nested ops have verified."""


class PredicateTrait(Trait):
    """A `PredOpTrait`."""

    summary: ClassVar[str]

    def holds(self, op: Any) -> object:
        """Something true if `op` satisfies the predicate."""
        raise NotImplementedError


class TypeRelation(PredicateTrait):
    """A predicate that only relates the types of operands, results and attributes."""

    is_local = True


class TraitList(Trait):
    """Several traits and interfaces. An op that has them all has the list."""

    members: ClassVar[Sequence[type]] = ()

    def implied(self) -> Iterable[OpTrait]:
        return [member() for member in self.members if issubclass(member, OpTrait)]


class OrderedTraits(OpTraits):
    """The traits of one op class: inherited, own and implied, in the order declared."""

    def __init__(self, owner: type[Operation]) -> None:
        super().__init__(lambda: self.ordered)
        self._owner = owner
        self._sources: list[OpTraits] = [
            base.traits
            for base in owner.__bases__
            if issubclass(base, Operation) and hasattr(base, "traits")
        ]
        if "traits" in vars(owner):
            self._sources.append(owner.traits)
        self._forget()

    def _forget(self) -> None:
        self._traits = None
        self._ordered: tuple[OpTrait, ...] | None = None
        # What has been worked out from the traits.
        self.answers: dict[object, bool] = {}
        self.checks: Any = None

    @property
    def ordered(self) -> tuple[OpTrait, ...]:
        if self._ordered is None:
            declared = (
                trait
                for source in self._sources
                for trait in (*source.gen_traits(), *source)
            )
            traits = dict.fromkeys(_with_implied(declared))
            effects = [t for t in traits if isinstance(t, MemoryEffect)]
            if (
                effects
                and all(isinstance(trait, NoMemoryEffect) for trait in effects)
                and any(isinstance(trait, AlwaysSpeculatable) for trait in traits)
            ):
                traits[Pure()] = None
            self._ordered = tuple(traits)
        return self._ordered

    def __iter__(self) -> Iterator[OpTrait]:
        return iter(self.ordered)

    def add_trait(self, trait: OpTrait) -> None:
        self._sources.append(OpTraits(lambda: (trait,)))
        self._forget()

    def includes(self, wanted: type | OpTrait) -> bool:
        """Whether the op has a trait, an interface, or each member of a list."""
        if not isinstance(wanted, type):
            # xDSL asks for `IsTerminator()` too, and ours derives from that class.
            is_bare = not vars(wanted)
            return self.includes(type(wanted)) if is_bare else wanted in self.ordered
        answer = issubclass(self._owner, wanted) or any(
            isinstance(trait, wanted) for trait in self.ordered
        )
        if not answer and issubclass(wanted, TraitList) and wanted.members:
            answer = all(map(self.includes, wanted.members))
        self.answers[wanted] = answer
        return answer


def _with_implied(traits: Iterable[OpTrait]) -> Iterator[OpTrait]:
    for trait in traits:
        yield trait
        if isinstance(trait, Trait):
            yield from _with_implied(trait.implied())
