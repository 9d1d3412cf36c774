"""The clauses of the `omp` dialect that stand alone, and the ops that have no format."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

from xdsl.dialects.builtin import IndexType, IntegerAttr, UnitAttr, i64
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek, take
from ...syntax import pieces
from ...syntax.pieces import require, types_of, write
from ...syntax.protocol import Out
from ...syntax.rows import (
    ATTRIBUTE,
    OPERAND,
    SYMBOL,
    TYPE,
    Column,
    Rows,
    make_case,
    parse_case,
    print_case,
)


@native.directive("mlir::omp::AllocateAndAllocator")
class Allocate(Rows):
    COLUMNS = OPERAND, TYPE, OPERAND, TYPE
    ROW = "2 : 3 -> 0 : 1"


@native.directive("mlir::omp::AlignedClause")
class Aligned(Rows):
    COLUMNS = OPERAND, TYPE, ATTRIBUTE
    ROW = "0 : 1 -> 2"


@native.directive("mlir::omp::LinearClause")
class Linear(Rows):
    COLUMNS = OPERAND, TYPE, OPERAND
    ROW = "0 = 2 : 1"


@native.directive("mlir::omp::Copyprivate")
@native.directive("mlir::omp::CopyPrivateVarList")
class Copyprivate(Rows):
    COLUMNS = OPERAND, TYPE, SYMBOL
    ROW = "0 -> 2 : 1"


@native.directive("mlir::omp::DependVarList")
class Depend(Rows):
    _KIND = Column(partial(parse_case, attribute="omp.clause_task_depend"), print_case)
    COLUMNS = OPERAND, TYPE, _KIND
    ROW = "2 -> 0 : 1"


class _Keyword:
    """An enum attribute, as its keyword."""

    ATTRIBUTE: ClassVar[str]

    @classmethod
    def parse(cls, parser: Parser, case: Out[Any]) -> None:
        case.value = parse_case(parser, cls.ATTRIBUTE)

    @staticmethod
    def print(printer: Printer, case: Attribute) -> None:
        print_case(printer, case)


@native.directive("mlir::omp::ClauseAttr", having="<ClauseAttr>($bind_kind")
class Bind(_Keyword):
    ATTRIBUTE = "omp.bindkind"


@native.directive("mlir::omp::ClauseAttr", having="<ClauseAttr>($cancel")
class Cancelled(_Keyword):
    ATTRIBUTE = "omp.cancellationconstructtype"


@native.directive("mlir::omp::ClauseAttr", having="<ClauseAttr>($memory_order")
class MemoryOrder(_Keyword):
    ATTRIBUTE = "omp.memoryorderkind"


@native.directive("mlir::omp::ClauseAttr", having="<ClauseAttr>($proc_bind")
class ProcBind(_Keyword):
    ATTRIBUTE = "omp.procbindkind"


@native.directive("mlir::omp::CaptureType")
class Capture(_Keyword):
    ATTRIBUTE = "omp.variable_capture_kind"


@native.directive("mlir::omp::OrderClause")
class Order:
    """`concurrent`, or `reproducible:concurrent`."""

    @staticmethod
    def parse(parser: Parser, kind: Out[Any], modifier: Out[Any]) -> None:
        if peek(parser) in ("reproducible", "unconstrained"):
            modifier.value = parse_case(parser, "omp.order_mod")
            parser.parse_punctuation(":")
        kind.value = parse_case(parser, "omp.orderkind")

    @staticmethod
    def print(printer: Printer, kind: Any, modifier: Any) -> None:
        require(kind is not None, "a modifier needs an order")
        write(printer, "" if modifier is None else f"{modifier.value!s}:")
        print_case(printer, kind)


@native.directive("mlir::omp::ScheduleClause")
class Schedule:
    """`dynamic = %chunk : i32, monotonic, simd`. All but the kind may be missing."""

    _CHUNKED = ("static", "dynamic", "guided")

    @classmethod
    def parse(cls, parser: Parser, *outs: Out[Any]) -> None:
        kind, modifier, simd, chunk, type = outs
        has_chunks = peek(parser) in cls._CHUNKED
        kind.value = parse_case(parser, "omp.schedulekind")
        if has_chunks and parser.parse_optional_punctuation("="):
            chunk.value = parser.parse_unresolved_operand()
            type.value = pieces.parse_colon_type(parser)
        if not parser.parse_optional_punctuation(","):
            return
        if peek(parser) == "simd":
            modifier.value = make_case(parser, "omp.sched_mod", "none")
        else:
            modifier.value = parse_case(parser, "omp.sched_mod")
            if not parser.parse_optional_punctuation(","):
                return
        parser.parse_keyword("simd")
        simd.value = UnitAttr()

    @classmethod
    def print(cls, printer: Printer, *values: Any) -> None:
        kind, modifier, simd, chunk, type = values
        require(kind is not None, "the schedule has no kind")
        print_case(printer, kind)
        if chunk is not None:
            require(str(kind.value) in cls._CHUNKED, "this kind has no chunks")
            write(printer, " = ", chunk, " : ", type)
        if modifier is None:
            require(simd is None, "'simd' would read back with a modifier")
        else:
            require(str(modifier.value) != "simd", "it would read back as the flag")
            write(printer, f", {modifier.value!s}", "" if simd is None else ", simd")


class _Granularity:
    """`strict, %n: i32`, or the value alone."""

    ATTRIBUTE: ClassVar[str]

    @classmethod
    def parse(
        cls, parser: Parser, modifier: Out[Any], size: Out[Any], type: Out[Any]
    ) -> None:
        if not peek(parser).startswith("%"):
            modifier.value = parse_case(parser, cls.ATTRIBUTE)
            parser.parse_punctuation(",")
        size.value = parser.parse_unresolved_operand()
        type.value = pieces.parse_colon_type(parser)

    @staticmethod
    def print(printer: Printer, modifier: Any, size: Any, type: Any) -> None:
        require(size is not None, "a modifier needs a value")
        write(printer, "" if modifier is None else f"{modifier.value!s}, ")
        write(printer, size, ": ", type)


@native.directive("mlir::omp::GrainsizeClause")
class Grainsize(_Granularity):
    ATTRIBUTE = "omp.grainsizetype"


@native.directive("mlir::omp::NumTasksClause")
class NumTasks(_Granularity):
    ATTRIBUTE = "omp.numtaskstype"


# MLIR 14's directive also spells the keyword and the brackets.
@native.directive("mlir::omp::SynchronizationHint", having="`hint`")
class Hint:
    """`none`, or the names of the bits that are set."""

    _BITS = {"uncontended": 1, "contended": 2, "nonspeculative": 4, "speculative": 8}

    @classmethod
    def parse(cls, parser: Parser, hint: Out[Any]) -> None:
        def parse_bit() -> int:
            if peek(parser) not in cls._BITS:
                parser.raise_error(f"expected a hint: {', '.join(cls._BITS)}")
            return cls._BITS[take(parser)]

        is_none = parser.parse_optional_keyword("none")
        bits = [] if is_none else parser.parse_list(parser.Delimiter.NONE, parse_bit)
        hint.value = IntegerAttr(sum(set(bits)), i64)

    @classmethod
    def print(cls, printer: Printer, hint: Any) -> None:
        bits = hint.value.data
        require(0 <= bits <= sum(cls._BITS.values()), "a bit of the hint has no name")
        write(printer, [n for n, bit in cls._BITS.items() if bits & bit] or "none")


@native.directive("mlir::omp::LoopTransformClis")
class TransformedLoops:
    """`(%generated, ...) <- (%applied, ...)`. The first list may be missing."""

    @staticmethod
    def parse(parser: Parser, generated: Out[Any], applied: Out[Any]) -> None:
        if peek(parser) == "(":
            generated.value = pieces.parse_operands(parser, "()")
        parser.parse_punctuation("<")
        parser.parse_punctuation("-")
        applied.value = pieces.parse_operands(parser, "()")

    @staticmethod
    def print(
        printer: Printer, generated: Sequence[SSAValue], applied: Sequence[SSAValue]
    ) -> None:
        require(applied, "MLIR reads no empty list of loops")
        if generated:
            write(printer, "(", generated, ") ")
        write(printer, "<- (", applied, ")")


def parse_loop_handle(parser: Parser) -> SSAValue:
    """`(%loop)`"""
    with parser.in_parens():
        name = parser.parse_unresolved_operand()
    return parser.resolve_operand(name, pieces.read_type(parser, "!omp.cli"))


@native.syntax("omp.unroll_heuristic")
class UnrollHeuristic:
    """`(%loop)`, after which `-> ()` may say that no loop comes of it."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        loop = parse_loop_handle(parser)
        if parser.parse_optional_punctuation("->"):
            parser.parse_punctuation("(")
            parser.parse_punctuation(")")
        attributes = pieces.parse_attributes(parser)
        return op_class.create(operands=[loop], attributes=attributes)

    @staticmethod
    def print(printer: Printer, op: Operation) -> None:
        write(printer, "(", op.operands, ")")
        pieces.print_attributes(printer, op)


@native.syntax("omp.target_allocmem")
class TargetAllocMem:
    """`%device : i32, type(%parameter : i32), %extent, ...`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        name = parser.parse_unresolved_operand()
        device = pieces.resolve(parser, [name], pieces.parse_colon_type(parser))
        parser.parse_punctuation(",")
        spelt: dict[str, Attribute] = {"in_type": parser.parse_type()}
        has_parameters = peek(parser) == "("
        parameters = pieces.parse_typed_operands(parser, "()") if has_parameters else []
        has_shape = parser.parse_optional_punctuation(",")
        extents = pieces.parse_operands(parser) if has_shape else []
        shape = pieces.resolve(parser, extents, IndexType())
        return op_class.create(
            operands=[*device, *parameters, *shape],
            result_types=[i64],
            properties=pieces.segment_sizes(device, parameters, shape),
            attributes=pieces.parse_attributes(parser) | spelt,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(set(types_of(op.shape)) <= {IndexType()}, "an extent is no index")
        write(printer, " ", op.device, " : ", op.device.type, ", ", op.in_type)
        if op.typeparams:
            write(printer, "(", op.typeparams, " : ", types_of(op.typeparams), ")")
        if op.shape:
            write(printer, ", ", op.shape)
        pieces.print_attributes(printer, op, ["in_type"])
