"""An op's assembly format, with each name resolved to the field that it means."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from ..model.ops import Attribute, Group


class Every(Enum):
    """The directives that stand for all of an op's groups of one kind."""

    OPERAND = "operands"
    RESULT = "results"
    REGION = "regions"
    SUCCESSOR = "successors"


@dataclass(frozen=True)
class Literal:
    """A keyword, punctuation, or one of the three kinds of whitespace."""

    text: str

    @property
    def is_space(self) -> bool:
        return not self.text.strip()


@dataclass(frozen=True)
class Items:
    subject: Group | Every


@dataclass(frozen=True)
class Attr:
    attribute: Attribute
    is_qualified: bool = False


@dataclass(frozen=True)
class Types:
    subject: Group | Every
    is_qualified: bool = False


@dataclass(frozen=True)
class FunctionalType:
    inputs: Types
    outputs: Types


@dataclass(frozen=True)
class AttrDict:
    has_keyword: bool


@dataclass(frozen=True)
class PropDict:
    pass


@dataclass(frozen=True)
class Ref:
    element: Element


@dataclass(frozen=True)
class Code:
    """A C++ expression, as an argument of a custom directive."""

    text: str


@dataclass(frozen=True)
class Custom:
    name: str
    arguments: tuple[Element, ...]


@dataclass(frozen=True)
class Anchor:
    element: Element


@dataclass(frozen=True)
class OptionalGroup:
    """Exactly one element of its two branches is an `Anchor`."""

    then: tuple[Element, ...]
    otherwise: tuple[Element, ...]


@dataclass(frozen=True)
class Oilist:
    # Each starts with a literal.
    clauses: tuple[tuple[Element, ...], ...]


Element: TypeAlias = (
    Literal
    | Items
    | Attr
    | Types
    | FunctionalType
    | AttrDict
    | PropDict
    | Ref
    | Code
    | Custom
    | Anchor
    | OptionalGroup
    | Oilist
)


@dataclass(frozen=True)
class Format:
    text: str
    elements: tuple[Element, ...]
    # The operands and results whose types it spells.
    typed: frozenset[Group]


def leaves(elements: Iterable[Element]) -> Iterator[Element]:
    """The elements that hold no others. A `Ref` is one, since it binds nothing."""
    for element in elements:
        match element:
            case Anchor(inner):
                yield from leaves([inner])
            case FunctionalType(inputs, outputs):
                yield from (inputs, outputs)
            case Custom(_, arguments):
                yield from leaves(arguments)
            case OptionalGroup(then, otherwise):
                yield from leaves(then + otherwise)
            case Oilist(clauses):
                yield from leaves(e for clause in clauses for e in clause)
            case _:
                yield element
