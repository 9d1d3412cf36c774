"""What the predicates of the `spirv` dialect ask of its types, and of an op's place."""

from collections.abc import Iterator

from xdsl.dialects.builtin import UnregisteredOp, VectorType, i1
from xdsl.ir import Attribute, Operation
from xdsl.traits import SymbolTable

from ... import native
from ...mlir_api.opaque import Undecided, parameter
from ...mlir_api.types import element_count, element_type, vector_type
from ...ops.traits import Trait


def _part(t: Attribute, name: str) -> Attribute:
    found: Attribute = parameter(t, name)
    return found


@native.helper("mlir::spirv::PointerType::getPointeeType")
def pointee_type(t: Attribute) -> Attribute:
    return _part(t, "pointee_type")


@native.helper("mlir::spirv::CooperativeMatrixType::getElementType")
@native.helper("mlir::spirv::TensorArmType::getElementType")
def shaped_element_type(t: Attribute) -> Attribute:
    return element_type(t)


@native.helper("mlir::spirv::MatrixType::getElementType")
def matrix_element_type(t: Attribute) -> Attribute:
    return element_type(_part(t, "column_type"))


@native.helper("mlir::spirv::SampledImageType::getImageType")
def image_type(t: Attribute) -> Attribute:
    return _part(t, "image_type")


@native.helper("mlir::spirv::ImageType::getElementType")
def texel_type(t: Attribute) -> Attribute:
    return _part(t, "element_type")


def _case(t: Attribute, name: str, keywords: str) -> int:
    """The value of an enum, whose cases are `keywords` in order from zero."""
    cases, keyword = keywords.split(), parameter(t, name)
    if keyword not in cases:
        raise Undecided(f"'{keyword}' is not a known {name}")
    return cases.index(keyword)


@native.helper("mlir::spirv::ImageType::getDim")
def image_dim(t: Attribute) -> int:
    return _case(t, "dim", "Dim1D Dim2D Dim3D Cube Rect Buffer SubpassData")


@native.helper("mlir::spirv::ImageType::getSamplingInfo")
def image_sampling(t: Attribute) -> int:
    return _case(t, "sampling", "SingleSampled MultiSampled")


@native.helper("mlir::spirv::ImageType::getSamplerUseInfo")
def image_sampler_use(t: Attribute) -> int:
    return _case(t, "sampler_use", "SamplerUnknown NeedSampler NoSampler")


@native.helper("mlir::spirv::getUnaryOpResultType")
def booleans_like(t: Attribute) -> Attribute:
    return vector_type([element_count(t)], i1) if type(t) is VectorType else i1


def _within_symbol_table(op: Operation | None) -> Iterator[Operation]:
    """`op` and those around it, short of the nearest symbol table."""
    while op is not None:
        if isinstance(op, UnregisteredOp):
            raise Undecided(f"nothing is known of '{op.op_name.data}'")
        if op.has_trait(SymbolTable):
            return
        yield op
        op = op.parent_op()
    raise Undecided("the op is not in a module yet")


@native.helper("mlir::spirv::isNestedInFunctionOpInterface")
def is_in_function(parent: Operation | None) -> bool:
    # xDSL has no trait that all functions have, but each has this attribute.
    return any(
        op.get_attr_or_prop("function_type") is not None
        for op in _within_symbol_table(parent)
    )


@native.helper("mlir::spirv::isNestedInGraphARMOpInterface")
def is_in_graph(parent: Operation | None) -> bool:
    return any(op.name == "spirv.ARM.Graph" for op in _within_symbol_table(parent))


@native.helper("mlir::spirv::isDirectInModuleLikeOp")
def is_module(parent: Operation | None) -> bool:
    return next(_within_symbol_table(parent), None) is None


@native.trait("mlir::OpTrait::spirv::SignedOp")
@native.trait("mlir::OpTrait::spirv::UnsignedOp")
@native.trait("mlir::OpTrait::spirv::UsableInSpecConstantOp")
class Marker(Trait):
    """States a property, and checks nothing."""
