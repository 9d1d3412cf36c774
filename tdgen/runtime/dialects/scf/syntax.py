"""The syntax that the `scf` dialect has in C++."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import DenseArrayBase, i1, i64
from xdsl.ir import Attribute, Block, Operation, Region
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.builtin.values import INDEX
from ...syntax import pieces
from ...syntax.loops import Carried, parse_names, print_carried, typed
from ...syntax.pieces import entry_arguments, require, types_of, write
from ...syntax.protocol import Out
from ...syntax.regions import RegionRules
from ..builtin.index_lists import DynamicIndexList
from ..builtin.switches import RegionCases
from ..builtin.while_loops import WhileSyntax

_EXPLICIT = RegionRules()
_YIELDING = RegionRules(has_block=True, terminator="scf.yield")
_ROUND = "AsmParser::Delimiter::Paren"


def _print_body(
    printer: Printer, op: Any, rules: RegionRules, elided: Sequence[str] = ()
) -> None:
    printer.print_string(" ")
    rules.print(printer, op.regions[0], arguments=False)
    pieces.print_attributes(printer, op, elided)


@native.syntax("scf.execute_region")
class ExecuteRegion:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        types = pieces.parse_result_types(parser)
        flag = pieces.parse_flag(parser, "no_inline")
        return op_class.create(
            result_types=types,
            regions=[parser.parse_region()],
            attributes=pieces.parse_attributes(parser) | flag,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        pieces.print_result_types(printer, op.result_types)
        printer.print_string(" no_inline " if "no_inline" in op.properties else " ")
        _EXPLICIT.print(printer, op.regions[0])
        pieces.print_attributes(printer, op, ["no_inline"])


@native.syntax("scf.for")
class For:
    """`%i = %from to %to step %by iter_args(%a = %x) -> (types) : type {...}`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        flag = pieces.parse_flag(parser, "unsigned", "unsignedCmp")
        counter = parser.parse_argument(expect_type=False)
        bounds = []
        for word in ("=", "to", "step"):
            parser.parse_characters(word)
            bounds.append(parser.parse_unresolved_operand())
        carried = Carried.parse(parser, "iter_args")
        type = parser.parse_type() if parser.parse_optional_punctuation(":") else INDEX
        return op_class.create(
            operands=[*pieces.resolve(parser, bounds, type), *carried.values],
            result_types=carried.types,
            regions=[
                _YIELDING.parse(parser, [counter.resolve(type), *carried.arguments])
            ],
            attributes=pieces.parse_attributes(parser) | flag,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        counter, *arguments = entry_arguments(op)
        start, stop, step, *values = op.operands
        require(
            types_of([start, stop, step]) == [counter.type] * 3, "bounds differ in type"
        )
        printer.print_string(" unsigned " if "unsignedCmp" in op.properties else " ")
        write(printer, counter, " = ", start, " to ", stop, " step ", step)
        print_carried(printer, " iter_args", arguments, values, op.result_types)
        if counter.type != INDEX:
            write(printer, " : ", counter.type)
        _print_body(printer, op, _YIELDING, ["unsignedCmp"])


@native.syntax("scf.if")
class If:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        condition = parser.parse_operand(i1)
        types = pieces.parse_result_types(parser)
        return op_class.create(
            operands=[condition],
            result_types=types,
            regions=_YIELDING.parse_branches(parser),
            attributes=pieces.parse_attributes(parser),
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        write(printer, " ", op.operands)
        pieces.print_result_types(printer, op.result_types, parenthesised=True)
        _YIELDING.print_branches(printer, op)
        pieces.print_attributes(printer, op)


@native.syntax("scf.parallel")
class Parallel:
    """`(%i) = (%from) to (%to) step (%by) init (%x) -> types {...}`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        counters, groups = parse_names(parser), []
        for word in ("=", "to", "step"):
            parser.parse_characters(word)
            groups.append(
                pieces.resolve(parser, pieces.parse_operands(parser, "()"), INDEX)
            )
        start = parser.pos
        has_values = parser.parse_optional_keyword("init")
        values = pieces.parse_operands(parser, "()") if has_values else []
        types = pieces.parse_result_types(parser)
        groups.append(list(parser.resolve_operands(values, types, start)))
        # Before MLIR 18, `scf.yield` ended the body.
        is_recent = hasattr(parser.ctx.get_op("scf.reduce"), "reductions")
        rules = RegionRules(True, "scf.reduce") if is_recent else _YIELDING
        return op_class.create(
            operands=[value for group in groups for value in group],
            result_types=types,
            properties=pieces.segment_sizes(*groups),
            regions=[rules.parse(parser, typed(counters, INDEX))],
            attributes=pieces.parse_attributes(parser),
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        counters = entry_arguments(op)
        require(types_of(counters) == [INDEX] * len(counters), "a counter is no index")
        require(
            types_of(op.initVals) == list(op.result_types), "results differ in type"
        )
        write(printer, " (", counters, ") = (", op.lowerBound, ") to (", op.upperBound)
        write(printer, ") step (", op.step, ")")
        if op.initVals:
            write(printer, " init (", op.initVals, ")")
        pieces.print_result_types(printer, op.result_types)
        _print_body(printer, op, _EXPLICIT)


_BOUNDS = {"=": "LowerBound", "to": "UpperBound", "step": "Step"}


@native.syntax("scf.forall")
class Forall:
    """`(%i) in (4) shared_outs(%a = %x) -> (types) {...}`, or with all three bounds."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        counters = parse_names(parser)
        is_normal = parser.parse_optional_keyword("in")
        properties: dict[str, Attribute] = {}
        groups = []
        for word, bound in _BOUNDS.items():
            values: Out[Any] = Out([])
            constants: Out[Any] = Out(_filled(int(word == "step"), len(counters)))
            if not is_normal:
                parser.parse_characters(word)
            if not is_normal or word == "to":
                DynamicIndexList.parse(parser, values, constants, _ROUND)
            properties[f"static{bound}"] = constants.value
            groups.append(pieces.resolve(parser, values.value, INDEX))
        carried = Carried.parse(parser, "shared_outs")
        groups.append(carried.values)
        body = _EXPLICIT.parse(parser, [*typed(counters, INDEX), *carried.arguments])
        block = body.last_block
        if block and getattr(block.last_op, "name", "") != "scf.forall.in_parallel":
            terminator = parser.ctx.get_op("scf.forall.in_parallel")
            block.add_op(terminator.create(regions=[Region(Block())]))
        return op_class.create(
            operands=[value for group in groups for value in group],
            result_types=carried.types,
            properties=properties | pieces.segment_sizes(*groups),
            regions=[body],
            attributes=pieces.parse_attributes(parser),
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        rank, arguments = len(op.staticUpperBound), entry_arguments(op)
        require(types_of(arguments[:rank]) == [INDEX] * rank, "a counter is no index")
        is_normal = (op.staticLowerBound, op.staticStep) == (
            _filled(0, rank),
            _filled(1, rank),
        )
        require(
            not (is_normal and (op.dynamicLowerBound or op.dynamicStep)), "stray bounds"
        )
        write(printer, " (", arguments[:rank], ")")
        for word, bound in ({"in": "UpperBound"} if is_normal else _BOUNDS).items():
            printer.print_string(f" {word} ")
            lists = getattr(op, f"dynamic{bound}"), getattr(op, f"static{bound}")
            DynamicIndexList.print(printer, *lists, _ROUND)
        print_carried(
            printer, " shared_outs", arguments[rank:], op.outputs, op.result_types
        )
        _print_body(printer, op, _EXPLICIT, [f"static{b}" for b in _BOUNDS.values()])


def _filled(number: int, count: int) -> Attribute:
    return DenseArrayBase.from_list(i64, [number] * count)


@native.syntax("scf.forall.in_parallel")
class InParallel:
    _RULES = RegionRules(has_block=True)

    @classmethod
    def parse(cls, parser: Parser, op_class: type[Operation]) -> Operation:
        body = cls._RULES.parse(parser)
        return op_class.create(
            regions=[body], attributes=pieces.parse_attributes(parser)
        )

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        require(not entry_arguments(op), "the region has arguments")
        _print_body(printer, op, cls._RULES)


@native.directive("mlir::scf::SwitchCases")
class SwitchCases(RegionCases):
    rules = _YIELDING


@native.syntax("scf.while")
class While(WhileSyntax):
    pass


@native.syntax("scf.reduce", having="$operand")
class ReduceOne:
    """`(%value) : type {...}`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        names = pieces.parse_operands(parser, "()")
        operands = pieces.resolve(parser, names, pieces.parse_colon_type(parser))
        return op_class.create(operands=operands, regions=[parser.parse_region()])

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(not op.attributes, "the form has no dictionary")
        write(printer, "(", op.operands, ") : ", op.operand_types, " ")
        printer.print_region(op.regions[0])
