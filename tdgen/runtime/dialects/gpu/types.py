"""The one type of the `gpu` dialect that has parameters. ODS does not define it."""

from collections.abc import Sequence

from xdsl.ir import Attribute

from ... import native
from ...definitions import kinds
from ...definitions.base import TypeDef
from ...definitions.formats import Custom, Format
from ...definitions.parameters import Parameter
from ..unsorted.types import Dimensions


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
