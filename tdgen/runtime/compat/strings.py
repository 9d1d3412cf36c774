"""MLIR's strings are bytes, and xDSL reads one with an escape beyond ASCII as such."""

from xdsl.parser import AttrParser
from xdsl.printer import Printer


def parse_optional_string(parser: AttrParser) -> str | None:
    if (data := parser.parse_optional_bytes_literal()) is not None:
        return data.decode(errors="surrogateescape")
    return parser.parse_optional_str_literal()


def print_string(printer: Printer, text: str) -> None:
    printer.print_bytes_literal(text.encode(errors="surrogateescape"))
