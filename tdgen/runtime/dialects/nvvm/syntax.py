"""The syntax that the `nvvm` dialect has in C++."""

from typing import Any

from xdsl.dialects.builtin import (
    FunctionType,
    IntegerType,
    UnitAttr,
    VectorType,
    f16,
    f32,
    f64,
    i16,
    i32,
)
from xdsl.ir import Attribute, Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax import pieces
from ...syntax.pieces import require, types_of, write

# The lists of operands that an op may have, each with its fields and their types.
_FRAGMENTS = {"A": "operandA", "B": "operandB", "C": "operandC"}
_EXTRAS: dict[str, dict[str, Attribute]] = {
    "sparseMetadata": {"sparseMetadata": i32},
    "selector": {"sparsitySelector": i32},
    "scaleA": {"scaleAData": i32, "byteIdA": i16, "threadIdA": i16},
    "scaleB": {"scaleBData": i32, "byteIdB": i16, "threadIdB": i16},
}
_PTX_TYPES = ("multiplicandAPtxType", "multiplicandBPtxType")
_ORDERED = "nvvm.mma.sp.block_scale"


def _extras(op_class: Any) -> dict[str, dict[str, Any]]:
    return {k: v for k, v in _EXTRAS.items() if hasattr(op_class, next(iter(v)))}


def _ptx_type(type: Any, op_name: str) -> str:
    """What a parser takes a multiplicand for where the op does not say. It may be empty."""
    is_dense = op_name == "nvvm.mma.sync"
    if isinstance(type, IntegerType):
        return "s32" * is_dense
    names = {f16: "f16", VectorType(f16, [2]): "f16", f64: "f64"}
    return (names | {f32: "f32" if is_dense else "tf32"}).get(type, "")


@native.syntax("nvvm.mma.block_scale")
@native.syntax("nvvm.mma.sp.block_scale")
@native.syntax("nvvm.mma.sp.sync")
@native.syntax("nvvm.mma.sync", having="$multiplicandAPtxType")
class Mma:
    """`A[%a, ...] B[...] C[...] selector[%s] {...} : (a, b, c) -> type`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start, lists, extras = parser.pos, [], _extras(op_class)
        for keyword in (*_FRAGMENTS, *extras):
            parser.parse_keyword(keyword)
            lists.append(pieces.parse_operands(parser, "[]"))
        attributes, place = pieces.parse_attributes(parser), parser.pos
        type = pieces.parse_colon_type(parser, FunctionType)
        types = type.inputs.data
        if (len(types), len(type.outputs)) != (3, 1):
            parser.raise_error("expected a type for A, B, C and the result", place)
        groups = [
            pieces.resolve(parser, *pair) for pair in zip(lists, types, strict=False)
        ]
        for names, fields in zip(lists[3:], extras.values(), strict=True):
            values = parser.resolve_operands(names, [*fields.values()], start)
            groups += [[value] for value in values]
        make: Any = parser.ctx.get_attr("nvvm.mma_type")
        for name, multiplicand in zip(_PTX_TYPES, types, strict=False):
            if implied := _ptx_type(multiplicand, op_class.name):
                attributes.setdefault(name, make(implied))
            elif name not in attributes and "scaleA" not in extras:
                parser.raise_error(f"{multiplicand} needs an attribute '{name}'", place)
        if op_class.name == _ORDERED:
            attributes["orderedMetadata"] = UnitAttr()
        return op_class.create(
            operands=[value for group in groups for value in group],
            result_types=type.outputs.data,
            properties=pieces.segment_sizes(*groups),
            attributes=attributes,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        types, spelt, extras = [], [], _extras(type(op))
        for keyword, field in _FRAGMENTS.items():
            values = getattr(op, field)
            require(len(set(types_of(values))) == 1, "a list needs one type")
            types.append(values[0].type)
            write(printer, f" {keyword}[", values, "]")
        for keyword, fields in extras.items():
            write(printer, f" {keyword}[", [getattr(op, name) for name in fields], "]")
        for name, multiplicand in zip(_PTX_TYPES, types, strict=False):
            require(name in op.properties, f"the form needs '{name}'")
            if str(op.properties[name].value) == _ptx_type(multiplicand, op.name):
                spelt.append(name)
        is_ordered = "orderedMetadata" in op.properties
        require(is_ordered or op.name != _ORDERED, "it would read back as ordered")
        pieces.print_attributes(printer, op, spelt)
        printer.print_string(" : ")
        printer.print_function_type(types, op.result_types)
