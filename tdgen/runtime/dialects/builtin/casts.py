"""What MLIR asks of an op that casts."""

from typing import Any

from xdsl.utils.exceptions import VerifyException

from ... import native
from ...compat.storage import operands_of
from ...mlir_api.operations import types_of
from ...ops.errors import bare
from ...ops.traits import Trait
from .checks import quoted, through_methods


@native.trait("mlir::CastOpInterface")
class Casts(Trait):
    is_local = True

    @through_methods
    def verify(self, op: Any) -> None:
        inputs, outputs = types_of(operands_of(op)), types_of(op.results)
        if not outputs:
            raise VerifyException("expected at least one result for cast operation")
        if not op.are_cast_compatible(inputs, outputs):
            raise VerifyException(
                f"operand type{'s' * (len(inputs) != 1)} {quoted(inputs) or '[]'} and"
                f" result type{'s' * (len(outputs) != 1)} {quoted(outputs)}"
                " are cast incompatible"
            )


@native.trait("mlir::MemorySpaceCastOpInterface")
class CastsMemorySpace(Trait):
    @through_methods
    def verify(self, op: Any) -> None:
        if type(op.get_source_ptr().type) is not type(op.get_target_ptr().type):
            raise bare("expected source and target types of the same kind")
        if len(op.results) != 1:
            raise bare("expected operation to have exactly one result")
