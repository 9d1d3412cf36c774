"""Patterns that are C++ classes and functions."""

import importlib

import pytest
from xdsl.transforms.canonicalize import CanonicalizePass

from tdgen.emit.output import Topic
from tests.runtime.rewrite.demo import OPS, chain, function, used
from tests.support import calls_made

DEFS = """
def Demo_YieldOp : Demo_Op<"yield", [Terminator]> { let arguments = (ins AnyInteger:$x); }
class Holder<string name> : Unary<name> { let regions = (region AnyRegion:$body); }
let hasCanonicalizer = 1 in {
  def Demo_OnceOp : Holder<"once">;
  def Demo_TwiceOp : Holder<"twice">;
  def Demo_WrapOp : Unary<"wrap">;
  def Demo_RashOp : Unary<"rash">;
  def Demo_EachOp : Demo_Op<"each"> { let arguments = (ins Variadic<AnyType>:$values); }
  def Demo_WideOp : Unary<"wide">;
  def Demo_OneOp : Unary<"one">;
  def Demo_ProbeOp : Unary<"probe">;
  def Demo_LateOp : Unary<"late"> { let hasFolder = 1; }
}
def Demo_PeelOp : Unary<"peel"> { let hasFolder = 1; }
def Demo_KeepOp : Holder<"keep">;
def Demo_LoseOp : Holder<"lose">;
def Demo_ShutOp : Holder<"shut"> { let hasVerifier = 1; }
def Demo_BlankOp : Demo_Op<"blank", [Pure]> { let results = (outs I8:$y); }
def Other_Dialect : Dialect {
  let name = "other";
  let cppNamespace = "::demo";
  let hasCanonicalizer = 1;
}
def Other_SameOp : Op<Other_Dialect, "same">, Arguments<(ins I32:$x)>, Results<(outs I32)>;
def WrapOfA : Pat<(Demo_WrapOp (Demo_AOp $x)), (Demo_BOp $x)>;
"""

CPP = """
using namespace mlir;
namespace demo {
namespace {
struct Folding : public DialectFoldInterface {
  bool shouldMaterializeInto(Region *region) const final {
    return isa<KeepOp>(region->getParentOp());
  }
};
struct Inline : OpRewritePattern<OnceOp> {
  using OpRewritePattern::OpRewritePattern;
  Operation *lastOf(Block *block) const { return block->getTerminator(); }
  LogicalResult matchAndRewrite(OnceOp op, PatternRewriter &rewriter) const override {
    Block *body = &op.getBody().front();
    Operation *last = lastOf(body);
    ValueRange given = body->getTerminator()->getOperands().take_front(1);
    ValueRange alias(last->getOperands());
    rewriter.inlineBlockBefore(body, op, op.getX());
    if (given[0] == last->getOperand(0)) rewriter.replaceOp(op, alias);
    rewriter.eraseOp(last);
    return success();
  }
};
template <typename Op, int Count>
struct Unroll : OpRewritePattern<Op> {
  using OpRewritePattern<Op>::OpRewritePattern;
  LogicalResult matchAndRewrite(Op op, PatternRewriter &rewriter) const override {
    Block &body = op.getBody().front();
    Value value = op.getX();
    for (int n = 0; n < Count; ++n) {
      IRMapping mapping;
      mapping.map(body.getArgument(0), value);
      for (Operation &each : body.without_terminator())
        rewriter.clone(each, mapping);
      value = mapping.lookup(body.getTerminator()->getOperand(0));
    }
    rewriter.replaceOp(op, value);
    return success();
  }
};
struct Mysterious : OpRewritePattern<WrapOp> {
  LogicalResult matchAndRewrite(WrapOp op, PatternRewriter &rewriter) const override {
    return elsewhere(op);
  }
};
LogicalResult dropRepeat(WrapOp op, PatternRewriter &rewriter) {
  if (!op.getX().getDefiningOp<WrapOp>())
    return failure();
  rewriter.replaceOp(op, op.getX());
  return success();
}
LogicalResult crash(RashOp op, PatternRewriter &rewriter) {
  rewriter.setInsertionPointAfter(op);
  auto made = rewriter.create<UseOp>(op.getLoc(), ValueRange{op.getX()});
  if (auto inner = op.getX().getDefiningOp<COp>())
    rewriter.modifyOpInPlace(op, [&] { op->setOperand(0, inner.getX()); });
  if (auto inner = op.getX().getDefiningOp<AOp>()) op->setOperand(0, inner.getX());
  rewriter.replaceOp(op, made.getValues().drop_front().front());
  return success();
}
template <typename Inner> struct Negation {
  Inner inner;
  bool match(Operation *op) {
    auto b = dyn_cast<BOp>(op);
    return b && inner.match(b.getX());
  }
};
template <typename Inner> Negation<Inner> m_B(const Inner &inner) {
  return Negation<Inner>(inner);
}
LogicalResult unwrapEach(EachOp op, PatternRewriter &rewriter) {
  SmallVector<Value> first(op.getValues()), second(op.getValues());
  for (auto it : llvm::zip(op.getValues(), first)) {
    Value &value = std::get<1>(it);
    Value inner;
    if (matchPattern(std::get<0>(it), m_B(m_B(m_Any(&inner)))))
      value = inner;
  }
  for (auto [index, value] : llvm::enumerate(second))
    value = first[index];
  rewriter.replaceOpWithNewOp<UseOp>(op, second);
  return success();
}
LogicalResult makeOne(OneOp op, PatternRewriter &rewriter) {
  LDBG() << "making " << op;
  DominanceInfo dominance;
  if (!dominance.properlyDominates(op.getX(), op) || dominance.properlyDominates(op, op))
    return failure();
  APInt one = APInt(8, 0x80).rotl(1).zext(32);
  Attribute value = rewriter.getIntegerAttr(op.getType(), one);
  rewriter.replaceOp(
      op, op->getDialect()->materializeConstant(rewriter, value, op.getType(), op.getLoc()));
  return success();
}
LogicalResult makeBlank(WideOp op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<BlankOp>(op, op.getType());
  return success();
}
void WideOp::getCanonicalizationPatterns(RewritePatternSet &set, MLIRContext *context) {
  set.add(makeBlank);
  set.add(+[](WideOp op, PatternRewriter &) { return failure(); });
  set.add(+[](WideOp op, PatternRewriter &rewriter) {
    if (!op.getX().getDefiningOp<AOp>()) return failure();
    rewriter.replaceOp(op, op.getX());
    return success();
  });
}
LogicalResult ShutOp::verify() {
  Value yielded = getBody().front().getTerminator()->getOperand(0);
  return success(yielded.getParentRegion() == &getBody());
}
LogicalResult dropSame(SameOp op, PatternRewriter &rewriter) {
  rewriter.replaceOp(op, op.getX());
  return success();
}
LogicalResult probe(ProbeOp op, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  Value peeled = builder.createOrFold<PeelOp>(op.getType(), op.getX());
  SmallVector<Value> again;
  rewriter.createOrFold<PeelOp>(again, op.getLoc(), op.getType(), op.getX());
  if (peeled.getDefiningOp<PeelOp>() || again[0].getDefiningOp<PeelOp>())
    rewriter.replaceOpWithNewOp<COp>(op, op.getType(), peeled);
  else
    rewriter.replaceOp(op, peeled);
  return success();
}
LogicalResult dropLate(LateOp op, PatternRewriter &rewriter) {
  rewriter.replaceOp(op, op.getX());
  return success();
}
}
void OneOp::getCanonicalizationPatterns(RewritePatternSet &set, MLIRContext *context) {
  set.add(makeOne);
}
void OtherDialect::getCanonicalizationPatterns(RewritePatternSet &set) const {
  set.add(dropSame);
}
void ProbeOp::getCanonicalizationPatterns(RewritePatternSet &set, MLIRContext *context) {
  set.add(probe);
}
OpFoldResult PeelOp::fold(FoldAdaptor) {
  if (auto inner = getX().getDefiningOp<AOp>()) return inner.getX();
  if (getX().getDefiningOp<BOp>()) return IntegerAttr::get(getType(), 7);
  auto inner = getX().getDefiningOp<COp>();
  if (!inner) return {};
  getOperation()->setOperand(0, inner.getX());
  return getResult();
}
OpFoldResult LateOp::fold(FoldAdaptor) { return elsewhere(getX()); }
void LateOp::getCanonicalizationPatterns(RewritePatternSet &set, MLIRContext *context) {
  set.add(dropLate);
}
void EachOp::getCanonicalizationPatterns(RewritePatternSet &set, MLIRContext *context) {
  set.add(unwrapEach);
}
void OnceOp::getCanonicalizationPatterns(RewritePatternSet &set, MLIRContext *context) {
  set.add<Inline>(context);
}
void TwiceOp::getCanonicalizationPatterns(RewritePatternSet &set, MLIRContext *context) {
  set.add<Unroll<TwiceOp, 2>>(context);
}
void WrapOp::getCanonicalizationPatterns(RewritePatternSet &set, MLIRContext *context) {
  set.add<Mysterious, WrapOfA>(context).add(&dropRepeat);
}
void RashOp::getCanonicalizationPatterns(RewritePatternSet &set, MLIRContext *context) {
  set.add(crash);
}
}
"""


@pytest.fixture(scope="module")
def package(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    (folder / "Demo.cpp").write_text(CPP)
    return build(OPS + DEFS, cpp=(folder,))


def holder(name):
    return f"""%0 = "demo.{name}"(%x) ({{
        ^entry(%z: i32):
          %1 = "demo.a"(%z) : (i32) -> i32
          "demo.yield"(%1) : (i32) -> ()
        }}) : (i32) -> i32
        "demo.use"(%0) : (i32) -> ()"""


@pytest.mark.parametrize("is_xdsls", [False, True])
@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        (holder("once"), "a(x)"),
        # A range of operands shows those that the op has by then.
        (
            holder("once")
            .replace('yield"(%1)', 'yield"(%z)')
            .replace("demo.a", "demo.c"),
            "x",
        ),
        (holder("twice"), "a(a(x))"),
        (chain("wrap", "wrap", "c"), "wrap(c(x))"),
        (chain("wrap", "a"), "b(x)"),
        (chain("wide"), "wide(x)"),
        (chain("wide", "a"), "a(x)"),
        (chain("b", "b", "c").replace("demo.use", "demo.each"), "c(x)"),
        (chain("b", "c").replace("demo.use", "demo.each"), "b(c(x))"),
        (chain("one"), "1"),
        # `createOrFold` gives an op, an old value or a constant, also after a fold in place.
        (chain("probe"), "c(peel(x))"),
        (chain("probe", "a"), "x"),
        (chain("probe", "b"), "7"),
        (chain("probe", "c", "a"), "x"),
        # It may count on a folder that has no translation.
        (chain("late"), "late(x)"),
        # What it made before it crashed is erased.
        (chain("rash"), "rash(x)"),
    ],
)
def test_what_an_op_registers_applies(package, body, wanted, is_xdsls):
    module = function(package, body)
    if is_xdsls:
        CanonicalizePass().apply(package.new_context(), module)
    else:
        package.run_passes(module, "canonicalize")
    assert used(module) == wanted
    assert [op.name for op in module.walk()].count("demo.use") == 1


def test_what_a_dialect_registers_applies(package):
    module = function(package, chain("a", "b").replace("demo.b", "other.same"))
    package.run_passes(module, "canonicalize")
    assert used(module) == "a(x)"


@pytest.mark.parametrize(
    ("name", "home"),
    [("keep", "demo.keep"), ("shut", "demo.shut"), ("lose", "func.func")],
)
def test_a_dialect_or_a_verifier_can_keep_constants_in_a_region(package, name, home):
    constant = '"demo.const"() <{value = 1 : i32}> : ()'
    module = function(package, holder(name).replace('"demo.a"(%z) : (i32)', constant))
    package.run_passes(module, "canonicalize")
    (op,) = (op for op in module.walk() if op.name == "demo.const")
    assert op.parent_op().name == home


@pytest.mark.parametrize("inner", ["c", "a"])
def test_a_crash_after_a_change_is_an_error(package, inner):
    functions = importlib.import_module("._runtime.rewrite.functions", package.__name__)
    with pytest.raises(functions.Unfinished, match="crash has changed the IR"):
        package.run_passes(function(package, chain("rash", inner)), "canonicalize")


def test_one_without_a_translation_is_named(package):
    gaps = [gap for gap in package.output.unchecked if gap.topic is Topic.FOLDER]
    assert {gap.subject: gap.obstacle for gap in gaps} == {
        "canonicalizer Mysterious": "elsewhere(demo::WrapOp)",
        "canonicalizer dropLate": "the op's folder",
        "folder": "elsewhere(TypedValue)",
    }
    natives = {gap.subject: (gap.kind, gap.name) for gap in gaps}
    assert natives["canonicalizer Mysterious"] == ("helper", "elsewhere")


def test_a_place_in_a_block_costs_the_same_in_a_long_one(build_with_cpp):
    package = build_with_cpp(
        OPS + 'def Demo_NearOp : Unary<"near"> { let hasCanonicalizeMethod = 1; }',
        """LogicalResult demo::NearOp::canonicalize(NearOp op, PatternRewriter &rewriter) {
          rewriter.setInsertionPoint(op->getBlock(), op->getIterator());
          if (!op.getX().getDefiningOp<AOp>()) return failure();
          if (!isa<AOp>(*std::prev(op->getIterator()))) return failure();
          rewriter.replaceOpWithNewOp<BOp>(op, op.getType(), op.getX());
          return success();
        }""",
    )

    def canonical(*names):
        module = function(package, chain(*names))
        return module, calls_made(lambda: package.run_passes(module, "canonicalize"))

    assert used(canonical("near", "a")[0]) == "b(a(x))"
    small, large = (canonical(*["near"] * n)[1] for n in (100, 400))
    assert large < 4.2 * small
