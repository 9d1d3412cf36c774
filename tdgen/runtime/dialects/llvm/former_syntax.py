"""The directives that the `llvm` dialect's formats had before MLIR 21."""

from typing import Any

from xdsl.ir import Attribute
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax import pieces
from ...syntax.pieces import require, write
from ...syntax.protocol import Out
from ..builtin.type_syntax import parse_nested
from .types import pointee_text

_NO_OVERFLOW = "#llvm.overflow<none>"


def _pointee(parser: Parser, pointer: Attribute) -> Attribute:
    if (text := pointee_text(pointer)) is None:
        parser.raise_error(f"expected the type of the value, since {pointer} has none")
    return parse_nested(Parser(parser.ctx, text), "llvm")


def _names_element(pointer: Attribute, element: Attribute) -> bool:
    if (text := pointee_text(pointer)) is not None:
        require(text == str(element).removeprefix("!llvm."), "the pointee differs")
    return text is not None


@native.directive("mlir::LLVM::LoadType")
class LoadType:
    """`pointer -> element`, or a typed pointer alone."""

    @staticmethod
    def parse(parser: Parser, pointer: Out[Any], element: Out[Any]) -> None:
        pointer.value = parser.parse_type()
        if parser.parse_optional_punctuation("->"):
            element.value = parser.parse_type()
        else:
            element.value = _pointee(parser, pointer.value)

    @staticmethod
    def print(printer: Printer, pointer: Attribute, element: Attribute) -> None:
        write(printer, pointer)
        if not _names_element(pointer, element):
            write(printer, " -> ", element)


@native.directive("mlir::LLVM::StoreType")
class StoreType:
    """`element, pointer`, or a typed pointer alone."""

    @staticmethod
    def parse(parser: Parser, element: Out[Any], pointer: Out[Any]) -> None:
        first = parser.parse_type()
        if parser.parse_optional_punctuation(","):
            element.value, pointer.value = first, parser.parse_type()
        else:
            element.value, pointer.value = _pointee(parser, first), first

    @staticmethod
    def print(printer: Printer, element: Attribute, pointer: Attribute) -> None:
        if not _names_element(pointer, element):
            write(printer, element, ", ")
        write(printer, pointer)


@native.directive("mlir::LLVM::LLVMOpAttrs")
class Attributes:
    """A plain dictionary. The format leaves out the flags that hold their default."""

    @staticmethod
    def parse(parser: Parser, entries: Out[Any]) -> None:
        entries.value = pieces.parse_attributes(parser)

    @staticmethod
    def print(printer: Printer, entries: dict[str, Attribute]) -> None:
        if entries:
            printer.print_attr_dict(entries)


@native.directive("mlir::LLVM::OverflowFlags")
class OverflowFlags:
    """`overflow<nsw, nuw>`, or nothing."""

    @staticmethod
    def parse(parser: Parser, flags: Out[Any]) -> None:
        words = ["none"]
        if parser.parse_optional_keyword("overflow"):
            words = parser.parse_list(
                parser.Delimiter.ANGLE, lambda: parser.parse_keyword_in(("nsw", "nuw"))
            )
        text = f"#llvm.overflow<{', '.join(words)}>"
        flags.value = Parser(parser.ctx, text).parse_attribute()

    @staticmethod
    def print(printer: Printer, flags: Attribute | None) -> None:
        text = str(flags)
        require(
            text.startswith("#llvm.overflow<"), "the flags would read back as others"
        )
        if text != _NO_OVERFLOW:
            printer.print_string(f" {text.removeprefix('#llvm.')}")
