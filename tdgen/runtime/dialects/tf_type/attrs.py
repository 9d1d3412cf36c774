"""The attributes of TensorFlow's `tf_type` dialect."""

from collections.abc import Sequence

from xdsl.dialects.builtin import DYNAMIC_INDEX, DictionaryAttr, SymbolRefAttr
from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...compat.parsing import peek
from ...definitions import kinds
from ...definitions.base import AttrDef, Verbatim
from ...definitions.formats import Format
from ...definitions.parameters import Kind, Parameter
from ...mlir_api import types
from ...ops import values


class _Dimensions(kinds.Maybe[tuple[int, ...]]):
    """`2x?`, or `*` for None."""

    def __init__(self) -> None:
        super().__init__(kinds.Array(kinds.INT64))

    def parse(self, parser: AttrParser) -> tuple[int, ...] | None:
        if parser.parse_optional_punctuation("*"):
            return None
        sizes: list[int] = []
        while peek(parser) != ">":
            if sizes:
                parser.parse_shape_delimiter()
            # Graphs write an unknown size as -1 too, which TensorFlow keeps as it is.
            sign = -1 if parser.parse_optional_punctuation("-") else 1
            if sign < 0 and peek(parser) == "?":
                parser.raise_error("expected an integer")
            sizes.append(sign * parser.parse_shape_dimension())
        return tuple(sizes)

    def print(self, printer: Printer, value: tuple[int, ...] | None) -> None:
        if value is None:
            printer.print_string("*")
        else:
            sizes = ("?" if size == DYNAMIC_INDEX else str(size) for size in value)
            printer.print_string("x".join(sizes))


@native.cpp_class("mlir::TF::ShapeAttr")
@native.cpp_class("mlir::tf_type::ShapeAttr")
class ShapeAttr(AttrDef):
    """A tensor's shape. An unknown size is `DYNAMIC_INDEX`, and an unknown rank None."""

    name = "tf_type.shape"

    shape = Parameter(_Dimensions())
    syntax = Format("<", shape, ">")

    def __init__(self, shape: Sequence[int] | None) -> None:
        super().__init__(shape)


class _FunctionName(kinds.AttrOf[SymbolRefAttr]):
    """A symbol, or `""` for the empty one."""

    def parse(self, parser: AttrParser) -> SymbolRefAttr:
        if parser.parse_optional_characters('""'):
            return SymbolRefAttr("")
        return super().parse(parser)

    def print(self, printer: Printer, value: SymbolRefAttr) -> None:
        if value.root_reference.data:
            printer.print_attribute(value)
        else:
            printer.print_string('""')


@native.cpp_class("mlir::TF::FuncAttr")
@native.cpp_class("mlir::tf_type::FuncAttr")
class FuncAttr(AttrDef):
    """A function, and the attributes to instantiate it with."""

    name = "tf_type.func"

    function = Parameter(_FunctionName(SymbolRefAttr, SymbolRefAttr))
    attrs = Parameter(kinds.AttrOf(DictionaryAttr))
    syntax = Format("<", function, ", ", attrs, ">")

    def __init__(
        self, function: SymbolRefAttr | str, attrs: DictionaryAttr | None = None
    ) -> None:
        super().__init__(function, DictionaryAttr({}) if attrs is None else attrs)


@native.cpp_class("mlir::TF::PlaceholderAttr")
@native.cpp_class("mlir::tf_type::PlaceholderAttr")
class PlaceholderAttr(AttrDef):
    """Stands for the attribute of that name of the function around it."""

    name = "tf_type.placeholder"

    value = Parameter(kinds.STRING)
    syntax = Format("<", value, ">")

    def __init__(self, value: str) -> None:
        super().__init__(value)


class _Hexadecimal(Kind[bytes]):
    summary = 'a string of hexadecimal bytes, such as "0x0A1B"'

    def convert(self, value: object) -> bytes:
        return values.expect(kinds.FOREIGN.convert(value), bytes)

    def parse(self, parser: AttrParser) -> bytes:
        start, text = parser.pos, parser.parse_str_literal()
        try:
            if text.startswith("0x"):
                return bytes.fromhex(text[2:])
        except ValueError:
            pass
        parser.raise_error(f"expected {self.summary}", start)

    def print(self, printer: Printer, value: bytes) -> None:
        printer.print_string(f'"0x{value.hex().upper()}"')


@native.cpp_class("mlir::TF::TensorProtoAttr")
@native.cpp_class("mlir::tf_type::TensorProtoAttr")
class TensorProtoAttr(AttrDef):
    """The elements of a tensor, as TensorFlow serialises them."""

    name = "tf_type.tensor_proto"
    is_elements = True

    type = Parameter(kinds.TYPE, self_type=True)
    value = Parameter(_Hexadecimal())
    syntax = Format(" : ", value)

    def __init__(self, type: Attribute, value: bytes) -> None:
        super().__init__(type, value)

    def verify(self) -> None:
        if not types.is_shaped(self.type):
            raise VerifyException(f"expected a shaped type, but got '{self.type}'")


@native.cpp_class("mlir::tf_type::FullTypeAttr")
class FullTypeAttr(AttrDef):
    """A node's full type, kept as text."""

    name = "tf_type.full_type"
    syntax = Verbatim("cpp_class", "mlir::tf_type::FullTypeAttr")


@native.cpp_class("mlir::tf_type::VersionAttr")
class VersionAttr(AttrDef):
    """The versions of TensorFlow that wrote a graph and can read it, kept as text."""

    name = "tf_type.version"
    syntax = Verbatim("cpp_class", "mlir::tf_type::VersionAttr")
