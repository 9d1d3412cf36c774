"""The shipped natives that stand for the C++ helpers of other projects' dialects."""

import pytest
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
    candidates = f"{valid}; {invalid}".split("; ")
    accepted = [t for t in candidates if accepts(Parser(context, t).parse_type())]
    assert accepted == valid.split("; ")
