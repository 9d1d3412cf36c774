"""The verifiers, result types and interface methods of the bundled dialects."""

import pytest
from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    IndexType,
    TensorType,
    f32,
    i1,
    i16,
    i32,
    i64,
)
from xdsl.ir import Block
from xdsl.pattern_rewriter import PatternRewriteWalker, TypeConversionPattern

from tests.runtime.dialects.core_cases import CASES, in_function
from tests.runtime.ops.verdicts import verdict
from tests.support import parse, values


@pytest.mark.parametrize("text", CASES, ids=lambda text: text.split("\n")[2][:70])
def test_verdicts(core, text):
    found, expected = verdict(core, text), CASES[text]
    assert found is None if expected is None else expected in (found or "")


def ops_of(core, body):
    module = parse(core, in_function(body), allow_unregistered=True)
    return {op.name: op for op in module.walk()}


@pytest.mark.parametrize("text", [t for t in CASES if CASES[t] is None], ids=len)
def test_inference_gives_the_types_that_were_written(core, text):
    for op in parse(core, text, allow_unregistered=True).walk():
        if inferred := getattr(op, "_infer_result_types", list)():
            [entry] = inferred
            found = tuple(entry) if isinstance(entry, tuple) else (entry,)
            # Inference keeps the dimensions that the text may drop.
            if op.name not in ("tensor.extract_slice", "tensor.gather"):
                assert found == op.result_types


def test_constructors_infer(core):
    matrix, flag, size = values(TensorType(f32, [4, 6]), i1, IndexType())
    tensor, scf = core.tensor, core.scf
    made = [
        tensor.ConcatOp(1, [matrix, matrix]),
        tensor.CollapseShapeOp(matrix, [[0, 1]]),
        tensor.ExtractSliceOp(
            matrix,
            offsets=[],
            sizes=[size],
            strides=[],
            static_offsets=[0, 0],
            static_sizes=[1, DYNAMIC_INDEX],
            static_strides=[1, 1],
        ),
        tensor.ScatterOp(matrix, matrix, *values(TensorType(i32, [4, 1])), [0]),
        scf.IfOp(flag, thenRegion=Block([scf.YieldOp([size])])),
    ]
    shapes = "tensor<4x12xf32> tensor<24xf32> tensor<1x?xf32> tensor<4x6xf32> index"
    assert [str(op.results[0].type) for op in made] == shapes.split()
    with pytest.raises(ValueError, match="must be less than the tensor rank"):
        tensor.ConcatOp(2, [matrix, matrix])


def test_calls_and_functions(core):
    ops = ops_of(
        core,
        "%0 = call @g(%i) : (i32) -> f32 %1 = constant @g : (i32) -> f32"
        " %2 = call_indirect %1(%i) : (i32) -> f32",
    )
    call, indirect, caller = (
        ops[f"func.{name}"] for name in ("call", "call_indirect", "func")
    )
    callee = call.resolve_callable()
    assert (callee.get_argument_types(), callee.get_result_types()) == ((i32,), (f32,))
    assert callee.is_declaration() and callee.get_callable_region() is None
    assert caller.get_callable_region() is caller.body
    assert call.get_arg_operands() == indirect.get_arg_operands() == (call.operands[0],)
    assert indirect.resolve_callable() is ops["func.constant"]
    call.set_callee_from_callable("f")
    assert call.resolve_callable() is caller


def test_loops_name_their_counters(core):
    ops = ops_of(
        core,
        "%0 = scf.for %x = %n to %n step %n iter_args(%a = %f) -> f32 { scf.yield %a : f32 }"
        " scf.parallel (%x, %y) = (%n, %n) to (%n, %n) step (%n, %n) { }"
        " %1 = scf.forall (%x) in (4) shared_outs(%o = %t) -> tensor<4xf32> { }",
    )
    loops = [ops[f"scf.{name}"] for name in ("for", "parallel", "forall")]
    assert [len(loop.get_loop_induction_vars()) for loop in loops] == [1, 2, 1]
    assert [len(loop.get_region_iter_args()) for loop in loops] == [1, 0, 1]
    size, (loop, parallel, forall) = loops[0].lowerBound, loops
    assert loop.get_loop_regions() == (loop.region,)
    assert (loop.get_loop_lower_bounds(), parallel.get_loop_steps()) == (
        (size,),
        (size, size),
    )
    assert [bound.value.data for bound in forall.get_loop_upper_bounds()] == [4]


def test_a_conversion_of_types_leaves_what_an_op_fixes(core):
    class Narrow(TypeConversionPattern):
        def convert_type(self, type):
            return i16 if type in (i32, i64) else None

    text = """func.func @f(%a: T, %t: tensor<4xf32>, %i: index) -> T {
      %s = tensor.extract_slice %t[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
      %b = arith.constant 0 : T
      %c = arith.cmpi slt, %a, %b : T
      cf.cond_br %c, ^bb1(%a : T), ^bb1(%b : T)
    ^bb1(%d: T):
      return %d : T
    }"""
    module, wanted = (core.parse(text.replace("T", name)) for name in ("i64", "i16"))
    PatternRewriteWalker(Narrow(recursive=True)).rewrite_module(module)
    module.verify()
    assert core.to_text(module) == core.to_text(wanted)
