"""Gives ops their `parse` and `print`."""

from __future__ import annotations

from functools import cache, wraps
from typing import Any, Self

from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.utils.exceptions import ParseError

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
        form, state = _form(cls), parser._parser_state
        start = state.current_token.span
        if form.default_dialect:
            state.dialect_stack.append(form.default_dialect)
        try:
            op: Any = form.parse(parser)
        except (ParseError, RecursionError):
            raise
        except Exception as error:
            # xDSL's attributes refuse bad values with exceptions of many kinds.
            reason = str(error) or type(error).__name__
            raise ParseError(start, f"cannot read '{cls.name}': {reason}") from error
        if form.default_dialect:
            state.dialect_stack.pop()
        parsed: Self = op
        return parsed

    def print(self, printer: Printer) -> None:
        """Print what follows the name in the custom form, or raise `Unprintable`.

        `Printer.print_op` does not raise, but falls back on the generic form.
        """
        Writer.of(printer).print_form(self, _form(type(self)))

    def _print_whole(self, printer: Printer) -> bool:
        """Print the op with its results and name, unless a subclass has its own way."""
        cls = type(self)
        if cls.print is not SyntaxOp.print:
            return False
        Writer.of(printer).print_op(self, _form(cls))
        return True


@cache
def _form(op_class: type[SyntaxOp]) -> Form:
    form = op_class.syntax()
    form.bind(op_class)
    return form


def _let_ops_print_themselves() -> None:
    """xDSL chooses between the custom and the generic form by class, and MLIR by op.

    xDSL has written the name before it asks the op, so `print_op` is the only place to
    choose. One wrapper serves all the generated packages of a process.
    """
    original = Printer.print_op

    @wraps(original)
    def print_op(self: Printer, op: Any) -> None:
        print_whole = getattr(op, "_print_whole", None)
        if not (print_whole and print_whole(self)):
            original(self, op)

    Printer.print_op = print_op  # type: ignore[method-assign]
    Printer._lets_ops_print_themselves = True  # type: ignore[attr-defined]


if not hasattr(Printer, "_lets_ops_print_themselves"):
    _let_ops_print_themselves()
