"""Lets xDSL's `dce` and `canonicalize` start from any op, and not only from one with a `body`."""

from xdsl.ir import Operation
from xdsl.pattern_rewriter import PatternRewriteWalker
from xdsl.transforms.dead_code_elimination import DeadCodeElimination, region_dce

from .mends import mend


@mend(DeadCodeElimination)
def apply(self: DeadCodeElimination, ctx: object, op: Operation) -> None:
    for region in op.regions:
        region_dce(region)


@mend(PatternRewriteWalker)
def rewrite_module(self: PatternRewriteWalker, module: Operation) -> bool:
    changes = [self.rewrite_region(region) for region in module.regions]
    return any(changes)
