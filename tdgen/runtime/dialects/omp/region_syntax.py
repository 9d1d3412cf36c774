"""The syntax that names the arguments of an `omp` op's region: clauses and loop headers."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from xdsl.dialects.builtin import (
    ArrayAttr,
    DenseArrayBase,
    IntegerAttr,
    UnitAttr,
    i1,
    i64,
)
from xdsl.ir import Attribute, BlockArgument, Operation, Region
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek
from ...compat.printing import print_location
from ...syntax import pieces
from ...syntax.pieces import require, types_of, write
from ...syntax.protocol import Out
from ...syntax.regions import RegionRules
from ...syntax.rows import parse_case, parse_symbol, print_symbol, rows_of
from .syntax import parse_loop_handle

_RULES = RegionRules()
_UNMAPPED = -1

# What a directive's arguments are, for each kind of clause.
_PLAIN = "values", "types"
_PRIVATE = *_PLAIN, "symbols", "barrier"
_REDUCING = *_PLAIN, "byref", "symbols"
_REDUCTION = "modifier", *_REDUCING


def parse_i64(parser: Parser) -> int:
    start, number = parser.pos, parser.parse_integer(allow_boolean=False)
    if not -(1 << 63) <= number < 1 << 63:
        parser.raise_error("the integer does not fit 64 bits", start)
    return number


class _Name:
    """A block argument and its location, ahead of its type."""

    def __init__(self, parser: Parser) -> None:
        self._name = parser.parse_argument(expect_type=False)
        self._location = parser.parse_optional_location()

    def typed(self, type: Attribute) -> Parser.Argument:
        argument = self._name.resolve(type)
        argument.location = self._location
        return argument


def _print_name(printer: Printer, argument: BlockArgument) -> None:
    write(printer, argument)
    print_location(printer, argument)


def _parse_clause(parser: Parser, outs: dict[str, Out[Any]]) -> list[Parser.Argument]:
    """`(mod: task, byref @sum %a -> %x [map_idx=0], ... : types) private_barrier`"""
    flags: list[int] = []
    symbols: list[Attribute] = []
    maps: list[int] = []

    def parse_entry() -> _Name:
        if "byref" in outs:
            flags.append(parser.parse_optional_keyword("byref") is not None)
        if "symbols" in outs:
            symbols.append(parse_symbol(parser))
        outs["values"].value.append(parser.parse_unresolved_operand())
        parser.parse_punctuation("->")
        name = _Name(parser)
        if "maps" in outs:
            maps.append(_parse_map_index(parser))
        return name

    with parser.in_parens():
        if "modifier" in outs and parser.parse_optional_keyword("mod"):
            parser.parse_punctuation(":")
            outs["modifier"].value = parse_case(parser, "omp.reduction_modifier")
            parser.parse_punctuation(",")
        names = parser.parse_list(parser.Delimiter.NONE, parse_entry)
        parser.parse_punctuation(":")
        start, types = parser.pos, pieces.parse_types(parser)
    if len(types) != len(names):
        parser.raise_error("expected a type for each value", start)
    outs["types"].value = types
    if flags:
        outs["byref"].value = DenseArrayBase.from_list(i1, flags)
    if symbols:
        outs["symbols"].value = ArrayAttr(symbols)
    if maps:
        outs["maps"].value = DenseArrayBase.from_list(i64, maps)
    if "barrier" in outs and parser.parse_optional_keyword("private_barrier"):
        outs["barrier"].value = UnitAttr()
    return [*map(_Name.typed, names, types)]


def _parse_map_index(parser: Parser) -> int:
    if peek(parser) != "[":
        return _UNMAPPED
    with parser.in_square_brackets():
        parser.parse_keyword("map_idx")
        parser.parse_punctuation("=")
        return parse_i64(parser)


def _print_clause(
    printer: Printer, parts: dict[str, Any], arguments: Sequence[BlockArgument]
) -> None:
    def column(role: str, otherwise: object) -> Any:
        items = parts.get(role, [otherwise] * len(arguments))
        return items.get_values() if isinstance(items, DenseArrayBase) else items

    def print_entry(row: tuple[Any, ...]) -> None:
        is_byref, symbol, value, argument, index = row
        write(printer, "byref " if is_byref else "")
        if symbol is not None:
            print_symbol(printer, symbol)
            write(printer, " ")
        write(printer, value, " -> ")
        _print_name(printer, argument)
        write(printer, "" if index == _UNMAPPED else f" [map_idx={index}]")

    require(types_of(arguments) == parts["types"], "the region has other arguments")
    flags, symbols = column("byref", False), column("symbols", None)
    rows = rows_of(
        flags, symbols, parts["values"], arguments, column("maps", _UNMAPPED)
    )
    modifier = parts.get("modifier")
    write(printer, "(" if modifier is None else f"(mod: {modifier.value!s}, ")
    printer.print_list(rows, print_entry)
    write(printer, " : ", parts["types"], ") ")
    write(printer, "" if parts.get("barrier") is None else "private_barrier ")


class _Clauses:
    """Clauses that each hand values to the region, in a fixed order, and then the region."""

    # By keyword, what the directive's arguments after the region are.
    CLAUSES: ClassVar[dict[str, tuple[str, ...]]]

    @classmethod
    def _shared_out(cls, values: Sequence[Any]) -> Iterator[tuple[str, dict[str, Any]]]:
        # MLIR 20 has one argument less.
        is_whole = len(values) == sum(map(len, cls.CLAUSES.values()))
        remaining = iter(values)
        for keyword, roles in cls.CLAUSES.items():
            held = (role for role in roles if is_whole or role != "barrier")
            yield keyword, {role: next(remaining) for role in held}

    @classmethod
    def parse(cls, parser: Parser, region: Out[Any], *outs: Out[Any]) -> None:
        arguments: list[Parser.Argument] = []
        for keyword, parts in cls._shared_out(outs):
            if parser.parse_optional_keyword(keyword):
                arguments += _parse_clause(parser, parts)
        region.value = _RULES.parse(parser, arguments)

    @classmethod
    def print(cls, printer: Printer, region: Region, *values: Any) -> None:
        arguments = () if region.first_block is None else region.first_block.args
        count = 0
        for keyword, parts in cls._shared_out(values):
            if any(part is not None and part != [] for part in parts.values()):
                first, count = count, count + len(parts["values"])
                write(printer, keyword)
                _print_clause(printer, parts, arguments[first:count])
        require(count in (0, len(arguments)), "an argument belongs to no clause")
        _RULES.print(printer, region, arguments=not count)


@native.directive("mlir::omp::PrivateRegion")
class Private(_Clauses):
    CLAUSES = {"private": _PRIVATE}


@native.directive("mlir::omp::PrivateReductionRegion")
class PrivateReduction(_Clauses):
    CLAUSES = {"private": _PRIVATE, "reduction": _REDUCTION}


@native.directive("mlir::omp::InReductionPrivateRegion")
class Task(_Clauses):
    CLAUSES = {"in_reduction": _REDUCING, "private": _PRIVATE}


@native.directive("mlir::omp::InReductionPrivateReductionRegion")
class Taskloop(_Clauses):
    CLAUSES = {"in_reduction": _REDUCING, "private": _PRIVATE, "reduction": _REDUCTION}


@native.directive("mlir::omp::TaskReductionRegion")
class Taskgroup(_Clauses):
    CLAUSES = {"task_reduction": _REDUCING}


@native.directive("mlir::omp::UseDeviceAddrUseDevicePtrRegion")
class TargetData(_Clauses):
    CLAUSES = {"use_device_addr": _PLAIN, "use_device_ptr": _PLAIN}


@native.directive("mlir::omp::HostEvalInReductionMapPrivateRegion")
class FormerTarget(_Clauses):
    CLAUSES = {
        "host_eval": _PLAIN,
        "in_reduction": _REDUCING,
        "map_entries": _PLAIN,
        "private": (*_PRIVATE, "maps"),
    }


@native.directive("mlir::omp::TargetOpRegion")
class Target(_Clauses):
    CLAUSES = {"has_device_addr": _PLAIN, **FormerTarget.CLAUSES}


@native.syntax("omp.loop_nest")
class LoopNest:
    """`(%i) : i32 = (%a) to (%b) inclusive step (%c) collapse(2) tiles(4, 4) {body}`"""

    _COLLAPSE, _TILES = "collapse_num_loops", "tile_sizes"

    @staticmethod
    def _inclusive(op_class: Any) -> str:
        return "inclusive" if hasattr(op_class, "inclusive") else "loop_inclusive"

    @classmethod
    def parse(cls, parser: Parser, op_class: type[Operation]) -> Operation:
        names = parser.parse_list(parser.Delimiter.PAREN, lambda: _Name(parser))
        types = [pieces.parse_colon_type(parser)] * len(names)

        def parse_bounds(lead: str) -> Sequence[Any]:
            parser.parse_characters(lead)
            start, bounds = parser.pos, pieces.parse_operands(parser, "()")
            return parser.resolve_operands(bounds, types, start)

        operands = [*parse_bounds("="), *parse_bounds("to")]
        spelt = pieces.parse_flag(parser, "inclusive", cls._inclusive(op_class))
        operands += parse_bounds("step")
        if hasattr(op_class, cls._TILES):
            spelt |= cls._parse_shape(parser)
        return op_class.create(
            operands=operands,
            regions=[_RULES.parse(parser, [*map(_Name.typed, names, types)])],
            attributes=pieces.parse_attributes(parser) | spelt,
        )

    @classmethod
    def _parse_shape(cls, parser: Parser) -> dict[str, Attribute]:
        spelt: dict[str, Attribute] = {}
        if parser.parse_optional_keyword("collapse"):
            with parser.in_parens():
                if (count := parse_i64(parser)) > 1:
                    spelt[cls._COLLAPSE] = IntegerAttr(count, i64)
        if parser.parse_optional_keyword("tiles"):
            with parser.in_parens():
                sizes = parser.parse_list(
                    parser.Delimiter.NONE, lambda: parse_i64(parser)
                )
            spelt[cls._TILES] = DenseArrayBase.from_list(i64, sizes)
        return spelt

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        names, operands = pieces.entry_arguments(op), [*op.operands]
        count, types = len(names), {*types_of([*names, *operands])}
        require(len(types) == 1, "the bounds differ in type")
        require(len(operands) == 3 * count, "the region has other arguments")
        write(printer, " (")
        printer.print_list(names, lambda name: _print_name(printer, name))
        write(printer, ") : ", *types, " = (", operands[:count], ")")
        write(printer, " to (", operands[count:-count], ")")
        spelt = [cls._inclusive(type(op))]
        write(printer, " inclusive" if spelt[0] in op.properties else "")
        write(printer, " step (", operands[-count:], ") ")
        # `collapse(1)` stores nothing, so that count goes in the dictionary.
        collapsed = op.properties.get(cls._COLLAPSE)
        if collapsed is not None and collapsed.value.data > 1:
            write(printer, f"collapse({collapsed.value.data}) ")
            spelt.append(cls._COLLAPSE)
        if tiles := op.properties.get(cls._TILES):
            write(printer, "tiles(", map(str, tiles.get_values()), ") ")
            spelt.append(cls._TILES)
        _RULES.print(printer, op.regions[0], arguments=False)
        pieces.print_attributes(printer, op, spelt)


@native.syntax("omp.canonical_loop")
class CanonicalLoop:
    """`(%loop) %i : i32 in range(%count) {body}`. The handle may be missing."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        handles = [parse_loop_handle(parser)] if peek(parser) == "(" else []
        counter = pieces.parse_argument(parser)
        parser.parse_keyword("in")
        parser.parse_keyword("range")
        with parser.in_parens():
            count = parser.parse_unresolved_operand()
        return op_class.create(
            operands=[parser.resolve_operand(count, counter.type), *handles],
            regions=[_RULES.parse(parser, [counter])],
            attributes=pieces.parse_attributes(parser),
        )

    @staticmethod
    def print(printer: Printer, op: Operation) -> None:
        (count, *handles), counters = op.operands, pieces.entry_arguments(op)
        require(types_of(counters) == [count.type], "the region has other arguments")
        if handles:
            write(printer, "(", handles, ")")
        pieces.print_arguments(printer, " ", counters, " in range(", " : ")
        write(printer, count, ") ")
        _RULES.print(printer, op.regions[0], arguments=False)
        pieces.print_attributes(printer, op)
