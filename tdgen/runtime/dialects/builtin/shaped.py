"""What MLIR asks of ops that write into destinations, or that measure shaped values."""

from typing import Any

from xdsl.ir import Operation
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...mlir_api import types
from ...mlir_api.operations import types_of
from ...ops.errors import bare
from ...ops.traits import Trait
from .checks import first_difference, through_methods, used


@native.trait("mlir::DestinationStyleOpInterface")
class WritesToDestinations(Trait):
    @through_methods
    def verify_regions(self, op: Any) -> None:
        tensors = []
        for value in used(op.get_dps_inits_mutable()):
            if types.is_tensor(value.type):
                tensors.append(value)
            elif not types.is_memref(value.type):
                raise VerifyException(
                    f"expected that operand #{op.operands.index(value)} is a tensor or"
                    " a memref"
                )
        results = [type for type in op.result_types if types.is_tensor(type)]
        if len(results) != len(tensors):
            raise VerifyException(
                f"expected the number of tensor results ({len(results)}) to be equal to"
                f" the number of output tensors ({len(tensors)})"
            )
        if (index := first_difference(types_of(tensors), results)) is not None:
            raise VerifyException(
                f"expected type of operand #{op.operands.index(tensors[index])}"
                f" ('{tensors[index].type}') to match type of corresponding result"
                f" ('{results[index]}')"
            )


@native.trait("mlir::ShapedDimOpInterface")
class GivesSize(Trait):
    is_local = True

    def verify(self, op: Operation) -> None:
        if len(op.results) != 1:
            raise bare("expected single op result")
        if not types.is_index(op.results[0].type):
            raise bare("expect index result type")


@native.trait("mlir::OpTrait::DistinctObjectsTrait")
class GivesDistinctObjects(Trait):
    def verify(self, op: Operation) -> None:
        if len(op.operands) != len(op.results):
            raise VerifyException("requires the same number of operands and results")
