"""The syntax that the `cf` dialect has in C++."""

from typing import Any

from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax.protocol import Out
from ..builtin.switches import (
    parse_case_target,
    parse_cases,
    print_case_target,
    print_cases,
)


@native.directive("mlir::cf::SwitchOpCases")
class Cases:
    @staticmethod
    def parse(parser: Parser, flag_type: Any, *outs: Out[Any]) -> None:
        parser.parse_keyword("default")
        for out, value in zip(outs[:3], parse_case_target(parser), strict=True):
            out.value = value
        if parser.parse_optional_punctuation(","):
            parse_cases(parser, flag_type, *outs[3:])

    @staticmethod
    def print(printer: Printer, flag_type: Any, *arguments: Any) -> None:
        default, passed, _, values, blocks, operands, _ = arguments
        printer.print_string("  default")
        print_case_target(printer, default, passed)
        if values is not None or blocks or operands:
            printer.print_string(",")
            print_cases(printer, flag_type, values, blocks, operands)
