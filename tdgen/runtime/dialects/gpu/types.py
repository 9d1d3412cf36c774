"""The types of the `gpu` dialect, of which ODS defines none, and its attributes' syntax."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from ... import native
from ...definitions import kinds
from ...definitions.base import TypeDef
from ...definitions.formats import Custom, Format
from ...definitions.parameters import Parameter
from ...syntax.protocol import Out
from ..builtin.type_syntax import Dimensions


@native.cpp_class("mlir::gpu::MMAMatrixType")
class MMAMatrixType(TypeDef):
    name = "gpu.mma_matrix"

    shape = Parameter(kinds.Array(kinds.INT64))
    element_type = Parameter(kinds.TYPE)
    operand = Parameter(kinds.STRING)

    syntax = Format(
        "<", Custom(lambda: Dimensions, shape), element_type, ", ", operand, ">"
    )

    def __init__(
        self, shape: Sequence[int], element_type: Attribute, operand: str
    ) -> None:
        super().__init__(shape, element_type, operand)


@native.directive("mlir::gpu::Object")
class Object:
    """`bin = "..."`. The usual format needs no keyword."""

    _IMPLIED = "fatbin"

    @classmethod
    def parse(cls, parser: AttrParser, format: Out[Any], object: Out[Any]) -> None:
        if keyword := parser.parse_optional_identifier():
            parser.parse_punctuation("=")
        format.value, object.value = keyword or cls._IMPLIED, parser.parse_attribute()

    @classmethod
    def print(cls, printer: Printer, format: Any, object: Attribute) -> None:
        if str(format) != cls._IMPLIED:
            printer.print_string(f"{format} = ")
        printer.print_attribute(object)


native.named("mlir::gpu::AsyncTokenType", "!gpu.async.token")
native.named("mlir::gpu::SparseDnTensorHandleType", "!gpu.sparse.dntensor_handle")
native.named("mlir::gpu::SparseSpGEMMOpHandleType", "!gpu.sparse.spgemmop_handle")
native.named("mlir::gpu::SparseSpMatHandleType", "!gpu.sparse.spmat_handle")
native.named(
    "mlir::gpu::TargetAttrInterface",
    "#nvvm.target",
    "#rocdl.target",
    "#spirv.target_env",
    "#xevm.target",
)
native.named(
    "mlir::DeviceMappingAttrInterface",
    "#gpu.block",
    "#gpu.lane",
    "#gpu.memory_space",
    "#gpu.thread",
    "#gpu.warp",
    "#gpu.warpgroup",
)
native.named("mlir::DeviceMaskingAttrInterface", "#gpu.mask")

native.named("mlir::gpu::GPUFuncOp", "gpu.func")
native.named("mlir::gpu::GPUModuleOp", "gpu.module")
