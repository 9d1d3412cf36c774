import pytest
from xdsl.pattern_rewriter import (
    GreedyRewritePatternApplier,
    PatternRewriteWalker,
    RewritePattern,
)

from tests.runtime.rewrite.demo import OPS, chain, function, patterns_of, used

RULES = """
def AToB : Pat<(Demo_AOp $x), (Demo_BOp $x)>;
def AToC : Pat<(Demo_AOp $x), (Demo_COp $x), [], [], (addBenefit 1)>;
def BToA : Pat<(Demo_BOp $x), (Demo_AOp $x)>;
def Grow : Pat<(Demo_COp $x), (Demo_COp (Demo_COp $x, (returnType $x)))>;
def Merge : Pat<(Demo_AOp (Demo_AOp $x)), (Demo_AOp $x)>;
def Fuse : Pat<(Demo_AOp (Demo_BOp $x)), (Demo_COp $x)>;
"""


@pytest.fixture(scope="module")
def package(build):
    return build(OPS + RULES)


@pytest.fixture(scope="module")
def patterns(package):
    return patterns_of(package)


def test_the_highest_benefit_wins(package, patterns):
    module = function(package, chain("a"))
    assert patterns.apply(module, [patterns.AToB(), patterns.AToC()])
    assert used(module) == "c(x)"
    assert not patterns.apply(module, [patterns.AToB(), patterns.AToC()])


def test_what_is_left_unused_goes_and_locations_fuse(package, patterns):
    module = function(package, chain("a", "b"))
    patterns.apply(module, [patterns.Fuse()])
    made, *_ = ops = module.body.block.first_op.body.ops
    assert [op.name for op in ops] == ["demo.c", "demo.use", "func.return"]
    assert str(made.location) == 'loc(fused["a", "b"])'


def test_a_long_succession_converges(package, patterns):
    module = function(package, chain(*"a" * 1500).replace(' loc("a")', ""))
    patterns.apply(module, [patterns.Merge()])
    assert used(module) == "a(x)"


@pytest.mark.parametrize(("op", "names"), [("a", ["AToB", "BToA"]), ("c", ["Grow"])])
def test_patterns_that_never_end_are_named(package, patterns, op, names):
    module = function(package, chain(op))
    chosen = [getattr(patterns, name)() for name in names]
    with pytest.raises(patterns.NonConvergence, match=", ".join(names) + "$"):
        patterns.apply(module, [patterns.Fuse(), *chosen])
    module.verify()


def test_equal_constants_become_one_at_the_top(package, patterns):
    constant = '%{} = "demo.const"() <{{value = 1 : i32}}> : () -> i32'.format
    use = '"demo.use"({}) : (i32) -> ()'.format
    body = "\n".join([use("%x"), constant(0), use("%0"), constant(1), use("%1")])
    for fold, expected in ((True, "cuuur"), (False, "ucucur")):
        patterns.apply(module := function(package, body), [], fold=fold)
        ops = module.body.block.first_op.body.ops
        assert "".join(op.name.partition(".")[2][0] for op in ops) == expected


def test_patterns_and_drivers_of_xdsl_mix_with_ours(package, patterns):
    class DropB(RewritePattern):
        def match_and_rewrite(self, op, rewriter):
            if op.name == "demo.b":
                rewriter.replace(op, [], [op.x])

    module = function(package, chain("c", "a"))
    patterns.apply(module, [patterns.AToB(), DropB()])
    assert used(module) == "c(x)"
    module = function(package, chain("c", "a"))
    applier = GreedyRewritePatternApplier([patterns.AToB()])
    PatternRewriteWalker(applier).rewrite_module(module)
    assert used(module) == "c(b(x))"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_rewriter_starts_afresh_at_each_op(package, patterns):
    hints = []

    class DropB(RewritePattern):
        def match_and_rewrite(self, op, rewriter):
            hints.append(rewriter.name_hint)
            if op.name == "demo.b":
                rewriter.name_hint = "mine"
                rewriter.replace_matched_op([], [op.x])

    module = function(package, chain("c", "b", "a"))
    patterns.apply(module, [DropB()])
    assert (used(module), set(hints)) == ("c(a(x))", {None})


def test_an_error_in_a_plain_pattern_is_passed_on(package, patterns):
    undecided = package._runtime.mlir_api.opaque.Undecided

    class Stumble(RewritePattern):
        def match_and_rewrite(self, op, rewriter):
            raise undecided("a slip")

    with pytest.raises(undecided, match="a slip"):
        patterns.apply(function(package, chain("c")), [Stumble()])


def test_nothing_outside_the_given_op_changes(package, patterns):
    body = """
        %0 = "demo.a"(%x) : (i32) -> i32
        scf.execute_region {
          %1 = "demo.a"(%0) : (i32) -> i32
          "demo.use"(%1) : (i32) -> ()
          scf.yield
        }"""
    module = function(package, body)
    outer, region, _ = module.body.block.first_op.body.ops
    patterns.apply(region, [patterns.AToB()])
    assert used(module) == "b(a(x))" and outer.parent


def test_a_class_is_not_a_pattern(package, patterns):
    with pytest.raises(TypeError, match="is not an instance of RewritePattern"):
        patterns.apply(function(package, ""), [patterns.AToB])
