"""The syntax that the `spirv` dialect's commonest ops have in C++."""

from typing import Any

from xdsl.dialects.builtin import (
    FunctionType,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    VectorType,
    i32,
)
from xdsl.ir import Attribute, Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek
from ...syntax import pieces
from ...syntax.keywords import EnumField
from ...syntax.pieces import require, write
from ...syntax.protocol import Out
from ...syntax.regions import RegionRules
from ...syntax.signatures import Signature, print_attributes_and_body, print_signature
from .types import PointerType

_CONTROL = EnumField("function_control", "FunctionControl")
_MODELS = EnumField("addressing_model", "AddressingModel"), EnumField(
    "memory_model", "MemoryModel"
)
_STORAGE = EnumField("storage_class", "StorageClass")
_BLOCK = RegionRules(has_block=True)


def parse_called(parser: Parser, keyword: str) -> list[Attribute]:
    """The arguments of `keyword(...)`, if that is there."""
    if not parser.parse_optional_keyword(keyword):
        return []
    return parser.parse_list(parser.Delimiter.PAREN, parser.parse_attribute)


def _as_i32(attribute: Any) -> Attribute:
    return IntegerAttr(attribute.value.data, i32)


@native.syntax("spirv.module")
class Module:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        name = parser.parse_optional_symbol_name()
        spelt: dict[str, Attribute] = {} if name is None else {"sym_name": name}
        for model in _MODELS:
            spelt |= model.parse(parser, op_class)
        if parser.parse_optional_keyword("requires"):
            spelt["vce_triple"] = parser.parse_attribute()
        attributes = pieces.parse_attributes(parser, keyword=True)
        return op_class.create(
            attributes=attributes | spelt, regions=[_BLOCK.parse(parser)]
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        if op.sym_name is not None:
            write(printer, " ", SymbolRefAttr(op.sym_name))
        write(printer, *(model.spaced(op) for model in _MODELS))
        if op.vce_triple is not None:
            write(printer, " requires ", op.vce_triple)
        spelt = ["addressing_model", "memory_model", "sym_name", "vce_triple"]
        pieces.print_attributes(printer, op, spelt, keyword=True)
        printer.print_string(" ")
        _BLOCK.print(printer, op.regions[0])


@native.syntax("spirv.ARM.Graph")
@native.syntax("spirv.func")
class Func:
    """A graph has no control."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        name, signature = parser.parse_symbol_name(), Signature.parse(parser)
        has_control = hasattr(op_class, _CONTROL.attribute)
        attributes = signature.with_attributes(
            parser,
            sym_name=name,
            function_type=FunctionType.from_lists(signature.inputs, signature.outputs),
            **(_CONTROL.parse(parser, op_class) if has_control else {}),
        )
        return op_class.create(
            attributes=attributes, regions=[signature.parse_body(parser)]
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        write(printer, " ", SymbolRefAttr(op.sym_name))
        print_signature(
            printer, op, op.function_type.inputs.data, op.function_type.outputs.data
        )
        spelt = ["function_type", "sym_name"]
        if hasattr(type(op), _CONTROL.attribute):
            printer.print_string(f' "{_CONTROL.keyword(op)}"')
            spelt.append(_CONTROL.attribute)
        print_attributes_and_body(printer, op, spelt)


def _parse_decorations(parser: Parser) -> dict[str, Attribute]:
    spelt: dict[str, Attribute] = {}
    if numbers := parse_called(parser, "bind"):
        spelt["descriptor_set"], spelt["binding"] = map(_as_i32, numbers)
    elif names := parse_called(parser, "built_in"):
        (spelt["built_in"],) = names
    return pieces.parse_attributes(parser) | spelt


def _print_decorations(printer: Printer, op: Any, *spelt: str) -> None:
    entries = op.properties | op.attributes
    numbers = [entries.get("descriptor_set"), entries.get("binding")]
    if all(
        isinstance(number, IntegerAttr) and number.type == i32 for number in numbers
    ):
        write(printer, " bind(", [str(number.value.data) for number in numbers], ")")
        spelt += ("descriptor_set", "binding")
    elif isinstance(entries.get("built_in"), StringAttr):
        write(printer, " built_in(", entries["built_in"], ")")
        spelt += ("built_in",)
    pieces.print_attributes(printer, op, spelt)


@native.syntax("spirv.Variable")
class Variable:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        names = (
            pieces.parse_operands(parser, "()")
            if parser.parse_optional_keyword("init")
            else []
        )
        attributes, type = _parse_decorations(parser), pieces.parse_colon_type(
            parser, PointerType
        )
        return op_class.create(
            operands=pieces.resolve(parser, names, type.pointee_type),
            result_types=[type],
            attributes=attributes | _STORAGE.property(op_class, type.storage_class),
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        type = op.pointer.type
        require(
            _STORAGE.keyword(op) == type.storage_class, "the storage classes differ"
        )
        if op.initializer is not None:
            require(
                op.initializer.type == type.pointee_type, "the value has another type"
            )
            write(printer, " init(", op.initializer, ")")
        _print_decorations(printer, op, "storage_class")
        write(printer, " : ", type)


@native.syntax("spirv.GlobalVariable")
class GlobalVariable:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        spelt: dict[str, Attribute] = {"sym_name": parser.parse_symbol_name()}
        if symbols := parse_called(parser, "initializer"):
            (spelt["initializer"],) = symbols
        spelt |= _parse_decorations(parser)
        return op_class.create(
            attributes=spelt | {"type": pieces.parse_colon_type(parser)}
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        write(printer, " ", SymbolRefAttr(op.sym_name))
        if op.initializer is not None:
            write(printer, " initializer(", op.initializer, ")")
        _print_decorations(printer, op, "initializer", "sym_name", "type")
        write(printer, " : ", op.properties["type"])


def _parse_access(
    parser: Parser, op_class: Any, prefix: str = ""
) -> dict[str, Attribute]:
    """`["Aligned", 4]`, if that is there."""
    if not parser.parse_optional_punctuation("["):
        return {}
    spelt = EnumField(f"{prefix}memory_access", "MemoryAccess").parse(parser, op_class)
    if parser.parse_optional_punctuation(","):
        spelt[f"{prefix}alignment"] = IntegerAttr(parser.parse_integer(), i32)
    parser.parse_punctuation("]")
    return spelt


def _access_text(op: Any, prefix: str = "") -> str:
    field = EnumField(f"{prefix}memory_access", "MemoryAccess")
    alignment = op.properties.get(f"{prefix}alignment")
    keyword = field.keyword(op) if field.attribute in op.properties else ""
    is_aligned = "Aligned" in keyword
    require(is_aligned == (alignment is not None), "the alignment has no place")
    number = f", {alignment.value.data}" if is_aligned else ""
    return keyword and f' ["{keyword}"{number}]'


@native.syntax("spirv.CopyMemory")
class CopyMemory:
    """`"Function" %target, "Function" %source ["Volatile"], ["Aligned", 4] : type`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        target = parser.parse_str_literal(), parser.parse_unresolved_operand()
        parser.parse_punctuation(",")
        source = parser.parse_str_literal(), parser.parse_unresolved_operand()
        spelt = _parse_access(parser, op_class)
        if parser.parse_optional_punctuation(","):
            spelt |= _parse_access(parser, op_class, "source_")
        type = pieces.parse_colon_type(parser)
        return op_class.create(
            operands=[
                parser.resolve_operand(name, PointerType(type, storage))
                for storage, name in (target, source)
            ],
            attributes=pieces.parse_attributes(parser) | spelt,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        target, source = op.operand_types
        is_whole = target.pointee_type == source.pointee_type and not op.attributes
        require(is_whole, "the form loses part")
        write(printer, f' "{target.storage_class}" ', op.target)
        write(printer, f', "{source.storage_class}" ', op.source, _access_text(op))
        if access := _access_text(op, "source_"):
            printer.print_string(f",{access}")
        write(printer, " : ", target.pointee_type)


@native.syntax("spirv.Load")
@native.syntax("spirv.Store")
class Access:
    """`"Function" %pointer, %value ["Aligned", 4] : type`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start, storage = parser.pos, parser.parse_str_literal()
        names, spelt = pieces.parse_operands(parser), _parse_access(parser, op_class)
        attributes, type = pieces.parse_attributes(parser), pieces.parse_colon_type(
            parser
        )
        is_load = op_class.name == "spirv.Load"
        types = [PointerType(type, storage), *[type] * (not is_load)]
        return op_class.create(
            operands=parser.resolve_operands(names, types, start),
            result_types=[type] * is_load,
            attributes=attributes | spelt,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        pointer, type = op.ptr.type, op.value.type
        require(
            pointer.pointee_type == type and not op.attributes, "the form loses part"
        )
        write(printer, f' "{pointer.storage_class}" ', op.operands)
        write(printer, _access_text(op), " : ", type)


@native.syntax("spirv.INTEL.SubgroupBlockWrite")
class BlockWrite:
    """`"StorageBuffer" %pointer, %value : type`. The pointer is to one element."""

    @staticmethod
    def _pointee(type: Attribute) -> Attribute:
        return type.element_type if isinstance(type, VectorType) else type

    @classmethod
    def parse(cls, parser: Parser, op_class: type[Operation]) -> Operation:
        start, storage = parser.pos, parser.parse_str_literal()
        names, type = pieces.parse_operands(parser), pieces.parse_colon_type(parser)
        types = [PointerType(cls._pointee(type), storage), type]
        return op_class.create(operands=parser.resolve_operands(names, types, start))

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        pointer, type = op.operand_types
        is_whole = pointer.pointee_type == cls._pointee(type) and not op.attributes
        require(is_whole, "the form loses part")
        write(printer, f' "{pointer.storage_class}" ', op.operands, " : ", type)


@native.syntax("spirv.GL.FClamp")
@native.syntax("spirv.GL.Fma")
@native.syntax("spirv.GL.SClamp")
@native.syntax("spirv.GL.UClamp")
class OneType:
    """`%a, %b : type`, or if the types differ the generic form's tail."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start, is_mixed = parser.pos, peek(parser) == "("
        names = pieces.parse_operands(parser, "()" * is_mixed)
        attributes = parser.parse_optional_properties_dict()
        attributes |= pieces.parse_attributes(parser)
        type = pieces.parse_colon_type(parser, FunctionType if is_mixed else Attribute)
        inputs = type.inputs.data if is_mixed else [type] * len(names)
        return op_class.create(
            operands=parser.resolve_operands(names, inputs, start),
            result_types=type.outputs.data if is_mixed else [type],
            attributes=attributes,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(len({*op.operand_types, *op.result_types}) == 1, "the types differ")
        write(printer, " ", op.operands)
        pieces.print_attributes(printer, op)
        write(printer, " : ", op.result_types)


@native.directive("mlir::spirv::ImageOperands")
class ImageOperands:
    @staticmethod
    def parse(parser: Parser, operands: Out[Any]) -> None:
        if parser.parse_optional_punctuation("["):
            make: Any = parser.ctx.get_attr("spirv.image_operands")
            operands.value = make(parser.parse_str_literal())
            parser.parse_punctuation("]")

    @staticmethod
    def print(printer: Printer, operands: Any) -> None:
        if operands is not None:
            printer.print_string(f'["{operands.value}"]')
