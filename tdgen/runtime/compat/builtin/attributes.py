"""The builtin attributes and locations that xDSL has no class for."""

from __future__ import annotations

from typing import Any

from xdsl.dialects.builtin import (
    ArrayAttr,
    DenseIntOrFPElementsAttr,
    FileLineColLoc,
    IntAttr,
    StringAttr,
    UnitAttr,
    UnregisteredAttr,
    _BuiltinData,
)
from xdsl.ir import Attribute, BuiltinAttribute, ParametrizedAttribute, TypedAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.printer import Printer

from ..mends import shared
from . import dense, strings

# The base of the builtin attributes that hold one Python value.
BuiltinData = _BuiltinData


@shared
@irdl_attr_definition
class DistinctAttr(ParametrizedAttribute, BuiltinAttribute):
    """`distinct[0]<...>`. Its number tells it from the others of its `origin`, a text."""

    name = "distinct"

    number: IntAttr
    referenced: Attribute
    origin: IntAttr

    def print_builtin(self, printer: Any) -> None:
        printer.print_string(f"distinct[{printer.distinct_number(self)}]<")
        if not isinstance(self.referenced, UnitAttr):
            printer.print_attribute(self.referenced)
        printer.print_string(">")


@shared
@StringAttr.register
class TypedStringAttr(BuiltinData[str]):
    """`"text" : i32`. xDSL's class is final, so this can only pass for a `StringAttr`."""

    name = StringAttr.name

    type: Attribute

    def __init__(self, data: str, type: Attribute) -> None:
        vars(self).update(data=data, type=type)

    def __eq__(self, other: object) -> bool:
        return other.__class__ is self.__class__ and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.data)

    def print_builtin(self, printer: Printer) -> None:
        printer.print_string(f"{strings.quoted(self.data)} : ")
        printer.print_attribute(self.type)


@shared
@irdl_attr_definition(init=False)
class TypedUnregisteredAttr(UnregisteredAttr):
    """`#dialect.name<...> : type`, of a dialect that the context lacks."""

    type: Attribute

    def print_builtin(self, printer: Printer) -> None:
        UnregisteredAttr.print_builtin(self, printer)
        printer.print_string(" : ")
        printer.print_attribute(self.type)


class _Elements(TypedAttribute, BuiltinAttribute):
    @property
    def is_elements(self) -> bool:
        return True

    def print_builtin(self, printer: Printer) -> None:
        self.print_without_type(printer)
        printer.print_string(" : ")
        printer.print_attribute(self.get_type())


@shared
@irdl_attr_definition
class DenseStringElementsAttr(_Elements):
    """`dense<["a", "b"]>`. A splat has one string."""

    name = "dense_strings"

    type: Attribute
    strings: ArrayAttr

    def print_without_type(self, printer: Printer) -> None:
        printer.print_string("dense<")
        _print_literal(printer, self)
        printer.print_string(">")


@shared
@irdl_attr_definition
class SparseElementsAttr(_Elements):
    """`sparse<[[0, 1]], [1.5]>`. Both `indices` and `values` are dense elements."""

    name = "sparse"

    type: Attribute
    indices: Attribute
    values: Attribute

    def print_without_type(self, printer: Printer) -> None:
        printer.print_string("sparse<")
        indices: Any = self.indices
        if indices:
            if indices.get_shape()[0] > 1 and indices.is_splat():
                # Read back, a splat would be one index.
                literals = list(map(str, indices.get_values()))
                printer.print_string(dense.nested(literals, indices.get_shape()))
            else:
                dense.print_literal(printer, indices, allows_hex=False)
            printer.print_string(", ")
            _print_literal(printer, self.values)
        printer.print_string(">")


@shared
@irdl_attr_definition
class UnreadElementsAttr(_Elements):
    """`dense<...>` of a dialect's type, whose shape and elements only C++ knows."""

    name = "unread_elements"

    type: Attribute
    text: StringAttr

    def print_without_type(self, printer: Printer) -> None:
        printer.print_string(self.text.data, indent=0)


def _print_literal(printer: Printer, elements: Any) -> None:
    if isinstance(elements, DenseIntOrFPElementsAttr):
        dense.print_literal(printer, elements)
    else:
        literals = [strings.quoted(string.data) for string in elements.strings]
        printer.print_string(dense.nested(literals, elements.type.get_shape()))


@shared
@FileLineColLoc.register
@irdl_attr_definition
class FileLineColRange(ParametrizedAttribute, BuiltinAttribute):
    """`loc("file":1:2 to 3:4)`, which passes for the `FileLineColLoc` of its start."""

    name = "file_line_range"

    filename: StringAttr
    line: IntAttr
    column: IntAttr
    end_line: IntAttr
    end_column: IntAttr

    def print_builtin(self, printer: Any) -> None:
        printer.print_location(self)
