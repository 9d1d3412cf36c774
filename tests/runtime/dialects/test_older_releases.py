"""Shipped natives and segment sizes, on ops that are defined as older releases had them."""

import re
import shutil
from pathlib import Path

import pytest
from xdsl.utils.exceptions import ParseError

import tdgen

BUNDLED = Path(tdgen.__file__).parents[1] / "defs" / "mlir"
PRELUDE = """
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
def Affine : Dialect { let name = "affine"; }
def Arith : Dialect { let name = "arith"; }
def Gpu : Dialect { let name = "gpu"; }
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
"""
OPS = """
def Affine_YieldOp : Plain<Affine, "yield", [Terminator]>;
def Affine_ForOp : Spelt<Affine, "for", (ins Variadic<AnyType>)>, Holding;

foreach name = ["addi", "extsi", "extui", "maxf", "muli", "sitofp"] in
  def Arith_#name : Plain<Arith, name>;

def Gpu_LaunchOp : Spelt<Gpu, "launch", (ins Index:$gridSizeX)>;

class LinalgStructuredBase_Op<string name, dag more = (ins)> : Spelt<Linalg, name,
    !con((ins Variadic<AnyType>:$inputs, Variadic<AnyType>:$outputs), more),
    [AttrSizedOperandSegments]>, Holding;
def Linalg_YieldOp : Plain<Linalg, "yield", [Terminator]>;
def Linalg_MatmulOp : LinalgStructuredBase_Op<"matmul_unsigned">;
def Linalg_PoolOp : LinalgStructuredBase_Op<"pooling_nwc_max">;
def Linalg_GenericOp : LinalgStructuredBase_Op<"generic", (ins ArrayAttr:$iterator_types)>;
def Linalg_FillOp : LinalgStructuredBase_Op<"fill"> { let description = "Numeric casting."; }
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


@pytest.fixture(scope="module")
def package(build):
    return build(OPS, prelude=PRELUDE)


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
    ("lacking", "sizes", "rows"),
    [
        ("", "operandSegmentSizes = array<i32: 1, 2>", "array<i32: 2, 0>"),
        (
            "use.*Properties.*",
            "operand_segment_sizes = array<i32: 1, 2>",
            "array<i32: 2, 0>",
        ),
        (
            "use.*Properties.*|useFoldAPI",
            "operand_segment_sizes = dense<[1, 2]> : vector<2xi32>",
            "dense<[2, 0]> : tensor<2xi32>",
        ),
    ],
)
def test_sizes_are_written_as_the_release_reads_them(
    build, tmp_path, lacking, sizes, rows
):
    shutil.copytree(BUNDLED, tmp_path / "mlir")
    for path in (tmp_path / "mlir" / "Core").iterdir() if lacking else ():
        path.write_text(re.sub(rf".* ({lacking}) = .*", "", path.read_text()))
    package = build(SIZED, prelude=PRELUDE, include_dirs=[tmp_path])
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
