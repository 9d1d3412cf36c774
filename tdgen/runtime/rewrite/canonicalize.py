"""The `canonicalize` of a package that has rewrites."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from typing import ClassVar, Literal

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.folder import Folder
from xdsl.ir import Operation
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern
from xdsl.traits import ConstantLike, HasCanonicalizationPatternsTrait, HasFolder
from xdsl.transforms.canonicalize import CanonicalizePass

from ..compat.twins import may_have_twin, twin_ops
from .greedy import Driver, Limits, name_of
from .passes import Pass, modules
from .traits import Canonicalized, Folds


@dataclasses.dataclass(frozen=True, kw_only=True)
class RulesPass(Pass):
    """Folds each op, and applies its canonicalization patterns, whoever defined them."""

    name = "canonicalize"
    package: ClassVar[str]

    top_down: bool = True
    region_simplify: Literal["disabled", "normal"] = "normal"
    # As in MLIR, where some patterns never stop applying. -1 is no limit.
    max_iterations: int = 10
    max_num_rewrites: int = -1
    test_convergence: bool = False
    disable_patterns: tuple[str, ...] = ()
    enable_patterns: tuple[str, ...] = ()

    def _is_enabled(self, pattern: RewritePattern) -> bool:
        name = name_of(pattern)
        disabled, enabled = (
            # MLIR's names have their namespaces.
            any(f"::{each}".endswith(f"::{name}") for each in names)
            for names in (self.disable_patterns, self.enable_patterns)
        )
        return not disabled and (enabled or not self.enable_patterns)

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        # A package's patterns may be of ops that another defines.
        tables = modules(self.package, "canonical")
        patterns = [pattern for each in tables for pattern in each.RULES.patterns]

        limits = Limits(
            self.max_iterations,
            self.max_num_rewrites,
            must_converge=self.test_convergence,
            prunes=self.region_simplify != "disabled",
        )

        def more(cls: type[Operation]) -> Iterator[RewritePattern]:
            return filter(self._is_enabled, _canonicalizers(ctx, cls))

        def run() -> None:
            enabled = filter(self._is_enabled, patterns)
            Driver(op, enabled, True, self.top_down, more, limits).run()

        classes = {type(each) for each in op.walk()}
        ruled = {_dialect(cls) for cls in classes if cls.get_trait(Canonicalized)}
        # xDSL has rules of its own for the dialects that it has too.
        others = [c for c in classes if may_have_twin(c) and _dialect(c) not in ruled]
        has_rules = any(map(_has_xdsls_rules, others)) if ruled else bool(others)
        # Its pass would apply ours too, all of them.
        if has_rules and not (self.disable_patterns or self.enable_patterns):
            if ruled:
                run()
            CanonicalizePass().apply(ctx, op)
            if not (ruled or patterns):
                return
        run()


def _dialect(cls: type[Operation]) -> str:
    return cls.name.partition(".")[0]


def _has_xdsls_rules(cls: type[Operation]) -> bool:
    twin = twin_ops(_dialect(cls)).get(cls.name)
    kinds = (HasCanonicalizationPatternsTrait, HasFolder)
    return twin is not None and any(isinstance(t, kinds) for t in twin.traits)


def _canonicalizers(ctx: Context, cls: type[Operation]) -> Iterator[RewritePattern]:
    """All but the folders that the driver finds for itself."""
    traits = list(cls.traits)
    if any(isinstance(t, HasFolder) for t in traits) and not any(
        isinstance(t, ConstantLike) for t in traits
    ):
        yield _XdslFold(ctx)
    for trait in traits:
        if isinstance(trait, Canonicalized):
            yield from trait.rules.patterns_of(cls.name)
        elif isinstance(trait, HasCanonicalizationPatternsTrait):
            yield from () if isinstance(trait, Folds) else trait.get_patterns(cls)


class _XdslFold(RewritePattern):
    name = "a folder of xDSL's"

    def __init__(self, ctx: Context) -> None:
        self._folder = Folder(ctx)

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        self._folder.replace_with_fold(op, rewriter)
