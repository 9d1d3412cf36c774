"""TFR's types."""

import re
from collections.abc import Sequence

from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...definitions import kinds
from ...definitions.base import TypeDef
from ...definitions.formats import Format
from ...definitions.parameters import Parameter

_IDENTIFIER = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)


class _Keys(kinds.Array[str]):
    """Nothing, `<T>` or `<[N, T]>`. The square brackets may be left out."""

    def __init__(self) -> None:
        super().__init__(kinds.STRING)

    def parse(self, parser: AttrParser) -> tuple[str, ...]:
        if not parser.parse_optional_punctuation("<"):
            return ()
        is_list = parser.parse_optional_punctuation("[")
        keys = parser.parse_comma_separated_list(
            parser.Delimiter.NONE, parser.parse_identifier
        )
        if is_list:
            parser.parse_punctuation("]")
        parser.parse_punctuation(">")
        return tuple(keys)

    def print(self, printer: Printer, value: tuple[str, ...]) -> None:
        if value:
            keys = ", ".join(value)
            printer.print_string(f"<[{keys}]>" if len(value) > 1 else f"<{keys}>")


class KeyedType(TypeDef):
    attr_keys = Parameter(_Keys())
    """The attributes of the op that fix its element types and length, such as `T`."""

    syntax = Format(attr_keys)

    def __init__(self, attr_keys: Sequence[str] = ()) -> None:
        super().__init__(attr_keys)

    def verify(self) -> None:
        for key in self.attr_keys:
            if not _IDENTIFIER.fullmatch(key):
                raise VerifyException(f"{key!r} is not the name of an attribute")


@native.cpp_class("mlir::TFR::TFRTensorType")
class TFRTensorType(KeyedType):
    """A tensor of any shape."""

    name = "tfr.tensor"


@native.cpp_class("mlir::TFR::TFRTensorListType")
class TFRTensorListType(KeyedType):
    """Any number of tensors."""

    name = "tfr.tensor_list"


@native.cpp_class("mlir::TFR::TFRAttrType")
class TFRAttrType(TypeDef):
    """An attribute as a value: a type, a string, a symbol or an array."""

    name = "tfr.attr"

    def __init__(self) -> None:
        super().__init__()
