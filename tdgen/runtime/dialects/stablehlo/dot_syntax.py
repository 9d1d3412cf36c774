"""The directives of StableHLO's dot products and convolutions."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import (
    ArrayAttr,
    DenseArrayBase,
    DenseIntOrFPElementsAttr,
    TensorType,
    i1,
    i64,
)
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek
from ...syntax.pieces import require, write
from ...syntax.protocol import Out
from .types import ConvolutionNumbers


def _class(parser: Parser, mnemonic: str) -> Any:
    return parser.ctx.get_attr(f"stablehlo.{mnemonic}")


def _parse_integers(parser: Parser) -> list[int]:
    return parser.parse_list(parser.Delimiter.SQUARE, parser.parse_integer)


def _parse_key(parser: Parser, *keys: str) -> str:
    key = parser.parse_keyword_in(keys)
    parser.parse_punctuation("=")
    return key


@native.directive("mlir::stablehlo::PrecisionConfig")
@native.directive("mlir::stablehlo::PrecisionConfigAndAlgorithm")
class Precision:
    """`, precision = [DEFAULT, HIGH], algorithm = <...>`, each if it is set."""

    @staticmethod
    def parse(
        parser: Parser, precision: Out[Any], algorithm: Out[Any] | None = None
    ) -> None:
        keys = ["precision", "algorithm"] if algorithm else ["precision"]
        while keys and parser.parse_optional_punctuation(","):
            key = _parse_key(parser, *keys)
            del keys[: keys.index(key) + 1]
            if algorithm and key == "algorithm":
                algorithm.value = _class(parser, "dot_algorithm").parse_stripped(parser)
            else:
                words = parser.parse_list(
                    parser.Delimiter.SQUARE, parser.parse_identifier
                )
                precision.value = ArrayAttr(map(_class(parser, "precision"), words))

    @staticmethod
    def print(printer: Printer, precision: Any, algorithm: Any = None) -> None:
        if precision is not None:
            write(
                printer, ", precision = [", [str(each.value) for each in precision], "]"
            )
        if algorithm is not None:
            printer.print_string(", algorithm = ")
            algorithm.print_stripped(printer)


@native.directive("mlir::stablehlo::DotDimensionNumbers")
class DotDimensions:
    """`batching_dims = [0] x [0], contracting_dims = [2] x [1]`"""

    @staticmethod
    def parse(parser: Parser, numbers: Out[Any]) -> None:
        def parse_sides() -> list[list[int]]:
            left = _parse_integers(parser)
            parser.parse_keyword("x")
            return [left, _parse_integers(parser)]

        batching: list[list[int]] = [[], []]
        if _parse_key(parser, "batching_dims", "contracting_dims") == "batching_dims":
            batching = parse_sides()
            parser.parse_punctuation(",")
            _parse_key(parser, "contracting_dims")
        numbers.value = _class(parser, "dot")(*batching, *parse_sides())

    @staticmethod
    def print(printer: Printer, numbers: Any) -> None:
        left, right = list(numbers.lhsBatchingDimensions), list(
            numbers.rhsBatchingDimensions
        )
        if left or right:
            printer.print_string(f"batching_dims = {left} x {right}, ")
        left, right = list(numbers.lhsContractingDimensions), list(
            numbers.rhsContractingDimensions
        )
        printer.print_string(f"contracting_dims = {left} x {right}")


@native.directive("mlir::stablehlo::ConvolutionDimensions")
class ConvolutionDimensions:
    """The body of `#stablehlo.conv<...>`."""

    @staticmethod
    def parse(parser: Parser, numbers: Out[Any]) -> None:
        cls = _class(parser, "conv")
        fields: dict[str, Out[Any]] = {field.name: Out(None) for field in cls._fields}
        ConvolutionNumbers.parse_labels(parser, fields)
        numbers.value = cls(*(out.value for out in fields.values()))

    @staticmethod
    def print(printer: Printer, numbers: Any) -> None:
        body = str(numbers).partition("<")[2][:-1]
        require(body.startswith("["), "the dimensions have no labels")
        printer.print_string(body)


_WINDOW_KEYS = ("stride", "pad", "lhs_dilate", "rhs_dilate", "reverse")


@native.directive("mlir::stablehlo::WindowAttributes")
class Window:
    """`stride = [1, 1], pad = [[0, 1], [0, 1]], ...`, each if it is set."""

    @staticmethod
    def parse(parser: Parser, *outs: Out[Any]) -> None:
        remaining: dict[str, Out[Any]] = dict(zip(_WINDOW_KEYS, outs, strict=True))
        while peek(parser) in remaining:
            key, start = _parse_key(parser, *remaining), parser.pos
            if key == "pad":
                pairs = parser.parse_list(
                    parser.Delimiter.SQUARE, lambda: _parse_integers(parser)
                )
                if any(len(pair) != 2 for pair in pairs):
                    parser.raise_error("expected pairs of paddings", start)
                value: Any = _padding(pairs)
            else:
                value = DenseArrayBase.from_list(
                    i1 if key == "reverse" else i64, _parse_integers(parser)
                )
            remaining.pop(key).value = value
            if not parser.parse_optional_punctuation(","):
                break

    @staticmethod
    def print(printer: Printer, *values: Any) -> None:
        entries = []
        for key, value in zip(_WINDOW_KEYS, values, strict=True):
            if value is None:
                continue
            items = list(value.get_values())
            if key == "pad":
                items = [items[at : at + 2] for at in range(0, len(items), 2)]
                require(value == _padding(items), "the padding is no list of pairs")
            elif key == "reverse":
                items = [bool(item) for item in items]
            entries.append(f"{key} = {str(items).lower()}")
        write(printer, entries)


def _padding(pairs: Sequence[Sequence[int]]) -> Any:
    flat = [number for pair in pairs for number in pair]
    return DenseIntOrFPElementsAttr.from_list(TensorType(i64, [len(pairs), 2]), flat)
