"""The syntax that the `irdl` dialect has in C++."""

import re
from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import (
    ArrayAttr,
    StringAttr,
)
from xdsl.ir import Attribute, Block, Region, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.tokens import WORD
from ...syntax.pieces import require, write
from ...syntax.protocol import Out

_VARIADICITIES = ("single", "optional", "variadic")


@native.directive("mlir::irdl::SingleBlockRegion")
class Body:
    """An empty block needs no text."""

    @staticmethod
    def parse(parser: Parser, body: Out[Any]) -> None:
        body.value = parser.parse_optional_region() or Region()
        if body.value.first_block is None:
            body.value.add_block(Block())

    @staticmethod
    def print(printer: Printer, body: Region) -> None:
        if body.block.args or body.block.first_op is not None:
            printer.print_region(body)


@native.directive("mlir::irdl::NamedValueList")
@native.directive("mlir::irdl::NamedValueListWithVariadicity")
class NamedValues:
    """`(lhs: %a, rest: variadic %b)`"""

    @staticmethod
    def parse(
        parser: Parser,
        values: Out[list[Any]],
        names: Out[Any],
        variadicities: Out[Any] | None = None,
    ) -> None:
        words = []

        def parse_one() -> Attribute:
            name = StringAttr(parser.parse_identifier())
            parser.parse_punctuation(":")
            if variadicities is not None:
                words.append(
                    parser.parse_optional_keyword_in(_VARIADICITIES) or "single"
                )
            values.value.append(parser.parse_unresolved_operand())
            return name

        names.value = ArrayAttr(parser.parse_list(parser.Delimiter.PAREN, parse_one))
        if variadicities is not None:
            one: Any = parser.ctx.get_attr("irdl.variadicity")
            many: Any = parser.ctx.get_attr("irdl.variadicity_array")
            variadicities.value = many([*map(one, words)])

    @staticmethod
    def print(
        printer: Printer,
        values: Sequence[SSAValue],
        names: Any,
        variadicities: Any = None,
    ) -> None:
        words = [""] * len(values)
        if variadicities is not None:
            words = [f"{v.value} ".removeprefix("single ") for v in variadicities.value]
        require(all(re.fullmatch(WORD, n.data) for n in names), "a name is no keyword")
        with printer.in_parens():
            printer.print_list(
                zip(names, words, values, strict=True),
                lambda row: write(printer, f"{row[0].data}: {row[1]}", row[2]),
            )
