"""The syntax that the `amdgpu` dialect has in C++."""

from typing import Any

from xdsl.dialects.builtin import IntegerAttr, i32
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax.protocol import Out


@native.directive("mlir::amdgpu::MNKDimensionList")
class Sizes:
    """`16x16x4`"""

    @staticmethod
    def parse(parser: Parser, *sizes: Out[Any]) -> None:
        for index, size in enumerate(sizes):
            if index:
                parser.parse_shape_delimiter()
            size.value = IntegerAttr(parser.parse_shape_dimension(False), i32)

    @staticmethod
    def print(printer: Printer, *sizes: Any) -> None:
        printer.print_string("x".join(str(size.value.data) for size in sizes))
