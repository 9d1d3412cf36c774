"""Pieces of syntax that natives share, and that xDSL's parser and printer lack."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from xdsl.dialects.builtin import FunctionType, StringAttr, UnitAttr
from xdsl.ir import Attribute, Block, BlockArgument, Operation, OpResult, SSAValue
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.printer import Printer

from ..compat.builtin.values import INDEX
from ..compat.parsing import parse_attribute, peek
from ..compat.printing import print_location
from ..compat.storage import type_of_value
from ..ops.fields import sizes_attribute
from .protocol import Unprintable

_BRACKET_OR_COMMA = re.compile(r"[<(\[,\])>]")


def require(condition: object, reason: str) -> None:
    """In a printer: fall back on the generic form unless `condition` holds."""
    if not condition:
        raise Unprintable(reason)


def parse_operands(parser: Parser, brackets: str = "") -> list[UnresolvedOperand]:
    """A list that may be empty, within `brackets` such as `"()"`."""
    if brackets:
        delimiter = parser.Delimiter(tuple(brackets))
        return parser.parse_list(delimiter, parser.parse_unresolved_operand)
    operands = parser.parse_optional_undelimited_comma_separated_list(
        parser.parse_optional_unresolved_operand, parser.parse_unresolved_operand
    )
    return operands or []


def resolve(
    parser: Parser, operands: Iterable[UnresolvedOperand], type: Attribute
) -> list[SSAValue]:
    return [parser.resolve_operand(operand, type) for operand in operands]


def parse_types(parser: Parser) -> list[Attribute]:
    return parser.parse_list(parser.Delimiter.NONE, parser.parse_type)


def parse_typed_operands(parser: Parser, brackets: str = "") -> list[SSAValue]:
    """`%a, %b : i32, f32`, which may be empty, within `brackets` such as `"()"`."""
    if brackets:
        parser.parse_characters(brackets[0])
    start, names = parser.pos, parse_operands(parser)
    types = parse_types(parser) if parser.parse_optional_punctuation(":") else []
    if brackets:
        parser.parse_characters(brackets[1])
    return list(parser.resolve_operands(names, types, start))


def parse_target(parser: Parser) -> tuple[Block, list[SSAValue]]:
    """`^block`, or `^block(%a : i32)`."""
    block, has_values = parser.parse_successor(), peek(parser) == "("
    return block, parse_typed_operands(parser, "()") if has_values else []


def print_target(printer: Printer, block: Block, values: Sequence[SSAValue]) -> None:
    printer.print_block_name(block)
    if values:
        write(printer, "(", values, " : ", types_of(values), ")")


def parse_argument(parser: Parser, type: Attribute | None = None) -> Parser.Argument:
    """`%a: i32`, or `%a` where the type is known, and any location."""
    name = parser.parse_argument(expect_type=False)
    argument = name.resolve(parse_colon_type(parser) if type is None else type)
    argument.location = parser.parse_optional_location()
    return argument


def parse_arguments(parser: Parser) -> list[Parser.Argument]:
    """`(%a: i32, %b: f32)`"""
    return parser.parse_list(parser.Delimiter.PAREN, lambda: parse_argument(parser))


def print_arguments(
    printer: Printer,
    lead: str,
    values: Sequence[BlockArgument],
    end: str,
    colon: str = ": ",
) -> None:
    """`%a: i32, %b: f32` between `lead` and `end`."""

    def print_one(value: BlockArgument) -> None:
        write(printer, value, colon, value.type)
        print_location(printer, value)

    printer.print_string(lead)
    printer.print_list(values, print_one)
    printer.print_string(end)


def parse_indices(parser: Parser) -> list[SSAValue]:
    """`[%i, %j]`"""
    return resolve(parser, parse_operands(parser, "[]"), INDEX)


def parse_string(parser: Parser) -> Attribute:
    """A string, which need not be UTF-8."""
    if not peek(parser).startswith('"'):
        parser.raise_error("expected a string")
    return StringAttr(parser.parse_str_literal())


def read_type(parser: Parser, text: str) -> Attribute:
    """The type that `text` spells, in whichever class the parser's context has for it."""
    return Parser(parser.ctx, text).parse_type()


def parse_colon_type(parser: Parser, kind: type[Attribute] = Attribute) -> Any:
    parser.parse_punctuation(":")
    start, type = parser.pos, parser.parse_type()
    if not isinstance(type, kind):
        parser.raise_error(f"expected a {kind.name} type, but got {type}", start)
    return type


def parse_elements(parser: Parser, type: Any) -> Attribute:
    """`dense<...>` or `dense_resource<...>`, without the type that is known."""
    value: Attribute = parse_attribute(parser, type)
    return value


def print_elements(printer: Printer, value: Any, type: Attribute) -> None:
    require(value.type == type, "the elements would read back with another type")
    value.print_without_type(printer)


def parse_result_types(parser: Parser) -> list[Attribute]:
    """`-> type`, `-> (types)`, or nothing."""
    if not parser.parse_optional_punctuation("->"):
        return []
    types: list[Attribute] | None = parser.parse_optional_comma_separated_list(
        parser.Delimiter.PAREN, parser.parse_type
    )
    return [parser.parse_type()] if types is None else types


def print_result_types(
    printer: Printer, types: Sequence[Attribute], *, parenthesised: bool = False
) -> None:
    if len(types) == 1 and not (parenthesised or isinstance(types[0], FunctionType)):
        write(printer, " -> ", types[0])
    elif types:
        write(printer, " -> (", types, ")")


def write(printer: Printer, *pieces: Any) -> None:
    """Print text, values, types and attributes, and lists of those with commas."""
    for piece in pieces:
        cls = type(piece)
        # `isinstance` is slow for xDSL's abstract classes.
        if cls is str and "\n" not in piece:
            printer.stream.write(piece)
        elif (
            cls is OpResult
            or cls is BlockArgument
            or SSAValue in (bases := cls.__mro__)
        ):
            printer.print_ssa_value(piece)
        elif Attribute in bases:
            printer.print_attribute(piece)
        elif str in bases:
            printer.print_string(piece)
        elif len(items := [*piece]) > 1:
            listed: list[Any] = [", "] * (2 * len(items) - 1)
            listed[::2] = items
            write(printer, *listed)
        elif items:
            write(printer, *items)


def parse_attributes(parser: Parser, *, keyword: bool = False) -> dict[str, Attribute]:
    """An optional dictionary. `create` moves what is inherent to the properties."""
    if not keyword:
        return parser.parse_optional_attr_dict()
    found = parser.parse_optional_attr_dict_with_keyword()
    return {} if found is None else dict(found.data)


def parse_flag(parser: Parser, keyword: str, name: str = "") -> dict[str, Attribute]:
    """The unit attribute for which `keyword` stands, if that is there."""
    return (
        {name or keyword: UnitAttr()} if parser.parse_optional_keyword(keyword) else {}
    )


def unspelt_attributes(op: Any, spelt: Collection[str] = ()) -> dict[str, Attribute]:
    """All properties and attributes, but for `spelt`, segment sizes and defaults."""
    found = op.properties | op.attributes
    for name in spelt:
        if name in found:
            del found[name]
    if "operandSegmentSizes" not in op.attributes:
        found.pop("operandSegmentSizes", None)
    if not found:
        return {}
    for field in op._layout.defaulted:
        if field.name in found and field.default == found[field.name]:
            del found[field.name]
    return dict(sorted(found.items()))


def print_attributes(
    printer: Printer, op: Any, spelt: Collection[str] = (), *, keyword: bool = False
) -> None:
    if (op.attributes or op.properties) and (found := unspelt_attributes(op, spelt)):
        printer.print_op_attributes(found, print_keyword=keyword)


def segment_sizes(*groups: Sequence[object]) -> dict[str, Attribute]:
    """The property for an op whose operands are `groups`."""
    return {"operandSegmentSizes": sizes_attribute(tuple(map(len, groups)))}


def entry_arguments(op: Operation, region: int = 0) -> Sequence[BlockArgument]:
    block = op.regions[region].first_block
    if block is None:
        raise Unprintable("the region has no block")
    return block.args


def types_of(values: Iterable[SSAValue]) -> list[Attribute]:
    return [*map(type_of_value, values)]


def split_at_commas(text: str) -> list[str]:
    """At those that no bracket encloses."""
    parts, start, depth = [], 0, 0
    for mark in _BRACKET_OR_COMMA.finditer(text):
        depth += (mark[0] in "<([") - (mark[0] in "])>")
        if mark[0] == "," and not depth:
            parts.append(text[start : mark.start()].strip())
            start = mark.end()
    return [*parts, text[start:].strip()] if text.strip() else []
