"""Shipped natives and segment sizes, on ops that are defined as older releases had them."""

import re
import shutil
from pathlib import Path

import pytest
from xdsl.dialects.builtin import StringAttr
from xdsl.utils.exceptions import ParseError

import tdgen

BUNDLED = Path(tdgen.__file__).parents[1] / "defs" / "mlir"
PRELUDE = """
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
def Affine : Dialect { let name = "affine"; }
def Arith : Dialect { let name = "arith"; }
def Gpu : Dialect { let name = "gpu"; }
def Bufferization : Dialect { let name = "bufferization"; }
def Scf : Dialect { let name = "scf"; }
def Tensor : Dialect { let name = "tensor"; }
def Tosa : Dialect { let name = "tosa"; }
def Linalg : Dialect { let name = "linalg"; }
def Llvm : Dialect { let name = "llvm"; let cppNamespace = "::mlir::LLVM"; }
def Vec : Dialect { let name = "vector"; let cppNamespace = "::mlir::vector"; }
class Spelt<Dialect dialect, string name, dag given, list<Trait> traits = []>
    : Op<dialect, name, traits> {
  let arguments = given;
  let results = (outs Variadic<AnyType>:$made);
  let hasCustomAssemblyFormat = 1;
}
class Holding { dag regions = (region AnyRegion:$body); }
class Plain<Dialect dialect, string name, list<Trait> traits = []> : Op<dialect, name, traits> {
  let arguments = (ins Variadic<AnyType>:$given);
  let results = (outs Variadic<AnyType>:$made);
}
class LinalgStructuredBase_Op<string name, dag more = (ins)> : Spelt<Linalg, name,
    !con((ins Variadic<AnyType>:$inputs, Variadic<AnyType>:$outputs), more),
    [AttrSizedOperandSegments]>, Holding;
"""
BODIES = """
def Linalg_YieldOp : Plain<Linalg, "yield", [Terminator]>;
foreach name = ["addi", "extsi", "extui", "maxf", "muli", "sitofp"] in
  def Arith_#name : Plain<Arith, name>;
"""
OPS = BODIES + """
def Affine_YieldOp : Plain<Affine, "yield", [Terminator]>;
def Affine_ForOp : Spelt<Affine, "for", (ins Variadic<AnyType>)>, Holding;

def Gpu_LaunchOp : Spelt<Gpu, "launch", (ins Index:$gridSizeX)>;

def Linalg_MatmulOp : LinalgStructuredBase_Op<"matmul_unsigned">;
def Linalg_PoolOp : LinalgStructuredBase_Op<"pooling_nwc_max">;
def Linalg_GenericOp : LinalgStructuredBase_Op<"generic", (ins ArrayAttr:$iterator_types)>;
def Linalg_FillOp : LinalgStructuredBase_Op<"fill">;
def Linalg_MapOp : Spelt<Linalg, "map", (ins Variadic<AnyType>:$inputs, AnyType:$init)>, Holding {
  let extraClassDeclaration = "OpOperandVector getOpOperandsMatchingBBargs();";
}

def Llvm_AllocaOp : Spelt<Llvm, "alloca", (ins I32:$size, OptionalAttr<TypeAttr>:$elem_type)>;
def Llvm_FuncOp : Spelt<Llvm, "func", (ins StrAttr:$sym_name)>, Holding;
class Words<string name, string first, string second> : I64EnumAttr<name, "",
    [I64EnumAttrCase<"First", 0, first>, I64EnumAttrCase<"Second", 1, second>]> {
  let cppNamespace = "::mlir::LLVM";
}
def Linkage : Words<"Linkage", "external", "private">;
def Visibility : Words<"Visibility", "default", "hidden">;
def UnnamedAddr : Words<"UnnamedAddr", "none", "unnamed_addr">;
def Llvm_GlobalOp : Spelt<Llvm, "mlir.global", (ins StrAttr:$sym_name, TypeAttr:$global_type,
  Linkage:$linkage, Visibility:$visibility_, UnnamedAddr:$unnamed_addr, UnitAttr:$thread_local_)>, Holding;
def Llvm_CallOp : Spelt<Llvm, "call", (ins OptionalAttr<TypeAttr>:$var_callee_type,
  FlatSymbolRefAttr:$callee, Variadic<AnyType>:$passed)>;
def Llvm_SwitchOp : Op<Llvm, "switch", [Terminator]> {
  let arguments = (ins I32:$flag, VariadicOfVariadic<AnyType, "rows">:$passed,
    OptionalAttr<ElementsAttr>:$cases, DenseI32ArrayAttr:$rows);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$blocks);
  let assemblyFormat = [{ $flag `:` type($flag)
    `[` custom<SwitchOpCases>(ref(type($flag)), $cases, $blocks, $passed, type($passed)) `]` attr-dict }];
}

def Kind : I32EnumAttr<"Kind", "", [I32EnumAttrCase<"add", 0>]> {
  let cppNamespace = "::mlir::vector";
  let genSpecializedAttr = 0;
}
def Vec_FoldOp : Op<Vec, "fold"> {
  let arguments = (ins Attr<CPred<"$_self.isa<::mlir::vector::KindAttr>()">, "kind">:$kind);
}
def Vec_ReadOp : Spelt<Vec, "transfer_read", (ins AnyType:$source, Variadic<Index>:$indices,
  AnyAttr:$permutation_map, AnyType:$padding, Optional<AnyType>:$mask,
  OptionalAttr<BoolArrayAttr>:$in_bounds), [AttrSizedOperandSegments]>;
"""
OPS_17 = """
def Affine_PrefetchOp : Spelt<Affine, "prefetch", (ins AnyType:$memref, Variadic<Index>:$indices,
  BoolAttr:$isWrite, I32Attr:$localityHint, BoolAttr:$isDataCache)>;
def Bufferization_AllocOp : Spelt<Bufferization, "alloc_tensor",
    (ins Variadic<Index>:$dynamic_sizes, Optional<AnyType>:$copy), [AttrSizedOperandSegments]> {
  let results = (outs AnyTensor:$result);
}
def Bufferization_DeallocOp : Op<Bufferization, "dealloc", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins Variadic<AnyType>:$memrefs);
  let results = (outs Variadic<I1>:$updated);
  let assemblyFormat = "$memrefs attr-dict `:` type($memrefs)";
}
def Bufferization_ToTensorOp : Op<Bufferization, "to_tensor",
    [TypesMatchWith<"", "memref", "result", "memref::getTensorTypeFromMemRefType($_self)">]> {
  let arguments = (ins AnyType:$memref);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
}
def Gpu_ModuleEndOp : Plain<Gpu, "module_end", [Terminator]>;
def Gpu_ModuleOp : Spelt<Gpu, "module", (ins OptionalAttr<ArrayAttr>:$targets,
  OptionalAttr<AnyAttr>:$offloadingHandler)>, Holding;
def Linalg_BinaryOp : LinalgStructuredBase_Op<"elemwise_binary">;
def Llvm_LoadOp : Op<Llvm, "load"> {
  let arguments = (ins AnyType:$addr);
  let results = (outs AnyType:$res);
  let assemblyFormat = "$addr custom<LLVMOpAttrs>(attr-dict) `:` custom<LoadType>(type($addr), type($res))";
}
def Llvm_StoreOp : Op<Llvm, "store"> {
  let arguments = (ins AnyType:$value, AnyType:$addr);
  let assemblyFormat = "$value `,` $addr attr-dict `:` custom<StoreType>(type($value), type($addr))";
}
def Branching : OpInterface<"Branching"> {
  let methods = [InterfaceMethod<"", "void", "getSuccessorRegions", (ins "int":$a, "int":$b, "int":$c)>];
}
def Scf_ExecuteOp : Plain<Scf, "execute_region", [Branching]>;
def Scf_ReturnOp : Op<Scf, "reduce.return", [Terminator]> {
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
}
def Scf_ReduceOp : Spelt<Scf, "reduce", (ins AnyType:$operand)>, Holding;
def Vec_ExtractOp : Op<Vec, "extract", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyType:$vector, I64ArrayAttr:$position);
  let results = (outs AnyType);
  let assemblyFormat = "$vector `` $position attr-dict `:` type($vector)";
}
def Combining : I32EnumAttr<"CombiningKind", "", [I32EnumAttrCase<"mul", 1>]> {
  let cppNamespace = "::mlir::vector";
}
def Vec_ReductionOp : Spelt<Vec, "reduction", (ins Combining:$kind, AnyType:$vector, Optional<AnyType>:$acc)> {
  let results = (outs AnyType:$dest);
}
"""
OPS_20 = BODIES + """
def Gpu_LaunchOp : Spelt<Gpu, "launch", (ins Variadic<AnyType>:$asyncDependencies,
  Index:$gridSizeX, Index:$gridSizeY, Index:$gridSizeZ, Index:$blockSizeX, Index:$blockSizeY,
  Index:$blockSizeZ, Optional<I32>:$dynamicSharedMemorySize), [AttrSizedOperandSegments]>, Holding;
def Linalg_MatmulOp : LinalgStructuredBase_Op<"matmul",
  (ins DefaultValuedOptionalAttr<AffineMapArrayAttr, "{}">:$indexing_maps)>;
def Llvm_AddOp : Op<Llvm, "add"> {
  let arguments = (ins I32:$lhs, EnumProp<"IntegerOverflowFlags">:$overflowFlags);
  let assemblyFormat = "$lhs `` custom<OverflowFlags>($overflowFlags) attr-dict";
}
def Tensor_SliceOp : Op<Tensor, "extract_slice"> {
  let arguments = (ins AnyType:$source, DenseI64ArrayAttr:$static_offsets,
    DenseI64ArrayAttr:$static_sizes, DenseI64ArrayAttr:$static_strides);
  let results = (outs AnyType:$result);
  let hasVerifier = 1;
}
def Tosa_IfOp : Spelt<Tosa, "cond_if", (ins AnyType:$cond, Variadic<AnyType>:$inputs)> {
  let regions = (region AnyRegion:$then, AnyRegion:$otherwise);
}
"""
SIZED = """
def Vec_PairOp : Op<Vec, "pair", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$left, VariadicOfVariadic<I32, "rows">:$right,
    DenseI32ArrayAttr:$rows);
}
def Vec_BothOp : Op<Vec, "both", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$left, Variadic<I32>:$right);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}
"""
ARGUMENTS = "%i: i32, %n: index, %f: f32, %bytes: memref<2xi8>, %ints: memref<2xi32>, %floats: memref<2xf32>"
ARGUMENTS += ", %bit: i1, %c: tensor<i1>, %row: vector<2xf32>, %ptr: !llvm.ptr<f32, 3>, %bare: !llvm.ptr"


# What each release brought, and so the one before lacks.
NEW_IN = {
    22: "IntValidAlignment|DialectInterface",
    20: "cppFunctionName",
    19: "discardableAttrs",
    18: "useCustomPropertiesEncoding",
    17: "usePropertiesForAttributes",
    16: "useFoldAPI",
}


@pytest.fixture(scope="module")
def build_on(build, tmp_path_factory):
    """Builds on includes that pass for those of a release."""

    def build_on(release, text):
        folder = tmp_path_factory.mktemp("includes")
        shutil.copytree(BUNDLED, folder / "mlir", ignore=lambda *_: ["Dialect"])
        for path in (folder / "mlir" / "Core").iterdir():
            core = path.read_text()
            for names in (names for new, names in NEW_IN.items() if new > release):
                core = re.sub(rf"\b({names})\b", r"\1Later", core)
            if release == 20:
                core = core.replace("string cppFunctionName =", "string later =")
                core = re.sub(
                    r"(?s)(class Type<.*?\{)", r'\1 string cppFunctionName = "";', core
                )
            path.write_text(core)
        prelude = "#define MLIR_20_ENUM_PROPS\n" * (release < 21) + PRELUDE
        return build(text, prelude=prelude, include_dirs=[folder])

    return build_on


@pytest.fixture(scope="module")
def package(build_on):
    return build_on(17, OPS + OPS_17)


@pytest.fixture(scope="module")
def package_20(build_on):
    return build_on(20, OPS_20)


def read(package, text, end="return"):
    """The first op of `text`, which must print as something that reads back the same."""
    context = package.new_context(allow_unregistered=True)
    module = package.parse(f"func.func @f({ARGUMENTS}) {{ {text} {end} }}", context)
    again = package.parse(package.to_text(module.clone()), context)
    assert again.is_structurally_equivalent(module)
    return module.ops.first.body.blocks[0].first_op


def printed(package, op, **options):
    return " ".join(
        package.to_text(op.get_toplevel_object().clone(), **options).split()
    )


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("fill ins(%i : i32) outs(%floats : memref<2xf32>)", "sitofp"),
        (
            "matmul_unsigned ins(%bytes, %bytes : memref<2xi8>, memref<2xi8>) outs(%ints : memref<2xi32>)",
            "extui extui muli addi",
        ),
        (
            "pooling_nwc_max ins(%f, %f : f32, f32) outs(%floats : memref<2xf32>)",
            "maxf",
        ),
        (
            "elemwise_binary ins(%bytes, %i : memref<2xi8>, i32) outs(%ints : memref<2xi32>)",
            "extsi addi",
        ),
    ],
)
def test_a_named_op_has_the_body_of_its_release(package, text, body):
    op = read(package, f"linalg.{text}")
    *steps, _ = op.body.ops
    assert [step.name.removeprefix("arith.") for step in steps] == body.split()
    assert f"linalg.{text}" in printed(package, op)


def test_a_map_passes_its_body_only_the_inputs(package):
    operands = "ins(%ints : memref<2xi32>) outs(%floats : memref<2xf32>)"
    block = read(package, f"linalg.map {{ arith.sitofp }} {operands}").body.block
    assert list(map(str, block.arg_types)) == ["i32"]
    assert list(map(str, block.first_op.result_types)) == ["f32"]


def test_iterator_types_stay_strings(package):
    head = 'linalg.generic {iterator_types = ["parallel"]} ins(%f : f32)'
    op = read(package, head + ' { "linalg.yield"() : () -> () }')
    assert str(op.iterator_types) == '["parallel"]'
    assert head in printed(package, op)


def test_a_loop_without_fields_keeps_its_bounds_as_attributes(package):
    head = "affine.for %k = 1 to %n step 2 iter_args(%x = %f) -> "
    op = read(package, f'%r = {head} f32 {{ "affine.yield"(%x) : (f32) -> () }}')
    assert not op.properties
    assert {name: str(value) for name, value in op.attributes.items()} == {
        "lower_bound": "affine_map<() -> (1)>",
        "upper_bound": "affine_map<()[s0] -> (s0)>",
        "step": "2 : index",
    }
    assert head in printed(package, op)


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("llvm.call @f(%i) : (i32) -> ()", "callee"),
        ("%p = llvm.alloca %i x f32 : (i32) -> !llvm.ptr<f32>", ""),
        ("%p = llvm.alloca %i x f32 : (i32) -> !llvm.ptr<3>", "elem_type"),
        (
            "%v = vector.transfer_read %floats[%n], %f : memref<2xf32>, vector<2xf32>",
            "operandSegmentSizes permutation_map",
        ),
    ],
)
def test_a_parser_stores_only_what_its_release_does(package, text, stored):
    op = read(package, text)
    assert sorted(op.properties | op.attributes) == stored.split()
    assert not stored or text in printed(package, op)


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("affine.prefetch %floats[%n], read, locality<3>, data : memref<2xf32>", ""),
        ("bufferization.alloc_tensor(%n) : tensor<?xi8>", "tensor<?xi8>"),
        ("bufferization.dealloc %ints : memref<2xi32>", "i1"),
        ("bufferization.to_tensor %ints : memref<2xi32>", "tensor<2xi32>"),
        ("gpu.module @m <1 : i8> [2 : i8] attributes {a} { }", ""),
        ("llvm.load %ptr {a} : !llvm.ptr<f32, 3>", "f32"),
        ("llvm.load %bare : !llvm.ptr -> i8", "i8"),
        ("llvm.store %f, %ptr : !llvm.ptr<f32, 3>", ""),
        ("llvm.store %i, %bare : i32, !llvm.ptr", ""),
        (
            "scf.reduce(%f) : f32 { ^bb0(%x: f32, %y: f32): scf.reduce.return %x : f32 }",
            "",
        ),
        ("vector.extract %row[1 : i64] : vector<2xf32>", "f32"),
        ("vector.extract %row[] : vector<2xf32>", "vector<2xf32>"),
        ("vector.reduction <mul>, %row, %f : vector<2xf32> into f32", "f32"),
    ],
)
def test_a_form_that_later_releases_gave_up(package, text, results):
    op = read(package, text)
    assert " ".join(map(str, op.result_types)) == results
    assert "map" not in op.properties
    assert text in printed(package, op)


def test_a_transfer_of_no_dimensions_names_its_map(package):
    op = read(package, "vector.transfer_read %c[], %bit : tensor<i1>, vector<1xi1>")
    assert "{permutation_map = affine_map<() -> (0)>}" in printed(package, op)


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("llvm.add %i", "#llvm.overflow<none>"),
        ("llvm.add %i overflow<nsw, nuw>", "#llvm.overflow<nsw, nuw>"),
        (
            'tosa.cond_if %c -> i32 { "tosa.yield"(%i) : (i32) -> () }',
            "(tensor<i1>) -> i32",
        ),
        (
            "linalg.matmul ins(%i, %i : i32, i32) outs(%ints : memref<2xi32>)",
            "indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>,",
        ),
        (
            "gpu.launch blocks(%a, %b, %d) in (%e = %n, %g = %n, %h = %n)"
            ' threads(%j, %k, %l) in (%m = %n, %o = %n, %p = %n) { "gpu.terminator"() : () -> () }',
            "array<i32: 0, 1, 1, 1, 1, 1, 1, 0>",
        ),
    ],
)
def test_a_form_of_release_20(package_20, text, stored):
    op = read(package_20, text)
    assert stored in printed(package_20, op, generic=True)
    assert text in printed(package_20, op)


def test_a_slice_may_be_out_of_bounds_before_release_21(package_20):
    lists = ", ".join(
        f"static_{name} = array<i64: 3>" for name in ("offsets", "sizes", "strides")
    )
    text = f'"tensor.extract_slice"(%floats) {{{lists}}} : (memref<2xf32>) -> tensor<3xf32>'
    assert read(package_20, text).name == "tensor.extract_slice"


def test_a_shipped_method_of_other_arguments_steps_aside(package):
    with pytest.raises(NotImplementedError, match="getSuccessorRegions"):
        package.scf.ExecuteOp.create().get_successor_regions(1, 2, 3)


def test_cases_have_one_pair_of_brackets(package):
    op = read(package, "llvm.switch %i : i32 [7: ^end]", end="^end: return")
    assert "i32[ 7: ^bb1 ]" in printed(package, op)


@pytest.mark.parametrize(
    "words", ["thread_local unnamed_addr", "unnamed_addr thread_local"]
)
def test_a_global_is_read_in_both_orders_and_printed_in_neither(package, words):
    op = read(package, f"llvm.mlir.global private {words} @g() : i32")
    assert {"thread_local_", "unnamed_addr"} <= op.properties.keys()
    assert '"llvm.mlir.global"' in printed(package, op)


def test_a_class_that_only_cpp_has_is_not_taken_for_an_enums(package):
    op = read(package, '"vector.fold"() {kind = #other.kind<add>} : () -> ()')
    assert str(op.kind) == "#other.kind<add>"


@pytest.mark.parametrize("name", ["gpu.launch", "llvm.func"])
def test_a_native_for_other_fields_steps_aside(package, name):
    with pytest.raises(ParseError, match=re.escape(f'needs @native.syntax("{name}")')):
        package.parse(f"{name} @f()")
    assert ("syntax", name) in {(g.kind, g.name) for g in package.output.unchecked}


@pytest.mark.parametrize(
    ("release", "sizes", "rows"),
    [
        (17, "operandSegmentSizes = array<i32: 1, 2>", "array<i32: 2, 0>"),
        (16, "operand_segment_sizes = array<i32: 1, 2>", "array<i32: 2, 0>"),
        (
            15,
            "operand_segment_sizes = dense<[1, 2]> : vector<2xi32>",
            "dense<[2, 0]> : tensor<2xi32>",
        ),
    ],
)
def test_sizes_and_properties_are_written_as_the_release_reads_them(
    build_on, release, sizes, rows
):
    package = build_on(release, SIZED)
    entries = "operandSegmentSizes = array<i32: 1, 2>, rows = array<i32: 2, 0>"
    op = read(
        package, f'"vector.pair"(%i, %i, %i) {{{entries}}} : (i32, i32, i32) -> ()'
    )
    assert op.operandSegmentSizes == (1, 2)
    assert f"{{{sizes}, rows = {rows}}}" in printed(package, op)
    custom = f"vector.both %i, %i, %i {{{sizes}}} : i32, i32, i32"
    op = read(package, custom)
    assert (len(op.left), len(op.right)) == (1, 2)
    assert custom in printed(package, op)
    module = op.get_toplevel_object()
    module.properties["sym_name"] = StringAttr("m")
    head = printed(package, op, generic=True).partition("({")[0]
    assert ('<{sym_name = "m"}>' in head) == (release >= 17)


def test_a_warp_of_the_vector_dialect_ends_with_its_yield(build):
    ops = """
    def Vec_YieldOp : Plain<Vec, "yield", [Terminator]>;
    def Vec_WarpOp : Spelt<Vec, "warp_execute_on_lane_0",
      (ins Index:$laneid, I64Attr:$warp_size, Variadic<AnyType>:$args)>, Holding;
    def Vec_LaneOp : Plain<Vec, "lane">;
    """
    package, warp = build(ops, prelude=PRELUDE), "warp_execute_on_lane_0(%lane)[32] {"
    module = package.parse(f'%lane = "vector.lane"() : () -> index vector.{warp}}}')
    assert module.ops.last.body.block.last_op.name == "vector.yield"
    assert warp in package.to_text(module.clone())
