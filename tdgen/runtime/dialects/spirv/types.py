"""The types of the `spirv` dialect whose parts checks read. ODS defines none of them."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from ... import native
from ...definitions import kinds
from ...definitions.base import TypeDef
from ...definitions.formats import Custom, Format, Group, Params
from ...definitions.parameters import Parameter
from ...syntax.protocol import Out
from ..builtin.type_syntax import Dimensions


class _Sizes:
    """A fixed number of dimensions. One alone is printed with spaces: `4 x `."""

    @staticmethod
    def parse(parser: AttrParser, *sizes: Out[Any]) -> None:
        for size in sizes:
            size.value = parser.parse_shape_dimension(allow_dynamic=False)
            parser.parse_shape_delimiter()

    @staticmethod
    def print(printer: Printer, *sizes: int) -> None:
        for size in sizes:
            printer.print_string(f"{size} x " if len(sizes) == 1 else f"{size}x")


class _Shape:
    """Dimensions, or `*x` for an unknown rank."""

    @staticmethod
    def parse(parser: AttrParser, shape: Out[Any]) -> None:
        if parser.parse_optional_punctuation("*"):
            parser.parse_shape_delimiter()
        else:
            Dimensions.parse(parser, shape)

    @staticmethod
    def print(printer: Printer, shape: Sequence[int] | None) -> None:
        if shape is None:
            printer.print_string("*x")
        else:
            Dimensions.print(printer, shape)


def _stride(stride: Parameter[int]) -> Group:
    return Group(", ", "stride", "=", stride, anchor=[stride])


@native.cpp_class("mlir::spirv::PointerType")
class PointerType(TypeDef):
    name = "spirv.ptr"

    pointee_type = Parameter(kinds.TYPE)
    storage_class = Parameter(kinds.KEYWORD)

    syntax = Format("<", pointee_type, ", ", storage_class, ">")

    def __init__(self, pointee_type: Attribute, storage_class: str) -> None:
        super().__init__(pointee_type, storage_class)


@native.cpp_class("mlir::spirv::ArrayType")
class ArrayType(TypeDef):
    name = "spirv.array"

    count = Parameter(kinds.UINT32)
    element_type = Parameter(kinds.TYPE)
    stride = Parameter(kinds.UINT32, default=0)

    syntax = Format(
        "<", Custom(lambda: _Sizes, count), element_type, _stride(stride), ">"
    )

    def __init__(self, count: int, element_type: Attribute, stride: int = 0) -> None:
        super().__init__(count, element_type, stride)


@native.cpp_class("mlir::spirv::RuntimeArrayType")
class RuntimeArrayType(TypeDef):
    name = "spirv.rtarray"

    element_type = Parameter(kinds.TYPE)
    stride = Parameter(kinds.UINT32, default=0)

    syntax = Format("<", element_type, _stride(stride), ">")

    def __init__(self, element_type: Attribute, stride: int = 0) -> None:
        super().__init__(element_type, stride)


@native.cpp_class("mlir::spirv::MatrixType")
class MatrixType(TypeDef):
    name = "spirv.matrix"

    columns = Parameter(kinds.UINT32)
    column_type = Parameter(kinds.TYPE)

    syntax = Format("<", Custom(lambda: _Sizes, columns), column_type, ">")

    def __init__(self, columns: int, column_type: Attribute) -> None:
        super().__init__(columns, column_type)


@native.cpp_class("mlir::spirv::CooperativeMatrixType")
class CooperativeMatrixType(TypeDef):
    name = "spirv.coopmatrix"
    is_shaped = True

    rows = Parameter(kinds.UINT32)
    columns = Parameter(kinds.UINT32)
    element_type = Parameter(kinds.TYPE, name="elementType")
    scope = Parameter(kinds.KEYWORD)
    use = Parameter(kinds.KEYWORD)

    _sizes = Custom(lambda: _Sizes, rows, columns)
    syntax = Format("<", _sizes, element_type, ", ", scope, ", ", use, ">")

    def __init__(
        self, rows: int, columns: int, element_type: Attribute, scope: str, use: str
    ) -> None:
        super().__init__(rows, columns, element_type, scope, use)

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.columns


@native.cpp_class("mlir::spirv::TensorArmType")
class TensorArmType(TypeDef):
    name = "spirv.arm.tensor"
    is_shaped = True

    shape = Parameter(kinds.Maybe(kinds.Array(kinds.INT64)))
    element_type = Parameter(kinds.TYPE, name="elementType")

    syntax = Format("<", Custom(lambda: _Shape, shape), element_type, ">")

    def __init__(self, shape: Sequence[int] | None, element_type: Attribute) -> None:
        super().__init__(shape, element_type)


@native.cpp_class("mlir::spirv::ImageType")
class ImageType(TypeDef):
    name = "spirv.image"

    element_type = Parameter(kinds.TYPE)
    dim = Parameter(kinds.KEYWORD)
    depth = Parameter(kinds.KEYWORD)
    arrayed = Parameter(kinds.KEYWORD)
    sampling = Parameter(kinds.KEYWORD)
    sampler_use = Parameter(kinds.KEYWORD)
    format = Parameter(kinds.KEYWORD)

    _all = Params(element_type, dim, depth, arrayed, sampling, sampler_use, format)
    syntax = Format("<", _all, ">")

    def __init__(
        self,
        element_type: Attribute,
        dim: str,
        depth: str,
        arrayed: str,
        sampling: str,
        sampler_use: str,
        format: str,
    ) -> None:
        super().__init__(
            element_type, dim, depth, arrayed, sampling, sampler_use, format
        )


@native.cpp_class("mlir::spirv::SampledImageType")
class SampledImageType(TypeDef):
    name = "spirv.sampled_image"

    image_type = Parameter(kinds.TYPE)

    syntax = Format("<", image_type, ">")

    def __init__(self, image_type: Attribute) -> None:
        super().__init__(image_type)


native.named("mlir::spirv::InterfaceVarABIAttr", "#spirv.interface_var_abi")
native.named("mlir::spirv::StructType", "!spirv.struct")
native.named("mlir::spirv::TargetEnvAttr", "#spirv.target_env")
native.named("mlir::spirv::VerCapExtAttr", "#spirv.vce")
