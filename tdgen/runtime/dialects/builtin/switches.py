"""The cases of an op that switches on an integer, which are blocks or regions."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import (
    DenseArrayBase,
    DenseIntOrFPElementsAttr,
    Signedness,
    VectorType,
    i64,
)
from xdsl.ir import Block, Region, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ...syntax import pieces
from ...syntax.protocol import Out
from ...syntax.regions import RegionRules


def parse_case_target(parser: Parser) -> tuple[Block, list[Any], list[Any]]:
    parser.parse_punctuation(":")
    return parse_unresolved_target(parser)


def parse_unresolved_target(parser: Parser) -> tuple[Block, list[Any], list[Any]]:
    """`^block(%a, %b : i32, i32)`"""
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


def _fitted(number: int, type: Any) -> int:
    """A case stands for its bits: MLIR prints -1 of `si8` as 255."""
    signedness = getattr(type, "signedness", None)
    if signedness is None or signedness.data is Signedness.SIGNLESS:
        return number
    size: int = 1 << type.bitwidth
    if signedness.data is Signedness.SIGNED:
        return number - size if size // 2 <= number < size else number
    return number + size if -size // 2 <= number < 0 else number


def parse_cases(
    parser: Parser, flag_type: Any, values: Out[Any], *columns: Out[list[Any]]
) -> None:
    """One case or more. `columns` are their blocks, operands and types."""

    def parse_case() -> int:
        number = _fitted(parser.parse_integer(), flag_type)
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
        # MLIR reads a case as a signed number of 64 bits.
        number -= (2**63 <= number < 2**64) << 64
        printer.print_string(f"{',' * bool(index)}\n  {number:d}")
        print_case_target(printer, block, passed)
    printer.print_string("\n")


class DefaultAndCases:
    """`default: ^block, 4: ^block(%a : i32)`"""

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


class RegionCases:
    """`case 4 {...} case 5 {...}`, printed with their terminators."""

    rules = RegionRules()

    @classmethod
    def parse(cls, parser: Parser, cases: Out[Any], regions: Out[list[Region]]) -> None:
        numbers = []
        while parser.parse_optional_keyword("case"):
            numbers.append(parser.parse_integer())
            regions.value.append(cls.rules.parse(parser))
        cases.value = DenseArrayBase.from_list(i64, numbers)

    @staticmethod
    def print(printer: Printer, cases: Any, regions: Sequence[Region]) -> None:
        for number, region in zip(cases.get_values(), regions, strict=True):
            printer.print_string(f"\ncase {number} ")
            RegionRules().print(printer, region)
