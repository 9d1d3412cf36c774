"""The types of MLIR's `quant` dialect, which ODS does not define."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from xdsl.dialects.builtin import IntegerType, Signedness, f64
from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...compat.parsing import peek
from ...definitions import kinds
from ...definitions.base import TypeDef
from ...definitions.formats import Format, Group
from ...definitions.parameters import Kind, Parameter
from ...mlir_api import types
from ...ops import values

_UNSIGNED = re.compile(r"u[0-9]{1,9}")


class Storage(NamedTuple):
    """The integers that stand for real numbers, from `min` to `max`."""

    type: IntegerType
    is_signed: bool
    min: int
    max: int

    @staticmethod
    def whole(type: IntegerType, is_signed: bool) -> Storage:
        if not 1 <= (width := type.bitwidth) <= 32:
            raise VerifyException(f"illegal storage type size: {width}")
        low = -(1 << width - 1) if is_signed else 0
        return Storage(type, is_signed, low, low + (1 << width) - 1)


class Scale(NamedTuple):
    """A stored integer `n` stands for `scale * (n - zero_point)`."""

    scale: float
    zero_point: int = 0


# One for the tensor, or tuples of them nested as deep as there are dimensions.
Scales: TypeAlias = "Scale | tuple[Scales, ...]"


class _Storage(Kind[Storage]):
    """`i8`, `u8` or `i8<-127:127>`."""

    def convert(self, value: object) -> Storage:
        if isinstance(value, IntegerType):
            return Storage.whole(value, value.signedness.data != Signedness.UNSIGNED)
        storage = values.expect(kinds.FOREIGN.convert(value), Storage)
        whole = Storage.whole(storage.type, storage.is_signed)
        if not whole.min <= storage.min < storage.max <= whole.max:
            limits = f"({storage.min}:{storage.max})"
            raise VerifyException(f"illegal storage min and storage max: {limits}")
        return storage

    def parse(self, parser: AttrParser) -> Storage:
        start = parser.pos
        try:
            if _UNSIGNED.fullmatch(peek(parser)):
                width = int(parser.parse_identifier()[1:])
                whole = Storage.whole(IntegerType(width), False)
            else:
                whole = self.convert(values.expect(parser.parse_type(), IntegerType))
        except (TypeError, VerifyException) as error:
            parser.raise_error(str(error), start)
        if not parser.parse_optional_punctuation("<"):
            return whole
        low, high = _parse_pair(parser)
        parser.parse_punctuation(">")
        return whole._replace(min=low, max=high)

    def print(self, printer: Printer, value: Storage) -> None:
        if types.is_signless(value.type) and not value.is_signed:
            printer.print_string(f"u{value.type.bitwidth}")
        else:
            printer.print_attribute(value.type)
        if value != Storage.whole(value.type, value.is_signed):
            printer.print_string(f"<{value.min}:{value.max}>")


def _parse_pair(parser: AttrParser) -> tuple[int, int]:
    first = parser.parse_integer(allow_boolean=False)
    parser.parse_punctuation(":")
    return first, parser.parse_integer(allow_boolean=False)


class _Axes(Kind[int | tuple[tuple[int, int], ...] | None]):
    """Nothing, `:1` for an axis, or `:{0:1, 1:2}` for a block size along each of some."""

    def convert(self, value: object) -> int | tuple[tuple[int, int], ...] | None:
        value = kinds.FOREIGN.convert(tuple(value) if type(value) is list else value)
        if value is None or isinstance(value, int):
            return value
        return tuple((int(axis), int(size)) for axis, size in values.items_of(value))

    def parse(self, parser: AttrParser) -> int | tuple[tuple[int, int], ...] | None:
        if not parser.parse_optional_punctuation(":"):
            return None
        blocks = parser.parse_optional_comma_separated_list(
            parser.Delimiter.BRACES, lambda: _parse_pair(parser)
        )
        return parser.parse_integer() if blocks is None else tuple(blocks)

    def print(
        self, printer: Printer, value: int | tuple[tuple[int, int], ...] | None
    ) -> None:
        if isinstance(value, tuple):
            blocks = ", ".join(f"{axis}:{size}" for axis, size in value)
            printer.print_string(f":{{{blocks}}}")
        elif value is not None:
            printer.print_string(f":{value}")


class _Scales(Kind[Scales]):
    """`0.5`, `0.5:3`, or braces around several."""

    def convert(self, value: object) -> Scales:
        if isinstance(value, Attribute):
            value = kinds.FOREIGN.convert(value)
        if isinstance(value, float | int):
            value = Scale(value)
        if isinstance(value, Scale):
            return Scale(float(value.scale), kinds.INT64.convert(value.zero_point))
        return tuple(map(self.convert, values.items_of(value)))

    def parse(self, parser: AttrParser) -> Scales:
        nested = parser.parse_optional_comma_separated_list(
            parser.Delimiter.BRACES, lambda: self.parse(parser)
        )
        if nested is not None:
            return tuple(nested)
        scale = kinds.FLOAT.parse(parser)
        is_offset = parser.parse_optional_punctuation(":")
        return Scale(scale, parser.parse_integer() if is_offset else 0)

    def print(self, printer: Printer, value: Scales, is_outermost: bool = True) -> None:
        if isinstance(value, Scale):
            printer.print_float(value.scale, f64)
            printer.print_string(f":{value.zero_point}" if value.zero_point else "")
        else:
            # MLIR puts no space between the scales of one axis.
            is_flat = isinstance(value[0], Scale) and is_outermost
            with printer.in_braces():
                printer.print_list(
                    value,
                    lambda x: self.print(printer, x, False),
                    "," if is_flat else ", ",
                )


class QuantizedType(TypeDef):
    """A real number of the type `expressed_type`, in less space."""


def _check_expressed(type: Attribute | None) -> None:
    if type is not None and not types.is_float(type):
        raise VerifyException("expressed type must be floating point")


@native.cpp_class("mlir::quant::AnyQuantizedType")
class AnyQuantizedType(QuantizedType):
    """The mapping to real numbers is not given."""

    name = "quant.any"

    storage = Parameter(_Storage())
    expressed_type = Parameter(kinds.Maybe(kinds.TYPE), default=None)
    syntax = Format(
        "<", storage, Group(":", expressed_type, anchor=[expressed_type]), ">"
    )

    def __init__(
        self, storage: Storage | IntegerType, expressed_type: Attribute | None = None
    ) -> None:
        super().__init__(storage, expressed_type)

    def verify(self) -> None:
        _check_expressed(self.expressed_type)


@native.cpp_class("mlir::quant::CalibratedQuantizedType")
class CalibratedQuantizedType(QuantizedType):
    """Only the range of the real numbers is known."""

    name = "quant.calibrated"

    expressed_type = Parameter(kinds.TYPE)
    min = Parameter(kinds.FLOAT)
    max = Parameter(kinds.FLOAT)
    syntax = Format("<", expressed_type, "<", min, ":", max, ">", ">")

    def __init__(self, expressed_type: Attribute, min: float, max: float) -> None:
        super().__init__(expressed_type, min, max)

    def verify(self) -> None:
        _check_expressed(self.expressed_type)
        if self.max <= self.min:
            raise VerifyException(f"illegal min and max: ({self.min:e}:{self.max:e})")


# Three C++ classes share this name in the IR. The tests below tell them apart.
@native.cpp_class("mlir::quant::UniformQuantizedType")
class UniformQuantizedType(QuantizedType):
    """Evenly spaced real numbers.

    `axes` is None if one `Scale` serves the whole tensor, an axis if each slice along it
    has its own, or pairs of an axis and a size if each block of those sizes has.
    """

    name = "quant.uniform"

    storage = Parameter(_Storage())
    expressed_type = Parameter(kinds.TYPE)
    axes = Parameter(_Axes())
    scales = Parameter(_Scales())
    syntax = Format("<", storage, ":", expressed_type, axes, ", ", scales, ">")

    def __init__(
        self,
        storage: Storage | IntegerType,
        expressed_type: Attribute,
        scales: float | Scale | Sequence[object],
        axes: int | Sequence[tuple[int, int]] | None = None,
    ) -> None:
        super().__init__(storage, expressed_type, axes, scales)

    def verify(self) -> None:
        _check_expressed(self.expressed_type)
        depth = len(_grid(self.scales))
        if self.axes is None:
            is_fitting = depth == 0
        elif isinstance(self.axes, int):
            if self.axes < 0:
                raise VerifyException(f"illegal quantized dimension: {self.axes}")
            is_fitting = depth == 1
        else:
            is_fitting = depth > 0 and all(a >= 0 and n > 0 for a, n in self.axes)
        if not is_fitting:
            raise VerifyException("the scales do not fit the quantized dimensions")


def _grid(scales: Scales) -> tuple[int, ...]:
    """The shape in which the scales are nested. Refuses one that is not positive."""
    if isinstance(scales, Scale):
        if not 0 < scales.scale < float("inf"):
            raise VerifyException(f"scale {scales.scale:e} out of expressed type range")
        return ()
    rows = set(map(_grid, scales))
    if len(rows) != 1:
        raise VerifyException("the scales must be nested evenly")
    return (len(scales), *rows.pop())


@native.isa("mlir::quant::QuantizedType")
def is_quantized(type: Attribute) -> bool:
    return isinstance(type, QuantizedType)


@native.isa("mlir::quant::UniformQuantizedType")
def is_per_tensor(type: Attribute) -> bool:
    return isinstance(type, UniformQuantizedType) and type.axes is None


@native.isa("mlir::quant::UniformQuantizedPerAxisType")
def is_per_axis(type: Attribute) -> bool:
    return isinstance(type, UniformQuantizedType) and isinstance(type.axes, int)


@native.isa("mlir::quant::UniformQuantizedSubChannelType")
def is_per_block(type: Attribute) -> bool:
    return isinstance(type, UniformQuantizedType) and isinstance(type.axes, tuple)


def _storage(type: Attribute) -> Storage | None:
    if isinstance(type, AnyQuantizedType | UniformQuantizedType):
        return type.storage
    return None


@native.helper("mlir::quant::QuantizedType::getStorageType")
@native.helper("mlir::quant::UniformQuantizedType::getStorageType")
@native.helper("mlir::quant::UniformQuantizedPerAxisType::getStorageType")
def storage_type(type: Attribute) -> Attribute | None:
    if isinstance(type, CalibratedQuantizedType):
        return type.expressed_type
    storage = _storage(type)
    return storage.type if storage else None


@native.helper("mlir::quant::QuantizedType::castToStorageType")
def as_stored(type: Attribute) -> Attribute | None:
    stored = storage_type(types.element_type_or_self(type))
    if stored is None or not types.is_shaped(type):
        return stored
    return types.with_element_type(type, stored)


@native.helper("mlir::quant::QuantizedType::getStorageTypeIntegralWidth")
@native.helper("mlir::quant::UniformQuantizedType::getStorageTypeIntegralWidth")
@native.helper("mlir::quant::UniformQuantizedPerAxisType::getStorageTypeIntegralWidth")
def storage_width(type: Attribute) -> int:
    stored = storage_type(type)
    return 0 if stored is None else types.bit_width(stored)


@native.helper("mlir::quant::QuantizedType::isSigned")
@native.helper("mlir::quant::UniformQuantizedType::isSigned")
@native.helper("mlir::quant::UniformQuantizedPerAxisType::isSigned")
def is_signed(type: Attribute) -> bool:
    storage = _storage(type)
    return storage is not None and storage.is_signed


@native.helper("mlir::quant::QuantizedType::getExpressedType")
@native.helper("mlir::quant::UniformQuantizedType::getExpressedType")
@native.helper("mlir::quant::UniformQuantizedPerAxisType::getExpressedType")
def expressed_type(type: Attribute) -> Attribute | None:
    found: Attribute | None = getattr(type, "expressed_type", None)
    return found
