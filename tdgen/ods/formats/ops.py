"""An op's assembly format, with each name resolved to the field that it means."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import TypeAlias

from ...support.immutable import by_value
from ..model.ops import Attribute, Group


class Every(Enum):
    """The directives that stand for all of an op's groups of one kind."""

    OPERAND = "operands"
    RESULT = "results"
    REGION = "regions"
    SUCCESSOR = "successors"


@by_value
class Literal:
    """A keyword, punctuation, or one of the three kinds of whitespace."""

    text: str

    @property
    def is_space(self) -> bool:
        return not self.text.strip()


@by_value
class Items:
    subject: Group | Every


@by_value
class Attr:
    attribute: Attribute
    is_qualified: bool = False


@by_value
class Types:
    subject: Group | Every
    is_qualified: bool = False


@by_value
class FunctionalType:
    inputs: Types
    outputs: Types


@by_value
class AttrDict:
    has_keyword: bool


@by_value
class PropDict:
    pass


@by_value
class Ref:
    element: Element


@by_value
class Code:
    """A C++ expression, as an argument of a custom directive."""

    text: str


@by_value
class Custom:
    name: str
    arguments: tuple[Element, ...]


@by_value
class Anchor:
    element: Element


@by_value
class OptionalGroup:
    """Exactly one element of its two branches is an `Anchor`."""

    then: tuple[Element, ...]
    otherwise: tuple[Element, ...]


@by_value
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


@by_value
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
