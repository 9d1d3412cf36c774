"""The shipped natives that stand for the C++ helpers of other projects' dialects."""

import pytest
from xdsl.dialects.builtin import IndexType, i1
from xdsl.parser import Parser

from tests.support import context_for

# C++, then the types that it accepts and those that it refuses.
ROWS = [
    ("mlir::LLVM::isCompatibleOuterType($_self)", "i7; f80; !llvm.ptr", "ui8; index"),
    (
        "mlir::LLVM::isCompatibleVectorType($_self)",
        "vector<[4]xf16>; vector<2x!llvm.ptr>",
        "vector<2x2xf32>; vector<2xindex>; f32",
    ),
    ("mlir::LLVM::isLoadableType($_self)", "i32; !llvm.ptr", "!llvm.void; index"),
    (
        "cast<mlir::LLVM::LLVMPointerType>($_self).getAddressSpace() == 3",
        "!llvm.ptr<3>",
        "!llvm.ptr; !llvm.ptr<1>",
    ),
    (
        "mlir::emitc::isSupportedEmitCType($_self)",
        "ui8; index; tuple<tensor<2xbf16>>",
        "i7; f80; tensor<?xf32>; tuple<i7>; memref<1xi8>",
    ),
    (
        "isa<mlir::omp::PointerLikeType>($_self)",
        "memref<f32>; !llvm.ptr",
        "tensor<f32>",
    ),
    ("mlir::xegpu::isSharedMemory($_self)", "memref<f32, 3>", "memref<f32>"),
    (
        "mlir::spirv::getUnaryOpResultType($_self) == $_self",
        "i1; vector<2xi1>",
        "i8; vector<2xf32>",
    ),
    ("circt::hw::isHWIntegerType($_self)", "i3", "si3; f32"),
    ("circt::hw::type_isa<circt::hw::ArrayType>($_self)", "!hw.array<2xi1>", "i1"),
    (
        "circt::moore::isIntType($_self, 8, circt::moore::Domain::FourValued)",
        "!moore.l8",
        "!moore.i8; !moore.l16; i8",
    ),
    (
        "cast<circt::firrtl::UIntType>($_self).getWidth() == std::nullopt",
        "!firrtl.uint",
        "!firrtl.uint<0>; !firrtl.uint<4>",
    ),
    ("isa<mlir::acc::PointerLikeType>($_self)", "memref<*xf32>; !llvm.ptr", "i64"),
    ("!isa<mlir::acc::MappableType>($_self)", "memref<f32>; i1", ""),
    ("!isa<mlir::LLVM::PointerElementTypeInterface>($_self)", "i8", ""),
    (
        "isa<mlir::bufferization::TensorLikeType>($_self)",
        "tensor<*xf32>",
        "memref<f32>",
    ),
    ("isa<mlir::bufferization::BufferLikeType>($_self)", "memref<f32>", "tensor<f32>"),
    ("isa<mlir::PtrLikeTypeInterface>($_self)", "memref<f32>; !ptr.ptr", "index"),
    ("mlir::emitc::isPointerWideType($_self)", "!emitc.size_t", "index"),
    (
        "mlir::LLVM::isCompatibleType($_self)",
        "vector<2xi8>; !llvm.array<2 x i8>; !llvm.func<void (i8)>",
        "vector<2x2xi8>",
    ),
    (
        "mlir::LLVM::getVectorElementType($_self).isF32()",
        "vector<2xf32>",
        "vector<2xf16>",
    ),
    (
        "$_self == mlir::LLVM::LLVMPointerType::get($_ctxt, 1)",
        "!llvm.ptr<1>",
        "!llvm.ptr",
    ),
    (
        "isa<mlir::quant::UniformQuantizedType>($_self)",
        "!quant.uniform<i8:f32, 0.5>",
        "!quant.uniform<u8:f16:0, {0.5, 0.25}>; f32",
    ),
    (
        "isa<mlir::quant::UniformQuantizedPerAxisType>($_self)",
        "!quant.uniform<u8:f16:0, {0.5, 0.25}>",
        "!quant.uniform<i8:f32, 0.5>; !quant.uniform<i8:f32:{0:1}, {0.5, 0.25}>",
    ),
    (
        "isa<mlir::quant::UniformQuantizedSubChannelType>($_self)",
        "!quant.uniform<i8:f32:{0:1}, {0.5, 0.25}>",
        "!quant.uniform<u8:f16:0, {0.5, 0.25}>",
    ),
    (
        "cast<mlir::quant::QuantizedType>($_self).isSigned()",
        "!quant.uniform<i8:f32, 0.5>",
        "!quant.uniform<u8:f16:0, {0.5, 0.25}>",
    ),
    (
        "cast<mlir::quant::QuantizedType>($_self).getExpressedType().isF16()",
        "!quant.uniform<u8:f16:0, {0.5, 0.25}>",
        "!quant.uniform<i8:f32, 0.5>",
    ),
    (
        "mlir::quant::QuantizedType::castToStorageType($_self).isInteger(8)",
        "!quant.uniform<i8:f32, 0.5>",
        "!quant.uniform<i16:f32, 0.5>",
    ),
    (
        "mlir::smt::isAnyNonFuncSMTValueType($_self)",
        "!smt.bool",
        "!smt.func<(!smt.int) !smt.int>",
    ),
    ("mlir::smt::isAnySMTValueType($_self)", "!smt.func<(!smt.int) !smt.int>", "i1"),
    (
        "!!mlir::sparse_tensor::getSparseTensorEncoding($_self)",
        "tensor<2xf32, #sparse_tensor.encoding<{}>>",
        "tensor<2xf32>",
    ),
    (
        "mlir::sparse_tensor::getSparseTensorEncoding($_self).isSlice()",
        "tensor<2xf32, #sparse_tensor.encoding<{a = #sparse_tensor<slice(1, 2, 1)>}>>",
        "tensor<2xf32, #sparse_tensor.encoding<{}>>",
    ),
    ("mlir::tosa::isa_tosa_shape_type($_self)", "!tosa.shape<2>", "tensor<2xindex>"),
    (
        "isa<mlir::tf_type::TensorFlowRefType>($_self)",
        "!tf_type.f32ref",
        "!tf_type.string",
    ),
    ("circt::dc::isI1ValueType($_self)", "", "i1"),
    ("isa<circt::firrtl::FIRRTLType>($_self)", "!firrtl.string", "i1"),
    (
        "isa<circt::firrtl::FIRRTLBaseType>($_self)",
        "!firrtl.const.clock",
        "!firrtl.string",
    ),
    ("isa<circt::firrtl::PropertyType>($_self)", "!firrtl.string", "!firrtl.clock"),
    (
        "circt::firrtl::type_cast<circt::firrtl::UIntType>($_self).getWidth() == 1",
        "!firrtl.uint<1>",
        "!firrtl.uint<2>",
    ),
    ("circt::hw::isHWValueType($_self)", "si3; !hw.enum<a>", "f32"),
    (
        "circt::hw::hasHWInOutType($_self)",
        "!hw.inout<i1>; !hw.array<2xinout<i1>>",
        "!hw.array<2xi1>",
    ),
    ("circt::hw::getBitWidth($_self) == 3", "i3", "i4; f32"),
    ("circt::hwarith::isHWArithIntegerType($_self)", "si3; ui1", "i3; ui0"),
    (
        "circt::moore::isIntType($_self, circt::moore::Domain::TwoValued)",
        "!moore.i8",
        "!moore.l8",
    ),
    ("isa<circt::moore::RealType>($_self)", "!moore.f32", "f32"),
    ("circt::moore::isRealType($_self, 64)", "!moore.f64", "!moore.f32"),
    (
        "isa<circt::moore::UnpackedType>($_self)",
        "!moore.string",
        "!moore.format_string; i1",
    ),
]


@pytest.fixture(scope="module")
def package(build):
    ops = (
        f'def Op{i} : Demo_Op<"op{i}"> {{ let results = (outs Type<CPred<"{row[0]}">>); }}'
        for i, row in enumerate(ROWS)
    )
    return build("\n".join(ops))


def test_all_are_supplied(package):
    assert package.output.unchecked == []


@pytest.mark.parametrize("index", range(len(ROWS)))
def test_verdicts(package, index):
    _, valid, invalid = ROWS[index]
    context = context_for(package, allow_unregistered=True)
    accepts = getattr(package.demo, f"Op{index}").result.constraint.accepts
    candidates = filter(None, f"{valid}; {invalid}".split("; "))
    accepted = [t for t in candidates if accepts(Parser(context, t).parse_type())]
    assert "; ".join(accepted) == valid


def test_a_projects_own_cast_outranks_the_shipped_one(build, tmp_path):
    (tmp_path / "Types.h").write_text(
        "namespace circt::hw { template <typename T> bool type_isa(mlir::Type t) {"
        " return !mlir::isa<T>(t); } }"
    )
    test = 'Type<CPred<"circt::hw::type_isa<mlir::IndexType>($_self)">>'
    source = f'def Demo_UseOp : Demo_Op<"use">, Arguments<(ins {test}:$x)>;'
    use = build(source, cpp=(tmp_path,)).demo.UseOp
    assert [use.x.constraint.accepts(t) for t in (i1, IndexType())] == [True, False]
