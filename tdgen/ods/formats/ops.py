"""An op's assembly format, with each name resolved to the field that it means."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import TypeAlias

from msgspec import Struct

from ..model.ops import Attribute, Group


class Every(Enum):
    """The directives that stand for all of an op's groups of one kind."""

    OPERAND = "operands"
    RESULT = "results"
    REGION = "regions"
    SUCCESSOR = "successors"


class Literal(Struct, frozen=True):
    """A keyword, punctuation, or one of the three kinds of whitespace."""

    text: str

    @property
    def is_space(self) -> bool:
        return not self.text.strip()


class Items(Struct, frozen=True):
    subject: Group | Every


class Attr(Struct, frozen=True):
    attribute: Attribute
    is_qualified: bool = False


class Types(Struct, frozen=True):
    subject: Group | Every
    is_qualified: bool = False


class FunctionalType(Struct, frozen=True):
    inputs: Types
    outputs: Types


class AttrDict(Struct, frozen=True):
    has_keyword: bool


class PropDict(Struct, frozen=True):
    pass


class Ref(Struct, frozen=True):
    element: Element


class Code(Struct, frozen=True):
    """A C++ expression, as an argument of a custom directive."""

    text: str


class Custom(Struct, frozen=True):
    name: str
    arguments: tuple[Element, ...]


class Anchor(Struct, frozen=True):
    element: Element


class OptionalGroup(Struct, frozen=True):
    """Exactly one element of its two branches is an `Anchor`."""

    then: tuple[Element, ...]
    otherwise: tuple[Element, ...]


class Oilist(Struct, frozen=True):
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


class Format(Struct, frozen=True):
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
