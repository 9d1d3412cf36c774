"""The syntax that the `tosa` dialect has in C++."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    DenseIntOrFPElementsAttr,
    FunctionType,
    IndexType,
    TensorType,
    UnitAttr,
    i1,
)
from xdsl.ir import Attribute, Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek
from ...mlir_api import types as shaped
from ...ops.inference import type_of
from ...syntax import pieces
from ...syntax.keywords import EnumField
from ...syntax.loops import Carried, print_carried
from ...syntax.pieces import write
from ...syntax.protocol import Out
from ...syntax.regions import RegionRules
from ..builtin.while_loops import WhileSyntax

_FLAG = TensorType(i1, [])
_ENUMS = {
    field.attribute: field
    for field in (
        EnumField("block_size", "BlockSize"),
        EnumField("mode", "ResizeMode"),
        EnumField("nan_mode", "NanPropagationMode"),
        EnumField("rounding_mode", "RoundingMode"),
    )
}


@native.syntax("tosa.apply_scale")
@native.syntax("tosa.argmax")
@native.syntax("tosa.cast_from_block_scaled")
@native.syntax("tosa.cast_to_block_scaled")
@native.syntax("tosa.clamp")
@native.syntax("tosa.matmul_t_block_scaled")
@native.syntax("tosa.max_pool2d")
@native.syntax("tosa.maximum")
@native.syntax("tosa.minimum")
@native.syntax("tosa.reduce_max")
@native.syntax("tosa.reduce_min")
@native.syntax("tosa.rescale")
@native.syntax("tosa.resize")
class WithEnums:
    """Their dictionaries spell enums as bare keywords."""

    @staticmethod
    def parse(parser: Parser, op_class: Any) -> Operation:
        start, attributes = parser.pos, dict[str, Attribute]()

        def parse_entry() -> None:
            name = parser.parse_identifier_or_str_literal()
            if name in attributes:
                parser.raise_error(f"'{name}' is given twice", start)
            is_enum = name in _ENUMS and name in op_class._layout.property_names
            if not parser.parse_optional_punctuation("="):
                attributes[name] = UnitAttr()
            elif is_enum and peek(parser)[:1] != "#":
                attributes.update(_ENUMS[name].parse(parser, op_class))
            else:
                attributes[name] = parser.parse_attribute()

        names = pieces.parse_operands(parser)
        parser.parse_optional_comma_separated_list(parser.Delimiter.BRACES, parse_entry)
        type = pieces.parse_colon_type(parser, FunctionType)
        op: Operation = op_class.create(
            operands=parser.resolve_operands(names, type.inputs.data, start),
            result_types=type.outputs.data,
            attributes=attributes,
        )
        return op

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        write(printer, " ", op.operands)
        entries = pieces.unspelt_attributes(op)
        pieces.require(_ENUMS.keys().isdisjoint(op.attributes), "MLIR expects an enum")
        for index, (name, value) in enumerate(entries.items()):
            pieces.require(name.isidentifier(), "MLIR reads only bare keys here")
            write(printer, ", " if index else " {", name, " = ")
            write(printer, _ENUMS[name].keyword(op) if name in _ENUMS else value)
        printer.print_string("} : " if entries else " : ")
        printer.print_function_type(op.operand_types, op.result_types)


@native.syntax("tosa.cond_if")
class If:
    """`%condition (%a = %x) : type (types) -> types {...} else {...}`

    Before MLIR 22, the result types follow the condition at once.
    """

    _RULES = RegionRules()

    @classmethod
    def parse(cls, parser: Parser, op_class: Any) -> Operation:
        start, condition = parser.pos, parser.parse_unresolved_operand()
        has_inputs = peek(parser) == "("
        # Each region names its arguments again.
        names = [name for _, name in Carried.parse_assignments(parser)]
        types = [pieces.parse_colon_type(parser) if op_class._release >= 22 else _FLAG]
        if has_inputs:
            signature = parser.parse_function_type()
            types += signature.inputs
            results = list(signature.outputs)
        else:
            results = pieces.parse_result_types(parser)
        op: Operation = op_class.create(
            operands=parser.resolve_operands([condition, *names], types, start),
            result_types=results,
            regions=cls._RULES.parse_branches(parser),
            attributes=pieces.parse_attributes(parser),
        )
        return op

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        condition, *inputs = op.operands
        write(printer, " ", condition)
        print_carried(printer, " ", pieces.entry_arguments(op), inputs)
        if op._release >= 22:
            write(printer, " : ", condition.type)
        else:
            pieces.require(op.operand_types == (_FLAG,), "only a scalar condition fits")
        if inputs:
            printer.print_string(" ")
            printer.print_function_type(pieces.types_of(inputs), op.result_types)
        else:
            pieces.print_result_types(printer, op.result_types)
        cls._RULES.print_branches(printer, op)
        pieces.print_attributes(printer, op)


def _shape_attribute(shape: Sequence[int]) -> Attribute:
    sizes = [-1 if size == DYNAMIC_INDEX else size for size in shape]
    type = TensorType(IndexType(), [len(sizes)])
    return DenseIntOrFPElementsAttr.from_list(type, sizes)


@native.directive("mlir::tosa::VariableOpTypeOrInitialValue")
class TypeOrInitialValue:
    @staticmethod
    def parse(
        parser: Parser, shape: Out[Any], element: Out[Any], value: Out[Any]
    ) -> None:
        start = parser.pos
        if parser.parse_optional_punctuation("="):
            value.value = parser.parse_attribute()
            type = type_of(value.value)
        else:
            type = pieces.parse_colon_type(parser)
        if type is None or not shaped.has_rank(type):
            parser.raise_error("expected a ranked type", start)
        shape.value = _shape_attribute(shaped.shape(type))
        element.value = shaped.element_type(type)

    @staticmethod
    def print(printer: Printer, shape: Any, element: Attribute, value: Any) -> None:
        found = [DYNAMIC_INDEX if size == -1 else size for size in shape.get_values()]
        type = TensorType(element, found)
        pieces.require(shape == _shape_attribute(found), "the shape has another type")
        if value is None:
            write(printer, ": ", type)
        else:
            pieces.require(type_of(value) == type, "the value has another type")
            write(printer, "= ", value)


@native.syntax("tosa.while_loop")
class While(WhileSyntax):
    pass
