"""The names and the syntax of the `llvm` dialect's types and attributes."""

import re
from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import IntegerType
from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...compat.parsing import peek
from ...definitions import kinds
from ...definitions.base import TypeDef
from ...definitions.formats import Custom, Format
from ...definitions.parameters import Parameter
from ...mlir_api.apint import APInt
from ...mlir_api.parameters import ap_int, stored
from ...syntax.protocol import Out
from ..builtin.type_syntax import parse_nested, print_nested

# Before MLIR 18, a pointer could name its element. The type may be kept as text.
_TYPED_POINTER = re.compile(r"!llvm\.ptr<(\D.*?)(, \d+)?>", re.DOTALL)


def pointee_text(pointer: Attribute) -> str | None:
    found = _TYPED_POINTER.fullmatch(str(pointer))
    return found[1] if found else None


def _print_types(printer: Printer, types: Sequence[Attribute]) -> None:
    printer.print_list(types, lambda type: print_nested(printer, type, "llvm"))


@native.directive("mlir::LLVM::PrettyLLVMType")
class PrettyLLVMType:
    @staticmethod
    def parse(parser: AttrParser, type: Out[Any]) -> None:
        type.value = parse_nested(parser, "llvm")

    @staticmethod
    def print(printer: Printer, type: Attribute) -> None:
        print_nested(printer, type, "llvm")


@native.directive("mlir::LLVM::FunctionTypes")
class FunctionTypes:
    """`i32, ptr, ...)`."""

    @staticmethod
    def parse(parser: AttrParser, types: Out[Any], is_variadic: Out[Any]) -> None:
        is_variadic.value = False
        while not parser.parse_optional_punctuation(")"):
            if types.value:
                parser.parse_punctuation(",")
            if parser.parse_optional_punctuation("..."):
                is_variadic.value = True
                parser.parse_punctuation(")")
                return
            types.value.append(parse_nested(parser, "llvm"))

    @staticmethod
    def print(printer: Printer, types: Sequence[Attribute], is_variadic: bool) -> None:
        _print_types(printer, types)
        if is_variadic:
            printer.print_string(", ..." if types else "...")
        printer.print_string(")")


@native.directive("mlir::LLVM::ExtTypeParams")
class ExtTypeParams:
    """Types, and then integers."""

    @staticmethod
    def parse(parser: AttrParser, types: Out[Any], numbers: Out[Any]) -> None:
        def parse_item() -> None:
            if numbers.value or peek(parser).isdigit():
                numbers.value.append(parser.parse_integer())
            else:
                types.value.append(parse_nested(parser, "llvm"))

        parser.parse_comma_separated_list(parser.Delimiter.NONE, parse_item)

    @staticmethod
    def print(
        printer: Printer, types: Sequence[Attribute], numbers: Sequence[int]
    ) -> None:
        printer.print_string(", ".join(map(str, (*types, *numbers))))


class _StructBody:
    @staticmethod
    def parse(
        parser: AttrParser,
        name: Out[Any],
        body: Out[Any],
        is_packed: Out[Any],
        is_opaque: Out[Any],
    ) -> None:
        name.value = parser.parse_optional_str_literal()
        if name.value is not None and not parser.parse_optional_punctuation(","):
            return
        is_opaque.value = bool(parser.parse_optional_keyword("opaque"))
        if not is_opaque.value:
            is_packed.value = bool(parser.parse_optional_keyword("packed"))
            body.value = parser.parse_comma_separated_list(
                parser.Delimiter.PAREN, lambda: parse_nested(parser, "llvm")
            )

    @staticmethod
    def print(
        printer: Printer,
        name: str | None,
        body: Sequence[Attribute] | None,
        is_packed: bool,
        is_opaque: bool,
    ) -> None:
        if name is not None:
            printer.print_string_literal(name)
            printer.print_string(", " if is_opaque or body is not None else "")
        printer.print_string("opaque" if is_opaque else "packed " if is_packed else "")
        if body is not None:
            with printer.in_parens():
                _print_types(printer, body)


@native.cpp_class("mlir::LLVM::LLVMStructType")
class StructType(TypeDef):
    """One with a name may lack a body: it is opaque, or refers to one around it."""

    name = "llvm.struct"

    name_ = Parameter(kinds.Maybe(kinds.STRING), default=None, name="name")
    body = Parameter(kinds.Maybe(kinds.Array(kinds.TYPE)), default=None)
    is_packed = Parameter(kinds.BOOL, default=False)
    is_opaque = Parameter(kinds.BOOL, default=False)

    syntax = Format(
        "<", Custom(lambda: _StructBody, name_, body, is_packed, is_opaque), ">"
    )

    def __init__(
        self,
        body: Sequence[Attribute] | None = None,
        *,
        name_: str | None = None,
        is_packed: bool = False,
        is_opaque: bool = False,
    ) -> None:
        super().__init__(name_, body, is_packed, is_opaque)

    def verify(self) -> None:
        if self.body is None and self.name_ is None:
            raise VerifyException("only identified structs can be opaque")
        if self.is_packed if self.body is None else self.is_opaque:
            raise VerifyException("a struct with a body may be packed, but not opaque")


# LLVMOps.td does not include the definitions of the next two, whose parts its syntax reads.
# Under the names of their storage, they do not displace a definition that is there.


@native.cpp_class("mlir::LLVM::detail::LLVMArrayTypeStorage")
class ArrayType(TypeDef):
    name = "llvm.array"

    elementType = Parameter(kinds.TYPE)
    numElements = Parameter(kinds.UINT64)

    syntax = Format(
        "<", numElements, " x ", Custom(lambda: PrettyLLVMType, elementType), ">"
    )

    def __init__(self, elementType: Attribute, numElements: int) -> None:
        super().__init__(elementType, numElements)


@native.cpp_class("mlir::LLVM::detail::LLVMFunctionTypeStorage")
class FunctionType(TypeDef):
    name = "llvm.func"

    returnType = Parameter(kinds.TYPE)
    params = Parameter(kinds.Array(kinds.TYPE))
    varArg = Parameter(kinds.BOOL)

    syntax = Format(
        "<",
        Custom(lambda: PrettyLLVMType, returnType),
        " ",
        "(",
        Custom(lambda: FunctionTypes, params, varArg),
        ">",
    )

    def __init__(
        self, returnType: Attribute, params: Sequence[Attribute], varArg: bool
    ) -> None:
        super().__init__(returnType, params, varArg)


native.named("mlir::LLVM::LLVMArrayType", "!llvm.array")
native.named("mlir::LLVM::LLVMFunctionType", "!llvm.func")
native.named("mlir::LLVM::LLVMLabelType", "!llvm.label")
native.named("mlir::LLVM::LLVMMetadataType", "!llvm.metadata")
native.named("mlir::LLVM::LLVMPointerType", "!llvm.ptr")
native.named("mlir::LLVM::LLVMPPCFP128Type", "!llvm.ppc_fp128")
native.named("mlir::LLVM::LLVMTargetExtType", "!llvm.target")
native.named("mlir::LLVM::LLVMTokenType", "!llvm.token")
native.named("mlir::LLVM::LLVMVoidType", "!llvm.void")

native.named("mlir::LLVM::LLVMFuncOp", "llvm.func")


@native.syntax("#llvm.constant_range")
class ConstantRange:
    """`<i8, 0, 100>`. Each bound keeps that width."""

    @staticmethod
    def parse(parser: AttrParser, lower: Out[Any], upper: Out[Any]) -> None:
        with parser.in_angle_brackets():
            start, type = parser.pos, parser.parse_type()
            if not isinstance(type, IntegerType):
                parser.raise_error("expected an integer type", start)
            for bound in (lower, upper):
                parser.parse_punctuation(",")
                bound.value = stored(APInt(type.bitwidth, parser.parse_integer()))

    @staticmethod
    def print(printer: Printer, lower: int, upper: int) -> None:
        width = max(ap_int(lower).width, ap_int(upper).width)
        printer.print_string(f"<i{width}, {lower}, {upper}>")
