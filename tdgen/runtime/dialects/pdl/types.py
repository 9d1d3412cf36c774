"""The types and attributes of the `pdl` dialect that C++ code names."""

import sys
from typing import Any

from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from ... import native
from ...mlir_api.opaque import Undecided, ir_name
from ...syntax.protocol import Out
from ..builtin.type_syntax import parse_nested, print_nested

native.named(
    "mlir::pdl::PDLType",
    "!pdl.attribute",
    "!pdl.operation",
    "!pdl.range",
    "!pdl.type",
    "!pdl.value",
)


@native.syntax("!pdl.range")
class PdlRange:
    @staticmethod
    def parse(parser: AttrParser, elementType: Out[Any]) -> None:
        with parser.in_angle_brackets():
            elementType.value = parse_nested(parser, "pdl")

    @staticmethod
    def print(printer: Printer, elementType: Attribute) -> None:
        with printer.in_angle_brackets():
            print_nested(printer, elementType, "pdl")


def kin(sample: Attribute, name: str, *parameters: Attribute) -> Attribute:
    """A type of the same `pdl` as `sample`, which may be generated or xDSL's own."""
    cls = getattr(sys.modules[type(sample).__module__], name, None)
    if cls is None or not ir_name(sample).startswith("!pdl."):
        raise Undecided(f"{sample} has no kin called {name}")
    made: Attribute = cls(*parameters)
    return made
