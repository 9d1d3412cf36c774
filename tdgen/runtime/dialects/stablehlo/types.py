"""The syntax of StableHLO's attributes."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX
from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import take
from ...definitions.kinds import FLOAT, INT64
from ...syntax.protocol import Out

_BOUNDS: dict[str, Any] = {"atol": FLOAT, "rtol": FLOAT, "ulps": INT64}


@native.directive("mlir::hlo::DimSizes")
@native.directive("mlir::stablehlo::DimSizes")
class DimSizes:
    """`[1, ?]`."""

    @staticmethod
    def parse(parser: AttrParser, sizes: Out[Any]) -> None:
        def parse_size() -> int:
            is_dynamic = parser.parse_optional_punctuation("?")
            return DYNAMIC_INDEX if is_dynamic else parser.parse_integer()

        square = parser.Delimiter.SQUARE
        sizes.value = parser.parse_comma_separated_list(square, parse_size)

    @staticmethod
    def print(printer: Printer, sizes: Sequence[int]) -> None:
        words = ("?" if size == DYNAMIC_INDEX else str(size) for size in sizes)
        printer.print_string(f"[{', '.join(words)}]")


def _key(parameter: str) -> str:
    return re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), parameter)


def _parse_entries(parser: AttrParser, fields: Mapping[str, Out[Any]]) -> None:
    """Up to and with the `>`. A comma may follow the last entry too."""
    left = {_key(name): field for name, field in fields.items()}
    while not parser.parse_optional_punctuation(">"):
        field = left.pop(parser.parse_keyword_in(left))
        parser.parse_punctuation("=")
        if field.value is None:
            field.value = parser.parse_integer()
        else:
            DimSizes.parse(parser, field)
        if not parser.parse_optional_punctuation(","):
            parser.parse_punctuation(">")
            break
    for field in left.values():
        field.value = 0 if field.value is None else field.value


def _print_entries(printer: Printer, fields: Mapping[str, Any]) -> None:
    def print_entry(name: str) -> None:
        printer.print_string(f"{_key(name)} = ")
        if isinstance(value := fields[name], int):
            printer.print_string(str(value))
        else:
            DimSizes.print(printer, value)

    printer.print_list(filter(fields.get, fields), print_entry)
    printer.print_string(">")


@native.syntax("#stablehlo.result_accuracy")
class ResultAccuracy:
    """`<atol = 1.0e-05, ulps = 2, mode = ...>`. A bound of zero is left out."""

    @staticmethod
    def parse(parser: AttrParser, mode: Out[Any], **bounds: Out[Any]) -> None:
        with parser.in_angle_brackets():
            for key, bound in bounds.items():
                bound.value = 0
                if parser.parse_optional_keyword(key):
                    parser.parse_punctuation("=")
                    bound.value = _BOUNDS[key].parse(parser)
                    parser.parse_punctuation(",")
            parser.parse_keyword("mode")
            parser.parse_punctuation("=")
            mode.value = parser.parse_attribute()

    @staticmethod
    def print(printer: Printer, mode: Attribute, **bounds: float) -> None:
        with printer.in_angle_brackets():
            for key in filter(bounds.get, bounds):
                printer.print_string(f"{key} = ")
                _BOUNDS[key].print(printer, bounds[key])
                printer.print_string(", ")
            printer.print_string("mode = ")
            printer.print_attribute(mode)


@native.syntax("#stablehlo.dot")
@native.syntax("#stablehlo.gather")
@native.syntax("#stablehlo.scatter")
class DimensionNumbers:
    """`<offset_dims = [0], index_vector_dim = 1>`. Empty lists and zeros are left out."""

    @staticmethod
    def parse(parser: AttrParser, **fields: Out[Any]) -> None:
        parser.parse_punctuation("<")
        _parse_entries(parser, fields)

    @staticmethod
    def print(printer: Printer, **fields: Any) -> None:
        printer.print_string("<")
        _print_entries(printer, fields)


# Of each tensor: what precedes it, its name, and the roles that letters stand for.
_CONVOLUTION = (
    ("", "input", {"b": "Batch", "f": "Feature"}),
    ("x", "kernel", {"i": "InputFeature", "o": "OutputFeature"}),
    ("->", "output", {"b": "Batch", "f": "Feature"}),
)


@native.syntax("#stablehlo.conv")
class ConvolutionNumbers:
    """`<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>`, or `<raw key = value, ...>`."""

    @staticmethod
    def parse(parser: AttrParser, **fields: Out[Any]) -> None:
        parser.parse_punctuation("<")
        if parser.parse_optional_keyword("raw"):
            return _parse_entries(parser, fields)
        ConvolutionNumbers.parse_labels(parser, fields)
        parser.parse_punctuation(">")

    @staticmethod
    def parse_labels(parser: AttrParser, fields: Mapping[str, Out[Any]]) -> None:
        for lead, tensor, letters in _CONVOLUTION:
            if lead:
                parser.parse_characters(lead)
            start = parser.pos
            labels = parser.parse_comma_separated_list(
                parser.Delimiter.SQUARE, lambda: take(parser)
            )
            places = {label: at for at, label in enumerate(labels) if label != "?"}
            spatial = [str(n) for n in range(len(labels) - labels.count("?") - 2)]
            if places.keys() != {*letters, *spatial}:
                expected = ", ".join([*letters, *spatial])
                parser.raise_error(f"expected each of {expected} once", start)
            for letter, role in letters.items():
                fields[f"{tensor}{role}Dimension"].value = places[letter]
            fields[f"{tensor}SpatialDimensions"].value = [places[n] for n in spatial]

    @staticmethod
    def print(printer: Printer, **fields: Any) -> None:
        text = ""
        for lead, tensor, letters in _CONVOLUTION:
            spatial = fields[f"{tensor}SpatialDimensions"]
            labels = {at: str(n) for n, at in enumerate(spatial)}
            labels |= {fields[f"{tensor}{letters[x]}Dimension"]: x for x in letters}
            if sorted(labels) != [*range(len(spatial) + 2)]:
                printer.print_string("<raw ")
                return _print_entries(printer, fields)
            text += f"{lead}[{', '.join(labels[at] for at in sorted(labels))}]"
        printer.print_string(f"<{text}>")
