"""Whole texts of IR, in and out."""

from collections.abc import Callable
from io import StringIO

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation
from xdsl.parser import Parser
from xdsl.printer import Printer


def context_with(
    register: Callable[[Context], None], allow_unregistered: bool
) -> Context:
    """A context with xDSL's dialects, which give way to those that `register` adds."""
    context = Context(allow_unregistered=allow_unregistered)
    for name, factory in get_all_dialects().items():
        context.register_dialect(name, factory)
    register(context)
    return context


def read(context: Context, text: str | bytes, verify: bool, name: str) -> ModuleOp:
    module = Parser(context, text, name).parse_module()
    if verify:
        module.verify()
    return module


def to_text(module: Operation, generic: bool = False, locations: bool = False) -> str:
    """The text of a module or any other op, with the resources that it refers to."""
    stream = StringIO()
    printer = Printer(stream, print_generic_format=generic, print_debuginfo=locations)
    printer.print_op(module)
    printer.print_string("\n")
    return stream.getvalue()
