"""What a native needs of a parser, beyond xDSL's public methods."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from xdsl.ir import Attribute
from xdsl.parser import AttrParser

if TYPE_CHECKING:
    from .parser.operations import Operations as Mended


def mended(parser: AttrParser) -> Mended:
    """The same parser, for the type checker to see the methods that it has gained."""
    return cast("Mended", parser)


def peek(parser: AttrParser) -> str:
    """The text of the next token, which stays unread. It is empty at the end."""
    return mended(parser).peek()


def take(parser: AttrParser) -> str:
    """Read the next token, whatever it is, and return its text."""
    return mended(parser).take()


def seek(parser: AttrParser, position: int) -> None:
    """Go on from `position` in the text, such as an earlier `parser.pos`."""
    mended(parser).seek(position)


def parse_attribute(parser: AttrParser, type: Attribute | None = None) -> Any:
    """As MLIR reads one. With `type`, the text has none: `1`, `dense<1>` or `"a"`.

    Without, a string takes a `: type` after it, which `parser.parse_attribute` leaves.
    """
    if type is None:
        return mended(parser).parse_typed_attribute()
    return mended(parser).parse_attribute_of(type)
