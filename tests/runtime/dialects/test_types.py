"""The classes of types that other dialects have only in C++, as Python builds them."""

import pytest
from xdsl.dialects.builtin import VectorType, f16, f32, i8

from tdgen.runtime.dialects.gpu.types import MMAMatrixType
from tdgen.runtime.dialects.llvm import types as llvm
from tdgen.runtime.dialects.llvm.verify import is_opaque_struct, struct_body
from tdgen.runtime.dialects.quant import members
from tdgen.runtime.dialects.quant.types import UniformQuantizedType
from tdgen.runtime.dialects.spirv import types as spirv

_IMAGE = "f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown"


def image():
    return spirv.ImageType(f32, *_IMAGE.split(", ")[1:])


TYPES = {
    '!gpu.mma_matrix<2x4xf16, "AOp">': lambda: MMAMatrixType([2, 4], f16, "AOp"),
    "!llvm.array<2 x i8>": lambda: llvm.ArrayType(i8, 2),
    "!llvm.func<i8 (f32, ...)>": lambda: llvm.FunctionType(i8, [f32], True),
    "!spirv.array<4 x f32, stride=4>": lambda: spirv.ArrayType(4, f32, 4),
    "!spirv.rtarray<f32>": lambda: spirv.RuntimeArrayType(f32),
    "!spirv.matrix<3 x vector<2xf32>>": lambda: spirv.MatrixType(
        3, VectorType(f32, [2])
    ),
    "!spirv.arm.tensor<*xi8>": lambda: spirv.TensorArmType(None, i8),
    f"!spirv.sampled_image<!spirv.image<{_IMAGE}>>": lambda: spirv.SampledImageType(
        image()
    ),
}


@pytest.mark.parametrize("text", TYPES)
def test_prints_as_mlir_does(text):
    assert str(TYPES[text]()) == text


def test_a_struct_has_a_body_unless_it_is_opaque():
    pair, opaque = llvm.StructType([i8, f32]), llvm.StructType(
        name_="a", is_opaque=True
    )
    assert (struct_body(pair), struct_body(opaque)) == ((i8, f32), ())
    assert (is_opaque_struct(pair), is_opaque_struct(opaque)) == (False, True)


def test_the_members_of_a_quantized_type():
    whole = UniformQuantizedType(i8, f32, 0.5)
    by_axis = UniformQuantizedType(i8, f32, [0.5, 0.25], axes=1)
    assert (members.lowest(whole), members.highest(whole)) == (-128, 127)
    assert (members.scale(whole), members.zero_point(whole)) == (0.5, 0)
    assert members.scales(by_axis) == [0.5, 0.25]
    assert (members.zero_points(by_axis), members.axis(by_axis)) == ([0, 0], 1)
