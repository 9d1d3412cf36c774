"""The syntax that the `sparse_tensor` dialect has in C++."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from xdsl.dialects.builtin import (
    ArrayAttr,
    IntegerAttr,
    i64,
)
from xdsl.ir import Attribute, Operation, Region, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.builtin.values import INDEX
from ...compat.parsing import peek
from ...compat.printing import name_like
from ...syntax import pieces
from ...syntax.keywords import sibling
from ...syntax.loops import Carried, print_carried, typed
from ...syntax.pieces import require, types_of, write
from ...syntax.protocol import Out
from ...syntax.regions import RegionRules
from .types import Levels

_YIELDING = RegionRules(has_block=True, terminator="sparse_tensor.yield")
_USED = "crdUsedLvls"


@native.directive("mlir::sparse_tensor::LevelRange", having="$loLvl")
class LevelAttributes:
    @staticmethod
    def parse(parser: Parser, *ends: Out[Any]) -> None:
        Levels.parse(parser, *ends)
        for end in ends:
            end.value = IntegerAttr(end.value, INDEX)

    @staticmethod
    def print(printer: Printer, *ends: Any) -> None:
        low, high = (end.value.data for end in ends)
        require(0 <= low < high, "the range holds no level")
        Levels.print(printer, low, high)


def _parse_places(parser: Parser) -> tuple[dict[int, Any], Attribute]:
    """`%a, _, %b`: the names by their places, and a number with a bit for each of those."""

    def parse_one() -> Any:
        is_gap = parser.parse_optional_keyword("_")
        return None if is_gap else parser.parse_argument(expect_type=False)

    start, listed = parser.pos, parser.parse_list(parser.Delimiter.NONE, parse_one)
    if len(listed) > 64:
        parser.raise_error("expected at most 64 places", start)
    names = {place: name for place, name in enumerate(listed) if name is not None}
    return names, IntegerAttr(sum(1 << place for place in names), i64)


def _places(bits: Any) -> list[int]:
    return [place for place in range(64) if bits.value.data >> place & 1]


def _print_places(
    printer: Printer, bits: Any, values: Sequence[SSAValue], count: int
) -> None:
    names = dict(zip(_places(bits), values, strict=True))
    require(count > max(names, default=0), "a place is out of range")
    write(printer, [names.get(place, "_") for place in range(count)])


def _iterator(space: Any, make: Any) -> Attribute:
    iterator: Attribute = make(space.encoding, space.loLvl, space.hiLvl)
    return iterator


class _Header(NamedTuple):
    """`at(%i, _) iter_args(%a = %x) : spaces -> types`, after the spaces."""

    spaces: Sequence[SSAValue]
    carried: Carried
    # What each region's arguments start with: the carried values and the coordinates.
    arguments: list[Parser.Argument]
    used: Attribute

    @classmethod
    def parse(cls, parser: Parser, names: Sequence[Any], brackets: bool) -> Self:
        start, coordinates = parser.pos, dict[int, Any]()
        used: Attribute = IntegerAttr(0, i64)
        if parser.parse_optional_keyword("at"):
            with parser.in_parens():
                if peek(parser) != ")":
                    coordinates, used = _parse_places(parser)
        is_carrying = parser.parse_optional_keyword("iter_args")
        pairs = Carried.parse_assignments(parser) if is_carrying else []
        parser.parse_punctuation(":")
        delimiter = parser.Delimiter.PAREN if brackets else parser.Delimiter.NONE
        place, types = parser.pos, parser.parse_list(delimiter, parser.parse_type)
        if any(type.name != "sparse_tensor.iter_space" for type in types):
            parser.raise_error("expected !sparse_tensor.iter_space", place)
        spaces = parser.resolve_operands(names, types, start)
        results = pieces.parse_result_types(parser) if is_carrying else []
        carried = Carried.resolve(parser, pairs, results, start)
        arguments = [*carried.arguments, *typed(coordinates.values(), INDEX)]
        return cls(spaces, carried, arguments, used)

    def parse_body(self, parser: Parser, iterators: dict[int, Any]) -> Region:
        """`iterators` has names by the place of their space."""
        make = parser.ctx.get_type("sparse_tensor.iterator")
        if max(iterators, default=0) >= len(self.spaces):
            parser.raise_error("there are more iterators than spaces")
        own = [
            n.resolve(_iterator(self.spaces[i].type, make))
            for i, n in iterators.items()
        ]
        return _YIELDING.parse(parser, [*self.arguments, *own])


def _print_header(printer: Printer, op: Any, spaces: Sequence[Any], form: str) -> int:
    """`form` has the brackets around the types. It gives the number of arguments so far."""
    carried, count = len(op.initArgs), len(op.initArgs) + len(_places(op.crdUsedLvls))
    arguments = pieces.entry_arguments(op)[:count]
    if coordinates := arguments[carried:]:
        require(set(types_of(coordinates)) == {INDEX}, "a coordinate is no index")
        printer.print_string(" at(")
        levels = spaces[0].type.hiLvl - spaces[0].type.loLvl
        _print_places(printer, op.crdUsedLvls, coordinates, levels)
        printer.print_string(")")
    require(len(arguments) == count, "the body lacks arguments")
    require(types_of(op.initArgs) == list(op.result_types), "results differ in type")
    print_carried(printer, " iter_args", arguments[:carried], op.initArgs)
    write(printer, f" : {form[:1]}", types_of(spaces), form[1:])
    pieces.print_result_types(printer, op.result_types)
    return count


def _require_iterators(
    op: Any, iterators: Sequence[SSAValue], spaces: Sequence[Any]
) -> None:
    make = sibling(type(op), "types").IteratorType
    wanted = [_iterator(space.type, make) for space in spaces]
    require(types_of(iterators) == wanted, "the iterators do not fit the spaces")


@native.syntax("sparse_tensor.iterate", having="getArguments().back()")
class Iterate:
    """`%iterator in %space header {body}`. In MLIR 19 the iterator was the first argument."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        iterator = parser.parse_argument(expect_type=False)
        parser.parse_keyword("in")
        header = _Header.parse(parser, [parser.parse_unresolved_operand()], False)
        return op_class.create(
            operands=[*header.spaces, *header.carried.values],
            result_types=header.carried.types,
            regions=[header.parse_body(parser, {0: iterator})],
            attributes=pieces.parse_attributes(parser) | {_USED: header.used},
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        arguments, spaces = pieces.entry_arguments(op), [op.iterSpace]
        write(printer, " ", arguments[-1], " in ", spaces)
        _require_iterators(
            op, arguments[_print_header(printer, op, spaces, "") :], spaces
        )
        printer.print_string(" ")
        _YIELDING.print(printer, op.regions[0], arguments=False)
        pieces.print_attributes(printer, op, [_USED])


@native.syntax("sparse_tensor.coiterate")
class CoIterate:
    """`(%space, %other) header case %iterator, _ {body} case ...`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        header = _Header.parse(parser, pieces.parse_operands(parser, "()"), True)
        cases, regions = [], []
        while parser.parse_optional_keyword("case"):
            iterators, bits = _parse_places(parser)
            cases.append(bits)
            regions.append(header.parse_body(parser, iterators))
        spelt = {_USED: header.used, "cases": ArrayAttr(cases)}
        return op_class.create(
            operands=[*header.spaces, *header.carried.values],
            result_types=header.carried.types,
            properties=pieces.segment_sizes(header.spaces, header.carried.values),
            regions=regions,
            attributes=pieces.parse_attributes(parser) | spelt,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        spaces = op.iterSpaces
        write(printer, " (", spaces, ")")
        count = _print_header(printer, op, spaces, "()")
        shared = pieces.entry_arguments(op)[:count]
        for bits, region in zip(op.cases, op.regions, strict=True):
            arguments = region.block.args
            require(types_of(arguments[:count]) == types_of(shared), "the cases differ")
            _require_iterators(
                op, arguments[count:], [spaces[i] for i in _places(bits)]
            )
            for argument, named in zip(arguments, shared, strict=False):
                name_like(printer, argument, named)
            printer.print_string("\ncase ")
            _print_places(printer, bits, arguments[count:], len(spaces))
            printer.print_string(" ")
            _YIELDING.print(printer, region, arguments=False)
        pieces.print_attributes(printer, op, [_USED, "cases"])
