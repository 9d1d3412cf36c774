"""The cases of a branch that switches on an integer: `4: ^block(%a : i32)`."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import DenseIntOrFPElementsAttr, VectorType
from xdsl.ir import Block, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ...syntax import pieces
from ...syntax.protocol import Out


def parse_case_target(parser: Parser) -> tuple[Block, list[Any], list[Any]]:
    """`: ^block(%a, %b : i32, i32)`"""
    parser.parse_punctuation(":")
    block = parser.parse_successor()
    if not parser.parse_optional_punctuation("("):
        return block, [], []
    operands = pieces.parse_operands(parser)
    types = pieces.parse_types(parser) if parser.parse_optional_punctuation(":") else []
    parser.parse_punctuation(")")
    return block, operands, types


def print_case_target(
    printer: Printer, block: Block, operands: Sequence[SSAValue]
) -> None:
    printer.print_string(": ")
    pieces.print_target(printer, block, operands)


def parse_cases(
    parser: Parser, flag_type: Any, values: Out[Any], *columns: Out[list[Any]]
) -> None:
    """One case or more. `columns` are their blocks, operands and types."""

    def parse_case() -> int:
        number = parser.parse_integer()
        for column, entry in zip(columns, parse_case_target(parser), strict=True):
            column.value.append(entry)
        return number

    numbers = parser.parse_list(parser.Delimiter.NONE, parse_case)
    shape: Any = VectorType(flag_type, [len(numbers)])
    values.value = DenseIntOrFPElementsAttr.from_list(shape, numbers)


def print_cases(
    printer: Printer,
    flag_type: Any,
    values: Any,
    blocks: Sequence[Block],
    operands: Sequence[Sequence[SSAValue]],
) -> None:
    wanted = VectorType(flag_type, [len(blocks)])
    pieces.require(values.type == wanted, "the cases would read back with another type")
    cases = zip(values.get_values(), blocks, operands, strict=True)
    for index, (number, block, passed) in enumerate(cases):
        printer.print_string(f"{',' * bool(index)}\n  {number:d}")
        print_case_target(printer, block, passed)
    printer.print_string("\n")
