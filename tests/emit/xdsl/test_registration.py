"""Which pattern, and which builder, C++ means. Each case gives what mlir-opt does."""

import pytest

from tests.project import write
from tests.support import parse

SOURCE = """
class Case<string name, list<Trait> traits = []> : Demo_Op<name, traits> {
  let arguments = (ins I64:$x);
  let results = (outs I64:$y);
}
def Demo_TagOp : Demo_Op<"tag"> {
  let arguments = (ins I64:$x, OptionalAttr<I64Attr>:$tag);
  let results = (outs I64);
  let builders = [
    OpBuilder<(ins "Type":$type, "Value":$x), [{
      build($_builder, $_state, type, x, $_builder.getI64IntegerAttr(8));
    }]>,
    OpBuilder<(ins "Value":$x, "StringRef":$key)>];
}
def Demo_BitsOp : Demo_Op<"bits"> {
  let arguments = (ins I64:$x, I64Attr:$tag);
  let results = (outs I64);
  let builders = [OpBuilder<(ins "Type":$type, "Value":$x, "int":$bytes), [{
    build($_builder, $_state, type, x, $_builder.getI64IntegerAttr(bytes * 8));
  }]>];
}
def Demo_BothOp : Case<"both"> { let hasCanonicalizer = 1; let hasCanonicalizeMethod = 1; }
def Demo_FlaglessOp : Case<"flagless"> {
  let extraClassDeclaration = "static void getCanonicalizationPatterns(RewritePatternSet &, MLIRContext *);";
}
def Demo_ShyOp : Case<"shy", [NativeOpTrait<"Vanishing">]>;
def Side_Dialect : Dialect { let name = "side"; let cppNamespace = "::side"; let hasCanonicalizer = 1; }
def Side_LateOp : Op<Side_Dialect, "late">, Arguments<(ins I64:$x)>, Results<(outs I64)> {
  let hasCanonicalizer = 1;
}
def Bare_Dialect : Dialect { let name = "bare"; let hasCanonicalizer = 1; }
def Bare_NoOp : Op<Bare_Dialect, "no">;
"""

HEADER = """
namespace mlir::OpTrait {
template <typename O> struct Vanishing : TraitBase<O, Vanishing> {
  static OpFoldResult foldTrait(Operation *op, ArrayRef<Attribute>) { return op->getOperand(0); }
};
}
"""

CPP = """
using namespace mlir; using namespace demo;
static LogicalResult tag(PatternRewriter &rewriter, Operation *op, int64_t n) {
  rewriter.replaceOpWithNewOp<TagOp>(
      op, rewriter.getI64Type(), op->getOperand(0), rewriter.getI64IntegerAttr(n));
  return success();
}
template <typename O, int N> struct To : OpRewritePattern<O> {
  using OpRewritePattern<O>::OpRewritePattern;
  LogicalResult matchAndRewrite(O op, PatternRewriter &r) const override { return tag(r, op, N); }
};
template <typename O> struct Eager : To<O, 2> {
  Eager(MLIRContext *c, PatternBenefit benefit = PatternBenefit(2)) : To<O, 2>(c, benefit) {}
};
template <typename O> struct Wordy : To<O, 2> {
  Wordy(MLIRContext *c, int verbosity) : To<O, 2>(c) {}
};
struct Outside : To<OutsideOp, 2> { Outside(MLIRContext *c); };
Outside::Outside(MLIRContext *c) : To<OutsideOp, 2>(c, 10) {}
struct Named : RewritePattern {
  Named(MLIRContext *c)
      : RewritePattern(NamedOp::getOperationName(), 2, c, {TagOp::getOperationName()}) {}
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &r) const override { return tag(r, op, 2); }
};
template <typename O> struct Kind : To<O, 1> {};
template <> struct Kind<ClassOp> : To<ClassOp, 2> {};
template <typename O> LogicalResult plain(O op, PatternRewriter &r) { return tag(r, op, 1); }
template <> LogicalResult plain<FunctionOp>(FunctionOp op, PatternRewriter &r) { return tag(r, op, 2); }
static constexpr unsigned high = 10;
static void pass(RewritePatternSet &all, PatternBenefit b) { all.add<To<PassedOp, 2>>(all.getContext(), b); }
static void fill(RewritePatternSet &all) { all.add<To<OverloadOp, 1>>(all.getContext()); }
static void fill(RewritePatternSet &all, MLIRContext *c) { all.add<To<OverloadOp, 2>>(c); }

LogicalResult BothOp::canonicalize(BothOp, PatternRewriter &) { return failure(); }
void BothOp::getCanonicalizationPatterns(RewritePatternSet &all, MLIRContext *c) { all.add<To<BothOp, 2>>(c); }
void FlaglessOp::getCanonicalizationPatterns(RewritePatternSet &all, MLIRContext *c) { all.add<To<FlaglessOp, 2>>(c); }
void side::SideDialect::getCanonicalizationPatterns(RewritePatternSet &all) const {
  all.add<To<side::LateOp, 2>>(getContext());
}
void side::LateOp::getCanonicalizationPatterns(RewritePatternSet &all, MLIRContext *c) {
  all.add<To<side::LateOp, 1>>(c);
}
namespace {
struct Folding : DialectFoldInterface {
  LogicalResult fold(Operation *, ArrayRef<Attribute>, SmallVectorImpl<OpFoldResult> &) const final {
    return failure();
  }
};
}
void side::SideDialect::initialize() { addInterfaces<Folding>(); }
"""


def making(call):
    return f"""all.add(+[](THIS op, PatternRewriter &r) {{
      r.replaceOpWithNewOp{call}; return success(); }});"""


# What each op's `getCanonicalizationPatterns` says, and the tag that it ends with.
FIRST = "all.add<To<THIS, 1>>(c);"
CASES = {
    "Constant": (FIRST + "all.add<To<THIS, 2>>(c, high);", 2),
    "Passed": (FIRST + "pass(all, 5);", 2),
    "Default": (FIRST + "all.add<Eager<THIS>>(c);", 2),
    "Wordy": (FIRST + "all.add<Wordy<THIS>>(c, 3);", 1),
    "Outside": (FIRST + "all.add<::Outside>(c);", 2),
    "Named": (FIRST + "all.add<::Named>(c);", 2),
    "Class": ("all.add<Kind<THIS>>(c);", 2),
    "Function": ("all.add(plain<THIS>);", 2),
    "Overload": ("fill(all, c);", 2),
    "Optional": (making("<TagOp>(op, op.getType(), op.getX())"), 8),
    "Exact": (making("<BitsOp>(op, op.getType(), op.getX(), int(3))"), 24),
    "Stored": (making("<BitsOp>(op, op.getType(), op.getX(), uint64_t(3))"), 3),
    "Unknown": (making('<TagOp>(op, op.getX(), StringRef("key"))'), None),
}
WANTED = {f"demo.{name.lower()}": tag for name, (_, tag) in CASES.items()}
WANTED |= {"demo.both": 2, "demo.flagless": 2, "side.late": 2}


@pytest.fixture(scope="module")
def package(build, tmp_path_factory):
    source, cpp = SOURCE, CPP
    for name, (adding, _) in CASES.items():
        source += f'def Demo_{name}Op : Case<"{name.lower()}"> {{ let hasCanonicalizer = 1; }}'
        cpp += f"""void {name}Op::getCanonicalizationPatterns(
            RewritePatternSet &all, MLIRContext *c) {{ {adding.replace("THIS", name + "Op")} }}"""
    write({"Demo.h": HEADER, "Demo.cpp": cpp}, folder := tmp_path_factory.mktemp("lib"))
    return build(source, cpp=(folder,))


@pytest.mark.parametrize(("name", "wanted"), WANTED.items())
def test_the_right_pattern_makes_the_right_op(package, name, wanted):
    text = f'%0 = "test.op"() : () -> i64\n%1 = "{name}"(%0) : (i64) -> i64'
    package.run_passes(module := parse(package, text), "canonicalize")
    tag = module.ops.last.properties.get("tag")
    assert (tag and tag.value.data) == wanted


def test_what_does_not_run_is_reported(package):
    gaps = {
        (g.owner, g.subject) for g in package.output.unchecked if g.topic == "folder"
    }
    assert gaps == {
        ("bare", "canonicalizer"),
        ("demo.shy", "folder of mlir::OpTrait::Vanishing"),
        ("demo.unknown", "canonicalizer"),
        ("side", "Folding::fold"),
    }
