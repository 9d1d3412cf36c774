"""The two ops of the `affine` dialect that ODS does not define."""

from collections.abc import Sequence
from typing import ClassVar, Self

from xdsl.dialects.builtin import AffineMapAttr, MemRefType
from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import IRDLOperation, irdl_op_definition, var_operand_def
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...compat.builtin.values import INDEX
from ...syntax import pieces
from ...syntax.pieces import require, types_of, write
from .maps import parse_subscript, print_subscript


class _Dma(IRDLOperation):
    """Each memref is followed by the operands of its map, and the last by the counts."""

    # The attribute that holds each memref's map.
    MAPS: ClassVar[tuple[str, ...]]
    # How many counts it may have.
    COUNTS: ClassVar[tuple[int, ...]]

    values = var_operand_def()

    def accesses(self) -> list[tuple[SSAValue, Attribute, Sequence[SSAValue]]]:
        """Each memref, with its map and the operands of that."""
        found, rest = [], list(self.operands)
        for name in self.MAPS:
            if not isinstance(map := self.attributes.get(name), AffineMapAttr):
                raise VerifyException(f"'{self.name}' op needs an affine map '{name}'")
            if not (rest and isinstance(rest[0].type, MemRefType)):
                raise VerifyException(f"'{self.name}' op needs a memref for '{name}'")
            end = 1 + map.data.num_dims + map.data.num_symbols
            found.append((rest[0], map, rest[1:end]))
            rest = rest[end:]
        return [*found]

    def counts(self) -> Sequence[SSAValue]:
        """The number of elements, and perhaps a stride and the number in each."""
        return self.operands[sum(1 + len(each[2]) for each in self.accesses()) :]

    def verify_(self) -> None:
        if len(self.counts()) not in self.COUNTS:
            raise VerifyException(f"'{self.name}' op has a wrong number of operands")
        if any(i.type != INDEX for *_, indices in self.accesses() for i in indices):
            raise VerifyException(f"'{self.name}' op needs indices of type index")

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        start, names, subscripts = parser.pos, [], []
        for _ in cls.MAPS:
            names.append(parser.parse_unresolved_operand())
            subscripts.append(parse_subscript(parser))
            parser.parse_punctuation(",")
        place, counts = parser.pos, pieces.parse_operands(parser)
        if len(counts) not in cls.COUNTS:
            wanted = " or ".join(map(str, cls.COUNTS))
            parser.raise_error(f"expected {wanted} of type index after the tag", place)
        parser.parse_punctuation(":")
        memrefs = parser.resolve_operands(names, pieces.parse_types(parser), start)
        operands: list[SSAValue] = []
        for memref, (_, indices) in zip(memrefs, subscripts, strict=True):
            operands += [memref, *indices]
        return cls.create(
            operands=[*operands, *pieces.resolve(parser, counts, INDEX)],
            attributes={n: m for n, (m, _) in zip(cls.MAPS, subscripts, strict=True)},
        )

    def print(self, printer: Printer) -> None:
        self.verify(verify_nested_ops=False)
        require(len(self.attributes) == len(self.MAPS), "the form has no dictionary")
        require(set(types_of(self.counts())) == {INDEX}, "a count is no index")
        for memref, map, indices in self.accesses():
            write(printer, " ", memref)
            print_subscript(printer, map, indices)
            printer.print_string(",")
        types = [memref.type for memref, *_ in self.accesses()]
        write(printer, " ", self.counts(), " : ", types)


@native.cpp_class("mlir::affine::AffineDmaStartOp")
@irdl_op_definition
class AffineDmaStartOp(_Dma):
    """`%source[...], %target[...], %tag[...], %count, %stride, %each : types`"""

    name = "affine.dma_start"

    MAPS: ClassVar[tuple[str, ...]] = ("src_map", "dst_map", "tag_map")
    COUNTS: ClassVar[tuple[int, ...]] = (1, 3)


@native.cpp_class("mlir::affine::AffineDmaWaitOp")
@irdl_op_definition
class AffineDmaWaitOp(_Dma):
    """`%tag[...], %count : type`"""

    name = "affine.dma_wait"

    MAPS: ClassVar[tuple[str, ...]] = ("tag_map",)
    COUNTS: ClassVar[tuple[int, ...]] = (1,)
