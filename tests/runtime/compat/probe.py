"""Reads and prints texts with a plain parser and printer.

Run as a script, it does so with xDSL alone: a JSON list comes in, and one goes out.
"""

import json
import sys
from io import StringIO

from xdsl.context import Context
from xdsl.dialects.builtin import Builtin
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.utils.exceptions import ParseError


def new_context():
    context = Context(allow_unregistered=True)
    context.load_dialect(Builtin)
    return context


def outcome(text):
    """What is printed, on one line and without its module; or else the error."""
    stream, context = StringIO(), new_context()
    try:
        module = Parser(context, text).parse_module()
        module.verify()
        printer = Printer(stream, print_debuginfo=") loc(" in text)
        printer.print_op(module)
        printer.print_metadata(context.loaded_dialects)
    except ParseError as error:
        return f"error at {error.span.start}: {error.msg}"
    except Exception as error:
        return f"crash: {error!r}"
    return " ".join(stream.getvalue().split()).removeprefix("builtin.module { ")


if __name__ == "__main__":
    print(json.dumps([outcome(text) for text in json.load(sys.stdin)]))
