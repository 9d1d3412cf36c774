"""What a native needs of a printer, beyond xDSL's public methods."""

from __future__ import annotations

from io import StringIO
from typing import TYPE_CHECKING, cast

from xdsl.ir import Attribute, BlockArgument, SSAValue
from xdsl.printer import Printer

if TYPE_CHECKING:
    from .printer.files import Files as Mended


def mended(printer: Printer) -> Mended:
    """The same printer, for the type checker to see the methods that it has gained."""
    return cast("Mended", printer)


def scratch() -> Mended:
    """A printer for `text_of` alone, which spells each value once."""
    printer = mended(Printer(StringIO()))
    with printer.buffered(with_aliases=True) as buffer:
        pass
    printer.stream = buffer
    return printer


def abridger() -> Mended:
    """A scratch printer whose texts are short, and equal where the whole would be."""
    printer = scratch()
    printer.abridges, printer.stream.aliases = True, None
    return printer


def overrides(printer: Printer, method: str) -> bool:
    """If not, a text that the printer has kept may be written without asking it."""
    own = getattr(getattr(printer, method), "__func__", None)
    return own is not getattr(Printer, method)


def is_named(printer: Printer, value: SSAValue) -> bool:
    return id(value) in mended(printer).value_names


def name_of(printer: Printer, value: SSAValue) -> str:
    """With its `%`. One that has not been printed yet keeps the name that it gets here."""
    return mended(printer).value_names.get(id(value)) or mended(printer)._name(value)


def name_like(printer: Printer, value: SSAValue, named: SSAValue) -> None:
    """Print `value` under the name of `named`, as an argument that shadows another is."""
    mended(printer).name_like(value, named)


def print_location(printer: Printer, argument: BlockArgument) -> None:
    """` loc(...)`, if locations are printed. An op that omits one prints generically."""
    if printer.print_debuginfo:
        mended(printer).print_location_of(argument)


def text_of(printer: Printer, attribute: Attribute) -> str:
    """As `str`, but the printer learns of the resources and `distinct` numbers in it."""
    return mended(printer).text_of(attribute)


def indent(printer: Printer, levels: int) -> None:
    """Indent the lines that follow by more levels, or by fewer."""
    printer._indent += levels
