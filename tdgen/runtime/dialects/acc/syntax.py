"""The variables of the `acc` dialect's data clauses, its loops, and its simpler clauses."""

from collections.abc import Sequence
from typing import Any, cast

from xdsl.dialects.builtin import UnitAttr
from xdsl.ir import Attribute, Region, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import mended, peek, take
from ...mlir_api.opaque import is_builtin
from ...mlir_api.types import is_memref
from ...syntax import pieces
from ...syntax.pieces import require, write
from ...syntax.protocol import Out
from ...syntax.regions import RegionRules
from ...syntax.rows import (
    OPERAND,
    SYMBOL,
    TYPE,
    Rows,
    make_case,
    parse_symbol,
    print_symbol,
)
from .verify import is_pointer_like


def _parse_opening(parser: Parser, pointer: str, other: str) -> Any:
    """`pointer(%a` or `other(%a`, which mean the same."""
    if peek(parser) not in (pointer, other):
        parser.raise_error(f"expected '{pointer}' or '{other}'")
    take(parser)
    parser.parse_punctuation("(")
    return parser.parse_unresolved_operand()


@native.directive("mlir::acc::Var")
class Variable:
    """`varPtr(%a`. The format goes on with a colon, and `VariableType`."""

    @staticmethod
    def parse(parser: Parser, variable: Out[Any]) -> None:
        variable.value = _parse_opening(parser, "varPtr", "var")

    @staticmethod
    def print(printer: Printer, variable: SSAValue) -> None:
        keyword = "varPtr" if is_pointer_like(variable.type) else "var"
        write(printer, keyword, "(", variable)


@native.directive("mlir::acc::VarPtrType")
class VariableType:
    """`type) varType(pointee)`. A memref needs no pointee, nor does what is no pointer."""

    @staticmethod
    def parse(parser: Parser, type: Out[Any], pointee: Out[Any]) -> None:
        start, written = parser.pos, cast(Any, parser.parse_type())
        type.value = written
        parser.parse_punctuation(")")
        if parser.parse_optional_keyword("varType"):
            with parser.in_parens():
                pointee.value = parser.parse_type()
        elif is_memref(written):
            pointee.value = written.element_type
        elif is_pointer_like(written) or _is_foreign_pointer(parser, written, start):
            message = f"expected 'varType', to say what {written} points to"
            parser.raise_error(message, start)
        else:
            pointee.value = written

    @staticmethod
    def print(printer: Printer, type: Any, pointee: Attribute) -> None:
        write(printer, type, ")")
        if not (is_memref(type) and type.element_type == pointee):
            write(printer, " varType(", pointee, ")")


def _is_foreign_pointer(parser: Parser, type: Attribute, start: int) -> bool:
    """Another project's C++ may make its type a pointer. Only the keyword shows that."""
    source = mended(parser).source
    keyword = source.rfind("var", 0, source.rfind("(", 0, start))
    return not is_builtin(type) and source.startswith("varPtr", keyword)


@native.directive("mlir::acc::AccVar")
class DeviceVariable:
    """`accPtr(%a : type)`"""

    @staticmethod
    def parse(parser: Parser, variable: Out[Any], type: Out[Any]) -> None:
        variable.value = _parse_opening(parser, "accPtr", "accVar")
        type.value = pieces.parse_colon_type(parser)
        parser.parse_punctuation(")")

    @staticmethod
    def print(printer: Printer, variable: SSAValue, type: Attribute) -> None:
        keyword = "accPtr" if is_pointer_like(type) else "accVar"
        write(printer, keyword, "(", variable, " : ", type, ")")


@native.directive("mlir::acc::RecipeSym")
class Recipe:
    @staticmethod
    def parse(parser: Parser, recipe: Out[Any]) -> None:
        recipe.value = parse_symbol(parser)

    @staticmethod
    def print(printer: Printer, recipe: Attribute) -> None:
        print_symbol(printer, recipe)


@native.directive("mlir::acc::SymOperandList")
class WithRecipes(Rows):
    """Up to MLIR 21, a construct names the recipes of its variables."""

    COLUMNS = OPERAND, TYPE, SYMBOL
    ROW = "2 -> 0 : 1"


@native.directive("mlir::acc::OperandWithKeywordOnly")
class FlagOrValue:
    """`(%a : i32)`, or nothing, which sets the flag."""

    @staticmethod
    def parse(parser: Parser, value: Out[Any], type: Out[Any], flag: Out[Any]) -> None:
        if peek(parser) != "(":
            flag.value = UnitAttr()
            return
        with parser.in_parens():
            value.value = parser.parse_unresolved_operand()
            type.value = pieces.parse_colon_type(parser)

    @staticmethod
    def print(printer: Printer, value: Any, type: Any, flag: Any) -> None:
        FlagOrValues.print(printer, [] if value is None else [value], [type], flag)


def _parse_values(parser: Parser, values: Out[Any], types: Out[Any]) -> None:
    """`(%a, %b : i32, i64)`"""
    with parser.in_parens():
        values.value = pieces.parse_operands(parser)
        parser.parse_punctuation(":")
        types.value = pieces.parse_types(parser)


@native.directive("mlir::acc::OperandsWithKeywordOnly")
class FlagOrValues:
    """`(%a, %b : i32, i64)`, or nothing, which sets the flag."""

    @staticmethod
    def parse(
        parser: Parser, values: Out[Any], types: Out[Any], flag: Out[Any]
    ) -> None:
        if peek(parser) == "(":
            _parse_values(parser, values, types)
        else:
            flag.value = UnitAttr()

    @staticmethod
    def print(
        printer: Printer, values: Sequence[SSAValue], types: Any, flag: Any
    ) -> None:
        if values:
            require(flag is None, "the flag has no place beside values")
            write(printer, "(", values, " : ", types, ")")


@native.directive("mlir::acc::CombinedConstructsLoop", having="`combined`")
class Combined:
    """The construct that a loop is combined with."""

    @staticmethod
    def parse(parser: Parser, kind: Out[Any]) -> None:
        if peek(parser) not in ("kernels", "parallel", "serial"):
            parser.raise_error("expected 'kernels', 'parallel' or 'serial'")
        case = f"{take(parser)}_loop"
        kind.value = make_case(parser, "acc.combined_constructs", case)

    @staticmethod
    def print(printer: Printer, kind: Any) -> None:
        write(printer, str(kind.value).removesuffix("_loop"))


@native.directive("mlir::acc::CombinedConstructsLoop")
class FormerCombined:
    """Up to MLIR 20, the directive is all of the clause, which may be missing."""

    @staticmethod
    def parse(parser: Parser, kind: Out[Any]) -> None:
        if parser.parse_optional_keyword("combined"):
            with parser.in_parens():
                Combined.parse(parser, kind)

    @staticmethod
    def print(printer: Printer, kind: Any) -> None:
        if kind is not None:
            write(printer, "combined(")
            Combined.print(printer, kind)
            write(printer, ")")


@native.directive("mlir::acc::LoopControl", having="$combined")
class LoopControl:
    """`control(%i : i32) = (%a : i32) to (%b : i32) step (%c : i32) {body}`, or a body."""

    _LEADS = "=", "to", "step"
    _RULES = RegionRules()

    @classmethod
    def parse(cls, parser: Parser, region: Out[Any], *outs: Out[Any]) -> None:
        counters = []
        if parser.parse_optional_keyword("control"):
            counters = pieces.parse_arguments(parser)
            for lead, values, types in zip(
                cls._LEADS, outs[::2], outs[1::2], strict=True
            ):
                parser.parse_characters(lead)
                start = parser.pos
                _parse_values(parser, values, types)
                if len(values.value) != len(counters):
                    parser.raise_error("expected a value for each counter", start)
        region.value = cls._RULES.parse(parser, counters)

    @classmethod
    def print(cls, printer: Printer, region: Region, *parts: Any) -> None:
        counters = () if region.first_block is None else region.first_block.args
        if is_controlled := any(parts):
            require({*map(len, parts)} == {len(counters)}, "the bounds are uneven")
            pieces.print_arguments(printer, "control(", counters, ") ", " : ")
            for lead, values, types in zip(
                cls._LEADS, parts[::2], parts[1::2], strict=True
            ):
                write(printer, lead, " (", values, " : ", types, ") ")
        cls._RULES.print(printer, region, arguments=not is_controlled)
