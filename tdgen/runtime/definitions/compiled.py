"""The syntax of types and attributes whose parser and printer are translated from C++.

Each is given by a function, since its module may still be loading.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from ..compat.parser.dialects import closing, implied_type
from ..compat.parsing import mended, peek, seek
from ..mlir_api.opaque import NULL, or_null
from ..mlir_api.parameters import stored
from ..syntax.compiled import located
from .base import Definition
from .formats import Custom, Ref, parsed_value
from .parameters import SUBSTITUTE, Parameter, Values

_Halves = Callable[[], tuple[Callable[..., Any], Callable[[Any, Any], object]]]


class Translated:
    """All that follows the mnemonic of a class with `hasCustomAssemblyFormat`."""

    is_bracketed = False

    def __init__(self, halves: _Halves) -> None:
        self._halves = halves

    def __set_name__(self, owner: type[Definition], name: str) -> None:
        self._owner = owner

    def parse(self, parser: AttrParser, values: Values) -> None:
        start, owner = parser.pos, self._owner
        given = [] if owner._sigil == "!" else [self._type_ahead(parser)]
        with located(parser):
            found = self._halves()[0](parser, *given)
        if found is NULL:
            parser.raise_error(
                f"expected the parameters of {owner._sigil}{owner.name}", start
            )
        if isinstance(found, owner):
            values.update((field, field.held_by(found)) for field in owner._fields)
        else:
            values[SUBSTITUTE] = found

    def _type_ahead(self, parser: AttrParser) -> Attribute:
        """MLIR reads the `: type` after an attribute first."""
        start = parser.pos
        if not (self._owner._self_type or self._owner.is_typed):
            return NULL
        if peek(parser) == "<":
            seek(parser, closing(mended(parser), start + 1) + 1)
        type = (
            parser.parse_optional_type()
            if parser.parse_optional_characters(":")
            else None
        )
        seek(parser, start)
        return or_null(implied_type(mended(parser), start) if type is None else type)

    def is_next(self, parser: AttrParser) -> bool | None:
        return peek(parser) == "<" or None

    def print(self, printer: Printer, owner: Definition) -> None:
        self._halves()[1](owner, printer)


class Directive(Custom):
    """`custom<...>`, or a parameter's own parser and printer.

    The parser takes the references and gives the parameters, or None if they are absent.
    """

    def __init__(self, halves: _Halves, *arguments: Parameter[Any] | Ref) -> None:
        self._halves = halves
        self._references = [a.parameter for a in arguments if isinstance(a, Ref)]
        self.parameters = [a for a in arguments if isinstance(a, Parameter)]

    def parse_optional(self, parser: AttrParser, values: Values) -> bool:
        given = [parsed_value(parameter, values) for parameter in self._references]
        with located(parser):
            found = self._halves()[0](parser, *given)
        values.update(zip(self.parameters, stored(found or ()), strict=False))
        return found is not None

    def print(self, printer: Printer, owner: Definition) -> None:
        self._halves()[1](owner, printer)
