"""The syntax that the `memref` dialect has in C++."""

from typing import Any

from xdsl.dialects.builtin import (
    AffineMapAttr,
    IndexType,
    IntegerAttr,
    MemRefType,
    TensorType,
    UnitAttr,
    i1,
    i32,
)
from xdsl.ir import Attribute, Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek
from ...syntax import pieces
from ...syntax.pieces import require, write
from ...syntax.protocol import Out
from ...syntax.regions import RegionRules


@native.directive("mlir::memref::GlobalMemrefOpTypeAndInitialValue")
class TypeAndInitialValue:
    @staticmethod
    def parse(parser: Parser, type: Out[Any], value: Out[Any]) -> None:
        start = parser.pos
        type.value = memref = parser.parse_type()
        if not isinstance(memref, MemRefType) or not memref.has_static_shape():
            parser.raise_error(
                f"expected a memref of static shape, but got {memref}", start
            )
        if not parser.parse_optional_punctuation("="):
            return
        if parser.parse_optional_keyword("uninitialized"):
            value.value = UnitAttr()
        else:
            value.value = pieces.parse_elements(parser, _tensor_like(memref))

    @staticmethod
    def print(printer: Printer, type: Any, value: Any) -> None:
        require(type.has_static_shape(), "the shape is not static")
        printer.print_attribute(type)
        if isinstance(value, UnitAttr):
            printer.print_string(" = uninitialized")
        elif value is not None:
            printer.print_string(" = ")
            pieces.print_elements(printer, value, _tensor_like(type))


def _tensor_like(memref: Any) -> Attribute:
    return TensorType(memref.element_type, memref.shape)


@native.syntax("memref.alloca_scope")
class AllocaScope:
    _RULES = RegionRules(has_block=True, terminator="memref.alloca_scope.return")

    @classmethod
    def parse(cls, parser: Parser, op_class: type[Operation]) -> Operation:
        return op_class.create(
            result_types=pieces.parse_result_types(parser),
            regions=[cls._RULES.parse(parser)],
            attributes=pieces.parse_attributes(parser),
        )

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        pieces.print_result_types(printer, op.result_types, parenthesised=True)
        printer.print_string(" ")
        cls._RULES.print(printer, op.regions[0])
        pieces.print_attributes(printer, op)


@native.syntax("memref.generic_atomic_rmw")
class GenericAtomicRMW:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        memref = parser.parse_unresolved_operand()
        indices = pieces.parse_indices(parser)
        type = pieces.parse_colon_type(parser, MemRefType)
        return op_class.create(
            operands=[parser.resolve_operand(memref, type), *indices],
            result_types=[type.element_type],
            regions=[parser.parse_region()],
            attributes=pieces.parse_attributes(parser),
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        write(printer, " ", op.memref, "[", op.indices, "] : ", op.memref.type, " ")
        printer.print_region(op.regions[0])
        pieces.print_attributes(printer, op)


@native.syntax("memref.prefetch")
class Prefetch:
    """`%m[%i], read, locality<3>, data : type`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        memref = parser.parse_unresolved_operand()
        indices = pieces.parse_indices(parser)
        parser.parse_punctuation(",")
        is_write = parser.parse_keyword_in(("read", "write")) == "write"
        parser.parse_punctuation(",")
        parser.parse_keyword("locality")
        with parser.in_angle_brackets():
            locality = parser.parse_integer()
        parser.parse_punctuation(",")
        is_data = parser.parse_keyword_in(("data", "instr")) == "data"
        return op_class.create(
            attributes=pieces.parse_attributes(parser),
            operands=[
                parser.resolve_operand(memref, pieces.parse_colon_type(parser)),
                *indices,
            ],
            properties={
                "isDataCache": IntegerAttr(is_data, i1),
                "isWrite": IntegerAttr(is_write, i1),
                "localityHint": IntegerAttr(locality, i32),
            },
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(not op.attributes, "MLIR reads no attributes here")
        access = "write" if op.isWrite.value.data else "read"
        cache = "data" if op.isDataCache.value.data else "instr"
        write(printer, " ", op.memref, "[", op.indices, f"], {access}")
        write(
            printer,
            f", locality<{op.localityHint.value.data}>, {cache} : ",
            op.memref.type,
        )


@native.syntax("memref.transpose")
class Transpose:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        source = parser.parse_unresolved_operand()
        permutation = AffineMapAttr(parser.parse_affine_map())
        attributes = pieces.parse_attributes(parser) | {"permutation": permutation}
        operand = parser.resolve_operand(source, pieces.parse_colon_type(parser))
        parser.parse_keyword("to")
        return op_class.create(
            operands=[operand],
            result_types=[parser.parse_type()],
            attributes=attributes,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        write(printer, " ", op.operands, f" {op.permutation.data}")
        pieces.print_attributes(printer, op, ["permutation"])
        write(printer, " : ", op.operand_types, " to ", op.result_types)


@native.syntax("memref.dma_start")
class DmaStart:
    """`%from[...], %to[...], %count, %tag[...], %stride, %each : three memref types`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start = parser.pos
        entries = parser.parse_list(
            parser.Delimiter.NONE, lambda: _parse_dma_entry(parser)
        )
        attributes = pieces.parse_attributes(parser)
        parser.parse_punctuation(":")
        types = pieces.parse_types(parser)
        places = [
            index for index, (_, indices) in enumerate(entries) if indices is not None
        ]
        if places != [0, 1, 3] or len(entries) not in (4, 6) or len(types) != 3:
            parser.raise_error("expected a source, a target, a count and a tag", start)
        operands = []
        for name, indices in entries:
            type = IndexType() if indices is None else types.pop(0)
            operands += [parser.resolve_operand(name, type), *(indices or ())]
        return op_class.create(operands=operands, attributes=attributes)

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        remaining, memrefs, indices = list(op.operands), [], []
        for place in range(4):
            write(printer, ", " if place else " ", first := remaining.pop(0))
            if place == 2:
                indices.append(first)
                continue
            rank = first.type.get_num_dims()
            own, remaining = remaining[:rank], remaining[rank:]
            write(printer, "[", own, "]")
            memrefs.append(first.type)
            indices += own
        require(len(remaining) in (0, 2), "a stride takes two operands")
        require(
            all(v.type == IndexType() for v in indices + remaining), "expected indices"
        )
        write(printer, ", " * bool(remaining), remaining)
        require(not op.attributes, "MLIR reads no attributes here")
        write(printer, " : ", memrefs)


def _parse_dma_entry(parser: Parser) -> tuple[Any, list[Any] | None]:
    name = parser.parse_unresolved_operand()
    is_indexed = peek(parser) == "["
    return name, pieces.parse_indices(parser) if is_indexed else None
