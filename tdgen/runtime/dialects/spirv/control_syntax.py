"""The syntax that the `spirv` dialect's control flow and entry points have in C++."""

from typing import Any

from xdsl.dialects.builtin import ArrayAttr, IntegerAttr, SymbolRefAttr, i1, i32
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax import pieces
from ...syntax.keywords import EnumField
from ...syntax.pieces import require, write
from ..builtin.switches import DefaultAndCases

_CONTROLS = {
    "spirv.mlir.loop": EnumField("loop_control", "LoopControl"),
    "spirv.mlir.selection": EnumField("selection_control", "SelectionControl"),
}
_MODEL = EnumField("execution_model", "ExecutionModel")
_MODE = EnumField("execution_mode", "ExecutionMode")


def _numbers(array: Any) -> list[str]:
    return [str(number.value.data) for number in array]


def _parse_number(parser: Parser) -> Attribute:
    return IntegerAttr(parser.parse_integer(), i32)


@native.syntax("spirv.BranchConditional")
class Branch:
    """`%condition [5, 10], ^then(%a : i32), ^else`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        groups: list[list[SSAValue]] = [[parser.parse_operand(i1)]]
        blocks = []
        weights = parser.parse_optional_comma_separated_list(
            parser.Delimiter.SQUARE, lambda: _parse_number(parser)
        )
        for _ in range(2):
            parser.parse_punctuation(",")
            block, passed = pieces.parse_target(parser)
            blocks.append(block)
            groups.append(passed)
        properties = pieces.segment_sizes(*groups)
        if weights is not None:
            properties["branch_weights"] = ArrayAttr(weights)
        return op_class.create(
            operands=[value for group in groups for value in group],
            properties=properties,
            successors=blocks,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(not op.attributes, "the form has no dictionary")
        write(printer, " ", op.condition)
        if op.branch_weights is not None:
            write(printer, " [", _numbers(op.branch_weights), "]")
        for name in ("trueTarget", "falseTarget"):
            printer.print_string(", ")
            pieces.print_target(
                printer, getattr(op, name), getattr(op, f"{name}Operands")
            )


@native.directive("mlir::spirv::SwitchOpCases")
class Cases(DefaultAndCases):
    pass


@native.syntax("spirv.mlir.loop")
@native.syntax("spirv.mlir.selection")
class Construct:
    """`control(Unroll) -> types {...}`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        control = _CONTROLS[op_class.name]
        properties = control.property(op_class, "None")
        if parser.parse_optional_keyword("control"):
            with parser.in_parens():
                properties = control.parse(parser, op_class)
        has_results = parser.parse_optional_punctuation("->")
        return op_class.create(
            result_types=pieces.parse_types(parser) if has_results else [],
            properties=properties,
            regions=[parser.parse_region()],
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        control = _CONTROLS[op.name].keyword(op)
        require(control.isidentifier() and not op.attributes, "the form loses part")
        printer.print_string("" if control == "None" else f" control({control})")
        write(printer, " -> " * bool(op.results), op.result_types, " ")
        printer.print_region(op.regions[0])


@native.syntax("spirv.ARM.GraphEntryPoint")
@native.syntax("spirv.EntryPoint")
class EntryPoint:
    """`"GLCompute" @function, @variable, ...`. A graph has no model."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        has_model = hasattr(op_class, _MODEL.attribute)
        model = _MODEL.parse(parser, op_class) if has_model else {}
        function, *interface = parser.parse_list(
            parser.Delimiter.NONE, lambda: SymbolRefAttr(parser.parse_symbol_name())
        )
        return op_class.create(
            properties=model | {"fn": function, "interface": ArrayAttr(interface)}
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        is_flat = not any(symbol.nested_references.data for symbol in op.interface)
        require(is_flat and not op.attributes, "the form loses part")
        if _MODEL.attribute in op.properties:
            printer.print_string(f' "{_MODEL.keyword(op)}"')
        write(printer, " ", [op.fn, *op.interface])


@native.syntax("spirv.ExecutionMode")
class ExecutionMode:
    """`@function "LocalSize", 1, 2, 3`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        function = SymbolRefAttr(parser.parse_symbol_name())
        mode, values = _MODE.parse(parser, op_class), []
        while parser.parse_optional_punctuation(","):
            values.append(_parse_number(parser))
        return op_class.create(
            properties=mode | {"fn": function, "values": ArrayAttr(values)}
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(not op.attributes, "the form has no dictionary")
        mode = f'"{_MODE.keyword(op)}"'
        write(printer, " ", op.fn, " ", [mode, *_numbers(op.properties["values"])])
