"""The clauses of `omp.map.info`."""

from typing import Any, ClassVar

from xdsl.dialects.builtin import ArrayAttr, IntegerAttr, IntegerType, Signedness, i64
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax.pieces import require, write
from ...syntax.protocol import Out
from ...syntax.rows import make_case
from .region_syntax import parse_i64


class _MapType:
    """Words that each stand for bits. As in MLIR, any other word stands for none."""

    # In the order of printing.
    BITS: ClassVar[dict[str, int]]

    @classmethod
    def parse_bits(cls, parser: Parser) -> int:
        bits = 0
        for word in parser.parse_list(parser.Delimiter.NONE, parser.parse_identifier):
            bits |= cls.BITS.get(word, 0)
        return bits

    @classmethod
    def words(cls, bits: int) -> list[str]:
        words = []
        for word, meant in cls.BITS.items():
            if bits & meant == meant:
                words.append(word)
                bits &= ~meant
        require(not bits, "a bit of the map type has no name")
        return words


@native.directive("mlir::omp::MapClause", having="MLIR 22")
class MapFlags(_MapType):
    BITS = {
        "always": 0x8,
        "implicit": 0x100,
        "ompx_hold": 0x800,
        "close": 0x200,
        "present": 0x400,
        "tofrom": 0x6,
        "from": 0x4,
        "to": 0x2,
        "delete": 0x10,
        "return_param": 0x20,
        "storage": 0x1,
        "private": 0x40,
        "literal": 0x80,
        "attach": 0x1000,
        "attach_always": 0x2000,
        "attach_none": 0x4000,
        "attach_auto": 0x8000,
        "ref_ptr": 0x10000,
        "ref_ptee": 0x20000,
        "ref_ptr_ptee": 0x40000,
        "is_device_ptr": 0x80000,
    }

    @classmethod
    def parse(cls, parser: Parser, flags: Out[Any]) -> None:
        flags.value = make_case(parser, "omp.clause_map_flags", cls.parse_bits(parser))

    @classmethod
    def print(cls, printer: Printer, flags: Any) -> None:
        write(printer, cls.words(int(flags.value)) or "none")


@native.directive("mlir::omp::MapClause", having="MLIR 20")
class MapBits(_MapType):
    """Before MLIR 22, the op holds the bits of the offloading runtime, as an integer."""

    BITS = {
        "always": 0x4,
        "implicit": 0x200,
        "close": 0x400,
        "present": 0x1000,
        "tofrom": 0x3,
        "from": 0x2,
        "to": 0x1,
        "delete": 0x8,
    }
    _TYPE = IntegerType(64, Signedness.UNSIGNED)

    @classmethod
    def parse(cls, parser: Parser, bits: Out[Any]) -> None:
        bits.value = IntegerAttr(cls.parse_bits(parser), cls._TYPE)

    @classmethod
    def print(cls, printer: Printer, bits: Any) -> None:
        write(printer, cls.words(bits.value.data) or "exit_release_or_enter_alloc")


@native.directive("mlir::omp::MapClause", having="MLIR 21")
class MoreMapBits(MapBits):
    BITS = MapBits.BITS | {"ompx_hold": 0x2000, "return_param": 0x40}


@native.directive("mlir::omp::MembersIndex", having="MLIR 20")
@native.directive("mlir::omp::MembersIndex", having="MLIR 21")
@native.directive("mlir::omp::MembersIndex", having="MLIR 22")
class Members:
    """`[0], [1, 2]`: the path to each member."""

    @staticmethod
    def parse(parser: Parser, paths: Out[Any]) -> None:
        def parse_path() -> ArrayAttr[Any]:
            with parser.in_square_brackets():
                path = parser.parse_list(
                    parser.Delimiter.NONE, lambda: parse_i64(parser)
                )
            return ArrayAttr(IntegerAttr(index, i64) for index in path)

        paths.value = ArrayAttr(parser.parse_list(parser.Delimiter.NONE, parse_path))

    @staticmethod
    def print(printer: Printer, paths: Any) -> None:
        require(paths and all(paths), "the members have no indices")
        spelt = (", ".join(str(index.value.data) for index in path) for path in paths)
        write(printer, [f"[{path}]" for path in spelt])
