"""The speed of the greedy driver, beside xDSL's with the same pattern classes."""

import gc
import importlib
import time
from functools import partial

from xdsl.pattern_rewriter import GreedyRewritePatternApplier, PatternRewriteWalker

from tests.benchmarks.measure import in_turns
from tests.benchmarks.table import Result
from tests.support import PRELUDE, import_package

KINDS, OPS = 20, 50_000

# Two patterns for each kind of op: `k(k(x))` is `x`, and `k(wrap(x))` is the next kind.
RULES = f"""
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
class Unary<string name> : Demo_Op<name, [Pure]>,
    Arguments<(ins I32:$x)>, Results<(outs I32:$y)>;
def WrapOp : Unary<"wrap">;
foreach n = !range({KINDS}) in def K # n # Op : Unary<"k" # n>;
foreach n = !range({KINDS}) in {{
  defvar op = !cast<Op>("K" # n # "Op");
  defvar next = !cast<Op>("K" # !if(!eq(n, {KINDS - 1}), 0, !add(n, 1)) # "Op");
  def Cancel # n : Pat<(op (op $x)), (replaceWithValue $x)>;
  def Unwrap # n : Pat<(op (WrapOp $x)), (next $x)>;
}}
"""


def program():
    """Functions of a hundred ops, of which every tenth is the root of a match."""
    names = [f"k{3 * n % KINDS}" for n in range(100)]
    for n in range(5, 100, 10):
        names[n - 1] = names[n] if n % 20 == 5 else "wrap"
    lines = [
        f'%{n + 1} = "demo.{name}"(%{n}) : (i32) -> i32' for n, name in enumerate(names)
    ]
    body = "\n".join([*lines, "return %100 : i32"])
    return "\n".join(
        f"func.func @f{n}(%0: i32) -> i32 {{\n{body}\n}}" for n in range(OPS // 100)
    )


def patterns(space):
    (root := space.folder / "rules.td").write_text(PRELUDE + RULES)
    space.time(space.build_command([root], []))
    package = import_package(space.output)
    module = importlib.import_module(".patterns", package.__name__)
    chosen, text = module.SETS["rules"], program()
    walker = PatternRewriteWalker(GreedyRewritePatternApplier(list(chosen)))
    outcomes = set()

    def timed(apply):
        ir = package.parse(text, verify=False)
        gc.collect()
        start = time.process_time()
        apply(ir)
        seconds = time.process_time() - start
        outcomes.add(tuple(op.name for op in ir.walk()))
        return seconds

    sides = lambda ir: module.apply(ir, chosen), walker.rewrite_module
    times = in_turns(*(partial(timed, apply) for apply in sides))
    assert len(outcomes) == 1
    subject = f"{len(chosen)} on {OPS:,} ops"
    yield Result("Apply patterns", subject, "xDSL's greedy applier", *times)
