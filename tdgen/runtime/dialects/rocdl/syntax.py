"""The syntax that the `rocdl` dialect has in C++."""

from typing import Any

from xdsl.dialects.builtin import VectorType, i32
from xdsl.ir import Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax import pieces
from ...syntax.pieces import require, write

# Those of the resource, the two offsets and the flags.
_ADDRESS = (VectorType(i32, [4]), i32, i32, i32)


@native.syntax("rocdl.raw.buffer.atomic.fadd")
@native.syntax("rocdl.raw.buffer.atomic.fmax")
@native.syntax("rocdl.raw.buffer.atomic.smax")
@native.syntax("rocdl.raw.buffer.atomic.umin")
@native.syntax("rocdl.raw.buffer.load")
@native.syntax("rocdl.raw.buffer.store")
class BufferAccess:
    """`%data, %resource, %offset, %scalar_offset, %flags : type`. A load gives the data."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start, names = parser.pos, pieces.parse_operands(parser)
        data, is_load = pieces.parse_colon_type(parser), op_class.name.endswith("load")
        types = _ADDRESS if is_load else (data, *_ADDRESS)
        return op_class.create(
            operands=parser.resolve_operands(names, types, start),
            result_types=[data] * is_load,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        data, *address = op.result_types + op.operand_types
        require(tuple(address) == _ADDRESS and not op.attributes, "the form loses part")
        write(printer, " ", op.operands, " : ", data)
