"""The syntax that the `affine` dialect has in C++, where maps apply to values."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from xdsl.dialects.builtin import (
    AffineMapAttr,
    AffineSetAttr,
    ArrayAttr,
    BoolAttr,
    DenseIntOrFPElementsAttr,
    IntegerAttr,
    MemRefType,
    TensorType,
    i32,
    i64,
)
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.ir.affine import AffineConstantExpr, AffineExpr, AffineMap
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.builtin.values import INDEX
from ...compat.printing import print_location
from ...syntax import pieces
from ...syntax.loops import Carried, parse_names, print_carried, typed
from ...syntax.pieces import require, write
from ...syntax.regions import RegionRules
from .maps import (
    check_arguments,
    parse_applied,
    parse_expressions,
    parse_subscript,
    print_applied,
    print_expressions,
    print_subscript,
    read_map,
)

_YIELDING = RegionRules(has_block=True, terminator="affine.yield")
_SYMBOL = AffineMapAttr(AffineMap(0, 1, (AffineExpr.symbol(0),)))
# The cases that `AtomicRMWKind` has had. Their numbers differ between releases.
_REDUCTIONS = """addf addi andi assign maxf maximumf maxnumf maxs maxu minf minimumf
minnumf mins minu mulf muli ori xori""".split()
_GROUP = re.compile(r"\s*(?:min|max)\s*\((.*)\)\s*", re.DOTALL)


@native.syntax("affine.apply")
@native.syntax("affine.max")
@native.syntax("affine.min")
class Apply:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        map, operands = parse_applied(parser, AffineMapAttr)
        attributes = pieces.parse_attributes(parser) | {"map": map}
        return op_class.create(
            operands=operands, result_types=[INDEX], attributes=attributes
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        printer.print_string(" ")
        print_applied(printer, op.map, list(op.operands))
        pieces.print_attributes(printer, op, ["map"])


@native.syntax("affine.load")
@native.syntax("affine.store")
@native.syntax("affine.vector_load")
@native.syntax("affine.vector_store")
class Access:
    """`%value, %memref[...] : memref type, vector type`, with the parts that apply."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start, is_store = parser.pos, op_class.name.endswith("store")
        names = pieces.parse_operands(parser)
        map, indices = parse_subscript(parser)
        attributes = pieces.parse_attributes(parser) | {"map": map}
        memref = pieces.parse_colon_type(parser, MemRefType)
        value = memref.element_type
        if "vector" in op_class.name:
            parser.parse_punctuation(",")
            value = parser.parse_type()
        operands = parser.resolve_operands(names, [value] * is_store + [memref], start)
        return op_class.create(
            operands=[*operands, *indices],
            result_types=[] if is_store else [value],
            attributes=attributes,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        value, types = (op.results or op.operands)[0], [op.memref.type]
        if "vector" in op.name:
            types.append(value.type)
        else:
            require(
                value.type == op.memref.type.element_type, "the value is no element"
            )
        write(printer, " ", [op.memref] if op.results else [value, op.memref])
        print_subscript(printer, op.get_attr_or_prop("map"), op.indices)
        pieces.print_attributes(printer, op, ["map"])
        write(printer, " : ", types)


@lru_cache(maxsize=1024)
def _constant(number: int) -> Attribute:
    """Ops that share their attributes also share verdicts and printed texts."""
    return AffineMapAttr(AffineMap.constant_map(number))


@lru_cache(maxsize=1024)
def _step(number: int) -> Attribute:
    return IntegerAttr(number, INDEX)


def _parse_bound(parser: Parser, keyword: str) -> tuple[Attribute, list[SSAValue]]:
    has_keyword, start = parser.parse_optional_keyword(keyword), parser.pos
    if (value := parser.parse_optional_operand(INDEX)) is not None:
        return _SYMBOL, [value]
    if (number := parser.parse_optional_integer(allow_boolean=False)) is not None:
        return _constant(number), []
    map, operands = parse_applied(parser, AffineMapAttr)
    if len(map.data.results) > 1 and not has_keyword:
        parser.raise_error(f"a bound with several results needs '{keyword}'", start)
    return map, operands


def _print_bound(
    printer: Printer, keyword: str, map: Any, values: Sequence[SSAValue]
) -> None:
    check_arguments(map, values)
    results = map.data.results
    if values and map == _SYMBOL:
        write(printer, values)
    elif (
        not values and len(results) == 1 and isinstance(results[0], AffineConstantExpr)
    ):
        printer.print_int(results[0].value)
    else:
        printer.print_string(f"{keyword} " * (len(results) > 1))
        print_applied(printer, map, values)


@native.syntax("affine.for", having="$lowerBoundMap")
class For:
    _NAMES = ("lowerBoundMap", "upperBoundMap", "step")

    @classmethod
    def parse(cls, parser: Parser, op_class: type[Operation]) -> Operation:
        counter = pieces.parse_argument(parser, INDEX)
        parser.parse_punctuation("=")
        lower_map, lower = _parse_bound(parser, "max")
        parser.parse_keyword("to")
        upper_map, upper = _parse_bound(parser, "min")
        has_step = parser.parse_optional_keyword("step")
        step = parser.parse_integer(allow_negative=False) if has_step else 1
        carried = Carried.parse(parser, "iter_args")
        body = _YIELDING.parse(parser, [counter, *carried.arguments])
        spelt = dict(zip(cls._NAMES, (lower_map, upper_map, _step(step)), strict=True))
        properties, attributes = {}, pieces.parse_attributes(parser)
        if cls is For:
            properties = pieces.segment_sizes(lower, upper, carried.values) | spelt
        else:
            attributes |= spelt
        return op_class.create(
            operands=[*lower, *upper, *carried.values],
            result_types=carried.types,
            properties=properties,
            regions=[body],
            attributes=attributes,
        )

    @classmethod
    def _parts(cls, op: Any) -> tuple[Any, ...]:
        """What `_NAMES` name, and the three groups of operands."""
        groups = op.lowerBoundOperands, op.upperBoundOperands, op.inits
        return op.lowerBoundMap, op.upperBoundMap, op.step, *groups

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        counter, *arguments = pieces.entry_arguments(op)
        lower_map, upper_map, stored_step, lower, upper, inits = cls._parts(op)
        step = stored_step.value.data
        require(counter.type == INDEX and step >= 0, "the counter is no rising index")
        write(printer, " ", counter)
        print_location(printer, counter)
        printer.print_string(" = ")
        _print_bound(printer, "max", lower_map, lower)
        printer.print_string(" to ")
        _print_bound(printer, "min", upper_map, upper)
        printer.print_string("" if step == 1 else f" step {step}")
        print_carried(printer, " iter_args", arguments, inits, op.result_types)
        printer.print_string(" ")
        _YIELDING.print(printer, op.regions[0], arguments=False)
        pieces.print_attributes(printer, op, cls._NAMES)


@native.syntax("affine.for")
class ForWithoutFields(For):
    """Before MLIR 18 it declared no attribute, and the maps told its operands apart."""

    _NAMES = ("lower_bound", "upper_bound", "step")

    @classmethod
    def _parts(cls, op: Any) -> tuple[Any, ...]:
        lower, upper, step = (op.attributes[name] for name in cls._NAMES)
        require(step.type == INDEX, "the step is no index")
        values = list(op.operands)
        first = lower.data.num_dims + lower.data.num_symbols
        last = first + upper.data.num_dims + upper.data.num_symbols
        return lower, upper, step, values[:first], values[first:last], values[last:]


@native.syntax("affine.if")
class If:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        condition, operands = parse_applied(parser, AffineSetAttr)
        return op_class.create(
            operands=operands,
            result_types=pieces.parse_result_types(parser),
            regions=_YIELDING.parse_branches(parser),
            attributes=pieces.parse_attributes(parser) | {"condition": condition},
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        printer.print_string(" ")
        print_applied(printer, op.get_attr_or_prop("condition"), list(op.operands))
        pieces.print_result_types(printer, op.result_types)
        _YIELDING.print_branches(printer, op)
        pieces.print_attributes(printer, op, ["condition"])


@native.syntax("affine.prefetch")
class Prefetch:
    """`%memref[...], read, locality<3>, data : type`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        name = parser.parse_unresolved_operand()
        map, indices = parse_subscript(parser)
        parser.parse_punctuation(",")
        access = parser.parse_keyword_in(("read", "write"))
        parser.parse_punctuation(",")
        parser.parse_keyword("locality")
        with parser.in_angle_brackets():
            hint = IntegerAttr(parser.parse_integer(), i32)
        parser.parse_punctuation(",")
        kind = parser.parse_keyword_in(("data", "instr"))
        return op_class.create(
            properties={
                "isWrite": BoolAttr.from_bool(access == "write"),
                "localityHint": hint,
                "isDataCache": BoolAttr.from_bool(kind == "data"),
            },
            attributes=pieces.parse_attributes(parser) | {"map": map},
            operands=[
                parser.resolve_operand(name, pieces.parse_colon_type(parser)),
                *indices,
            ],
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        write(printer, " ", op.memref)
        print_subscript(printer, op.get_attr_or_prop("map"), op.indices)
        write(
            printer,
            ", write" if op.isWrite.value.data else ", read",
            f", locality<{op.localityHint.value.data}>",
            ", data" if op.isDataCache.value.data else ", instr",
        )
        pieces.print_attributes(printer, op, [*op.properties, "map"])
        write(printer, " : ", op.memref.type)


@cache
def _reductions(op_class: Any) -> dict[str, Attribute]:
    found = {}
    for name in _REDUCTIONS:
        with suppress(TypeError, ValueError):
            (found[name],) = op_class.reductions.convert([name])
    return found


def _parse_reduction(parser: Parser, op_class: Any) -> Attribute:
    start, name = parser.pos, parser.parse_str_literal()
    if name not in (known := _reductions(op_class)):
        parser.raise_error(f"expected one of: {', '.join(known)}", start)
    return known[name]


def _group_sizes(sizes: Sequence[int]) -> Attribute:
    return DenseIntOrFPElementsAttr.from_list(TensorType(i32, [len(sizes)]), sizes)


@native.syntax("affine.parallel")
class Parallel:
    """`(%i, %j) = (0, max(%a, 1)) to (8, 8) step (1, 2) reduce ("addf") -> f32 {...}`"""

    _BOUNDS = (("=", "lower", "max"), ("to", "upper", "min"))

    @classmethod
    def parse(cls, parser: Parser, op_class: type[Operation]) -> Operation:
        counters, operands = typed(parse_names(parser), INDEX), []
        properties: dict[str, Attribute] = {}
        for word, side, _ in cls._BOUNDS:
            parser.parse_characters(word)
            start = parser.pos
            header, body, values = parse_expressions(parser, "()")
            groups = [
                match[1] if (match := _GROUP.fullmatch(bound)) else bound
                for bound in pieces.split_at_commas(body)
            ]
            map = read_map(parser, header, ", ".join(groups), start)
            sizes = [group.count(",") + 1 for group in groups]
            properties |= {f"{side}BoundsMap": map}
            properties |= {f"{side}BoundsGroups": _group_sizes(sizes)}
            operands += values
        parens, steps, kinds = parser.Delimiter.PAREN, [1] * len(counters), []
        if parser.parse_optional_keyword("step"):
            steps = parser.parse_list(parens, parser.parse_integer)
        if parser.parse_optional_keyword("reduce"):
            kinds = parser.parse_list(
                parens, lambda: _parse_reduction(parser, op_class)
            )
        properties["steps"] = ArrayAttr(IntegerAttr(n, i64) for n in steps)
        properties["reductions"] = ArrayAttr(kinds)
        return op_class.create(
            operands=operands,
            properties=properties,
            result_types=pieces.parse_result_types(parser),
            regions=[_YIELDING.parse(parser, counters)],
            attributes=pieces.parse_attributes(parser),
        )

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        counters, values = pieces.entry_arguments(op), list(op.operands)
        require(pieces.types_of(counters) == [INDEX] * len(counters), "no index")
        write(printer, " (", counters, ")")
        for word, side, function in cls._BOUNDS:
            map, sizes = (op.properties[f"{side}Bounds{n}"] for n in ("Map", "Groups"))
            counts, results = sizes.get_values(), [str(e) for e in map.data.results]
            is_whole = min(counts, default=1) > 0 and sum(counts) == len(results)
            require(
                is_whole and sizes == _group_sizes(counts), "the groups would change"
            )
            bounds = []
            for count in counts:
                text, results = ", ".join(results[:count]), results[count:]
                bounds.append(f"{function}({text})" if count > 1 else text)
            used = map.data.num_dims + map.data.num_symbols
            print_expressions(
                printer, map, f" {word} ({', '.join(bounds)})", values[:used]
            )
            values = values[used:]
        require(not values, "the operands do not fit the maps")
        steps = [step.value.data for step in op.steps]
        if steps != [1] * len(counters):
            write(printer, " step (", [str(step) for step in steps], ")")
        if op.reductions.data:
            known = _reductions(op.__class__)
            names = {kind: name for name, kind in known.items()}
            kinds = [f'"{names[kind]}"' for kind in op.reductions]
            write(printer, " reduce (", kinds, ")")
        pieces.print_result_types(printer, op.result_types, parenthesised=True)
        printer.print_string(" ")
        _YIELDING.print(printer, op.regions[0], arguments=False)
        pieces.print_attributes(printer, op, op.properties)
