"""The syntax that the `transform` dialect has in C++."""

from collections.abc import Sequence
from typing import Any, cast

from xdsl.dialects.builtin import (
    ArrayAttr,
    DenseArrayBase,
    DictionaryAttr,
    FunctionType,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    UnitAttr,
    i64,
)
from xdsl.ir import Attribute, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.builtin.values import INDEX
from ...compat.parsing import parse_attribute, peek
from ...syntax import pieces
from ...syntax.pieces import require, write
from ...syntax.protocol import Out


@native.directive("mlir::SemiFunctionType")
class SemiFunctionType:
    """`(type) -> types`, or without results just `type`."""

    @staticmethod
    def parse(
        parser: Parser, argument: Out[Any], result: Out[Any], *flags: str
    ) -> None:
        start, type = parser.pos, parser.parse_type()
        inputs: list[Attribute] = [type]
        outputs: list[Attribute] = []
        if isinstance(type, FunctionType):
            inputs, outputs = list(type.inputs), list(type.outputs)
        is_list = isinstance(result.value, list)
        if len(inputs) != 1 or not (
            is_list or int("false" in flags) <= len(outputs) <= 1
        ):
            parser.raise_error("expected one argument type and one result type", start)
        argument.value = inputs[0]
        result.value = outputs if is_list else next(iter(outputs), None)

    @staticmethod
    def print(printer: Printer, argument: Attribute, result: Any, *flags: str) -> None:
        outputs = (
            result if isinstance(result, list) else [] if result is None else [result]
        )
        if outputs:
            printer.print_function_type([argument], outputs)
        else:
            printer.print_attribute(argument)


@native.directive("mlir::transform::SequenceOpOperands")
class SequenceOperands:
    """`%root, %extra : type, type`, or nothing. Several types may stand in parentheses."""

    @staticmethod
    def parse(
        parser: Parser,
        root: Out[Any],
        root_type: Out[Any],
        extra: Out[list[Any]],
        extra_types: Out[list[Any]],
    ) -> None:
        if not (names := pieces.parse_operands(parser)):
            return
        parser.parse_punctuation(":")
        types = parser.parse_optional_comma_separated_list(
            parser.Delimiter.PAREN, parser.parse_type
        )
        root.value, *extra.value = names
        root_type.value, *extra_types.value = types or pieces.parse_types(parser)

    @staticmethod
    def print(
        printer: Printer, root: Any, _: Any, extra: Any, extra_types: Any
    ) -> None:
        if extra:
            write(printer, [root, *extra], " : (", [root.type, *extra_types], ")")
        elif root is not None:
            write(printer, root, " : ", root.type)


@native.directive("mlir::transform::TransformMatchDims")
class Positions:
    """`0, -1`, `except(0, -1)` or `all`."""

    @staticmethod
    def parse(
        parser: Parser, positions: Out[Any], is_inverted: Out[Any], is_all: Out[Any]
    ) -> None:
        numbers = []
        if parser.parse_optional_keyword("all"):
            is_all.value = UnitAttr()
        elif parser.parse_optional_keyword("except"):
            is_inverted.value = UnitAttr()
            with parser.in_parens():
                numbers = parser.parse_list(parser.Delimiter.NONE, parser.parse_integer)
        else:
            numbers = parser.parse_list(parser.Delimiter.NONE, parser.parse_integer)
        positions.value = DenseArrayBase.from_list(i64, numbers)

    @staticmethod
    def print(printer: Printer, positions: Any, is_inverted: Any, is_all: Any) -> None:
        text = ", ".join(map(str, positions.get_values()))
        if is_all is not None:
            require(not text and is_inverted is None, "'all' stands alone")
            printer.print_string("all")
        else:
            require(text, "the list may not be empty")
            printer.print_string(text if is_inverted is None else f"except({text})")


@native.directive("mlir::transform::ForeachMatchSymbols")
class MatchersAndActions:
    """`@matcher -> @action, ...`"""

    @staticmethod
    def parse(parser: Parser, matchers: Out[Any], actions: Out[Any]) -> None:
        def parse_pair() -> tuple[Attribute, Attribute]:
            matcher = SymbolRefAttr(parser.parse_symbol_name())
            parser.parse_punctuation("->")
            return matcher, SymbolRefAttr(parser.parse_symbol_name())

        pairs = parser.parse_list(parser.Delimiter.NONE, parse_pair)
        matchers.value, actions.value = map(ArrayAttr, zip(*pairs, strict=True))

    @staticmethod
    def print(printer: Printer, matchers: Any, actions: Any) -> None:
        is_flat = not any(name.nested_references.data for name in (*matchers, *actions))
        require(matchers.data and is_flat, "the form takes one plain pair or more")
        for index, (matcher, action) in enumerate(zip(matchers, actions, strict=True)):
            write(printer, f"{',' * bool(index)}\n    ", matcher, " -> ", action)


_MARKER = "transform.param_operand"


def _operand_numbers(option: Any) -> list[int]:
    if isinstance(option, ArrayAttr):
        return [number for member in option for number in _operand_numbers(member)]
    return [option.index.value.data] if option.name == _MARKER else []


@native.directive("mlir::transform::ApplyRegisteredPassOptions")
class PassOptions:
    """`{"name" = 4, "other" = [%a, 5]}`. A marker with its number stands for each operand."""

    @staticmethod
    def parse(parser: Parser, options: Out[Any], operands: Out[list[Any]]) -> None:
        entries: dict[str, Attribute] = {}

        def parse_value() -> Attribute:
            if peek(parser) == "[":
                with parser.in_square_brackets():
                    members = parser.parse_list(parser.Delimiter.NONE, parse_value)
                return ArrayAttr(members)
            if operand := parser.parse_optional_unresolved_operand():
                operands.value.append(operand)
                make: Any = parser.ctx.get_attr(_MARKER)
                return cast(Attribute, make(len(operands.value) - 1))
            start, value = parser.pos, parse_attribute(parser)
            if _operand_numbers(value):
                parser.raise_error(f"write the operand in place of #{_MARKER}", start)
            return cast(Attribute, value)

        def parse_entry() -> None:
            start, name = parser.pos, parser.parse_identifier_or_str_literal()
            if not name or name in entries:
                parser.raise_error("each option needs a name of its own", start)
            parser.parse_punctuation("=")
            entries[name] = parse_value()

        parser.parse_list(parser.Delimiter.BRACES, parse_entry)
        options.value = DictionaryAttr(entries)

    @staticmethod
    def print(printer: Printer, options: Any, operands: Sequence[SSAValue]) -> None:
        def print_value(value: Any) -> None:
            if isinstance(value, ArrayAttr):
                require(value.data, "the form has no empty list")
                with printer.in_square_brackets():
                    printer.print_list(value.data, print_value)
            else:
                places = _operand_numbers(value)
                write(printer, operands[places[0]] if places else value)

        def print_entry(name: str) -> None:
            require(name, "an option needs a name")
            write(printer, StringAttr(name), " = ")
            print_value(options.data[name])

        # A parser numbers the operands as it meets them.
        order = sorted((_operand_numbers(v), name) for name, v in options.data.items())
        met = [number for numbers, _ in order for number in numbers]
        require(met == list(range(len(operands))), "the operands would change places")
        with printer.in_braces():
            printer.print_list([name for _, name in order], print_entry)


@native.directive("mlir::transform::AlternativesOpSelectedRegion")
class SelectedRegion:
    """A number or a value."""

    @staticmethod
    def parse(parser: Parser, number: Out[Any], value: Out[Any]) -> None:
        value.value = parser.parse_optional_unresolved_operand()
        if value.value is None:
            found = parser.parse_integer(False, False, " or SSA value")
            number.value = IntegerAttr(found, INDEX)

    @staticmethod
    def print(printer: Printer, number: Any, value: SSAValue | None) -> None:
        if number is not None:
            is_plain = number.type == INDEX and number.value.data >= 0
            require(is_plain and value is None, "the form takes one index")
        write(printer, value if number is None else str(number.value.data))
