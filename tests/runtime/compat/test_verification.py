"""The verifier's walk, and the dominator tree."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xdsl.dialects import arith, func, test
from xdsl.dialects.builtin import ModuleOp, i32, i64
from xdsl.ir import Block, Operation, Region
from xdsl.utils.exceptions import VerifyException

from tdgen.runtime.compat.dominance import Dominators
from tdgen.runtime.compat.mends import original
from tests.runtime.ops.verdicts import verdict
from tests.support import calls_made, values

TD = """
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
class Holder<string name, list<Trait> traits> : Demo_Op<name, traits # [NoTerminator]> {
  let regions = (region AnyRegion:$body);
}
def OrderedOp : Holder<"ordered", []>;
def GraphOp : Holder<"graph", [RegionKindInterface, HasOnlyGraphRegion]>;
def JumpOp : Demo_Op<"jump", [Terminator]> {
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
}
def UseOp : Demo_Op<"use"> {
  let arguments = (ins I32:$input, OptionalAttr<I32Attr>:$count);
  let results = (outs I32:$output);
}
"""
CYCLE = '%0 = "demo.use"(%0) : (i32) -> i32'


@pytest.fixture(scope="module")
def package(build):
    return build(TD)


@pytest.mark.parametrize(
    "holder, message",
    [
        ("demo.ordered", "operand #0 does not dominate this use"),
        ("demo.graph", None),
        ("builtin.module", None),
        ("unknown.op", None),
    ],
)
def test_only_a_graph_region_may_hold_a_cycle(package, holder, message):
    assert verdict(package, f'"{holder}"() ({{{CYCLE}}}) : () -> ()') == message


def test_a_graph_region_has_one_block(package):
    text = '"demo.graph"() ({ "a.b"() : () -> () ^b: "a.b"() : () -> () }) : () -> ()'
    assert "expects graph region #0 to have 0 or 1 blocks" in verdict(package, text)


def test_xdsls_functions_are_checked_too_and_still_need_it():
    [argument] = (body := Block(arg_types=[i32])).args
    body.add_ops([add := arith.AddiOp(argument, argument), func.ReturnOp()])
    add.operands[1] = add.result
    function = func.FuncOp("f", ([i32], []), Region(body))
    with pytest.raises(VerifyException, match="operand #1 does not dominate"):
        function.verify()
    original(Operation, "verify")(function)


def test_a_value_of_a_sibling_region_is_refused(package):
    first = package.demo.UseOp(outer := values(i32)[0])
    second = package.demo.UseOp(first)
    holders = [package.demo.OrderedOp(body=[op]) for op in (first, second)]
    holders[1].verify()
    with pytest.raises(VerifyException, match="does not dominate"):
        package.demo.OrderedOp(body=holders).verify()
    assert first.input is outer


def test_an_op_like_one_that_passed_is_still_judged_by_itself(package):
    start = test.TestOp(result_types=[i32, i64])
    ops = [package.demo.UseOp(start.results[0], count=1) for _ in range(3)]
    ops[1].properties = dict(ops[0].properties)
    module = ModuleOp([start, *ops])
    module.verify()
    ops[1].attributes["count"] = ops[1].properties.pop("count")
    module.verify()
    ops[2].properties["count"] = i32
    with pytest.raises(VerifyException, match="'count' failed to satisfy"):
        module.verify()
    ops[2].properties = dict(ops[0].properties)
    ops[2].operands[0] = start.results[1]
    with pytest.raises(VerifyException, match="operand #0 must be 32-bit"):
        module.verify()


def nested(package, depth):
    start, inner = test.TestOp(result_types=[i32]), []
    for _ in range(depth):
        inner = [package.demo.OrderedOp(body=[package.demo.UseOp(start), *inner])]
    return ModuleOp([start, *inner])


def chained(package, length):
    """Each block uses a value of the one before, and may leave for the last."""
    blocks = [Block(arg_types=[i32]) for _ in range(length)]
    for before, block, after in zip(blocks, blocks[1:], blocks[2:], strict=False):
        block.add_op(package.demo.UseOp(before.args[0]))
        block.add_op(package.demo.JumpOp(targets=[after, blocks[-1]]))
    blocks[0].add_op(test.TestTermOp(successors=[blocks[1]]))
    blocks[-1].add_op(test.TestTermOp())
    return ModuleOp([package.demo.OrderedOp(body=Region(blocks))])


@pytest.mark.parametrize("make", [nested, chained])
def test_the_work_is_linear(package, make):
    small, large = (calls_made(make(package, n).verify) for n in (500, 2000))
    assert large < 4.2 * small


def test_verifiers_that_look_up_symbols_share_the_tables(build_with_cpp):
    package = build_with_cpp(
        """def RingOp : Demo_Op<"ring"> {
          let arguments = (ins FlatSymbolRefAttr:$bell);
          let hasVerifier = 1;
        }""",
        """LogicalResult demo::RingOp::verify() {
          return success(SymbolTable::lookupNearestSymbolFrom(*this, getBellAttr()));
        }""",
    )

    def ringing(count):
        bells = [func.FuncOp.external(f"b{n}", [], []) for n in range(count)]
        return ModuleOp(
            [*bells, *(package.demo.RingOp(b.sym_name.data) for b in bells)]
        )

    ringing(1).verify()
    small, large = (calls_made(ringing(n).verify) for n in (50, 200))
    assert large < 4.2 * small
    (module := ringing(2)).verify()
    module.body.block.erase_op(module.body.block.first_op)
    with pytest.raises(VerifyException):
        module.verify()


@given(st.lists(st.lists(st.integers(1, 7), max_size=3), min_size=8, max_size=8))
def test_dominators_are_those_of_the_definition(targets):
    blocks = [Block() for _ in targets]
    for block, numbers in zip(blocks, targets, strict=True):
        block.add_op(test.TestTermOp(successors=[blocks[n] for n in numbers]))

    def reached(without):
        found = [0] if without else []
        for number in found:
            found += {*targets[number]} - {without, *found}
        return found

    dominators = Dominators(blocks[0])
    for above in range(8):
        for below in range(8):
            expected = below not in reached(without=above)
            assert dominators.dominates(blocks[above], blocks[below]) == expected


def test_the_stand_in_for_any_op_may_end_a_block(package):
    module = package.parse('func.func @f() {\n  "test.op"() : () -> ()\n}')
    assert isinstance(module.body.block.first_op.body.block.last_op, test.TestOp)
