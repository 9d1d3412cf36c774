"""A map as it is applied to values: `#map(%i)[%n]`, or `[%i + 1, symbol(%n)]`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from xdsl.dialects.builtin import (
    AffineMapAttr,
)
from xdsl.ir import Attribute, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.utils.exceptions import ParseError

from ...compat.builtin.values import INDEX
from ...compat.parsing import peek, seek
from ...compat.tokens import SUFFIX
from ...syntax import pieces
from ...syntax.pieces import require, write

_VALUE = rf"%{SUFFIX}(?:#\d+)?"
_USE = re.compile(rf"symbol\s*\(\s*({_VALUE})\s*\)|({_VALUE})|([()\]])|//.*")


def parse_applied(parser: Parser, kind: Any) -> tuple[Any, list[SSAValue]]:
    """`#map(%i)[%n]`"""
    start = parser.pos
    attribute: Any = parser.parse_attribute()
    if not isinstance(attribute, kind):
        parser.raise_error(f"expected {kind.name}, but got {attribute}", start)
    dimensions = pieces.resolve(parser, pieces.parse_operands(parser, "()"), INDEX)
    symbols = pieces.parse_indices(parser) if peek(parser) == "[" else []
    if (len(dimensions), len(symbols)) != (
        attribute.data.num_dims,
        attribute.data.num_symbols,
    ):
        parser.raise_error("expected a value for each dimension and symbol", start)
    return attribute, dimensions + symbols


def check_arguments(attribute: Any, values: Sequence[SSAValue]) -> None:
    count = attribute.data.num_dims + attribute.data.num_symbols
    require(
        pieces.types_of(values) == [INDEX] * count, "the operands do not fit the map"
    )


def print_applied(printer: Printer, attribute: Any, values: Sequence[SSAValue]) -> None:
    check_arguments(attribute, values)
    count = attribute.data.num_dims
    write(printer, attribute, "(", values[:count], ")")
    if values[count:]:
        write(printer, "[", values[count:], "]")


def parse_subscript(parser: Parser) -> tuple[Attribute, list[SSAValue]]:
    """`[%i + 1, symbol(%n)]`, read as the map in which each value has become a name."""
    start = parser.pos
    header, body, operands = parse_expressions(parser, "[]")
    return read_map(parser, header, body, start), operands


def parse_expressions(parser: Parser, brackets: str) -> tuple[str, str, list[SSAValue]]:
    """The header of a map, the text in `brackets` with names for values, and the values."""
    position, text = parser.pos + 1, parser.lexer.input.content
    parser.parse_characters(brackets[0])
    body, depth = "", 0
    # By their spelling, the place of each dimension and each symbol.
    places: dict[str, dict[str, int]] = {"d": {}, "s": {}}
    for use in _USE.finditer(text, position):
        body += text[position : use.start()]
        position = use.end()
        if use[3] == brackets[1] and not depth:
            break
        if use[3]:
            body += use[3]
            depth += 1 if use[3] == "(" else -1
        elif value := use[1] or use[2]:
            kind = next(
                (k for k in places if value in places[k]), "s" if use[1] else "d"
            )
            places[kind].setdefault(value, use.start(1 if use[1] else 2))
            body += f"{kind}{list(places[kind]).index(value)}"
    names = (
        ", ".join(f"{kind}{i}" for i in range(len(places[kind]))) for kind in places
    )
    operands: list[SSAValue] = []
    for place in (*places["d"].values(), *places["s"].values()):
        seek(parser, place)
        operands.append(parser.parse_operand(INDEX))
    seek(parser, position)
    return "({})[{}]".format(*names), body, operands


def read_map(parser: Parser, header: str, body: str, start: int) -> AffineMapAttr:
    try:
        text = f"{header} -> ({body})"
        return AffineMapAttr(Parser(parser.ctx, text).parse_affine_map())
    except ParseError as error:
        parser.raise_error(error.msg, start)


def print_subscript(
    printer: Printer, attribute: Any, values: Sequence[SSAValue]
) -> None:
    text = ", ".join(map(str, attribute.data.results))
    print_expressions(printer, attribute, f"[{text}]", values)


def print_expressions(
    printer: Printer, attribute: Any, text: str, values: Sequence[SSAValue]
) -> None:
    """`text` holds the map's results, in which each name gives way to its value."""
    check_arguments(attribute, values)
    values = tuple(values)
    require(len({*map(id, values)}) == len(values), "the map would change")
    for part in _parts(text, attribute.data.num_dims, attribute.data.num_symbols):
        if isinstance(part, str):
            printer.print_string(part)
        else:
            printer.print_ssa_value(values[part])


@lru_cache(maxsize=1024)
def _parts(text: str, dimensions: int, symbols: int) -> list[str | int]:
    """The text between the names, and for each name the place of its value."""
    names = [*(f"d{i}" for i in range(dimensions)), *(f"s{i}" for i in range(symbols))]
    parts = re.split(r"\b([ds]\d+)\b", re.sub(r"\bs\d+\b", r"symbol(\g<0>)", text))
    # A parser numbers the values as it meets them, and gives each one number.
    met = sorted(dict.fromkeys(parts[1::2]), key=lambda name: name[0])
    require(met == names, "the map would change")
    return [names.index(part) if n % 2 else part for n, part in enumerate(parts)]
