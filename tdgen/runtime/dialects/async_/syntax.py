"""The syntax that the `async` dialect has in C++."""

from typing import Any

from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek
from ...mlir_api.opaque import ir_name, parameter
from ...syntax import pieces
from ...syntax.pieces import require, types_of, write
from ...syntax.protocol import Out


def _held(type: Attribute) -> Any:
    return parameter(type, "valueType") if ir_name(type) == "!async.value" else None


@native.syntax("async.execute")
class Execute:
    """`[%token] (%value as %held: !async.value<f32>) -> types {body}`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        def parse_one() -> tuple[SSAValue, Parser.Argument]:
            start, name = parser.pos, parser.parse_unresolved_operand()
            parser.parse_keyword("as")
            argument = parser.parse_argument(expect_type=False)
            type = pieces.parse_colon_type(parser)
            if (held := _held(type)) is None:
                parser.raise_error(f"expected an async value, but got {type}", start)
            return parser.resolve_operand(name, type), argument.resolve(held)

        token = pieces.read_type(parser, "!async.token")
        has_tokens = peek(parser) == "["
        names = pieces.parse_operands(parser, "[]") if has_tokens else []
        tokens = pieces.resolve(parser, names, token)
        parens = parser.Delimiter.PAREN
        pairs = parser.parse_optional_comma_separated_list(parens, parse_one) or []
        return op_class.create(
            operands=[*tokens, *(value for value, _ in pairs)],
            result_types=[token, *pieces.parse_result_types(parser)],
            properties=pieces.segment_sizes(tokens, pairs),
            attributes=pieces.parse_attributes(parser, keyword=True),
            regions=[parser.parse_region([argument for _, argument in pairs] or None)],
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        values, arguments = op.bodyOperands, pieces.entry_arguments(op)
        held = [_held(value.type) for value in values]
        require(types_of(arguments) == held, "the body has other arguments")
        if op.dependencies:
            write(printer, " [", op.dependencies, "]")
        for index, (value, argument) in enumerate(zip(values, arguments, strict=True)):
            lead = ", " if index else " ("
            write(printer, lead, value, " as ", argument, ": ", value.type)
        printer.print_string(")" * bool(values))
        pieces.print_result_types(printer, types_of(op.bodyResults))
        pieces.print_attributes(printer, op, keyword=True)
        printer.print_string(" ")
        printer.print_region(op.regions[0], print_entry_block_args=False)


@native.directive("mlir::async::AwaitResultType")
class AwaitResultType:
    @staticmethod
    def parse(parser: Parser, operand: Out[Any], result: Out[Any]) -> None:
        operand.value = parser.parse_type()
        result.value = _held(operand.value)

    @staticmethod
    def print(printer: Printer, operand: Attribute, result: Attribute | None) -> None:
        require(result == _held(operand), "the result is not what is awaited")
        write(printer, operand)
