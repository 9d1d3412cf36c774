"""Each constraint of a table, on what it must accept and what it must refuse."""

import pytest
from xdsl.parser import Parser

from tests.support import context_for

DEFINITIONS = """
def Sized : TypeInterface<"Sized"> { let cppNamespace = "::demo"; }
def Placed : TypeInterface<"PointerLikeType"> { let cppNamespace = "::mlir::omp"; }
def Demo_Box : TypeDef<Demo_Dialect, "Box", [Sized]> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$item_type, "unsigned":$count);
  let assemblyFormat = "`<` $item_type `,` $count `>`";
  let extraClassDeclaration = "bool isPair() const { return getCount() == 2; }";
}
def Demo_Token : TypeDef<Demo_Dialect, "Token"> { let mnemonic = "token"; }
def Demo_Mode : I32EnumAttr<"Mode", "mode", [
  I32EnumAttrCase<"Off", 0>, I32EnumAttrCase<"On", 5>
]> { let cppNamespace = "::demo"; }
def Demo_Bits : I32BitEnumAttr<"Bits", "bits", [
  I32BitEnumAttrCaseBit<"A", 0>, I32BitEnumAttrCaseBit<"C", 2>
]> { let cppNamespace = "::demo"; }

class T<code text> : Type<CPred<text>>;
class A<code text> : Attr<CPred<text>>;
def Mystery : CPred<"mystery($_self)">;
"""

# A constraint, then what it accepts and what it refuses, each split at semicolons.
TYPES = [
    ("I32", "i32", "si32; i64; f32; tensor<i32>"),
    ("AnyTypeOf<[SI8, UI16, BF16, Index]>", "si8; ui16; bf16; index", "i8; f16"),
    ("TensorOf<[F32, I1]>", "tensor<*xf32>; tensor<?xi1>", "f32; vector<2xf32>"),
    ("TensorRankOf<[F32], [0, 2]>", "tensor<f32>", "tensor<*xf32>; tensor<1xf32>"),
    ("StaticShapeTensorOf<[F32]>", "tensor<2xf32>", "tensor<?xf32>; tensor<*xf32>"),
    ("VectorOfLength<[6]>", "vector<2x3xi8>", "vector<5xi8>; tensor<6xi8>"),
    ("ScalableVectorOfAnyRank<[I8]>", "vector<2x[4]xi8>", "vector<4xi8>"),
    ("MemRefRankOf<[F32], [1]>", "memref<4xf32, 1>", "memref<*xf32>; tensor<4xf32>"),
    (
        'T<"isa<IndexType, NoneType>($_self) || $_self.isF16()">',
        "index; none; f16",
        "f32",
    ),
    ("Complex<F32>", "complex<f32>", "complex<f64>; tensor<f32>"),
    ("TupleOf<[I32]>", "tuple<>; tuple<i32, i32>", "tuple<tuple<i32>>; i32"),
    ("NestedTupleOf<[I32]>", "tuple<i32, tuple<i32>>", "tuple<tuple<f32>>"),
    ("AnyShaped", "tensor<*xf32>; memref<*xf32>; vector<1xf32>", "complex<f32>"),
    (
        "AnyStridedMemRef",
        "memref<4xf32, strided<[2]>>; memref<4xf32, affine_map<(i) -> (i * 2 + 1)>>",
        "memref<4xf32, affine_map<(i) -> (i floordiv 2)>>; memref<*xf32>",
    ),
    (
        'T<"!$_self.cast<MemRefType>().getMemorySpace()">',
        "memref<f32, 0>",
        "memref<f32, 1>",
    ),
    ('T<"$_self.cast<ShapedType>().getRank() == 1">', "tensor<1xf32>", "f32; () -> ()"),
    (
        'T<"$_self.cast<FunctionType>().getNumInputs() % 2 == 1">',
        "(i1) -> ()",
        "() -> ()",
    ),
    (
        """T<[{ [&] {
          auto shaped = llvm::dyn_cast<RankedTensorType>($_self);
          if (!shaped) return $_self.isF32();
          return llvm::none_of(shaped.getShape(), [](int64_t n) { return n == 3; });
        }() }]>""",
        "f32; tensor<2x?xi1>",
        "f64; tensor<2x3xf32>",
    ),
    (
        'Type<SubstLeaves<"WIDTH", "7", CPred<"$_self.isInteger(WIDTH)">>>',
        "i7; ui7",
        "i8",
    ),
    # The types of dialects.
    ("Demo_Token", "!demo.token", "i32; !demo.box<i1, 1>; !other.token"),
    ('T<"isa<::mlir::LLVM::LLVMPointerType>($_self)">', "!llvm.ptr", "!llvm.void"),
    ('T<"isa<::mlir::shape::SizeType>($_self)">', "!shape.size", "!shape.shape"),
    (
        "Type<And<[Demo_Box.predicate, CPred<[{ cast<::demo::BoxType>($_self).getCount() > 1"
        " && cast<::demo::BoxType>($_self).getItemType().isF32() }]>]>>",
        "!demo.box<f32, 2>",
        "!demo.box<f32, 1>; !demo.box<f16, 2>; f32",
    ),
    (
        'Type<And<[Demo_Box.predicate, CPred<"cast<demo::BoxType>($_self).isPair()">]>>',
        "!demo.box<f32, 2>",
        "!demo.box<f32, 3>",
    ),
    # Nothing says which interfaces the type of an unknown dialect has.
    (
        "Type<Sized.predicate>",
        "!demo.box<i1, 1>; !demo.cpp_only; !other.any",
        "!demo.token; i32",
    ),
    ("Type<Neg<Sized.predicate>>", "!demo.token; !other.any", "!demo.box<i1, 1>"),
    # A native speaks for MLIR's types, and for those that have no definition.
    (
        "Type<Placed.predicate>",
        "memref<f32>; !other.any",
        "!demo.cpp_only; !llvm.void; i32",
    ),
    # What is unknown refuses nothing, and what is known beside it still does.
    ("Type<And<[Mystery, I32.predicate]>>", "i32", "f32"),
    ("Type<And<[Neg<Mystery>, I32.predicate]>>", "i32", "f32"),
    ("Type<Neg<Or<[Mystery, I32.predicate]>>>", "f32", "i32"),
    (
        "Type<And<[Neg<And<[Mystery, I32.predicate]>>, AnyInteger.predicate]>>",
        "i32",
        "f32",
    ),
    ('T<"mystery($_self) == $_self.isF32() && !$_self.isF16()">', "f32; i1", "f16"),
    ('T<"!isa<Mysterious, IndexType>($_self)">', "f32", "index"),
]

ATTRIBUTES = [
    ("I64Attr", "1 : i64", '1 : i32; 1 : index; "1"; i64'),
    ("BoolAttr", "true; 0 : i1", "1 : i8; 0 : si1"),
    ("F32Attr", "1.0 : f32", "1.0 : f64; 1 : i32"),
    ("ConfinedAttr<I8Attr, [IntNonNegative]>", "127 : i8", "-1 : i8; 255 : i8"),
    ("ConfinedAttr<UI8Attr, [IntNonNegative]>", "127 : ui8", "128 : ui8"),
    ("ConfinedAttr<I32Attr, [IntMinValue<-1>, IntMaxValue<3>]>", "-1 : i32", "4 : i32"),
    ("TypeAttr", "i32; () -> ()", "1 : i32; unit"),
    ("TypeAttrOf<F32>", "f32", "f64; 1.0 : f32"),
    ("FlatSymbolRefAttr", "@a", '@a::@b; "a"'),
    ("I32ArrayAttr", "[]; [1 : i32]", "[1 : i32, 1]; array<i32: 1>"),
    ("ConfinedAttr<StrArrayAttr, [ArrayMinCount<1>]>", '["a"]', "[]; [unit]"),
    ("DenseI32ArrayAttr", "array<i32: 1>", "array<i64: 1>; [1 : i32]"),
    (
        "ConfinedAttr<DenseI64ArrayAttr, [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>",
        "array<i64>; array<i64: -1, 2>",
        "array<i64: 1, 1>; array<i64: 2, 1>",
    ),
    ("I32ElementsAttr", "dense<1> : tensor<2xi32>", "dense<1.0> : tensor<2xf32>"),
    (
        'StringBasedAttr<CPred<[{ cast<StringAttr>($_self).getValue() == "a\\"b" }]>, "one text">',
        r'"a\"b"',
        r'"a"; 1; @"a\"b"',
    ),
    ("Demo_Mode", "0 : i32; 5 : i32", "1 : i32; 5 : i64"),
    ("Demo_Bits", "0 : i32; 5 : i32", "2 : i32; unit"),
]

ROWS = [*TYPES, *ATTRIBUTES]


@pytest.fixture(scope="module")
def package(build):
    ops = (
        f'def Op{index} : Demo_Op<"op{index}"> {{ let arguments = (ins {row[0]}:$x); }}'
        for index, row in enumerate(ROWS)
    )
    return build(DEFINITIONS + "\n".join(ops))


@pytest.fixture(scope="module")
def read(package):
    context = context_for(package, allow_unregistered=True)
    return lambda text: Parser(context, text).parse_attribute()


@pytest.mark.parametrize("index", range(len(ROWS)))
def test_verdicts(package, read, index):
    _, valid, invalid = ROWS[index]
    accepts = getattr(package.demo, f"Op{index}").x.constraint.accepts
    candidates = f"{valid}; {invalid}".split("; ")
    assert [text for text in candidates if accepts(read(text))] == valid.split("; ")


def test_no_check_fails_on_what_it_does_not_expect(package, read):
    everything = [read(text) for _, *row in ROWS for text in "; ".join(row).split("; ")]
    checks = [getattr(package.demo, f"Op{i}").x.constraint for i in range(len(ROWS))]
    assert {c.accepts(each) for c in checks for each in everything} == {True, False}


def test_just_the_unknown_parts_are_reported(package):
    reported = {
        (ROWS[int(u.owner.removeprefix("demo.op"))][0], u.subject, u.kind, u.name)
        for u in package.output.unchecked
    }
    assert reported == {
        (text, "operand 'x'", *native)
        for text, _, _ in ROWS
        if "myster" in text.lower()
        for native in [
            ("isa", "Mysterious") if "isa<" in text else ("helper", "mystery")
        ]
    }
