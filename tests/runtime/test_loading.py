"""A package loads only what a program uses."""

import sys

import pytest

from tests.support import parse

OPS = """
include "mlir/IR/EnumAttr.td"
// Its package has the name of a constraint's variable.
def A_Dialect : Dialect { let name = "a"; let cppNamespace = "::a"; }
def Side : I32EnumAttr<"Side", "", [I32EnumAttrCase<"left", 0>, I32EnumAttrCase<"right", 1>]> {
  let cppNamespace = "::a";
  let genSpecializedAttr = 0;
}
def SideAttr : EnumAttr<A_Dialect, Side, "side">;
def LeftAttr : ConfinedAttr<SideAttr, [
  AttrConstraint<CPred<"::llvm::cast<::a::SideAttr>($_self).getValue() == ::a::Side::left">, "left">
]>;
def IsLeft : PredOpTrait<"turns left", CPred<"getSide() == ::a::Side::left">>;
def TurnOp : Op<A_Dialect, "turn", [IsLeft]> { let arguments = (ins LeftAttr:$side); }
def CountOp : Demo_Op<"count"> {
  let arguments = (ins I32Attr:$times);
  let extraClassDeclaration = [{ int twice() { int n = getTimes(); return n + n; } }];
}
"""


@pytest.fixture
def package(build):
    return build(OPS)


def loaded(package, part):
    return any(n.startswith(f"{package.__name__}.{part}") for n in sys.modules)


def test_a_dialect_loads_without_the_attributes_of_another(package):
    parse(package, '"demo.count"() <{times = 2 : i32}> : () -> ()').verify()
    assert not loaded(package, "a.")
    package.a.TurnOp("left").verify()
    with pytest.raises(Exception, match="failed to satisfy constraint"):
        package.a.TurnOp("right").verify()


def test_translated_code_loads_when_it_is_called(package):
    op = package.demo.CountOp(2)
    assert not loaded(package, "demo._cpp.")
    assert op.twice() == 4
    assert loaded(package, "demo._cpp.")
