"""Ops of xDSL's own classes keep their meaning. The right values are those of mlir-opt."""

import subprocess
import sys

import pytest
from xdsl.context import Context
from xdsl.utils.exceptions import ParseError

import generated
from tdgen.runtime.text import context_with
from tests.support import REPOSITORY

ARGUMENTS = """%i: index, %j: index, %n: i32, %x: f32, %c: i1, %p: !llvm.ptr,
    %m: memref<?x?xf32>, %t: tensor<2x2xf32>, %b: tensor<2x2xi1>, %y: tensor<2x2xi8>,
    %image: tensor<1x1x2x2xf32>, %pixel: tensor<1x1x1x1xf32>"""
T = "tensor<2x2xf32>"


def xdsls() -> Context:
    return context_with(lambda _: None, allow_unregistered=True)


def read(body):
    return generated.parse(f"func.func @f({ARGUMENTS}) {{ {body}\n return }}", xdsls())


def find(module, name):
    return next(op for op in module.walk() if op.name == name)


def reprinted(module):
    """A copy has no text to go by."""
    text = generated.to_text(module.clone())
    assert generated.to_text(module) == text
    assert generated.parse(text, xdsls()).is_structurally_equivalent(module)
    return text


@pytest.mark.parametrize(
    "text",
    [
        "affine.load %m[%i, %j + symbol(%k)] : memref<?x?xf32>",
        "affine.store %x, %m[%i * symbol(%k), %j mod 3] : memref<?x?xf32>",
        "affine.vector_load %m[symbol(%k), %i] : memref<?x?xf32>, vector<2xf32>",
        f"linalg.matmul ins(%t, %t : {T}, {T}) outs(%t : {T}) -> {T}",
        "arith.cmpi eq, %n, %n : i32",
        "llvm.getelementptr inbounds %p[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i8",
    ],
)
def test_a_faithful_form_stays(text):
    assert text in reprinted(read(f"%k = arith.constant 1 : index\n {text}"))


def test_an_index_is_a_dimension_unless_it_is_written_as_a_symbol():
    module = read("affine.load %m[symbol(%j) + %i, %i] : memref<?x?xf32>")
    load = find(module, "affine.load")
    assert str(load.map) == "affine_map<(d0)[s0] -> ((s0 + d0), d0)>"
    assert [value.name_hint for value in load.indices] == ["i", "j"]


TRANSPOSED = ", ".join(
    f"affine_map<(m, n, k) -> ({results})>" for results in ("k, m", "k, n", "m, n")
)


@pytest.mark.parametrize(
    "name, text",
    [
        (
            "arith.cmpi",
            '"arith.cmpi"(%n, %n) <{predicate = 0}> {a.b} : (i32, i32) -> i1',
        ),
        (
            "linalg.matmul",
            f"linalg.matmul {{indexing_maps = [{TRANSPOSED}]}}"
            f" ins(%t, %t : {T}, {T}) outs(%t : {T}) -> {T}",
        ),
        (
            "llvm.store",
            '"llvm.store"(%n, %p) <{ordering = 5}> : (i32, !llvm.ptr) -> ()',
        ),
        ("llvm.mlir.constant", "llvm.mlir.constant(1 : index) : i64"),
        # xDSL would read these back, but MLIR would not.
        ("memref.dim", "memref.dim %m, %i {a.b} : memref<?x?xf32>"),
        ("scf.execute_region", "scf.execute_region { scf.yield }"),
        (
            "llvm.mlir.global",
            "llvm.mlir.global internal @g(1) {visibility_ = 1} : i64",
        ),
    ],
)
def test_a_form_that_would_change_the_op_gives_way(name, text):
    assert f'"{name}"' in reprinted(read(text))


def test_a_change_since_reading_is_printed():
    module = read("arith.cmpi eq, %n, %n : i32")
    find(module, "arith.cmpi").attributes["a.b"] = module.ops.first.sym_name
    assert '{a.b = "f"}' in reprinted(module)


def test_a_terminator_with_attributes_is_not_left_out():
    assert "scf.yield {a.b}" in reprinted(read("scf.if %c { scf.yield {a.b} }"))


@pytest.mark.parametrize(
    "words, flags", [("", 0), ("nusw", 2), ("inbounds", 3), ("nuw|inbounds", 7)]
)
def test_getelementptr_has_mlirs_flags(words, flags):
    module = read(f"llvm.getelementptr {words} %p[0] : (!llvm.ptr) -> !llvm.ptr, i8")
    op = find(module, "llvm.getelementptr")
    assert op.noWrapFlags.value.data == flags
    assert (op.inbounds is not None) == ("inbounds" in words)
    assert '"llvm.getelementptr"' not in reprinted(module)


def test_each_entry_of_a_dictionary_finds_its_place():
    module = read("""
        vector.transfer_read %m[%i, %i], %x {a.b} : memref<?x?xf32>, vector<2xf32>
        llvm.fcmp "olt" %x, %x {fastmathFlags = #llvm.fastmath<nnan>} : f32""")
    assert list(find(module, "vector.transfer_read").attributes) == ["a.b"]
    assert str(find(module, "llvm.fcmp").fastmathFlags) == "#llvm.fastmath<nnan>"


def test_pooling_compares_the_result_with_the_input():
    module = read("""
        linalg.pooling_nchw_max
          {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>}
          ins(%image, %t : tensor<1x1x2x2xf32>, tensor<2x2xf32>)
          outs(%pixel : tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>""")
    assert [value.index for value in find(module, "arith.maximumf").operands] == [2, 0]


@pytest.mark.parametrize(
    "text, reason",
    [
        ("arith.cmpi eq, %y, %y : tensor<2x2xi8>", "one 'i1'"),
        (f"linalg.copy ins(%y : tensor<2x2xi8>) outs(%t : {T}) -> {T}", "the cast"),
        (
            "linalg.add ins(%b, %b : tensor<2x2xi1>, tensor<2x2xi1>)"
            " outs(%b : tensor<2x2xi1>) -> tensor<2x2xi1>",
            "add booleans",
        ),
    ],
)
def test_what_xdsl_would_misread_is_refused(text, reason):
    with pytest.raises(ParseError) as refusal:
        read(text)
    assert reason in refusal.value.msg


def test_a_lowered_mod_is_never_negative():
    module = read("affine.store %x, %m[%i mod 4, 0] : memref<?x?xf32>")
    generated.run_passes(module, "lower-affine", xdsls())
    is_negative, raised, remainder = (
        v.owner for v in find(module, "arith.select").operands
    )
    assert remainder.name == "arith.remsi"
    assert str(is_negative).split()[2:4] == ["arith.cmpi", "slt,"]
    assert (is_negative.lhs.owner, is_negative.rhs.owner.value.value.data) == (
        remainder,
        0,
    )
    assert (raised.name, *raised.operands) == (
        "arith.addi",
        remainder.result,
        remainder.rhs,
    )


def test_lowering_takes_symbols_and_bounds_with_operands():
    module = read("""
        affine.for %k = %i to min affine_map<()[s] -> (s, 8)>()[%j] {
          affine.store %x, %m[symbol(%j), %k] : memref<?x?xf32>
        }""")
    generated.run_passes(module, "lower-affine", xdsls())
    loop, store = find(module, "scf.for"), find(module, "memref.store")
    assert (loop.lb.name_hint, loop.ub.owner.name) == ("i", "arith.minsi")
    assert [value.name_hint for value in store.indices] == ["j", "k"]


def test_canonicalize_keeps_all_of_an_op_whose_operands_it_swaps():
    module = read("""
        %two = arith.constant 2 : i32
        %r = arith.muli %two, %n overflow<nsw> {a.b} : i32 loc("p":1:1)
        "some.use"(%r) : (i32) -> ()""")
    generated.run_passes(module, "canonicalize", xdsls())
    wanted = 'arith.muli %n, %two overflow<nsw> {a.b} : i32 loc("p":1:1)'
    assert wanted in generated.to_text(module, locations=True)


@pytest.mark.parametrize("order", [1, -1])
def test_an_op_is_built_right_whatever_the_order_of_import(order):
    imports = ["import generated", "from xdsl.dialects import llvm, test"][::order]
    program = """
pointer = test.TestOp(result_types=[llvm.LLVMPointerType()]).results[0]
print(llvm.GEPOp(pointer, [0], pointer.type, inbounds=True).noWrapFlags)"""
    command = [sys.executable, "-c", "\n".join([*imports, program])]
    assert subprocess.check_output(command, cwd=REPOSITORY, text=True) == "3 : i32\n"


def test_an_unregistered_op_does_not_end_an_if():
    module = read('scf.if %c { "my.use"() : () -> () }')
    assert find(module, "scf.if").true_region.block.last_op.name == "scf.yield"
    assert "scf.if %c {" in reprinted(module)
