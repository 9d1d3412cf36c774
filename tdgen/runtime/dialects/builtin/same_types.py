"""MLIR's traits that relate the types of an op's operands and results."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from xdsl import traits
from xdsl.dialects.builtin import DYNAMIC_INDEX, TensorType, VectorType
from xdsl.ir import Attribute, Operation
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...mlir_api import types
from ...mlir_api.opaque import is_null, same_type
from ...ops.traits import Trait


class _Relation(Trait):
    holds_for_one_type = is_local = True


def _operand_types(op: Operation) -> list[Attribute]:
    if not op.operands:
        raise VerifyException("expected 1 or more operands, but found 0")
    return [value.type for value in op.operands]


def _all_types(op: Operation) -> list[Attribute]:
    operands = _operand_types(op)
    if not op.results:
        raise VerifyException("expected 1 or more results")
    return [*op.result_types, *operands]


def _all_same(found: Sequence[Attribute]) -> bool:
    return all(same_type(found[0], other) for other in found[1:])


def _same_elements(found: Sequence[Attribute]) -> bool:
    return _all_same(list(map(types.element_type_or_self, found)))


def _agree(test: Callable[[Attribute], object], found: Sequence[Attribute]) -> bool:
    return len(set(map(test, found))) <= 1


def _one_shape_fits(found: Sequence[Attribute]) -> bool:
    if not (_agree(types.is_shaped, found) and _agree(types.is_scalable_vector, found)):
        return False
    shapes = [types.shape(type) for type in found if types.has_rank(type)]
    return len(set(map(len, shapes))) <= 1 and all(
        len(set(sizes) - {DYNAMIC_INDEX}) <= 1 for sizes in zip(*shapes, strict=True)
    )


@native.trait("mlir::OpTrait::SameTypeOperands")
class OperandsOfOneType(_Relation):
    def verify(self, op: Operation) -> None:
        if not _all_same(op.operand_types):
            raise VerifyException("requires all operands to have the same type")


@native.trait("mlir::OpTrait::SameOperandsShape")
class OperandsOfOneShape(_Relation):
    def verify(self, op: Operation) -> None:
        if not _one_shape_fits(_operand_types(op)):
            raise VerifyException("requires the same shape for all operands")


@native.trait("mlir::OpTrait::SameOperandsElementType")
class OperandsOfOneElementType(_Relation):
    def verify(self, op: Operation) -> None:
        if not _same_elements(_operand_types(op)):
            raise VerifyException("requires the same element type for all operands")


@native.trait("mlir::OpTrait::SameOperandsAndResultShape")
class OneShape(_Relation):
    def verify(self, op: Operation) -> None:
        if not _one_shape_fits(_all_types(op)):
            raise VerifyException(
                "requires the same shape for all operands and results"
            )


@native.trait("mlir::OpTrait::SameOperandsAndResultElementType")
class OneElementType(_Relation):
    def verify(self, op: Operation) -> None:
        if not _same_elements(_all_types(op)):
            raise VerifyException(
                "requires the same element type for all operands and results"
            )


@native.trait("mlir::OpTrait::SameOperandsAndResultType")
class OneType(_Relation, traits.SameOperandsAndResultType):
    """Shapes need only be compatible."""

    def verify(self, op: Operation) -> None:
        first, *others = _all_types(op)
        encoding = types.encoding(first)
        for other in others:
            if not (
                _same_elements([first, other])
                and types.shapes_are_compatible(first, other)
            ):
                raise VerifyException(
                    "requires the same type for all operands and results"
                )
            if not is_null(encoding) and types.encoding(other) != encoding:
                raise VerifyException(
                    "requires the same encoding for all operands and results"
                )


@native.trait("mlir::OpTrait::SameOperandsAndResultRank")
class OneRank(_Relation):
    def verify(self, op: Operation) -> None:
        operands = list(filter(types.has_rank, _operand_types(op)))
        if not _agree(types.rank, operands):
            raise VerifyException("operands don't have matching ranks")
        if not _agree(
            types.rank, [*operands, *filter(types.has_rank, op.result_types)]
        ):
            raise VerifyException("result type has different rank than operands")


@native.trait("mlir::OpTrait::ResultsAreFloatLike")
class FloatResults(Trait):
    def verify(self, op: Operation) -> None:
        for type in op.result_types:
            while types.has_value_semantics(type):
                type = types.element_type(type)
            if not types.is_float(type):
                raise VerifyException("requires a floating point type")


@native.trait("mlir::OpTrait::Elementwise")
class ElementByElement(_Relation):
    def verify(self, op: Operation) -> None:
        is_mapped = types.has_value_semantics
        operands = [value.type for value in op.operands if is_mapped(value.type)]
        results = [value.type for value in op.results if is_mapped(value.type)]
        if not (operands or results):
            return
        if not operands:
            raise VerifyException(
                "if a result is non-scalar, then at least one operand must be non-scalar"
            )
        if not results:
            raise VerifyException(
                "if an operand is non-scalar, then there must be at least one non-scalar"
                " result"
            )
        if len(results) != len(op.results):
            raise VerifyException(
                "if an operand is non-scalar, then all results must be non-scalar"
            )
        mapped = operands + results
        if not (_agree(type, mapped) and _one_shape_fits(mapped)):
            raise VerifyException(
                "all non-scalar operands/results must have the same shape and base type"
            )


def broadcast_shape(*shapes: Sequence[int]) -> tuple[int, ...] | None:
    """The shape that `shapes` broadcast to, or None if they cannot."""
    result = []
    for sizes in zip_longest(*map(reversed, shapes), fillvalue=1):
        joint = 1
        for size in sizes:
            if 1 in (joint, size):
                joint *= size
            elif DYNAMIC_INDEX in (joint, size):
                # The unknown one must be 1 or the same, but beside 0 MLIR leaves it open.
                joint = max(joint, size) or DYNAMIC_INDEX
            elif joint != size:
                return None
        result.append(joint)
    return tuple(reversed(result))


@native.trait("mlir::OpTrait::ResultsBroadcastableShape")
class Broadcasts(_Relation):
    def verify(self, op: Operation) -> None:
        found = (*op.operand_types, *op.result_types)
        if any(map(types.is_tensor, found)) and VectorType in map(type, found):
            raise VerifyException("cannot broadcast vector with tensor")
        if not (shapes := _tensor_shapes(op.operand_types)):
            return
        if (wanted := broadcast_shape(*shapes)) is None:
            raise VerifyException("operands don't have broadcast-compatible shapes")
        for shape in _tensor_shapes(op.result_types):
            suffix = shape[max(len(shape) - len(wanted), 0) :]
            if not types.sizes_are_compatible(wanted, suffix):
                raise VerifyException(
                    f"result type {_spelled(shape)} not broadcast compatible with"
                    f" broadcasted operands's shapes {_spelled(wanted)}"
                )


def _tensor_shapes(found: Sequence[Attribute]) -> list[tuple[int, ...]]:
    return [types.shape(t) for t in found if type(t) is TensorType]


def _spelled(shape: Sequence[int]) -> str:
    sizes = ("?" if size == DYNAMIC_INDEX else str(size) for size in shape)
    return f"'{'x'.join(sizes)}'"
