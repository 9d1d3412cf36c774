"""Declarative rewrite rules: what each matches, requires and makes.

Every name that a rule uses is bound by then, and each op has all its arguments.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from .constraints import Constraint
from .ops import Op
from .origins import Origin
from .parts import Part
from .predicates import Predicate


class Reference(Struct, frozen=True):
    """`$name`, or `$name__1` for one of its declared results. The name may be empty."""

    name: str
    result: int | None = None


# The source pattern.


class Capture(Part, frozen=True):
    """An operand or attribute as it is."""

    name: str
    constraint: Constraint | None


class MatchOp(Part, frozen=True):
    op: Op
    name: str
    # One for each of the op's arguments, but an `Either` stands for two.
    arguments: tuple[Match, ...]
    # From `$name__1`: the declared result that the operand must be.
    result: int | None = None


class MatchNative(Part, frozen=True):
    """C++ that is given an operand's defining op, and sets each of `outputs`."""

    code: str
    outputs: tuple[Capture, ...]
    is_constant_matcher: bool


class Either(Part, frozen=True):
    """Two operands in either order."""

    items: tuple[Match, Match]


class MatchEach(Part, frozen=True):
    """A variadic operand of just so many values."""

    name: str
    items: tuple[Match, ...]


Match: TypeAlias = Capture | MatchOp | MatchNative | Either | MatchEach


class Condition(Part, frozen=True):
    """A constraint on what the source pattern has bound."""

    # Empty for an anonymous def.
    name: str
    predicate: Predicate
    # If it is one, it applies to the type of its one entity.
    type_constraint: Constraint | None
    # `$0`, `$1` and so on, and `$_self`.
    entities: tuple[Reference, ...]
    subject: Reference | None


# The result patterns.


class Place(Struct, frozen=True):
    """A `location` directive: a name alone, or the metadata of a fused location."""

    label: str | None
    sources: tuple[Reference, ...]


class Constant(Part, frozen=True):
    """An attribute or property, as C++ spells its value."""

    constraint: Constraint
    value: str


class Call(Part, frozen=True):
    """A `NativeCodeCall`."""

    # Empty for an anonymous def.
    name: str
    code: str
    value_count: int
    bound: Reference = Reference("")
    arguments: tuple[Make, ...] = ()
    subject: Reference | None = None
    place: Place | None = None


class Create(Part, frozen=True):
    op: Op
    bound: Reference
    arguments: tuple[Make, ...]
    place: Place | None
    # From `returnType`. A `Reference` stands for its type.
    result_types: tuple[Reference | Call, ...] | None


class Pack(Part, frozen=True):
    """The values of a variadic operand."""

    items: tuple[Make, ...]


Make: TypeAlias = Reference | Constant | Call | Create | Pack


class Replacement(NamedTuple):
    value: Make
    # The first declared result of the root that it replaces.
    first_result: int


class Pattern(Part, frozen=True):
    origin: Origin
    # The rule, as TableGen would write it with all its classes expanded.
    text: str
    source: MatchOp
    conditions: tuple[Condition, ...]
    # These three are made in this order. Only the second stands in for the root.
    auxiliary: tuple[Make, ...]
    replacements: tuple[Replacement, ...]
    supplemental: tuple[Make, ...]
    benefit: int

    @property
    def results(self) -> tuple[Make, ...]:
        values = (replacement.value for replacement in self.replacements)
        return (*self.auxiliary, *values, *self.supplemental)

    @property
    def ops(self) -> list[Op]:
        """Those that it matches, the root first, and then those that it makes."""
        nodes = [n for tree in (self.source, *self.results) for n in walk(tree)]
        return [node.op for node in nodes if isinstance(node, MatchOp | Create)]


class PatternSet(Part, frozen=True):
    """The patterns of a root file, in the order in which mlir-tblgen adds them."""

    # The file's stem.
    name: str
    path: str
    patterns: tuple[Pattern, ...]


def walk(node: Match | Make) -> Iterator[Match | Make]:
    yield node
    children: tuple[Match | Make, ...] = ()
    if isinstance(node, MatchOp | Call):
        children = node.arguments
    elif isinstance(node, Create):
        children = (*node.arguments, *(node.result_types or ()))
    elif isinstance(node, Either | MatchEach | Pack):
        children = node.items
    for child in children:
        yield from walk(child)
