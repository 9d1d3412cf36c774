"""The syntax that the `vector` dialect has in C++."""

from functools import cache
from typing import Any

from xdsl.dialects.builtin import (
    AffineMapAttr,
    ArrayAttr,
    BoolAttr,
    DictionaryAttr,
    TensorType,
    VectorType,
    i1,
)
from xdsl.ir import Attribute, Operation
from xdsl.ir.affine import AffineDimExpr, AffineExpr, AffineMap
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax import pieces
from ...syntax.keywords import EnumField
from ...syntax.pieces import require, write
from ...syntax.regions import RegionRules
from ..builtin.iterator_types import parse_traits, spelled_iterators
from ..builtin.warps import WarpSyntax


def _minor_identity(base: Any, vector: Any) -> Attribute | None:
    """The map of a transfer that names none: the base's last dimensions, in order."""
    element = base.element_type
    rank, count = base.get_num_dims(), vector.get_num_dims()
    count -= element.get_num_dims() if isinstance(element, VectorType) else 0
    if rank == 0 and vector.get_shape() == (1,):
        return AffineMapAttr(AffineMap(0, 0, (AffineExpr.constant(0),)))
    if not 0 <= count <= rank:
        return None
    return _last_dimensions(rank, count)


@cache
def _last_dimensions(rank: int, count: int) -> Attribute:
    return AffineMapAttr(AffineMap.minor_identity(rank, count))


def _out_of_bounds(op_class: Any, map: Any) -> dict[str, Attribute]:
    """What a parser stores for a transfer that names no `in_bounds`."""
    if not op_class.in_bounds.is_required:
        return {}
    return {"in_bounds": _all_false(len(map.data.results))}


@cache
def _all_false(count: int) -> Attribute:
    return ArrayAttr([BoolAttr.from_bool(False)] * count)


def _mask_type(vector: Any, map: Any) -> Attribute:
    """A mask has the vector's dimensions, in the order that they have in memory."""
    results = enumerate(map.data.results)
    order = sorted((e.position, i) for i, e in results if isinstance(e, AffineDimExpr))
    shape = [vector.get_shape()[index] for _, index in order]
    scalable = [vector.scalable_dims.data[index] for _, index in order]
    return VectorType(i1, shape, ArrayAttr(scalable)) if order else VectorType(i1, [1])


@native.syntax("vector.transfer_read")
@native.syntax("vector.transfer_write")
class Transfer:
    """`%base[%i], %padding, %mask : base, vector`, or `%v, %base[%i], %mask : vector, base`."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start, is_read = parser.pos, op_class.name.endswith("read")
        leading = pieces.parse_operands(parser)
        indices = pieces.parse_indices(parser)
        trailing = (
            pieces.parse_operands(parser)
            if parser.parse_optional_punctuation(",")
            else []
        )
        attributes = pieces.parse_attributes(parser)
        parser.parse_punctuation(":")
        types: list[Any] = pieces.parse_types(parser)
        if len(types) != 2 or not isinstance(types[is_read], VectorType):
            parser.raise_error(
                "expected the types of a memref or tensor and a vector", start
            )
        vector, base = types[is_read], types[not is_read]
        if (
            map := attributes.get("permutation_map", _minor_identity(base, vector))
        ) is None:
            parser.raise_error(
                "expected a permutation_map, since the ranks differ", start
            )
        implied = {"permutation_map": map, **_out_of_bounds(op_class, map)}
        after = [base.element_type] * is_read
        after += [_mask_type(vector, map)] if len(trailing) > is_read else []
        before = parser.resolve_operands(leading, [base] if is_read else types, start)
        rest = parser.resolve_operands(trailing, after, start)
        groups = [
            *([v] for v in before),
            indices,
            *([v] for v in rest[:is_read]),
            rest[is_read:],
        ]
        return op_class.create(
            operands=[*before, *indices, *rest],
            result_types=[vector] if is_read else [base] * isinstance(base, TensorType),
            properties=pieces.segment_sizes(*groups),
            attributes=implied | attributes,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        is_read, map = op.name.endswith("read"), op.permutation_map
        leading = list(op.operands)[: 2 - is_read]
        trailing = list(op.operands)[len(leading) + len(op.indices) :]
        base, vector = leading[-1].type, (op.results if is_read else leading)[0].type
        wanted = [base.element_type] * is_read
        if op.mask is not None:
            wanted.append(_mask_type(vector, map))
        require(
            pieces.types_of(trailing) == wanted, "the padding or mask has another type"
        )
        results = [base] * isinstance(base, TensorType)
        require(
            is_read or list(op.result_types) == results, "the result is not the base"
        )
        write(
            printer, " ", leading, "[", op.indices, "]", ", " * bool(trailing), trailing
        )
        implied = {
            "permutation_map": _minor_identity(base, vector),
            **_out_of_bounds(type(op), map),
        }
        require(
            implied.keys() <= op.properties.keys(), "'in_bounds' would read back as set"
        )
        if base.get_num_dims() == 0 < vector.get_num_dims():
            # MLIR leaves this map out, and then asks for it.
            del implied["permutation_map"]
        elided = [
            name for name, value in implied.items() if op.properties[name] == value
        ]
        pieces.print_attributes(printer, op, elided)
        write(printer, " : ", [base, vector] if is_read else [vector, base])


@native.syntax("vector.reduction", having="MLIR 16")
@native.syntax("vector.reduction", having="MLIR 17")
class Reduction:
    """`<add>, %vector, %acc : type into type`"""

    _KIND = EnumField("kind", "CombiningKind")

    @classmethod
    def parse(cls, parser: Parser, op_class: type[Operation]) -> Operation:
        with parser.in_angle_brackets():
            kind = cls._KIND.parse(parser, op_class)
        parser.parse_punctuation(",")
        start, names = parser.pos, pieces.parse_operands(parser)
        vector = pieces.parse_colon_type(parser)
        parser.parse_keyword("into")
        result = parser.parse_type()
        types = [vector, *[result] * (len(names) > 1)]
        return op_class.create(
            operands=parser.resolve_operands(names, types, start),
            result_types=[result],
            properties=kind,
        )

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        require(not op.attributes, "the form has no dictionary")
        require(op.acc is None or op.acc.type == op.dest.type, "types differ")
        write(printer, f" <{cls._KIND.keyword(op)}>, ", op.operands)
        write(printer, " : ", op.vector.type, " into ", op.dest.type)


@native.syntax("vector.contract")
class Contract:
    """`{traits} %lhs, %rhs, %acc : type, type into type`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        traits = parse_traits(parser, op_class, "vector.iterator_type")
        start, names = parser.pos, pieces.parse_operands(parser)
        attributes = pieces.parse_attributes(parser)
        parser.parse_punctuation(":")
        types = pieces.parse_types(parser)
        parser.parse_keyword("into")
        result = parser.parse_type()
        return op_class.create(
            operands=parser.resolve_operands(names, [*types[:2], result], start),
            result_types=[result],
            attributes=traits | attributes,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        *types, result = op.operand_types
        require(result == op.results[0].type, "the accumulator has another type")
        traits = dict(sorted((op.properties | spelled_iterators(op)).items()))
        write(printer, " ", DictionaryAttr(traits), " ", op.operands)
        pieces.print_attributes(printer, op, traits)
        write(printer, " : ", types, " into ", result)


def _outer_product(lhs: Any, rhs: Any) -> Attribute:
    factors = [lhs, rhs] if isinstance(rhs, VectorType) else [lhs]
    shape = [factor.get_shape()[0] for factor in factors]
    scalable = ArrayAttr(factor.scalable_dims.data[0] for factor in factors)
    return VectorType(lhs.element_type, shape, scalable)


@native.syntax("vector.outerproduct")
class OuterProduct:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start, names = parser.pos, pieces.parse_operands(parser)
        attributes = pieces.parse_attributes(parser)
        lhs = pieces.parse_colon_type(parser, VectorType)
        parser.parse_punctuation(",")
        rhs = parser.parse_type()
        result = _outer_product(lhs, rhs)
        types = [lhs, rhs, *[result] * (len(names) > 2)]
        return op_class.create(
            operands=parser.resolve_operands(names, types, start),
            result_types=[result],
            attributes=attributes,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        lhs, rhs, *others = op.operand_types + op.result_types
        require(
            set(others) == {_outer_product(lhs, rhs)}, "the result has another type"
        )
        write(printer, " ", op.operands)
        pieces.print_attributes(printer, op)
        write(printer, " : ", [lhs, rhs])


@native.syntax("vector.mask")
class Mask:
    """`%mask, %passthru { op } : type -> types`, where the op's results are yielded."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start, names = parser.pos, pieces.parse_operands(parser)
        body = RegionRules(has_block=True).parse(parser)
        last = body.blocks[0].last_op
        if last is None or last.name != "vector.yield":
            end = parser.ctx.get_op("vector.yield")
            body.blocks[0].add_op(end.create(operands=last.results if last else ()))
        attributes = pieces.parse_attributes(parser)
        mask = pieces.parse_colon_type(parser)
        results = pieces.parse_result_types(parser)
        types = [mask, *results[: len(names) > 1]]
        return op_class.create(
            operands=parser.resolve_operands(names, types, start),
            result_types=results,
            attributes=attributes,
            regions=[body],
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        mask, *passthru = op.operand_types
        require(passthru in ([], list(op.result_types[:1])), "the passthru has no type")
        require(op.regions[0].block.last_op.name == "vector.yield", "no terminator")
        write(printer, " ", op.operands, " ")
        printer.print_region(op.regions[0])
        pieces.print_attributes(printer, op)
        write(printer, " : ", mask)
        pieces.print_result_types(printer, op.result_types)


@native.syntax("vector.warp_execute_on_lane_0")
class Warp(WarpSyntax):
    rules = RegionRules(has_block=True, terminator="vector.yield")
