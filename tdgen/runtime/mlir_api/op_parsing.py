"""What MLIR's `OpAsmParser` adds: operands, arguments, regions and successors."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from xdsl.ir import Attribute, Block, Operation, Region, SSAValue
from xdsl.ir.affine import AffineExpr
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.utils.lexer import Input, Span

from ..compat.parser.affine import Expressions
from ..compat.parsing import mended, peek
from . import affine, making
from .opaque import NULL
from .parsing import (
    AT_VALUE,
    OP_START,
    accept,
    collect,
    expect,
    fail,
    name_position,
    parse_colon_type,
    parse_list,
    parse_types,
    required,
)
from .states import State
from .structs import Struct

# Backwards from the end of an op's name: the name, the `=`, and each group of results.
_HEAD = re.compile(r"\s*[\w$.]+\s*=((?:\s*(?:\d+\s*:\s*)?[\w$.-]+%\s*,?)+)")
_GROUP = re.compile(r"%([\w$.-]+)(?:\s*:\s*(\d+))?")
_REACH = 1 << 14


class Argument(Struct):
    """One of a region's, which is named ahead of the region."""

    name: UnresolvedOperand | None = None
    type: Attribute = NULL
    attributes: Attribute = NULL
    location: Attribute | None = None


def result_names(parser: Parser) -> list[tuple[str, int]]:
    """For each result of the op that is being read, its group's name and its number."""
    end = name_position(parser)
    head = _HEAD.match(mended(parser).source[max(end - _REACH, 0) : end][::-1])
    groups = _GROUP.findall(head[1][::-1]) if head else []
    # What stands before the last group that no comma follows is another op's.
    pieces = re.split(r"(?<=[\w$.-])\s+(?=%)", head[1][::-1].strip()) if head else [""]
    groups = groups[len(groups) - pieces[-1].count("%") :]
    return [(name, n) for name, count in groups for n in range(int(count or 1))]


def result_name(parser: Parser, index: int) -> tuple[str, int]:
    mended(parser).depend_on_names()
    names = result_names(parser)
    return names[index] if index < len(names) else ("", 0xFFFFFFFF)


# Operands.


def operand_named(name: str, number: int) -> UnresolvedOperand:
    return UnresolvedOperand(Span(0, len(name), Input(name, "")), number)


def name_of(operand: UnresolvedOperand | None) -> str:
    if parser := getattr(operand, "parser", None):
        mended(parser).depend_on_names()
    return f"%{operand.operand_name}" if operand else ""


def position_of(operand: UnresolvedOperand | None) -> int:
    return operand.span.start if operand else 0


def parse_operand(parser: Parser) -> UnresolvedOperand:
    return parser.parse_unresolved_operand("expected SSA operand")


def _sees_value(parser: Parser) -> bool:
    if not (is_there := peek(parser).startswith("%")):
        mended(parser).note_absent(AT_VALUE)
    return is_there


def parse_operands(
    parser: Parser, brackets: str = "", count: int = -1
) -> list[UnresolvedOperand]:
    start = parser.pos
    if not brackets and not _sees_value(parser):
        if count > 0:
            is_bracket = peek(parser) in ("(", "[")
            fail(parser, "unexpected delimiter" if is_bracket else "expected operand")
        return []
    operands = collect(
        parser, brackets, lambda: parse_operand(parser), " in operand list"
    )
    if count not in (-1, len(operands)):
        fail(parser, f"expected {count} operands", start)
    return operands


def resolve_as(
    parser: Parser, operands: Sequence[UnresolvedOperand], type: Attribute
) -> list[SSAValue]:
    return [parser.resolve_operand(operand, type) for operand in operands]


def resolve(
    parser: Parser,
    operands: Sequence[UnresolvedOperand],
    types: Sequence[Attribute],
    position: int,
) -> list[SSAValue]:
    if len(operands) != len(types):
        counts = f"got {len(operands)} operands and {len(types)} types"
        fail(parser, f"number of operands and types do not match: {counts}", position)
    return list(map(parser.resolve_operand, operands, types))


def parse_successor(parser: Parser) -> Block:
    return required(parser, parser.parse_optional_successor(), "expected block name")


def parse_typed_operands(parser: Parser) -> list[SSAValue]:
    """`(%a, %b : i32, f32)`, if that is there."""
    if not accept(parser, "("):
        return []
    start, operands, types = parser.pos, parse_operands(parser), []
    if operands:
        expect(parser, ":", " in operand list")
        types = parse_types(parser)
    expect(parser, ")")
    return resolve(parser, operands, types, start)


# Regions and their arguments.


def parse_argument(
    parser: Parser, argument: Argument, has_type: bool, has_attributes: bool
) -> None:
    argument.name = parse_operand(parser)
    if argument.name.index:
        fail(parser, "result number not allowed in argument list")
    if has_type:
        argument.type = parse_colon_type(parser)
    entries = parser.parse_optional_dictionary_attr_dict() if has_attributes else {}
    argument.attributes = making.dictionary(entries.items())
    argument.location = parser.parse_optional_location()


def parse_optional_argument(
    parser: Parser, argument: Argument, has_type: bool, has_attributes: bool
) -> bool:
    if is_there := _sees_value(parser):
        parse_argument(parser, argument, has_type, has_attributes)
    return is_there


def parse_arguments(
    parser: Parser, brackets: str, has_type: bool, has_attributes: bool
) -> list[Argument]:
    def parse_one() -> Argument:
        parse_argument(parser, argument := Argument(), has_type, has_attributes)
        return argument

    if not brackets and not _sees_value(parser):
        return []
    return collect(parser, brackets, parse_one, " in argument list")


def parse_assignments(
    parser: Parser, names: list[Argument], values: list[UnresolvedOperand]
) -> None:
    def parse_one() -> None:
        names.append(Argument())
        parse_argument(parser, names[-1], False, False)
        expect(parser, "=")
        values.append(parse_operand(parser))

    parse_list(parser, "()", parse_one)


def parse_optional_assignments(
    parser: Parser, names: list[Argument], values: list[UnresolvedOperand]
) -> bool:
    if is_there := peek(parser) == "(":
        parse_assignments(parser, names, values)
    return is_there


def parse_region(
    parser: Parser,
    region: Region,
    arguments: Sequence[Argument] = (),
    shadows: bool = False,
) -> None:
    """With `shadows`, the region sees no value from outside, and may reuse their names."""
    if not parse_optional_region(parser, region, arguments, shadows):
        fail(parser, "expected '{' to begin a region")


def parse_optional_region(
    parser: Parser, region: Region, arguments: Sequence[Argument], shadows: bool
) -> bool:
    named = []
    for argument in arguments:
        if argument.name is not None and argument.name.operand_name:
            named.append(made := Parser.Argument(argument.name.span, argument.type))
            location: Any = argument.location
            made.location = location
    start, outer = name_position(parser), parser.ssa_values
    parser.ssa_values = {} if shadows else outer
    try:
        found = parser.parse_optional_region(named or None)
    finally:
        parser.ssa_values, vars(parser)[OP_START] = outer, start
    if found is not None:
        found.move_blocks(region)
    return found is not None


def parse_generic_op(parser: Parser, block: Block, index: int) -> Operation:
    if not peek(parser).startswith('"'):
        fail(parser, "expected operation name in quotes")
    op, following = parser.parse_operation(), list(block.ops)[index:]
    block.insert_op_before(op, following[0]) if following else block.add_op(op)
    return op


def parse_after_operands(
    parser: Parser, state: State, operands: Sequence[UnresolvedOperand]
) -> None:
    """The rest of an op in generic form."""
    state.successors += collect(parser, "[]?", lambda: parse_successor(parser))
    if accept(parser, "<"):
        state.written_properties = parser.parse_attribute()
        expect(parser, ">")
    state.regions += collect(parser, "()?", parser.parse_region)
    state.attributes += parser.parse_optional_dictionary_attr_dict().items()
    expect(parser, ":", " followed by operation type")
    start, type = parser.pos, parser.parse_function_type()
    state.operands += resolve(parser, operands, type.inputs.data, start)
    state.types += type.outputs.data


# Affine expressions whose dimensions and symbols are operands.


def _reader(
    parser: Parser, dims: list[UnresolvedOperand], symbols: list[UnresolvedOperand]
) -> Callable[[], AffineExpr]:
    known: dict[tuple[str, int], AffineExpr] = {}

    def read_name() -> AffineExpr | None:
        is_symbol = accept(parser, "symbol")
        if is_symbol:
            expect(parser, "(", " after 'symbol' keyword")
        elif not peek(parser).startswith("%"):
            return None
        operand = parse_operand(parser)
        if is_symbol:
            expect(parser, ")")
        if (key := (operand.operand_name, operand.index)) not in known:
            listed = symbols if is_symbol else dims
            known[key] = (affine.symbol if is_symbol else affine.dimension)(len(listed))
            listed.append(operand)
        return known[key]

    return Expressions(mended(parser), read_name).read


def parse_expr_of_operands(
    parser: Parser, dims: list[UnresolvedOperand], symbols: list[UnresolvedOperand]
) -> AffineExpr:
    return _reader(parser, dims, symbols)()


def parse_map_of_operands(
    parser: Parser, operands: list[UnresolvedOperand], brackets: str
) -> Attribute:
    dims: list[UnresolvedOperand] = []
    symbols: list[UnresolvedOperand] = []
    results = collect(
        parser, brackets, _reader(parser, dims, symbols), " in affine map"
    )
    operands[:] = dims + symbols
    return affine.attribute(affine.new_map(len(dims), len(symbols), results))
