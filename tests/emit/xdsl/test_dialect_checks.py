"""A dialect verifies the attributes that bear its name, on whichever op they are."""

import pytest
from xdsl.dialects.builtin import IntegerAttr, UnitAttr, i32
from xdsl.utils.exceptions import VerifyException

PRELUDE = """
include "mlir/IR/OpBase.td"
def Demo_Dialect : Dialect {
  let name = "demo";
  let cppNamespace = "::demo";
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let discardableAttrs = (ins "::mlir::IntegerAttr":$max_size);
  let extraClassDeclaration = [{
    LogicalResult verifyRegionResultAttribute(
        Operation *, unsigned, unsigned, NamedAttribute) override;
  }];
}
"""
ODS = 'def Demo_NopOp : Op<Demo_Dialect, "nop">;'
CPP = """
using namespace mlir;
using namespace demo;
LogicalResult DemoDialect::verifyOperationAttribute(Operation *op, NamedAttribute a) {
  if (a.getName() == "demo.odd") return elsewhere(op);
  if (a.getName() == getMaxSizeAttrHelper().getName())
    return op->emitError() << "at most " << maxSizeAttrName.getAttr(op).getInt();
  if (!isa<UnitAttr>(a.getValue()))
    return op->emitOpError() << a.getName() << " takes no value";
  return success();
}
LogicalResult DemoDialect::verifyRegionArgAttribute(
    Operation *op, unsigned region, unsigned index, NamedAttribute a) {
  if (index == 0) return success();
  return op->emitError() << "argument " << index << " of region " << region;
}
LogicalResult DemoDialect::verifyRegionResultAttribute(
    Operation *op, unsigned, unsigned index, NamedAttribute a) {
  return op->emitError() << "result " << index;
}
"""


@pytest.fixture(scope="module")
def package(build, tmp_path_factory):
    source = tmp_path_factory.mktemp("sources") / "Demo.cpp"
    source.write_text(CPP)
    return build(ODS, PRELUDE, cpp=(source,))


@pytest.fixture(scope="module")
def plain(build):
    return build(ODS, PRELUDE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('"demo.nop"() {demo.a = 1} : () -> ()', "'demo.nop' op \"demo.a\" takes no"),
        ('"test.op"() {demo.a = 1} : () -> ()', ":1:1: 'test.op' op \"demo.a\""),
        ('"test.op"() {demo.max_size = 3} : () -> ()', "at most 3"),
        ("module attributes {demo.a = 1} {}", "'builtin.module' op \"demo.a\""),
        ("func.func @f(%a: i1, %b: i1 {demo.a}) { return }", "argument 1 of region 0"),
        ("func.func private @f() -> (i1 {demo.a})", "result 0"),
    ],
)
def test_a_bad_attribute_is_refused_by_the_package_that_read_it(
    package, plain, text, message
):
    with pytest.raises(VerifyException, match=message):
        package.parse(text)
    with pytest.raises(VerifyException, match=message.removeprefix(":1:1: ")):
        package.parse(text, verify=False).clone().verify()
    plain.parse(text)


def test_other_attributes_and_undecided_ones_pass(package):
    text = """"test.op"() {demo.a, demo = 1, other.a = 1, demo.odd = 1} : () -> ()
    func.func @f(%a: i1 {demo.a}, %b: i1 {other.a}) { return }"""
    assert len(package.parse(text).ops) == 2


def test_an_op_that_was_never_text_asks_its_own_package(package):
    op = package.demo.NopOp()
    op.attributes["demo.a"] = UnitAttr()
    op.verify()
    op.attributes["demo.a"] = IntegerAttr(1, i32)
    with pytest.raises(VerifyException, match="takes no value"):
        op.verify()


def test_what_is_not_run_is_reported(package, plain):
    assert [gap.name for gap in package.output.unchecked] == ["elsewhere"]
    assert [gap.name.removeprefix("demo::") for gap in plain.output.unchecked] == [
        "DemoDialect::verifyOperationAttribute",
        "DemoDialect::verifyRegionArgAttribute",
        "DemoDialect::verifyRegionResultAttribute",
    ]


def test_a_dialect_whose_class_is_written_by_hand_is_asked_too(build, tmp_path):
    (tmp_path / "Hand.h").write_text("""
namespace hand {
class ByHandDialect : public mlir::Dialect {
public:
  mlir::LogicalResult verifyOperationAttribute(mlir::Operation *op, mlir::NamedAttribute) {
    return op->emitError("by hand");
  }
};
}""")
    prelude = """
include "mlir/IR/OpBase.td"
def Hand_Dialect : Dialect { let name = "hand"; let cppNamespace = "::hand"; }
"""
    package = build('def Hand_Op : Op<Hand_Dialect, "nop">;', prelude, cpp=(tmp_path,))
    with pytest.raises(VerifyException, match="by hand"):
        package.parse("module attributes {hand.a} {}")
