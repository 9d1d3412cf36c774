"""The syntax that the `pdl` and `pdl_interp` dialects have in C++."""

import sys
from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import ArrayAttr, UnitAttr
from xdsl.ir import Attribute, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...mlir_api.opaque import Undecided, ir_name
from ...syntax import pieces
from ...syntax.pieces import require, write
from ...syntax.protocol import Out


def _kin(sample: Attribute, name: str, *parameters: Attribute) -> Attribute:
    """A type of the same `pdl` as `sample`, which may be generated or xDSL's own."""
    cls = getattr(sys.modules[type(sample).__module__], name, None)
    if cls is None or not ir_name(sample).startswith("!pdl."):
        raise Undecided(f"{sample} has no kin called {name}")
    made: Attribute = cls(*parameters)
    return made


@native.helper("mlir::pdl_interp::getGetValueTypeOpValueType")
def value_of_type(t: Attribute) -> Attribute:
    value = _kin(t, "ValueType")
    return _kin(t, "RangeType", value) if ir_name(t) == "!pdl.range" else value


@native.directive("mlir::pdl::OperationOpAttributes")
@native.directive("mlir::pdl_interp::CreateOperationOpAttributes")
class NamedValues:
    """`{"name" = %value, ...}`"""

    @staticmethod
    def parse(parser: Parser, values: Out[list[Any]], names: Out[Any]) -> None:
        def parse_one() -> Attribute:
            name = pieces.parse_string(parser)
            parser.parse_punctuation("=")
            values.value.append(parser.parse_unresolved_operand())
            return name

        braces = parser.Delimiter.BRACES
        found = parser.parse_optional_comma_separated_list(braces, parse_one)
        names.value = ArrayAttr(found or [])

    @staticmethod
    def print(printer: Printer, values: Sequence[SSAValue], names: Any) -> None:
        for index, (name, value) in enumerate(zip(names, values, strict=True)):
            write(printer, ", " if index else "{", name, " = ", value)
        printer.print_string("}" * bool(values))


def _range_of(type: Attribute) -> Attribute:
    return type if ir_name(type) == "!pdl.range" else _kin(type, "RangeType", type)


@native.directive("mlir::pdl::RangeType")
@native.directive("mlir::pdl_interp::RangeType")
class RangeType:
    """It follows from the first argument, if there is one."""

    @staticmethod
    def parse(parser: Parser, arguments: Sequence[Attribute], result: Out[Any]) -> None:
        result.value = (
            _range_of(arguments[0]) if arguments else pieces.parse_colon_type(parser)
        )

    @staticmethod
    def print(printer: Printer, arguments: Sequence[Attribute], result: Any) -> None:
        if arguments:
            require(result == _range_of(arguments[0]), "the range has another type")
        else:
            write(printer, ": ", result)


@native.directive("mlir::pdl::ResultsValueType")
class ResultsValueType:
    """Without an index, it is a range of values."""

    @staticmethod
    def parse(parser: Parser, index: Attribute | None, result: Out[Any]) -> None:
        if index is None:
            result.value = pieces.read_type(parser, "!pdl.range<value>")
        else:
            parser.parse_punctuation("->")
            result.value = parser.parse_type()

    @staticmethod
    def print(printer: Printer, index: Attribute | None, result: Attribute) -> None:
        if index is None:
            require(result == _range_of(_kin(result, "ValueType")), "expected values")
        else:
            write(printer, "-> ", result)


@native.directive("mlir::pdl_interp::CreateOperationOpResults")
class CreatedResults:
    """`-> (%types : types)`, `-> <inferred>`, or nothing."""

    @staticmethod
    def parse(
        parser: Parser, names: Out[list[Any]], types: Out[list[Any]], inferred: Out[Any]
    ) -> None:
        if not parser.parse_optional_punctuation("->"):
            return
        if parser.parse_optional_punctuation("<"):
            parser.parse_keyword("inferred")
            parser.parse_punctuation(">")
            inferred.value = UnitAttr()
            return
        with parser.in_parens():
            names.value = pieces.parse_operands(parser)
            parser.parse_punctuation(":")
            types.value = pieces.parse_types(parser)

    @staticmethod
    def print(
        printer: Printer, values: Sequence[SSAValue], types: Any, inferred: Any
    ) -> None:
        if inferred is not None:
            require(not values, "inferred results have no types")
            printer.print_string("-> <inferred>")
        elif values:
            write(printer, "-> (", values, " : ", types, ")")
