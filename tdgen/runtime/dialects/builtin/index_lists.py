"""Lists that mix values and constants: `[%offset, 4, %size]`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from xdsl.dialects.builtin import DenseArrayBase, i1, i64
from xdsl.ir import Attribute, SSAValue
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.printer import Printer

from ... import native
from ...compat.builtin.dense import dense_values
from ...syntax.pieces import parse_colon_type, require, write
from ...syntax.protocol import Out

# The constant that marks the place of a value.
DYNAMIC = -(2**63)


def _options(extras: Sequence[Any]) -> tuple[list[Any], str]:
    """The further arguments that are not C++ text, and the brackets which that names."""
    is_round = any(isinstance(e, str) and e.endswith("Paren") for e in extras)
    return [e for e in extras if not isinstance(e, str)], "()" if is_round else "[]"


@lru_cache(maxsize=1024)
def _constants(numbers: tuple[int, ...]) -> Attribute:
    """Ops that share their attributes also share verdicts."""
    return DenseArrayBase.from_list(i64, numbers)


@native.directive("mlir::DynamicIndexList")
class DynamicIndexList:
    """After the values and constants may come scalable flags, types and a delimiter."""

    @staticmethod
    def parse(
        parser: Parser,
        values: Out[list[UnresolvedOperand]],
        constants: Out[Any],
        *extras: Any,
    ) -> None:
        outs, brackets = _options(extras)
        types = next((out.value for out in outs if out.value is not None), None)
        flags: list[int] = []

        def parse_entry() -> int:
            flags.append(parser.parse_optional_punctuation("[") is not None)
            if operand := parser.parse_optional_unresolved_operand():
                values.value.append(operand)
                if types is not None:
                    types.append(parse_colon_type(parser))
                number = DYNAMIC
            else:
                number = parser.parse_integer(False, context_msg=" or SSA value")
            if flags[-1]:
                parser.parse_punctuation("]")
            return number

        start = parser.pos
        numbers = parser.parse_list(parser.Delimiter(tuple(brackets)), parse_entry)
        constants.value = _constants(tuple(numbers))
        if scalable := next((out for out in outs if out.value is None), None):
            scalable.value = DenseArrayBase.from_list(i1, flags)
        elif any(flags):
            parser.raise_error("no entry of this list can be scalable", start)

    @staticmethod
    def print(
        printer: Printer, values: Sequence[SSAValue], constants: Any, *extras: Any
    ) -> None:
        others, brackets = _options(extras)
        numbers = dense_values(constants)
        require(numbers.count(DYNAMIC) == len(values), "the values have no places")
        has_types = any(isinstance(other, list) for other in others)
        flags = [False] * len(numbers)
        for other in others:
            if not isinstance(other, list):
                flags = other.get_values()
        remaining = iter(values)
        printer.print_string(brackets[0])
        for index, (number, flag) in enumerate(zip(numbers, flags, strict=True)):
            if index or flag:
                printer.print_string(", " * bool(index) + "[" * bool(flag))
            if number != DYNAMIC:
                printer.print_int(number)
            elif has_types:
                write(printer, value := next(remaining), " : ", value.type)
            else:
                printer.print_ssa_value(next(remaining))
            if flag:
                printer.print_string("]")
        printer.print_string(brackets[1])
