"""Carries what one dialect needs of `traits.py` over to the whole package.

A dialect names its traits as if it were alone. Where the package has to name one
otherwise, the dialect imports it under the name that it chose.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ....ods.model.dialects import Dialect
from ....ods.model.interfaces import Interface
from ....ods.model.traits import Effect, Trait
from ...python.code import Symbol, renamed
from .module import Body, TraitClasses


class TraitRequest(NamedTuple):
    # Which of the dialect's traits and effects it is.
    number: int
    # None for an interface.
    symbol: Symbol | None
    # Only for one that differs from op to op.
    body: Body | None


def requests(traits: TraitClasses, dialect: Dialect) -> list[TraitRequest]:
    # Two effects may be equal, and yet have different names.
    numbers = {id(each): number for number, each in enumerate(_mentioned(dialect))}
    return [
        TraitRequest(numbers[id(each)], symbol, body)
        for each, symbol, body in traits.asked
    ]


def grant(
    asked: Iterable[TraitRequest], dialect: Dialect, traits: TraitClasses
) -> dict[Symbol, Symbol]:
    """Has `traits` write them. Returns the package's symbol for each of the dialect's."""
    mentioned = list(_mentioned(dialect))
    symbols: dict[Symbol, Symbol] = {}
    for number, symbol, body in asked:
        each = mentioned[number]
        if isinstance(each, Interface):
            traits.name_interface(each)
            continue
        assert symbol
        if isinstance(each, Effect):
            symbols[symbol] = traits.effect(each)
        elif body:
            symbols[symbol] = traits.with_body(each, renamed(body, symbols))
        else:
            symbols[symbol] = traits.reference(each, None)
    return symbols


def _mentioned(dialect: Dialect) -> Iterator[Trait | Effect]:
    for op in dialect.ops:
        yield from op.traits
        for field in (*op.arguments, *op.results, *op.regions, *op.successors):
            yield from field.effects
