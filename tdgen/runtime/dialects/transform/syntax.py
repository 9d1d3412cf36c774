"""The syntax that the `transform` dialect has in C++."""

from typing import Any

from xdsl.dialects.builtin import FunctionType
from xdsl.ir import Attribute
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax import pieces
from ...syntax.pieces import write
from ...syntax.protocol import Out


@native.directive("mlir::SemiFunctionType")
class SemiFunctionType:
    """`(type) -> types`, or without results just `type`."""

    @staticmethod
    def parse(
        parser: Parser, argument: Out[Any], result: Out[Any], *flags: str
    ) -> None:
        start, type = parser.pos, parser.parse_type()
        inputs: list[Attribute] = [type]
        outputs: list[Attribute] = []
        if isinstance(type, FunctionType):
            inputs, outputs = list(type.inputs), list(type.outputs)
        is_list = isinstance(result.value, list)
        if len(inputs) != 1 or not (
            is_list or int("false" in flags) <= len(outputs) <= 1
        ):
            parser.raise_error("expected one argument type and one result type", start)
        argument.value = inputs[0]
        result.value = outputs if is_list else next(iter(outputs), None)

    @staticmethod
    def print(printer: Printer, argument: Attribute, result: Any, *flags: str) -> None:
        outputs = (
            result if isinstance(result, list) else [] if result is None else [result]
        )
        if outputs:
            printer.print_function_type([argument], outputs)
        else:
            printer.print_attribute(argument)


@native.directive("mlir::transform::SequenceOpOperands")
class SequenceOperands:
    """`%root, %extra : type, type`, or nothing. Several types may stand in parentheses."""

    @staticmethod
    def parse(
        parser: Parser,
        root: Out[Any],
        root_type: Out[Any],
        extra: Out[list[Any]],
        extra_types: Out[list[Any]],
    ) -> None:
        if not (names := pieces.parse_operands(parser)):
            return
        parser.parse_punctuation(":")
        types = parser.parse_optional_comma_separated_list(
            parser.Delimiter.PAREN, parser.parse_type
        )
        root.value, *extra.value = names
        root_type.value, *extra_types.value = types or pieces.parse_types(parser)

    @staticmethod
    def print(
        printer: Printer, root: Any, _: Any, extra: Any, extra_types: Any
    ) -> None:
        if extra:
            write(printer, [root, *extra], " : (", [root.type, *extra_types], ")")
        elif root is not None:
            write(printer, root, " : ", root.type)
