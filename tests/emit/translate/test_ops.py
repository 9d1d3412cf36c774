"""Predicates over a whole op, and constraints on properties and regions."""

import pytest
from xdsl.utils.exceptions import VerifyException

from tests.support import parse

SOURCE = """
class Holds<code text> : PredOpTrait<"it holds", CPred<text>>;

def SameElements : Demo_Op<"same_elements", [AllElementTypesMatch<["a", "b", "c"]>]> {
  let arguments = (ins AnyType:$a, AnyType:$b, AnyType:$c);
}
def Masked : Demo_Op<"masked", [
  Holds<"!getMask() || $mask.getType() == getI1SameShape($_op.getOperand(0).getType())">
]> {
  let arguments = (ins AnyType:$value, Optional<AnyVectorOfAnyRank>:$mask);
}
def Counted : Demo_Op<"counted", [Holds<"!$max_count || $values.size() <= *getMaxCount()">]> {
  let arguments = (ins Variadic<AnyType>:$values, OptionalAttr<I8Attr>:$max_count);
}
def Second : Demo_Op<"second", [Holds<"$_op.getOperand(1).getType().isF32()">]> {
  let arguments = (ins Variadic<AnyType>:$values);
}
def Even : Demo_Op<"even", [Holds<"getSize(0) % 2 == 0">]> {
  let arguments = (ins AnyRankedTensor:$value);
  let extraClassDeclaration = [{
    int64_t getSize(unsigned axis) { return getValue().getType().getDimSize(axis); }
  }];
}
def Endless : Demo_Op<"endless", [Holds<"again(1) || for ever">, Holds<"again(4)">]> {
  let extraClassDeclaration = "bool again(int n) { return n == 0 || !again(n - 1); }";
}
def Stored : Demo_Op<"stored"> {
  let arguments = (ins
    ArrayProp<ConfinedProp<I64Prop, CPred<"$_self >= 0">, "a size">>:$sizes,
    OptionalProp<ConfinedProp<StringProp, Neg<CPred<"$_self.empty()">>, "a name">>:$label
  );
}
def Bodied : Demo_Op<"bodied", [NoTerminator]> { let regions = (region SizedRegion<1>:$body); }
"""


@pytest.fixture(scope="module")
def package(build):
    return build(SOURCE)


def verify(package, name, types, rest=""):
    values = ", ".join(f"%{index}" for index in range(len(types)))
    signature = ", ".join(types)
    source = f'{values} = "test.op"() : () -> ({signature})' if types else ""
    parse(
        package, f'{source}\n"demo.{name}"({values}) {rest} : ({signature}) -> ()'
    ).verify()


@pytest.mark.parametrize(
    "case",
    [
        ("same_elements", ["f32", "tensor<*xf32>", "vector<2xf32>"]),
        ("masked", ["vector<[2]xf32>"]),
        ("masked", ["vector<[2]xf32>", "vector<[2]xi1>"]),
        ("counted", ["i1", "i1"]),
        ("counted", ["i1", "i1"], "<{max_count = 255 : i8}>"),
        ("second", ["i1", "f32"]),
        ("even", ["tensor<4xf32>"]),
        ("endless", []),
        ("stored", [], "<{sizes = [0, 1], label = []}>"),
        ("stored", [], '<{sizes = [], label = ["a"]}>'),
        ("bodied", [], "({ ^entry: })"),
    ],
)
def test_valid(package, case):
    verify(package, *case)


@pytest.mark.parametrize(
    ("case", "message"),
    [
        (("same_elements", ["f32", "f32", "tensor<f16>"]), "have same element type"),
        (("masked", ["vector<[2]xf32>", "vector<2xi1>"]), "it holds"),
        (("counted", ["i1", "i1"], "<{max_count = 1 : i8}>"), "it holds"),
        (("second", ["f32"]), "it holds"),
        (("even", ["tensor<3xf32>"]), "it holds"),
        (("stored", [], "<{sizes = [0, -1]}>"), "'sizes' failed to satisfy"),
        (("stored", [], "<{sizes = 1}>"), "'sizes' failed to satisfy"),
        (("stored", [], '<{sizes = [], label = [""]}>'), "'label' failed to satisfy"),
        (("stored", [], "<{sizes = [unit]}>"), "'sizes' failed to satisfy"),
        (
            ("stored", [], '<{sizes = [], label = ["a", "b"]}>'),
            "'label' failed to satisfy",
        ),
        (("bodied", [], "({})"), "region with 1 blocks"),
    ],
)
def test_invalid(package, case, message):
    with pytest.raises(VerifyException, match=message):
        verify(package, *case)


def test_only_what_has_no_translation_is_reported(package):
    assert {(u.owner, u.kind, u.name) for u in package.output.unchecked} == {
        ("demo.endless", "verifier", "demo.endless"),
    }
