"""The syntax that the `transform.structured` ops, which transform `linalg`, have in C++."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import DenseArrayBase, FunctionType, IntegerAttr, i64
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...mlir_api.index_lists import DYNAMIC
from ...syntax import pieces
from ...syntax.pieces import require, write
from ...syntax.protocol import Out
from ..builtin.index_lists import DynamicIndexList


@native.directive("mlir::transform::ContinuousTileSizeTypes")
@native.directive("mlir::transform::MultitileSizesTypes")
class OneResultType:
    """`(type) -> type`, which stands for all the results."""

    @staticmethod
    def parse(parser: Parser, target: Out[Any], *results: Out[Any]) -> None:
        start, type = parser.pos, parser.parse_type()
        if not (
            isinstance(type, FunctionType)
            and len(type.inputs) == len(type.outputs) == 1
        ):
            parser.raise_error("expected one argument type and one result type", start)
        (target.value,) = type.inputs
        for result in results:
            (result.value,) = type.outputs

    @staticmethod
    def print(printer: Printer, target: Attribute, *results: Attribute) -> None:
        require(len(set(results)) == 1, "the results differ in type")
        printer.print_function_type([target], results[:1])


@native.directive(
    "mlir::transform::PackedOrDynamicIndexList",
    having="functional-type(operands, results)",
)
class PackedOrListed:
    """`*(%all)`, or `[%a, 4]`. Before MLIR 19, it held types or had no star."""

    @staticmethod
    def parse(
        parser: Parser, packed: Out[Any], values: Out[list[Any]], constants: Out[Any]
    ) -> None:
        if not parser.parse_optional_punctuation("*"):
            DynamicIndexList.parse(parser, values, constants)
            return
        with parser.in_parens():
            packed.value = parser.parse_unresolved_operand()
        constants.value = DenseArrayBase.from_list(i64, [])

    @staticmethod
    def print(
        printer: Printer, packed: Any, values: Sequence[SSAValue], constants: Any
    ) -> None:
        if packed is None:
            DynamicIndexList.print(printer, values, constants)
        else:
            require(not (values or len(constants)), "the form has no place for both")
            write(printer, "*(", packed, ")")


@native.syntax("transform.structured.split", having="$dynamic_chunk_sizes")
class Split:
    """`%target after 4 {...} : type`, or `%target after %size {...} : type, type`"""

    _SIZE = "static_chunk_sizes"

    @classmethod
    def parse(cls, parser: Parser, op_class: Any) -> Operation:
        start, names = parser.pos, [parser.parse_unresolved_operand()]
        parser.parse_keyword("after")
        if value := parser.parse_optional_unresolved_operand():
            names.append(value)
        size = DYNAMIC if value else parser.parse_integer(context_msg=" or SSA value")
        attributes = pieces.parse_attributes(parser)
        parser.parse_punctuation(":")
        types = pieces.parse_types(parser)
        op: Operation = op_class.create(
            operands=parser.resolve_operands(names, types, start),
            result_types=types[:1] * len(op_class._layout.results.fields),
            attributes=attributes | {cls._SIZE: IntegerAttr(size, i64)},
        )
        return op

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        (target, *value), size = op.operands, op.properties[cls._SIZE].value.data
        require(bool(value) == (size == DYNAMIC), "the form has one size")
        require(set(op.result_types) == {target.type}, "the results differ in type")
        write(printer, " ", target, " after ", value or str(size))
        pieces.print_attributes(printer, op, [cls._SIZE])
        write(printer, " : ", op.operand_types)
