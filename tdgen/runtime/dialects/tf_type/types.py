"""The types of TensorFlow's `tf_type` dialect.

TensorFlow's ODS reaches them through `mlir::TF` as well as `mlir::tf_type`.
"""

from collections.abc import Sequence
from typing import ClassVar

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...definitions import kinds
from ...definitions.base import TypeDef
from ...definitions.formats import Format, Group
from ...definitions.parameters import Parameter
from ...mlir_api import types
from ...mlir_api.opaque import ir_name


@native.isa("mlir::TF::TensorFlowType")
@native.isa("mlir::tf_type::TensorFlowType")
def is_tensorflow_type(type: Attribute) -> bool:
    return ir_name(type).startswith("!tf_type.")


class _Plain(TypeDef):
    def __init__(self) -> None:
        super().__init__()


class TypeWithSubtypes(TypeDef):
    """A handle. Its subtypes, where known, are those of the tensors behind it."""

    subtypes = Parameter(kinds.Array(kinds.TYPE), default=())
    syntax = Format(Group("<", subtypes, ">", anchor=[subtypes]))

    def __init__(self, subtypes: Sequence[Attribute] = ()) -> None:
        super().__init__(subtypes)

    def verify(self) -> None:
        for subtype in self.subtypes:
            if not (
                types.is_tensor(subtype) and _is_dtype(types.element_type(subtype))
            ):
                raise VerifyException(f"invalid subtype: '{subtype}'")


def _is_dtype(type: Attribute) -> bool:
    return (
        types.is_int_or_float(type)
        or isinstance(type, builtin.ComplexType)
        or ir_name(type).startswith(("!tf_type.", "!quant."))
    )


class RefType(_Plain):
    """A mutable reference, as the variables of TensorFlow 1 are."""

    referent: ClassVar[Attribute]


@native.isa("mlir::TF::TensorFlowRefType")
@native.isa("mlir::tf_type::TensorFlowRefType")
def is_ref_type(type: Attribute) -> bool:
    return isinstance(type, RefType)


def _unsigned(width: int) -> Attribute:
    return builtin.IntegerType(width, builtin.Signedness.UNSIGNED)


@native.cpp_class("mlir::TF::ResourceType")
@native.cpp_class("mlir::tf_type::ResourceType")
class ResourceType(TypeWithSubtypes):
    name = "tf_type.resource"


@native.cpp_class("mlir::TF::VariantType")
@native.cpp_class("mlir::tf_type::VariantType")
class VariantType(TypeWithSubtypes):
    name = "tf_type.variant"


@native.cpp_class("mlir::TF::StringType")
@native.cpp_class("mlir::tf_type::StringType")
class StringType(_Plain):
    name = "tf_type.string"


@native.cpp_class("mlir::TF::Qint8Type")
@native.cpp_class("mlir::tf_type::Qint8Type")
class Qint8Type(_Plain):
    name = "tf_type.qint8"


@native.cpp_class("mlir::TF::Qint16Type")
@native.cpp_class("mlir::tf_type::Qint16Type")
class Qint16Type(_Plain):
    name = "tf_type.qint16"


@native.cpp_class("mlir::TF::Qint32Type")
@native.cpp_class("mlir::tf_type::Qint32Type")
class Qint32Type(_Plain):
    name = "tf_type.qint32"


@native.cpp_class("mlir::TF::Quint8Type")
@native.cpp_class("mlir::tf_type::Quint8Type")
class Quint8Type(_Plain):
    name = "tf_type.quint8"


@native.cpp_class("mlir::TF::Quint16Type")
@native.cpp_class("mlir::tf_type::Quint16Type")
class Quint16Type(_Plain):
    name = "tf_type.quint16"


@native.cpp_class("mlir::TF::ControlType")
@native.cpp_class("mlir::tf_type::ControlType")
class ControlType(_Plain):
    name = "tf_type.control"


@native.cpp_class("mlir::TF::OpaqueTensorType")
@native.cpp_class("mlir::tf_type::OpaqueTensorType")
class OpaqueTensorType(_Plain):
    name = "tf_type.tensor"


@native.cpp_class("mlir::TF::BoolRefType")
@native.cpp_class("mlir::tf_type::BoolRefType")
class BoolRefType(RefType):
    name = "tf_type.boolref"
    referent = builtin.i1


@native.cpp_class("mlir::TF::Int4RefType")
@native.cpp_class("mlir::tf_type::Int4RefType")
class Int4RefType(RefType):
    name = "tf_type.int4ref"
    referent = builtin.IntegerType(4, builtin.Signedness.SIGNED)


@native.cpp_class("mlir::TF::Int8RefType")
@native.cpp_class("mlir::tf_type::Int8RefType")
class Int8RefType(RefType):
    name = "tf_type.int8ref"
    referent = builtin.i8


@native.cpp_class("mlir::TF::Int16RefType")
@native.cpp_class("mlir::tf_type::Int16RefType")
class Int16RefType(RefType):
    name = "tf_type.int16ref"
    referent = builtin.i16


@native.cpp_class("mlir::TF::Int32RefType")
@native.cpp_class("mlir::tf_type::Int32RefType")
class Int32RefType(RefType):
    name = "tf_type.int32ref"
    referent = builtin.i32


@native.cpp_class("mlir::TF::Int64RefType")
@native.cpp_class("mlir::tf_type::Int64RefType")
class Int64RefType(RefType):
    name = "tf_type.int64ref"
    referent = builtin.i64


@native.cpp_class("mlir::TF::Uint4RefType")
@native.cpp_class("mlir::tf_type::Uint4RefType")
class Uint4RefType(RefType):
    name = "tf_type.uint4ref"
    referent = _unsigned(4)


@native.cpp_class("mlir::TF::Uint8RefType")
@native.cpp_class("mlir::tf_type::Uint8RefType")
class Uint8RefType(RefType):
    name = "tf_type.uint8ref"
    referent = _unsigned(8)


@native.cpp_class("mlir::TF::Uint16RefType")
@native.cpp_class("mlir::tf_type::Uint16RefType")
class Uint16RefType(RefType):
    name = "tf_type.uint16ref"
    referent = _unsigned(16)


@native.cpp_class("mlir::TF::Uint32RefType")
@native.cpp_class("mlir::tf_type::Uint32RefType")
class Uint32RefType(RefType):
    name = "tf_type.uint32ref"
    referent = _unsigned(32)


@native.cpp_class("mlir::TF::Uint64RefType")
@native.cpp_class("mlir::tf_type::Uint64RefType")
class Uint64RefType(RefType):
    name = "tf_type.uint64ref"
    referent = _unsigned(64)


@native.cpp_class("mlir::TF::Bfloat16RefType")
@native.cpp_class("mlir::tf_type::Bfloat16RefType")
class Bfloat16RefType(RefType):
    name = "tf_type.bfloat16ref"
    referent = builtin.bf16


@native.cpp_class("mlir::TF::HalfRefType")
@native.cpp_class("mlir::tf_type::HalfRefType")
class HalfRefType(RefType):
    name = "tf_type.halfref"
    referent = builtin.f16


@native.cpp_class("mlir::TF::FloatRefType")
@native.cpp_class("mlir::tf_type::FloatRefType")
class FloatRefType(RefType):
    name = "tf_type.f32ref"
    referent = builtin.f32


@native.cpp_class("mlir::TF::DoubleRefType")
@native.cpp_class("mlir::tf_type::DoubleRefType")
class DoubleRefType(RefType):
    name = "tf_type.f64ref"
    referent = builtin.f64


@native.cpp_class("mlir::TF::Float8E4M3FNRefType")
@native.cpp_class("mlir::tf_type::Float8E4M3FNRefType")
class Float8E4M3FNRefType(RefType):
    name = "tf_type.float8e4m3fnref"
    referent = builtin.f8E4M3FN


@native.cpp_class("mlir::TF::Float8E4M3FNUZRefType")
@native.cpp_class("mlir::tf_type::Float8E4M3FNUZRefType")
class Float8E4M3FNUZRefType(RefType):
    name = "tf_type.float8e4m3fnuzref"
    referent = builtin.f8E4M3FNUZ


@native.cpp_class("mlir::TF::Float8E4M3B11FNUZRefType")
@native.cpp_class("mlir::tf_type::Float8E4M3B11FNUZRefType")
class Float8E4M3B11FNUZRefType(RefType):
    name = "tf_type.float8e4m3b11fnuzref"
    referent = builtin.f8E4M3B11FNUZ


@native.cpp_class("mlir::TF::Float8E5M2RefType")
@native.cpp_class("mlir::tf_type::Float8E5M2RefType")
class Float8E5M2RefType(RefType):
    name = "tf_type.float8e5m2ref"
    referent = builtin.f8E5M2


@native.cpp_class("mlir::TF::Float8E5M2FNUZRefType")
@native.cpp_class("mlir::tf_type::Float8E5M2FNUZRefType")
class Float8E5M2FNUZRefType(RefType):
    name = "tf_type.float8e5m2fnuzref"
    referent = builtin.f8E5M2FNUZ


@native.cpp_class("mlir::TF::Complex64RefType")
@native.cpp_class("mlir::tf_type::Complex64RefType")
class Complex64RefType(RefType):
    name = "tf_type.complex64ref"
    referent = builtin.ComplexType(builtin.f32)


@native.cpp_class("mlir::TF::Complex128RefType")
@native.cpp_class("mlir::tf_type::Complex128RefType")
class Complex128RefType(RefType):
    name = "tf_type.complex128ref"
    referent = builtin.ComplexType(builtin.f64)


@native.cpp_class("mlir::TF::Qint8RefType")
@native.cpp_class("mlir::tf_type::Qint8RefType")
class Qint8RefType(RefType):
    name = "tf_type.qint8ref"
    referent = Qint8Type()


@native.cpp_class("mlir::TF::Qint16RefType")
@native.cpp_class("mlir::tf_type::Qint16RefType")
class Qint16RefType(RefType):
    name = "tf_type.qint16ref"
    referent = Qint16Type()


@native.cpp_class("mlir::TF::Qint32RefType")
@native.cpp_class("mlir::tf_type::Qint32RefType")
class Qint32RefType(RefType):
    name = "tf_type.qint32ref"
    referent = Qint32Type()


@native.cpp_class("mlir::TF::Quint8RefType")
@native.cpp_class("mlir::tf_type::Quint8RefType")
class Quint8RefType(RefType):
    name = "tf_type.quint8ref"
    referent = Quint8Type()


@native.cpp_class("mlir::TF::Quint16RefType")
@native.cpp_class("mlir::tf_type::Quint16RefType")
class Quint16RefType(RefType):
    name = "tf_type.quint16ref"
    referent = Quint16Type()


@native.cpp_class("mlir::TF::StringRefType")
@native.cpp_class("mlir::tf_type::StringRefType")
class StringRefType(RefType):
    name = "tf_type.stringref"
    referent = StringType()


@native.cpp_class("mlir::TF::ResourceRefType")
@native.cpp_class("mlir::tf_type::ResourceRefType")
class ResourceRefType(RefType):
    name = "tf_type.resourceref"
    referent = ResourceType()


@native.cpp_class("mlir::TF::VariantRefType")
@native.cpp_class("mlir::tf_type::VariantRefType")
class VariantRefType(RefType):
    name = "tf_type.variantref"
    referent = VariantType()
