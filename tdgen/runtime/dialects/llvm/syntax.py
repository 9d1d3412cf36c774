"""The syntax that the `llvm` dialect's commonest ops have in C++."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import (
    DenseArrayBase,
    FunctionType,
    IntegerAttr,
    StringAttr,
    VectorType,
    i1,
    i8,
    i32,
)
from xdsl.ir import Attribute, Operation, Region, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek
from ...definitions.enums import parse_optional_enum
from ...syntax import pieces
from ...syntax.keywords import EnumField
from ...syntax.pieces import require, write
from ...syntax.protocol import Out
from ...syntax.rows import enum_of, make_case
from ...syntax.signatures import Signature, print_attributes_and_body, print_signature
from ..builtin.switches import parse_cases, parse_unresolved_target, print_cases
from .types import pointee_text

_LINKAGE = EnumField("linkage", "Linkage", "external")
_VISIBILITY = EnumField("visibility_", "Visibility", 0)
_UNNAMED = EnumField("unnamed_addr", "UnnamedAddr", 0)
_CONVENTION = EnumField("CConv", "CConv", "ccc")
# The index of `getelementptr` that marks the place of a value.
_DYNAMIC = -(2**31)


def _type(parser: Parser, mnemonic: str, *parameters: object) -> Attribute:
    make: Any = parser.ctx.get_type(f"llvm.{mnemonic}")
    built: Attribute = make(*parameters)
    return built


def _parse_keywords(
    parser: Parser, op_class: Any, *fields: EnumField
) -> dict[str, Attribute]:
    return {k: v for field in fields for k, v in field.parse(parser, op_class).items()}


def _parse_comdat(parser: Parser) -> dict[str, Attribute]:
    if not parser.parse_optional_keyword("comdat"):
        return {}
    with parser.in_parens():
        return {"comdat": parser.parse_attribute()}


def _print_comdat(printer: Printer, op: Any) -> None:
    if "comdat" in op.properties:
        write(printer, " comdat(", op.properties["comdat"], ")")


@native.syntax("llvm.func", having="$unnamed_addr")
class Func:
    _KEYWORDS = (_LINKAGE, _VISIBILITY, _UNNAMED, _CONVENTION)

    @classmethod
    def parse(cls, parser: Parser, op_class: type[Operation]) -> Operation:
        spelt = _parse_keywords(parser, op_class, *cls._KEYWORDS)
        spelt["sym_name"], start = parser.parse_symbol_name(), parser.pos
        signature = Signature.parse(parser, allow_variadic=True)
        if len(signature.outputs) > 1:
            parser.raise_error("expected zero or one function result", start)
        result = (
            signature.outputs[0]
            if signature.outputs
            else pieces.read_type(parser, "!llvm.void")
        )
        spelt["function_type"] = _type(
            parser, "func", result, signature.inputs, signature.is_variadic
        )
        if parser.parse_optional_keyword("vscale_range"):
            bounds = parser.parse_list(parser.Delimiter.PAREN, parser.parse_integer)
            make: Any = parser.ctx.get_attr("llvm.vscale_range")
            spelt["vscale_range"] = make(*(IntegerAttr(n, i32) for n in bounds))
        attributes = signature.with_attributes(parser, **spelt, **_parse_comdat(parser))
        return op_class.create(
            attributes=attributes, regions=[signature.parse_body(parser)]
        )

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        printer.print_string("".join(field.spaced(op) for field in cls._KEYWORDS) + " ")
        printer.print_symbol_name(op.sym_name)
        type = op.function_type
        outputs = [] if type.returnType.name == "llvm.void" else [type.returnType]
        print_signature(printer, op, type.params, outputs, is_variadic=type.varArg)
        if (bounds := op.properties.get("vscale_range")) is not None:
            low, high = bounds.minRange.value.data, bounds.maxRange.value.data
            require(bounds.minRange.type == bounds.maxRange.type == i32, "expected i32")
            printer.print_string(f" vscale_range({low}, {high})")
        _print_comdat(printer, op)
        spelt = [field.attribute for field in cls._KEYWORDS]
        spelt += ("sym_name", "function_type", "vscale_range", "comdat")
        print_attributes_and_body(printer, op, spelt)


def _has_two_orders(op_class: Any) -> bool:
    """Such a release prints `thread_local` before `unnamed_addr`, and reads it after."""
    return bool(op_class._release < 21)


def _parse_global_name(parser: Parser, op_class: Any) -> dict[str, Attribute]:
    """The keywords of a global or an alias, and then its name."""
    spelt = _parse_keywords(parser, op_class, _LINKAGE, _VISIBILITY)
    spelt |= pieces.parse_flag(parser, "thread_local", "thread_local_")
    spelt |= _UNNAMED.parse(parser, op_class)
    if _has_two_orders(op_class) and "thread_local_" not in spelt:
        spelt |= pieces.parse_flag(parser, "thread_local", "thread_local_")
    if "constant" in op_class._layout.property_names:
        spelt |= pieces.parse_flag(parser, "constant")
    return spelt | {"sym_name": parser.parse_symbol_name()}


def _print_global_name(printer: Printer, op: Any) -> list[str]:
    """It gives the attributes that it has spelt."""
    present, unnamed = op.properties, _UNNAMED.spaced(op)
    if unnamed and "thread_local_" in present:
        require(not _has_two_orders(type(op)), "MLIR may want another order")
    printer.print_string((_LINKAGE.spaced(op) or " external") + _VISIBILITY.spaced(op))
    printer.print_string(" thread_local" * ("thread_local_" in present))
    printer.print_string(unnamed + " constant" * ("constant" in present) + " ")
    printer.print_symbol_name(op.sym_name)
    names = "constant linkage sym_name thread_local_ unnamed_addr visibility_"
    return [name for name in names.split() if name in present]


@native.syntax("llvm.mlir.global", having="$visibility_")
class Global:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        spelt = _parse_global_name(parser, op_class)
        with parser.in_parens():
            if (value := parser.parse_optional_attribute()) is not None:
                spelt["value"] = value
        spelt |= _parse_comdat(parser)
        attributes, body = pieces.parse_attributes(parser), None
        if isinstance(value, StringAttr) and peek(parser) != ":":
            size = len(value.data.encode(errors="surrogateescape"))
            spelt["global_type"] = _type(parser, "array", i8, size)
        else:
            spelt["global_type"] = pieces.parse_colon_type(parser)
            body = parser.parse_optional_region()
        return op_class.create(
            attributes=attributes | spelt, regions=[body or Region()]
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        spelt, present = _print_global_name(printer, op), op.properties
        write(printer, "(", [present["value"]] if "value" in present else [], ")")
        _print_comdat(printer, op)
        pieces.print_attributes(printer, op, [*spelt, "comdat", "global_type", "value"])
        write(printer, " : ", op.global_type)
        if op.regions[0].first_block is not None:
            printer.print_string(" ")
            printer.print_region(op.regions[0])


@native.syntax("llvm.mlir.alias")
class Alias:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        spelt = _parse_global_name(parser, op_class)
        attributes = pieces.parse_attributes(parser)
        spelt["alias_type"] = pieces.parse_colon_type(parser)
        return op_class.create(
            attributes=attributes | spelt, regions=[parser.parse_region()]
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        spelt = _print_global_name(printer, op)
        pieces.print_attributes(printer, op, [*spelt, "alias_type"])
        write(printer, " : ", op.alias_type, " ")
        printer.print_region(op.regions[0])


@native.directive("mlir::LLVM::LLVMLinkage")
class Linkage:
    @staticmethod
    def parse(parser: Parser, linkage: Out[Any]) -> None:
        member = parse_optional_enum(parser, enum_of(parser, "llvm.linkage"))
        case = "external" if member is None else member
        linkage.value = make_case(parser, "llvm.linkage", case)

    @staticmethod
    def print(printer: Printer, linkage: Any) -> None:
        printer.print_string(str(linkage.linkage))


def _comparison_type(type: Attribute) -> Attribute:
    return (
        VectorType(i1, type.shape, type.scalable_dims)
        if isinstance(type, VectorType)
        else i1
    )


@native.syntax("llvm.fcmp")
@native.syntax("llvm.icmp")
class Compare:
    @staticmethod
    def _predicate(name: str) -> EnumField:
        return EnumField(
            "predicate", "ICmpPredicate" if name == "llvm.icmp" else "FCmpPredicate"
        )

    @classmethod
    def parse(cls, parser: Parser, op_class: type[Operation]) -> Operation:
        predicate = cls._predicate(op_class.name).parse(parser, op_class)
        names, attributes = pieces.parse_operands(parser), pieces.parse_attributes(
            parser
        )
        type = pieces.parse_colon_type(parser)
        return op_class.create(
            operands=pieces.resolve(parser, names, type),
            result_types=[_comparison_type(type)],
            attributes=attributes | predicate,
        )

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        type = op.lhs.type
        require(
            op.rhs.type == type and op.res.type == _comparison_type(type),
            "types differ",
        )
        write(printer, f' "{cls._predicate(op.name).keyword(op)}" ', op.operands)
        pieces.print_attributes(printer, op, ["predicate"])
        write(printer, " : ", type)


@native.syntax("llvm.alloca")
class Alloca:
    @staticmethod
    def parse(parser: Parser, op_class: Any) -> Operation:
        spelt, start = pieces.parse_flag(parser, "inalloca"), parser.pos
        count = parser.parse_unresolved_operand()
        parser.parse_keyword("x")
        spelt["elem_type"] = parser.parse_type()
        attributes = pieces.parse_attributes(parser)
        if _is_zero(attributes.get("alignment")):
            del attributes["alignment"]
        type = pieces.parse_colon_type(parser, FunctionType)
        if not op_class.elem_type.is_required and any(map(pointee_text, type.outputs)):
            del spelt["elem_type"]
        op: Operation = op_class.create(
            operands=parser.resolve_operands([count], type.inputs.data, start),
            result_types=type.outputs.data,
            attributes=attributes | spelt,
        )
        return op

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(
            not _is_zero(op.properties.get("alignment")), "MLIR drops a zero alignment"
        )
        require("elem_type" in op.properties, "only the pointer names its element")
        write(printer, " inalloca" * ("inalloca" in op.properties), " ", op.operands)
        write(printer, " x ", op.elem_type)
        pieces.print_attributes(printer, op, ["elem_type", "inalloca"])
        printer.print_string(" : ")
        printer.print_function_type(op.operand_types, op.result_types)


def _is_zero(attribute: Attribute | None) -> bool:
    return isinstance(attribute, IntegerAttr) and attribute.value.data == 0


@native.directive("mlir::LLVM::GEPIndices", having="$rawConstantIndices")
class GEPIndices:
    @staticmethod
    def parse(parser: Parser, values: Out[list[Any]], constants: Out[Any]) -> None:
        def parse_index() -> int:
            if operand := parser.parse_optional_unresolved_operand():
                values.value.append(operand)
                return _DYNAMIC
            return parser.parse_integer(allow_boolean=False)

        is_empty = peek(parser) == "]"
        numbers = (
            [] if is_empty else parser.parse_list(parser.Delimiter.NONE, parse_index)
        )
        constants.value = DenseArrayBase.from_list(i32, numbers)

    @staticmethod
    def print(printer: Printer, values: Sequence[SSAValue], constants: Any) -> None:
        numbers, remaining = constants.get_values(), iter(values)
        require(
            numbers and numbers.count(_DYNAMIC) == len(values), "indices do not match"
        )
        write(printer, [next(remaining) if n == _DYNAMIC else str(n) for n in numbers])


def _member_type(container: Any, position: Any) -> Attribute:
    for index in position.get_values():
        is_array = container.name == "llvm.array"
        count = container.numElements if is_array else len(container.body)
        if not 0 <= index < count:
            raise ValueError(f"position {index} is out of bounds for {container}")
        container = container.elementType if is_array else container.body[index]
    member: Attribute = container
    return member


@native.directive("mlir::LLVM::InsertExtractValueElementType")
class MemberType:
    @staticmethod
    def parse(parser: Parser, type: Out[Any], container: Any, position: Any) -> None:
        type.value = _member_type(container, position)

    @staticmethod
    def print(printer: Printer, type: Attribute, container: Any, position: Any) -> None:
        require(
            type == _member_type(container, position), "the member has another type"
        )


def _shuffled(source: Any, mask: Any) -> Attribute:
    return VectorType(source.element_type, [len(mask)], source.scalable_dims)


@native.directive("mlir::LLVM::ShuffleType")
class ShuffleType:
    @staticmethod
    def parse(parser: Parser, source: Any, result: Out[Any], mask: Any) -> None:
        result.value = _shuffled(source, mask)

    @staticmethod
    def print(printer: Printer, source: Any, result: Attribute, mask: Any) -> None:
        require(result == _shuffled(source, mask), "the result has another type")


@native.directive("mlir::LLVM::SwitchOpCases", having="`[`")
class BareCases:
    """For a format that has the brackets itself."""

    @staticmethod
    def parse(parser: Parser, flag_type: Any, *outs: Out[Any]) -> None:
        if peek(parser) != "]":
            parse_cases(parser, flag_type, *outs)

    @staticmethod
    def print(printer: Printer, flag_type: Any, *arguments: Any) -> None:
        values, blocks, operands, _ = arguments
        if values is not None or blocks or operands:
            print_cases(printer, flag_type, values, blocks, operands)


@native.directive("mlir::LLVM::SwitchOpCases")
class Cases:
    @staticmethod
    def parse(parser: Parser, flag_type: Any, *outs: Out[Any]) -> None:
        parser.parse_punctuation("[")
        BareCases.parse(parser, flag_type, *outs)
        parser.parse_punctuation("]")

    @staticmethod
    def print(printer: Printer, flag_type: Any, *arguments: Any) -> None:
        printer.print_string("[")
        BareCases.print(printer, flag_type, *arguments)
        printer.print_string("]")


@native.directive("mlir::LLVM::IndirectBrOpSucessors")
class Destinations:
    """`[^block, ^block(%a : i32)]`"""

    @staticmethod
    def parse(parser: Parser, _: Any, *columns: Out[list[Any]]) -> None:
        square = parser.Delimiter.SQUARE
        for row in parser.parse_list(square, lambda: parse_unresolved_target(parser)):
            for column, entry in zip(columns, row, strict=True):
                column.value.append(entry)

    @staticmethod
    def print(printer: Printer, _: Any, blocks: Any, operands: Any, types: Any) -> None:
        printer.print_string("[")
        for index, (block, passed) in enumerate(zip(blocks, operands, strict=True)):
            printer.print_string(f"{',' * bool(index)}\n  ")
            pieces.print_target(printer, block, passed)
        printer.print_string("\n]" if blocks else "]")
