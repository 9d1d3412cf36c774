"""Gives ops their `parse` and `print`."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, Self

from xdsl.parser import Parser
from xdsl.printer import Printer

from ..compat import parsing, printing
from ..ops.verification import VerifiedOp
from .forms import Form
from .writer import Writer


class SyntaxOp(VerifiedOp):
    @staticmethod
    def syntax() -> Form:
        """Make the op's custom form. This is called once for a class, when first needed."""
        return Form()

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        form: Any = _form(cls)
        if not form.default_dialect:
            op: Self = form.parse(parser)
            return op
        stack = parsing.mended(parser).dialect_stack
        stack.append(form.default_dialect)
        op = form.parse(parser)
        stack.pop()
        return op

    def print(self, printer: Printer) -> None:
        """Print what follows the name in the custom form, or raise `Unprintable`.

        `Printer.print_op` does not raise, but falls back on the generic form.
        """
        with printing.mended(printer).buffered():
            form = _form(type(self))
            form.check(printer, self)
            form.print(Writer.of(printer), self)

    @classmethod
    def __custom_printer__(cls, printer: Printer) -> Callable[[Any], None] | None:
        """What `printer` tries on each op of this class, ahead of the generic form."""
        form, has_own = _form(cls), cls.print is not SyntaxOp.print
        if not (form.is_known or has_own):
            return None
        return Writer.of(printer).printer_of(cls, form, has_own)


@cache
def _form(op_class: type[SyntaxOp]) -> Form:
    form = op_class.syntax()
    form.bind(op_class)
    return form
