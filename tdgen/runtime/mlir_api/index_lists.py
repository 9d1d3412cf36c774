"""MLIR's `parseDynamicIndexList` and its printer: `[%offset, 4, [%size]]`."""

from collections.abc import Sequence

from xdsl.dialects.builtin import DenseArrayBase, i64
from xdsl.ir import Attribute, SSAValue
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.printer import Printer

from ..syntax import pieces

# The constant that marks the place of a value.
DYNAMIC = -(2**63)


def parse_entries(
    parser: Parser,
    operands: list[UnresolvedOperand],
    types: list[Attribute] | None,
    brackets: str,
) -> tuple[list[int], list[int]]:
    """The constants, and which are scalable. With `types`, each operand has one."""
    flags: list[int] = []

    def parse_entry() -> int:
        flags.append(parser.parse_optional_punctuation("[") is not None)
        if operand := parser.parse_optional_unresolved_operand():
            operands.append(operand)
            if types is not None:
                types.append(pieces.parse_colon_type(parser))
            number = DYNAMIC
        else:
            number = parser.parse_integer(False, context_msg=" or SSA value")
        if flags[-1]:
            parser.parse_punctuation("]")
        return number

    return parser.parse_list(parser.Delimiter(tuple(brackets)), parse_entry), flags


def parse(
    parser: Parser,
    operands: list[UnresolvedOperand],
    types: list[Attribute] | None,
    brackets: str,
) -> Attribute:
    start = parser.pos
    numbers, flags = parse_entries(parser, operands, types, brackets)
    if any(flags):
        parser.raise_error("no entry of this list can be scalable", start)
    return DenseArrayBase.from_list(i64, numbers)


def write(
    printer: Printer,
    values: Sequence[SSAValue],
    numbers: Sequence[int],
    has_types: bool,
    brackets: str,
    flags: Sequence[int] = (),
) -> None:
    pieces.require(numbers.count(DYNAMIC) == len(values), "the values have no places")
    remaining, text, comma = iter(values), brackets[0], ""
    for number, flag in zip(numbers, flags or [False] * len(numbers), strict=True):
        text += f"{comma}[" if flag else comma
        comma = ", "
        if number != DYNAMIC:
            text += f"{number:d}"
        else:
            printer.print_string(text)
            printer.print_ssa_value(value := next(remaining))
            text = ""
            if has_types:
                pieces.write(printer, " : ", value.type)
        if flag:
            text += "]"
    printer.print_string(text + brackets[1])
