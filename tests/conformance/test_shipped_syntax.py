"""The corners of shipped syntax, against mlir-opt. `ir/` has the usual texts."""

import re

from tests.conformance.corpus import MLIR_ROOTS, built
from tests.conformance.mlir_opt import mlir_opt
from tests.conformance.syntax import as_generic, read
from tests.conformance.test_syntax import full_context

VALUES = {
    "i": "index",
    "n": "i32",
    "f": "f32",
    "m": "memref<4xf32>",
    "op": "!transform.any_op",
    "size": "!transform.param<i64>",
    "bits": "!smt.bv<4>",
    "tile": "!xegpu.tensor_desc<4xf32>",
    "space": "!space",
    "pair": "vector<2xf32>",
    "pointers": "vector<3x!ptr.ptr<#ptr.generic_space>>",
    "offsets": "vector<2xi64>",
}
ALIASES = """
#rows = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#rows, lvls = 0>
!iterator = !sparse_tensor.iterator<#rows, lvls = 0>
!op = !transform.any_op
"""
PASS = '%0 = transform.apply_registered_pass "p" with options = '
MMA = "%0 = nvvm.mma.sync A[%pair] B[%pair] C[%f] : "

# Each text, with a part of our error.
MALFORMED = {
    "affine.dma_wait %m[%i], %i, %i : memref<4xf32>": "expected 1 of type index",
    "affine.dma_start %m[0], %m[0], %m[0], %i : memref<4xf32>": "types",
    "gpu.func @f() workgroup(f32) { gpu.return }": "a name for each buffer",
    "gpu.launch blocks(%a, %b, %c) in (%d = %i, %e = %i, %g = %i) threads(%h, %j, %k) in"
    " (%l = %i, %o = %i, %p = %i) private(%x : f32 {a.b}) {}": "take no attributes",
    "shape.function_library @l {^a:} mapping [1]": "expected a dictionary",
    "%0 = spirv.SpecConstantOperation wraps spirv.IAdd %n, %n : i32": "in generic form",
    PASS + "{a = 1, a = 2} to %op : (!op) -> !op": "a name of its own",
    PASS
    + "{a = #transform.param_operand<index = 0>} to %op : (!op) -> !op": "in place",
    "%0:3 = transform.structured.multitile_sizes %op : !op": "one result type",
    "%0 = transform.get_result %op[] : (!op) -> !op": "integer",
    "%0 = emitc.expression %n, %n : (i32, i32) -> i32 {}": "each value once",
    "%0 = emitc.expression %n : (i32) -> (i32, i32) {}": "one result type",
    '%x:2 = "a.b"() : () -> (i32, i32)'
    ' %0 = emitc.expression %x#1 : (i32) -> i32 { "a.c"(%x#0) : (none) -> () }': "no operand",
    '%0 = spirv.SpecConstantOperation wraps "a.b"() : () -> ()': "with a result",
    f"sparse_tensor.coiterate (%space) : (!space) case {'_, ' * 64}_ {{}}": "at most 64",
    "emitc.global @g : i32 = [1]": "expected a number",
    "xegpu.prefetch_nd %tile[] : !xegpu.tensor_desc<4xf32>": "expected an offset",
    "ml_program.global @g : i32": "private",
    "%0 = smt.bv.repeat 0 times %bits : !smt.bv<4>": "must have 1 to",
    "%0 = smt.bv.concat %bits, %n : !smt.bv<4>, i32": "expected bit-vectors",
    "%0 = smt.int.constant 1.5": "expected an integer",
    "%0 = ptr.ptr_add %pointers, %offsets"
    f" : {VALUES['pointers']}, {VALUES['offsets']}": "differ in shape",
    '"a.b"() : () -> !sparse_tensor.iterator<#rows, lvls = 1 to 1>': "holds no level",
    "sparse_tensor.iterate %it in %i : index {}": "expected !sparse_tensor.iter_space",
    "sparse_tensor.coiterate (%space) : (!space) case _, %it {}": "more iterators",
    MMA + "(vector<2xf32>, vector<2xf32>, f32) -> f32": "multiplicandAPtxType",
    MMA + "(vector<2xf32>) -> f32": "a type for A, B, C",
    '"a.b"() {a = #xegpu.mem_layout<a = 1, a = 2>} : () -> ()': "given twice",
    '"a.b"() {a = #llvm.constant_range<f32, 0, 1>} : () -> ()': "an integer type",
    '"a.b"() {a = #gpu.object<#nvvm.target, zip = "">} : () -> ()': "zip",
    "wasmssa.func @f(i32)": "must be a !wasmssa.local",
    "wasmssa.func private @f()": "expected 'exported'",
}

# Valid ops for part of which the custom form has no place.
GENERIC = [
    '"affine.dma_wait"(%m, %i) {tag_map = affine_map<() -> (0)>, a.b} : (memref<4xf32>, index) -> ()',
    '"affine.dma_wait"(%m, %n) {tag_map = affine_map<() -> (0)>} : (memref<4xf32>, i32) -> ()',
    '%0 = "smt.int.constant"() <{value = 5 : i32}> : () -> !smt.int',
    '%0 = "emitc.expression"(%n, %n) ({ ^a(%a: i32, %b: i32):'
    " %c = emitc.add %a, %b : (i32, i32) -> i32 emitc.yield %c : i32 }) : (i32, i32) -> i32",
    '%0 = "transform.apply_registered_pass"(%op) <{pass_name = "p", options = {a = []}}>'
    " : (!op) -> !op",
    '%0 = "transform.structured.split"(%op) <{dimension = 0, static_chunk_sizes = 2}>'
    ' : (!op) -> !transform.op<"a.b">',
    '%0 = "rocdl.raw.buffer.load"(%n, %n, %n, %n) : (i32, i32, i32, i32) -> f32',
    'builtin.module { "ml_program.global"() <{sym_name = "g", type = i32, is_mutable}> : () -> () }',
    'builtin.module { "gpu.binary"() <{sym_name = "b", objects = [#gpu.object<#nvvm.target, "">]}>'
    " : () -> () }",
    'builtin.module { irdl.dialect @d { irdl.operation @o { "irdl.attributes"()'
    " <{attributeValueNames = []}> {a.b} : () -> () } } }",
]

# mlir-opt reads these, but misprints them.
MISPRINTED = [
    "%0 = smt.int.constant 0x0ff",
    "func.func @f(%a: i32) { %0 = emitc.expression %a noinline : (i32) -> i32"
    " { %1 = add %a, %a : (i32, i32) -> i32 yield %1 : i32 } return }",
    'spirv.func @f(%p: !spirv.ptr<i32, StorageBuffer>, %v: vector<3xi32>) "None" {'
    ' spirv.INTEL.SubgroupBlockWrite "StorageBuffer" %p, %v : vector<3xi32> spirv.Return }',
    "wasmssa.func @declared(!wasmssa<local ref to i64>) -> f32",
    "wasmssa.func @f() { %c = wasmssa.const 1 : i32"
    " wasmssa.if %c : { wasmssa.block_return } else { wasmssa.block_return } > ^next"
    " ^next: wasmssa.return }",
    ALIASES + "func.func @f(%s: !space, %x: index) {"
    " %r = sparse_tensor.coiterate (%s, %s) at(%i) iter_args(%a = %x) : (!space, !space) -> index"
    " case %one, _ { sparse_tensor.yield %i : index }"
    " case _, %other { sparse_tensor.yield %a : index } {a.b} return }",
]
GRAPH = """
spirv.module Logical Vulkan {
  spirv.GlobalVariable @in : !spirv.ptr<!spirv.arm.tensor<4xi8>, UniformConstant>
  spirv.ARM.GraphEntryPoint @graph, @in, @in
  spirv.ARM.Graph @graph(%a: !spirv.arm.tensor<4xi8> {a.b}) -> !spirv.arm.tensor<4xi8>
      attributes {entry_point = true} {
    spirv.ARM.GraphOutputs %a : !spirv.arm.tensor<4xi8>
  }
}
"""


def in_function(text):
    arguments = ", ".join(f"%{name}: {type}" for name, type in VALUES.items())
    return f"{ALIASES}func.func @f({arguments}) {{\n{text}\nreturn }}"


def generic_ops(text):
    return set(re.findall(r'"(\w+\.[\w.]+)"\(', text))


def reprinted(text):
    """A clone has no text to repeat, so each printer must decide for itself."""
    package = built(*MLIR_ROOTS)
    return package.to_text(package.parse(text, full_context()).clone())


def test_malformed_text_gets_an_error_that_says_why():
    texts = [in_function(text) for text in MALFORMED]
    assert [
        t for t, v in zip(MALFORMED, mlir_opt(texts), strict=True) if v.output
    ] == []
    for text, reason in zip(texts, MALFORMED.values(), strict=True):
        assert reason in read(full_context(), text).error.msg, text


def test_an_op_that_its_form_would_change_prints_in_generic_form():
    texts = [in_function(text) for text in GENERIC]
    ours, wanted = [*map(reprinted, texts)], as_generic(texts)
    assert None not in wanted and as_generic(ours) == wanted
    assert [*map(generic_ops, ours)] == [*map(generic_ops, texts)]


def test_mlir_opt_reads_our_text_where_it_cannot_read_its_own():
    texts = [*MISPRINTED, GRAPH]
    ours, wanted = [*map(reprinted, texts)], as_generic(texts)
    assert None not in wanted and as_generic(ours) == wanted
    assert not any(map(generic_ops, ours))


def test_aliases_and_an_expressions_own_names_are_read():
    texts = [
        '#s = "abc"\ngpu.binary @a [#gpu.object<#nvvm.target, #s>]',
        "#p = @p\nomp.private {type = private} @p : i32 func.func @f(%p: !llvm.ptr) {"
        " omp.parallel private(#p %p -> %q : !llvm.ptr) { omp.terminator } return }",
        """func.func @f(%a: i32) -> i32 { cf.br ^b
        ^a: %u = arith.addi %z, %z : i32
          %e = emitc.expression %a : (i32) -> i32 {
            %z = emitc.add %a, %a : (i32, i32) -> i32
            emitc.yield %z : i32 }
          return %e : i32
        ^b: %z = arith.addi %a, %a : i32
          cf.br ^a }""",
    ]
    wanted = as_generic(texts)
    assert None not in wanted and as_generic([*map(reprinted, texts)]) == wanted
