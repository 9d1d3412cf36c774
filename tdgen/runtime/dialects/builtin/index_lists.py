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
from ...mlir_api import index_lists
from ...syntax.protocol import Out

_BRACKETS = {"Paren": "()", "Braces": "{}", "LessGreater": "<>"}


def _options(extras: Sequence[Any]) -> tuple[list[Any], str]:
    """The further arguments that are not C++ text, and the brackets which that names."""
    others, brackets = [], "[]"
    for extra in extras:
        if isinstance(extra, str):
            brackets = _BRACKETS.get(extra.rpartition(":")[2], brackets)
        else:
            others.append(extra)
    return others, brackets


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
        start = parser.pos
        numbers, flags = index_lists.parse_entries(
            parser, values.value, types, brackets
        )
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
        has_types = any(isinstance(other, list) for other in others)
        flags: Sequence[int] = ()
        for other in others:
            if not isinstance(other, list):
                flags = other.get_values()
        index_lists.write(printer, values, numbers, has_types, brackets, flags)
