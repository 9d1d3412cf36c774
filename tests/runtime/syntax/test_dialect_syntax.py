"""The syntax natives of single dialects. `make conformance` holds them to mlir-opt."""

from pathlib import Path

import pytest

from tests.runtime.syntax.samples import assert_round_trip, read, refusal, shown

TENSORS = '%v, %s = "test.op"() : () -> (tensor<4xf32>, tensor<f32>)\n'
MEMREFS = '%v, %s = "test.op"() : () -> (memref<4xi8>, memref<i32>)\n'
DOT = "linalg.dot ins(%v, %v : memref<4xi8>, memref<4xi8>) outs(%s : memref<i32>)"
ARRAY = "!llvm.array<2 x func<void (i8, ...)>>"
STRUCT = "!spirv.struct<(i32 [0], !spirv.array<2 x vector<4xf32>> [16])>"


@pytest.fixture(scope="module")
def package(build):
    return build(Path(__file__).with_name("dialect_syntax.td").read_text(), prelude="")


# fmt: off
@pytest.mark.parametrize(("custom", "generic"), [
    ("%r = stablehlo.add %i, %j : i32", '%r = "stablehlo.add"(%i, %j) : (i32, i32) -> i32'),
    ("%r = stablehlo.add %i, %f : (i32, f32) -> i1", '%r = "stablehlo.add"(%i, %f) : (i32, f32) -> i1'),
    ("stablehlo.slice [1:3, 0:8:2]",
     '"stablehlo.slice"() <{by = array<i64: 1, 2>, from = array<i64: 1, 0>, to = array<i64: 3, 8>}> : () -> ()'),
    ("%r = stablehlo.constant dense<1> : tensor<i8>",
     '%r = "stablehlo.constant"() <{value = dense<1> : tensor<i8>}> : () -> tensor<i8>'),
    ('%r = llvm.icmp "ne" %i, %j : i32', '%r = "llvm.icmp"(%i, %j) <{predicate = 1 : i64}> : (i32, i32) -> i1'),
    ("%r = llvm.alloca %i x f32 : (i32) -> i64", '%r = "llvm.alloca"(%i) <{elem_type = f32}> : (i32) -> i64'),
    ('%r = llvm.call @g(%i) ["a"(%j, %f : i32, f32), "b"()] : (i32) -> f32',
     '%r = "llvm.call"(%i, %j, %f) <{callee = @g, op_bundle_sizes = array<i32: 2, 0>, op_bundle_tags = ["a", "b"], operandSegmentSizes = array<i32: 1, 2>}> : (i32, i32, f32) -> f32'),
    (f'%a = "test.op"() : () -> {ARRAY}\n%r = llvm.extractvalue %a[1] : {ARRAY}',
     f'%a = "test.op"() : () -> {ARRAY}\n%r = "llvm.extractvalue"(%a) <{{at = array<i64: 1>}}> : ({ARRAY}) -> !llvm.func<void (i8, ...)>'),
    ("llvm.call %i(%f) : i32, (f32) -> ()",
     '"llvm.call"(%i, %f) <{op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 2, 0>}> : (i32, f32) -> ()'),
    ("%t = gpu.wait async\ngpu.wait [%t]",
     '%t = "gpu.wait"() : () -> !gpu.async.token\n"gpu.wait"(%t) : (!gpu.async.token) -> ()'),
    (f'%s = "test.op"() : () -> {STRUCT}\n%r = spirv.CompositeExtract %s[1 : i32, 0 : i32] : {STRUCT}',
     f'%s = "test.op"() : () -> {STRUCT}\n%r = "spirv.CompositeExtract"(%s) <{{indices = [1 : i32, 0 : i32]}}> : ({STRUCT}) -> vector<4xf32>'),
])
# fmt: on
def test_round_trip(package, custom, generic):
    assert_round_trip(package, custom, generic)


# fmt: off
@pytest.mark.parametrize(("text", "body"), [
    (f"{TENSORS}%r = stablehlo.reduce(%v init: %s) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>",
     "stablehlo.add stablehlo.return"),
    (MEMREFS + DOT, "arith.extsi arith.extsi arith.muli arith.addi linalg.yield"),
])
# fmt: on
def test_a_body_without_text(package, text, body):
    module = read(package, text)
    block = module.body.block.last_op.regions[0].block
    assert [op.name for op in block.ops] == body.split()
    assert shown(module) == shown(read(package, shown(module, generic=True))) == text
    block.last_op.operands = [block.args[-1]]
    changed = shown(module, generic=True)
    assert shown(read(package, shown(module)), generic=True) == changed


# fmt: off
@pytest.mark.parametrize("generic", [
    '%r = "llvm.icmp"(%i, %f) <{predicate = 1 : i64}> : (i32, f32) -> i1',
    '%r = "llvm.alloca"(%i) <{alignment = 0 : i64, elem_type = f32}> : (i32) -> i64',
    '"llvm.call"(%i) <{callee = @g, op_bundle_sizes = array<i32: 1>, operandSegmentSizes = array<i32: 0, 1>}> : (i32) -> ()',
    '%r = "stablehlo.constant"() <{value = 1 : i8}> : () -> i32',
])
# fmt: on
def test_what_would_not_read_back_stays_generic(package, generic):
    assert shown(read(package, generic)) == generic


# fmt: off
@pytest.mark.parametrize(("text", "message", "column"), [
    ("stablehlo.slice [1]", "expected start:limit or start:limit:stride", 18),
    ('llvm.icmp "lt" %i, %j : i32', "expected ICmpPredicate to be one of: eq, ne", 11),
    ("linalg.dot outs(%i : i32)", "cannot read 'linalg.dot': expected 3 operands, but found 1", 12),
])
# fmt: on
def test_a_mistake_is_a_located_error(package, text, message, column):
    assert refusal(package, text) == (message, column)


def test_a_shape_may_have_blanks(package):
    module = read(package, '%r = "test.op"() : () -> tensor<4 x ? x 0x2x i32>')
    assert shown(module).endswith("tensor<4x?x0x2xi32>")
