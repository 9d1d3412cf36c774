"""Mends the builtin ops."""

from __future__ import annotations

from io import StringIO
from typing import Any

from xdsl.dialects.builtin import ModuleOp, StringAttr, UnrealizedConversionCastOp
from xdsl.ir import Block, Operation
from xdsl.irdl import BaseAttr, OptPropertyDef
from xdsl.parser import Parser
from xdsl.printer import Printer

from ..dialect_attributes import packages_around
from ..mends import mend, original, replace, shared
from . import resources

_print_cast = original(UnrealizedConversionCastOp, "print")


@shared
class Unprintable(Exception):
    """The custom form would not read back as this op, which thus prints generically."""


_MODULE = ModuleOp.get_irdl_definition()
_VISIBILITY = {"sym_visibility": OptPropertyDef(BaseAttr(StringAttr))}
_MODULE.properties.update(_VISIBILITY)


def _parse_module(cls: type[ModuleOp], parser: Parser) -> ModuleOp:
    name = parser.parse_optional_symbol_name()
    written = parser.parse_optional_attr_dict_with_keyword()
    attributes = dict(written.data) if written else {}
    properties = {n: attributes.pop(n) for n in _MODULE.properties if n in attributes}
    if name is not None:
        properties["sym_name"] = name
    body = parser.parse_region()
    if body.first_block is None:
        body.add_block(Block())
    return cls.create(properties=properties, attributes=attributes, regions=[body])


replace(ModuleOp, "parse", classmethod(_parse_module))


@mend(ModuleOp, "print")
def _print_module(self: ModuleOp, printer: Printer) -> None:
    (body,), entries = self.regions, self.attributes | self.properties
    block = body.first_block
    is_plain = block and not (block.args or block.next_block)
    if not (is_plain and self.properties.keys() <= _MODULE.properties.keys()):
        raise Unprintable("the module does not verify")
    name = self.properties.get("sym_name")
    if type(name) is StringAttr and name.data:
        printer.print_string(" ")
        printer.print_symbol_name(name)
        del entries["sym_name"]
    if entries:
        printer.print_op_attributes(entries, print_keyword=True)
    printer.print_string(" ")
    printer.print_region(body, print_empty_block=False)


@mend(ModuleOp, "__str__")
def _module_text(self: ModuleOp) -> str:
    """With its resources, which the text of a whole module must not lose."""
    printer = Printer(stream := StringIO())
    printer.print_op(self)
    if self.parent is None:
        printer.print_metadata(())
    return stream.getvalue()


@mend(ModuleOp)
def clone_without_regions(self: ModuleOp, *arguments: Any, **options: Any) -> Any:
    clone: Any = Operation.clone_without_regions(self, *arguments, **options)
    clone.resources = resources.unreferenced(self)
    clone.__packages__ = packages_around(self)
    return clone


@mend(UnrealizedConversionCastOp, "print")
def _print_conversion(self: UnrealizedConversionCastOp, printer: Printer) -> None:
    if not self.results:
        raise Unprintable("the custom form needs a result")
    _print_cast(self, printer)
