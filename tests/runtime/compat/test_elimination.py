"""What `cse` merges across blocks, and how often it and `dce` look at an op."""

import pytest
from xdsl.transforms import common_subexpression_elimination as cse
from xdsl.transforms import dead_code_elimination as dce

from generated import new_context, parse
from generated._runtime.compat.mends import original

COUNT = 40
LOADS = "".join(f"%x{n} = memref.load %m[] : memref<i8>\n" for n in range(COUNT))
USES = ", ".join(f"%x{n}" for n in range(COUNT))
READING = f"""%m = "x.make"() : () -> memref<i8>
{LOADS} "x.write"(%m) : (memref<i8>) -> ()
%last = memref.load %m[] : memref<i8>
"x.use"({USES}, %last) : ({"i8, " * COUNT}i8) -> ()"""
BACKWARDS = (
    '"x.use"(%v0) : (i8) -> ()\n'
    + "".join(f"%v{n} = arith.addi %v{n + 1}, %v{n + 1} : i8\n" for n in range(COUNT))
    + f"%v{COUNT} = arith.constant 1 : i8\n%dead = arith.constant 2 : i8"
)


@pytest.mark.parametrize(
    ("text", "run", "left", "module", "counted", "owner", "mended"),
    [
        (READING, cse.cse, 5, cse, "get_effects", cse, "has_other_side_effecting_op_in_between"),
        (BACKWARDS, lambda m: dce.region_dce(m.body), COUNT + 2, dce, "would_be_trivially_dead", dce.LiveSet, "set_live"),
    ],
    ids=["cse", "dce"],
)  # fmt: skip
def test_only_xdsl_alone_is_quadratic(
    monkeypatch, text, run, left, module, counted, owner, mended
):
    def looks():
        seen, look = [], getattr(module, counted)
        ir = parse(text, new_context(allow_unregistered=True))
        with monkeypatch.context() as patch:
            patch.setattr(module, counted, lambda op: seen.append(op) or look(op))
            run(ir)
        assert len(ir.ops) == left
        return len(seen)

    assert looks() < 3 * COUNT
    monkeypatch.setattr(owner, mended, original(owner, mended))
    assert looks() > COUNT**2 / 3


BRANCHING = """func.func @f(%a: i8, %c: i1, %m: memref<i8>) {
  %sum = arith.addi %a, %a : i8
  %load = memref.load %m[] : memref<i8>
  "x.use"(%load) : (i8) -> ()
  cf.cond_br %c, ^left, ^right
^join:
  %late_sum = arith.addi %a, %a : i8
  %late_product = arith.muli %a, %a : i8
  %late_load = memref.load %m[] : memref<i8>
  "x.use"(%late_sum, %late_product, %late_load) : (i8, i8, i8) -> ()
  return
^left:
  %left = arith.muli %a, %sum : i8
  %product = arith.muli %a, %a : i8
  "x.use"(%left, %product) : (i8, i8) -> ()
  cf.br ^join
^right:
  %again = arith.addi %a, %a : i8
  %right = arith.muli %a, %again : i8
  "x.use"(%right) : (i8) -> ()
  cf.br ^join
}"""


def test_cse_merges_an_op_with_one_that_dominates_it(monkeypatch):
    def erased():
        module = parse(BRANCHING, new_context(allow_unregistered=True))
        results = [result for op in module.walk() for result in op.results]
        cse.cse(module)
        module.verify()
        return {result.name_hint for result in results if result.op.parent is None}

    assert erased() == {"late_sum", "again"}
    alone = original(cse.CSEDriver, "_simplify_region")
    monkeypatch.setattr(cse.CSEDriver, "_simplify_region", alone)
    assert erased() == set()
