"""The syntax that StableHLO's ops have in C++."""

import re
from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import (
    ComplexType,
    DenseArrayBase,
    FunctionType,
    IntegerAttr,
    TensorType,
    TupleType,
    i32,
    i64,
)
from xdsl.ir import Attribute, Block, Operation, Region
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek
from ...compat.printing import name_like
from ...syntax import pieces
from ...syntax.loops import Carried, print_carried
from ...syntax.pieces import require, types_of, write
from ...syntax.protocol import Out


class _ShortTypes:
    """The operands' and the result's types: a function type, or less if they agree."""

    @staticmethod
    def expand(short: Sequence[Any], count: int) -> list[Any]:
        """All `count` types, from those of the short form."""
        raise NotImplementedError

    @staticmethod
    def shorten(types: Sequence[Any]) -> list[Any]:
        return [types[-1]]

    @classmethod
    def parse(cls, parser: Parser, *outs: Out[Any]) -> None:
        start, types = parser.pos, pieces.parse_types(parser)
        if isinstance(whole := types[0], FunctionType) and len(types) == 1:
            types = [*whole.inputs, *whole.outputs] if len(whole.outputs) == 1 else []
        else:
            types = cls.expand(types, len(outs))
        if len(types) != len(outs):
            parser.raise_error("expected a type for each operand and the result", start)
        for out, type in zip(outs, types, strict=True):
            out.value = type

    @classmethod
    def print(cls, printer: Printer, *types: Attribute) -> None:
        short = cls.shorten(types)
        if cls.expand(short, len(types)) == list(types):
            write(printer, short)
        else:
            printer.print_function_type(types[:-1], types[-1:])


@native.directive("mlir::stablehlo::SameOperandsAndResultType")
class SameTypes(_ShortTypes):
    @staticmethod
    def expand(short: Sequence[Any], count: int) -> list[Any]:
        return list(short) * count


@native.directive("mlir::stablehlo::SelectOpType")
class SelectTypes(_ShortTypes):
    @staticmethod
    def expand(short: Sequence[Any], count: int) -> list[Any]:
        return [short[0], *list(short[1:]) * 3]

    @staticmethod
    def shorten(types: Sequence[Any]) -> list[Any]:
        return [types[0], types[-1]]


@native.directive("mlir::stablehlo::ComplexOpType")
class ComplexTypes(_ShortTypes):
    @staticmethod
    def expand(short: Sequence[Any], count: int) -> list[Any]:
        result = short[0]
        if not (
            isinstance(result, TensorType)
            and isinstance(result.element_type, ComplexType)
        ):
            return []
        part = TensorType(
            result.element_type.element_type, result.shape, result.encoding
        )
        return [part, part, *short]


@native.directive("mlir::stablehlo::VariadicSameOperandsAndResultType")
class VariadicSameTypes:
    @staticmethod
    def parse(
        parser: Parser, operands: Sequence[Any], types: Out[Any], result: Out[Any]
    ) -> None:
        outs: list[Out[Any]] = [Out(None) for _ in operands]
        SameTypes.parse(parser, *outs, result)
        types.value = [out.value for out in outs]

    @staticmethod
    def print(
        printer: Printer, operands: Any, types: Sequence[Attribute], result: Attribute
    ) -> None:
        SameTypes.print(printer, *types, result)


@native.directive("mlir::stablehlo::PairwiseOpType")
class PairwiseTypes:
    @staticmethod
    def parse(parser: Parser, operands: Out[Any], results: Out[Any]) -> None:
        operands.value = results.value = pieces.parse_types(parser)

    @staticmethod
    def print(
        printer: Printer, operands: list[Attribute], results: list[Attribute]
    ) -> None:
        require(operands == results, "the results have other types")
        write(printer, operands)


@native.directive("mlir::stablehlo::TupleOpType")
class TupleTypes:
    @staticmethod
    def parse(parser: Parser, operands: Out[Any], result: Out[Any]) -> None:
        start, result.value = parser.pos, parser.parse_type()
        if not isinstance(result.value, TupleType):
            parser.raise_error("expected a tuple type", start)
        operands.value = list(result.value.types)

    @staticmethod
    def print(printer: Printer, operands: list[Attribute], result: TupleType) -> None:
        require(operands == list(result.types), "the operands have other types")
        printer.print_attribute(result)


@native.directive("mlir::stablehlo::VariadicOperandWithAttribute")
class OperandsBeforeAttribute:
    """Each operand has a comma after it."""

    @staticmethod
    def parse(parser: Parser, operands: Out[list[Any]]) -> None:
        while operand := parser.parse_optional_unresolved_operand():
            operands.value.append(operand)
            parser.parse_punctuation(",")

    @staticmethod
    def print(printer: Printer, operands: Sequence[Any]) -> None:
        write(printer, operands, "," * bool(operands))


@native.directive("mlir::stablehlo::CustomCallTarget")
class CallTarget:
    @staticmethod
    def parse(parser: Parser, name: Out[Any]) -> None:
        name.value = parser.parse_symbol_name()

    @staticmethod
    def print(printer: Printer, name: Any) -> None:
        require(name.data, "a symbol needs a name")
        printer.print_symbol_name(name)


@native.directive("mlir::stablehlo::ExponentMantissa")
class ExponentMantissa:
    @staticmethod
    def parse(parser: Parser, exponent: Out[Any], mantissa: Out[Any]) -> None:
        start = parser.pos
        if not (match := re.fullmatch(r"e(\d+)m(\d+)", parser.parse_identifier())):
            parser.raise_error("expected a format such as e5m10", start)
        exponent.value, mantissa.value = (
            IntegerAttr(int(n), i32) for n in match.groups()
        )

    @staticmethod
    def print(printer: Printer, exponent: Any, mantissa: Any) -> None:
        printer.print_string(f"e{exponent.value.data}m{mantissa.value.data}")


@native.directive("mlir::stablehlo::SliceRanges")
class SliceRanges:
    """`[1:3, 4:8:2]`"""

    @staticmethod
    def parse(parser: Parser, *columns: Out[Any]) -> None:
        def parse_range() -> list[int]:
            start = parser.pos
            numbers = parser.parse_list(
                parser.Delimiter.NONE, parser.parse_integer, ":"
            )
            if len(numbers) not in (2, 3):
                parser.raise_error("expected start:limit or start:limit:stride", start)
            return [*numbers, 1]

        ranges = parser.parse_list(parser.Delimiter.SQUARE, parse_range)
        for index, column in enumerate(columns):
            column.value = DenseArrayBase.from_list(
                i64, [each[index] for each in ranges]
            )

    @staticmethod
    def print(printer: Printer, *columns: Any) -> None:
        ranges = zip(*(column.get_values() for column in columns), strict=True)
        write(
            printer, "[", [f"{a}:{b}" + f":{c}" * (c != 1) for a, b, c in ranges], "]"
        )


@native.syntax("stablehlo.constant")
class Constant:
    """`dense<1> : type`, or if the result has another type the generic form's tail."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        if parser.parse_optional_punctuation("("):
            parser.parse_punctuation(")")
            attributes = (
                parser.parse_optional_properties_dict()
                | pieces.parse_attributes(parser)
            )
            types = pieces.parse_colon_type(parser, FunctionType).outputs.data
            return op_class.create(result_types=types, attributes=attributes)
        attributes = pieces.parse_attributes(parser)
        value: Any = parser.parse_attribute()
        return op_class.create(
            result_types=[value.type], attributes=attributes | {"value": value}
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(op.value.type == op.output.type, "the result has another type")
        pieces.print_attributes(printer, op, ["value"])
        write(printer, " ", op.value)


@native.syntax("stablehlo.while")
class While:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start, assignments = parser.pos, Carried.parse_assignments(parser)
        types = (
            pieces.parse_types(parser) if parser.parse_optional_punctuation(":") else []
        )
        carried = Carried.resolve(parser, assignments, types, start)
        attributes, regions = pieces.parse_attributes(parser, keyword=True), []
        for keyword in ("cond", "do"):
            parser.parse_keyword(keyword)
            regions.append(parser.parse_region(carried.arguments or None))
        return op_class.create(
            operands=carried.values,
            result_types=types,
            regions=regions,
            attributes=attributes,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        types, (first, second) = types_of(op.operands), (
            pieces.entry_arguments(op, n) for n in (0, 1)
        )
        require(types == list(op.result_types) == types_of(second), "the types differ")
        print_carried(printer, "", first, op.operands)
        write(printer, " : " if types else "()", types)
        pieces.print_attributes(printer, op, keyword=True)
        # One list names the arguments of both regions.
        for named, other in zip(first, second, strict=True):
            name_like(printer, other, named)
        for lead, region in zip(("\ncond ", " do "), op.regions, strict=True):
            printer.print_string(lead)
            printer.print_region(
                region, print_entry_block_args=False, print_empty_block=False
            )


@native.syntax("stablehlo.reduce")
class Reduce:
    """`(%x init: %a) applies op across dimensions = [1] : type`, or with a `reducer`."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        def parse_pair() -> tuple[Any, Any]:
            with parser.in_parens():
                value = parser.parse_unresolved_operand()
                parser.parse_keyword("init")
                parser.parse_punctuation(":")
                return value, parser.parse_unresolved_operand()

        start, pairs = parser.pos, parser.parse_list(parser.Delimiter.NONE, parse_pair)
        applied = (
            parser.parse_identifier()
            if parser.parse_optional_keyword("applies")
            else ""
        )
        for word in ("across", "dimensions", "="):
            parser.parse_characters(word)
        dimensions = parser.parse_list(parser.Delimiter.SQUARE, parser.parse_integer)
        attributes = pieces.parse_attributes(parser)
        type = pieces.parse_colon_type(parser, FunctionType)
        names = [pair[side] for side in (0, 1) for pair in pairs]
        operands = parser.resolve_operands(names, type.inputs.data, start)
        return op_class.create(
            operands=operands,
            result_types=type.outputs.data,
            regions=[
                (
                    _applying(parser, applied, operands[0].type)
                    if applied
                    else _parse_reducer(parser)
                )
            ],
            attributes=attributes
            | {"dimensions": DenseArrayBase.from_list(i64, dimensions)},
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        arguments, count = pieces.entry_arguments(op), len(op.inputs)
        require(
            count and len(arguments) == 2 * count, "the reducer has other arguments"
        )
        for index, (value, initial) in enumerate(
            zip(op.inputs, op.init_values, strict=True)
        ):
            write(printer, ", (" if index else "(", value, " init: ", initial, ")")
        if applied := _applied(op):
            printer.print_string(f" applies {applied}")
        printer.print_string(f" across dimensions = {list(op.dimensions.get_values())}")
        pieces.print_attributes(printer, op, ["dimensions"])
        printer.print_string(" : ")
        printer.print_function_type(op.operand_types, op.result_types)
        if not applied:
            printer.print_string("\n reducer")
            for a, b in zip(
                list(arguments)[:count], list(arguments)[count:], strict=True
            ):
                write(printer, "(", a, ": ", a.type, ", ", b, ": ", b.type, ") ")
            printer.print_region(
                op.regions[0], print_entry_block_args=False, print_empty_block=False
            )


def _parse_reducer(parser: Parser) -> Region:
    parser.parse_keyword("reducer")

    pairs = []
    while peek(parser) == "(":
        pair = pieces.parse_arguments(parser)
        if len(pair) != 2:
            parser.raise_error("expected a pair of arguments")
        pairs.append(pair)
    return parser.parse_region([pair[side] for side in (0, 1) for pair in pairs])


def _applying(parser: Parser, name: str, input_type: Any) -> Region:
    scalar = TensorType(input_type.element_type, [])
    block = Block(arg_types=[scalar, scalar])
    inner = parser.ctx.get_op(name).create(operands=block.args, result_types=[scalar])
    block.add_ops(
        [inner, parser.ctx.get_op("stablehlo.return").create(operands=inner.results)]
    )
    return Region(block)


_COMMUTATIVE = {
    f"stablehlo.{n}" for n in "add and maximum minimum multiply or xor".split()
}


def _applied(op: Any) -> str:
    """The name of the one op that the reducer consists of, if it can stand for it."""
    block, scalar = op.regions[0].block, TensorType(op.inputs[0].type.element_type, [])
    inner, last = block.first_op, block.last_op
    is_plain = (
        inner.name in _COMMUTATIVE
        and inner.next_op is last
        and last.name == "stablehlo.return"
        and (list(inner.operands), list(last.operands))
        == (list(block.args), list(inner.results))
        and types_of([*block.args, *inner.results]) == [scalar] * 3
        and not (inner.attributes or inner.properties or last.attributes)
    )
    return inner.name if is_plain else ""
