import pytest
from xdsl.transforms.canonicalize import CanonicalizePass
from xdsl.utils.exceptions import DiagnosticException

from generated import patterns as unrelated
from tdgen.emit.output import Topic
from tdgen.support.diagnostics import TdgenError
from tests.runtime.rewrite.demo import OPS, chain, function, used

FOLDING = """
def Demo_NegOp : Unary<"neg", [Involution]>;
def Demo_AbsOp : Unary<"abs", [Idempotent]>;
let hasFolder = 1 in {
  def Demo_AddOp : Binary<"add", [Commutative]>;
  def Demo_DivOp : Binary<"div">;
  def Demo_HalfOp : Unary<"half">;
  def Demo_OddOp : Unary<"odd">;
}
def Demo_WrapOp : Unary<"wrap"> { let hasCanonicalizeMethod = 1; }
def AToB : Pat<(Demo_AOp $x), (Demo_BOp $x)>;
"""

CPP = """
using namespace mlir;
namespace demo {
OpFoldResult AddOp::fold(FoldAdaptor adaptor) {
  if (matchPattern(adaptor.getRhs(), m_Zero()))
    return getLhs();
  return constFoldBinaryOp<IntegerAttr>(
      adaptor.getOperands(), [](const APInt &a, const APInt &b) { return a + b; });
}
OpFoldResult DivOp::fold(FoldAdaptor adaptor) {
  return constFoldBinaryOp<IntegerAttr>(
      adaptor.getOperands(), [](const APInt &a, const APInt &b) { return a.sdiv(b); });
}
OpFoldResult OddOp::fold(FoldAdaptor adaptor) { return elsewhere(adaptor.getX()); }
LogicalResult WrapOp::canonicalize(WrapOp op, PatternRewriter &rewriter) {
  auto inner = op.getX().getDefiningOp<COp>();
  if (!inner)
    return failure();
  rewriter.replaceOpWithNewOp<AddOp>(op, inner.getX(), inner.getX());
  return success();
}
}
"""

NATIVES = """
from xdsl.dialects.builtin import IntegerAttr
from xdsl.traits import ConstantLike
from tdgen.runtime import native

@native.fold("demo.half")
def halve(op):
    known = ConstantLike.get_constant_value(op.x)
    if known is not None:
        return IntegerAttr(100 // known.value.data, op.y.type)

@native.canonicalize("demo.c")
def drop_before_b(op, rewriter):
    if getattr(op.x.owner, "name", "") == "demo.b":
        rewriter.replace(op, [], [op.x])
"""


@pytest.fixture(scope="module")
def package(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    (folder / "Demo.cpp").write_text(CPP)
    (folder / "folding_natives.py").write_text(NATIVES)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        natives = (folder / "folding_natives.py",)
        yield build(
            OPS + FOLDING, cpp=(folder,), natives=natives, canonicalize=("demo",)
        )


def calculation(name, *operands):
    """`use(name(operands))`, where a number stands for a constant."""
    values = [f"%c{n}" if isinstance(v, int) else v for n, v in enumerate(operands)]
    lines = [
        f'{value} = "demo.const"() <{{value = {number} : i32}}> : () -> i32'
        for value, number in zip(values, operands, strict=True)
        if isinstance(number, int)
    ]
    types = ", ".join(["i32"] * len(values))
    lines.append(f'%r = "demo.{name}"({", ".join(values)}) : ({types}) -> i32')
    return "\n".join([*lines, '"demo.use"(%r) : (i32) -> ()'])


@pytest.mark.parametrize("is_ours", [True, False])
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (chain("neg", "neg", "neg"), "neg(x)"),
        (chain("abs", "abs", "abs"), "abs(x)"),
        (calculation("add", 1, "%x"), "add(x, 1)"),
        (calculation("add", 0, "%x"), "x"),
        (calculation("add", 2**31 - 1, 1), str(-(2**31))),
        (calculation("div", -7, 2), "-3"),
        # C++ would assert.
        (calculation("div", 1, 0), "div(1, 0)"),
        (calculation("half", 4), "25"),
        (calculation("odd", 4), "odd(4)"),
        (chain("wrap", "c"), "add(x, x)"),
        (chain("c", "a"), "b(x)"),
    ],
)
def test_canonicalize(package, is_ours, body, expected):
    module = function(package, body)
    if is_ours:
        package.run_passes(module, "canonicalize")
    else:
        CanonicalizePass().apply(package.new_context(), module)
    assert used(module) == expected


def test_a_folder_without_a_translation_is_named(package):
    (gap,) = [gap for gap in package.output.unchecked if gap.topic is Topic.FOLDER]
    assert (gap.owner, gap.kind, gap.obstacle) == (
        "demo.odd",
        "fold",
        "elsewhere(Attribute)",
    )


def test_a_fault_in_a_native_is_not_hidden(package):
    with pytest.raises(ZeroDivisionError):
        package.run_passes(function(package, calculation("half", 0)), "canonicalize")


def test_a_set_must_exist(build):
    with pytest.raises(
        TdgenError, match="no set of patterns 'demos'; did you mean 'demo'"
    ):
        build(OPS + FOLDING, canonicalize=("demos",))


def test_a_package_without_rewrites_has_no_module_for_them(build):
    files = build(OPS).output.files
    assert not {"patterns.py", "passes.py", "canonical.py"} & files.keys()
    assert "_runtime/rewrite/greedy.py" not in files


def test_the_driver_of_another_package_folds_too(package):
    module = function(package, chain("abs", "abs", "neg", "neg"))
    assert unrelated.apply(module, [])
    assert used(module) == "abs(x)"


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ("", "b(b(x))"),
        ("disable-patterns=AToB", "a(a(x))"),
        ("enable-patterns=Other", "a(a(x))"),
        ("enable-patterns=demo::AToB", "b(b(x))"),
        ("max-iterations=1 max-num-rewrites=1", "a(b(x))"),
        ("max-iterations=1 max-num-rewrites=1 top-down=false", "b(a(x))"),
        ("max-iterations=3 test-convergence region-simplify=disabled", "b(b(x))"),
    ],
)
def test_canonicalize_takes_mlirs_options(package, options, wanted):
    module = function(package, chain("a", "a"))
    package.run_passes(module, f"canonicalize{{{options}}}")
    assert used(module) == wanted


def test_stopping_early_can_be_an_error(package):
    module = function(package, chain("a"))
    with pytest.raises(DiagnosticException, match="keep applying: AToB"):
        package.run_passes(module, "canonicalize{max-iterations=1 test-convergence}")


@pytest.mark.parametrize("arith", ["", 'include "mlir/Dialect/Arith/IR/ArithOps.td"'])
def test_a_dialect_may_leave_its_constants_to_arith(build_with_cpp, arith):
    package = build_with_cpp(
        arith + """
        def Sum_Dialect : Dialect {
          let name = "sum"; let cppNamespace = "::sum"; let hasConstantMaterializer = 1;
        }
        def Sum_ZeroOp : Op<Sum_Dialect, "zero">, Results<(outs AnyInteger:$y)> {
          let hasFolder = 1;
        }""",
        """using namespace mlir;
        OpFoldResult sum::ZeroOp::fold(FoldAdaptor) { return IntegerAttr::get(getType(), 0); }
        Operation *sum::SumDialect::materializeConstant(
            OpBuilder &into, Attribute held, Type kind, Location at) {
          return arith::ConstantOp::materialize(into, held, kind, at);
        }""",
    )
    module = package.parse("""%0 = "sum.zero"() : () -> i8
        %1 = "sum.zero"() : () -> ui8
        "test.op"(%0, %1) : (i8, ui8) -> ()""")
    package.run_passes(module, "canonicalize")
    assert [op.name for op in module.ops] == ["arith.constant", "sum.zero", "test.op"]
    assert "arith.constant 0 : i8" in package.to_text(module)
