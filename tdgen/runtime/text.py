"""Whole texts of IR, in and out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from traceback import walk_tb
from typing import Any

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.utils.exceptions import DiagnosticException
from xdsl.utils.lexer import Span

from .compat import parsing, printing


class Pieces(list[str]):
    """A stream that copies nothing."""

    write = list.append

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass


def context_with(
    register: Callable[[Context], None], allow_unregistered: bool
) -> Context:
    """A context with xDSL's dialects, which give way to those that `register` adds."""
    context = Context(allow_unregistered=allow_unregistered)
    for name, factory in get_all_dialects().items():
        context.register_dialect(name, factory)
    register(context)
    return context


@contextmanager
def placing_errors(parser: Parser, first_line: int = 0) -> Iterator[None]:
    """Start an error about an op that `parser` has read with the op's place in the text."""
    try:
        yield
    except DiagnosticException as error:
        # xDSL's errors do not hold their op, but it is the last whose method ran.
        owners = [
            frame.f_locals.get("self") for frame, _ in walk_tb(error.__traceback__)
        ]
        ops = [op for op in owners if isinstance(op, Operation)]
        if (start := getattr(ops[-1], "__start__", None) if ops else None) is not None:
            token = parsing.mended(parser).span(start)
            span = Span(start, token.end, token.input, first_line)
            place, _, excerpt = span.print_with_context().partition("\n")
            error.args, error.__notes__ = (f"{place}: {error}",), [excerpt.rstrip()]
        raise


def read(context: Context, text: str | bytes, verify: bool, name: str) -> ModuleOp:
    parser = Parser(context, text, name)
    module = parser.parse_module()
    if verify:
        with placing_errors(parser):
            module.verify()
    return module


def to_text(module: Operation, generic: bool = False, locations: bool = False) -> str:
    """The text of a module or any other op, with the aliases and resources that it needs."""
    pieces: Any = Pieces()
    printer = Printer(pieces, print_generic_format=generic, print_debuginfo=locations)
    printing.mended(printer).print_file(module)
    return "".join(pieces)
