"""The syntax that the `xegpu` dialect has in C++."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek
from ...syntax.pieces import require
from ...syntax.protocol import Out
from ..builtin.index_lists import DynamicIndexList


@native.directive("mlir::xegpu::OptionalDynamicIndexList")
class Offsets:
    """`[%i, 4]`, or nothing."""

    @staticmethod
    def parse(parser: Parser, values: Out[list[Any]], constants: Out[Any]) -> None:
        if peek(parser) == "[":
            start = parser.pos
            DynamicIndexList.parse(parser, values, constants)
            if not len(constants.value):
                parser.raise_error("expected an offset in the brackets", start)

    @staticmethod
    def print(printer: Printer, values: Sequence[SSAValue], constants: Any) -> None:
        if values or constants is not None:
            require(constants is not None and len(constants), "the list is empty")
            DynamicIndexList.print(printer, values, constants)
