"""The `assemblyFormat` of a type or attribute, checked and with its spaces placed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from msgspec import Struct

from .parameters import Parameter


class Text(Struct, frozen=True):
    """At most one token, with the white space that is printed around it."""

    text: str


class Variable(Struct, frozen=True):
    parameter: Parameter
    is_qualified: bool = False


class Reference(Struct, frozen=True):
    parameter: Parameter


class Code(Struct, frozen=True):
    text: str


class Custom(Struct, frozen=True):
    name: str
    arguments: tuple[Variable | Reference | Code, ...]


class Listing(Struct, frozen=True):
    """`params`, or with `has_keys` a `struct`."""

    items: tuple[Variable | Custom, ...]
    has_keys: bool


class Group(Struct, frozen=True):
    then: tuple[Element, ...]
    otherwise: tuple[Element, ...]
    # The branch that holds these is printed if any differs from its default.
    anchors: tuple[Parameter, ...]
    is_inverted: bool


Element: TypeAlias = Text | Variable | Custom | Listing | Group


def bound_by(elements: Iterable[Element | Reference | Code]) -> Iterator[Parameter]:
    """The parameters that parsing `elements` may set."""
    for element in elements:
        match element:
            case Variable(parameter):
                yield parameter
            case Custom(_, inner) | Listing(inner):
                yield from bound_by(inner)
            case Group(then, otherwise):
                yield from bound_by((*then, *otherwise))
