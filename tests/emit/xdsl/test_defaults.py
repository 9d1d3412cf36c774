"""A default has the value that C++ gives it, or is unknown. It is never guessed."""

import pytest
from xdsl.dialects.builtin import IntegerAttr, i16

from tdgen.emit.output import Topic
from tests.support import CASES, PRELUDE

ENUM = """
include "mlir/IR/EnumAttr.td"
def Side : I32EnumAttr<"Side", "", [I32EnumAttrCase<"Left", 0>]> { let cppNamespace = "::demo"; }
def Doubled : Attr<I64Attr.predicate> {
  let storageType = "::mlir::IntegerAttr";
  let constBuilderCall = "$_builder.getI64IntegerAttr(twice() * $0)";
}
"""
# By attribute: its constraint, its default, and the helper that would supply that.
UNKNOWN = {
    "constant": ("StrAttr", "NHWC", "NHWC"),
    "called": ("Side", "pickSide()", "pickSide"),
    "foreign": ("Side", "Hand::Left", "Hand::Left"),
    "huge": ("F64Attr", "1" + "0" * 400, "demo::GuessOp::default_huge"),
    "sum": ("I64Attr", "kAlign + 1", "demo::GuessOp::default_sum"),
    "scaled": ("Doubled", "3", "demo::GuessOp::default_scaled"),
    "over": ("I64Attr", "2147483647 + 1", "demo::GuessOp::default_over"),
    "divided": ("I32Attr", "1 / 0", "demo::GuessOp::default_divided"),
    "shifted": ("I64Attr", "1 << 40", "demo::GuessOp::default_shifted"),
}
FIELDS = ", ".join(
    f'DefaultValuedAttr<{constraint}, "{default}">:${name}'
    for name, (constraint, default, _) in UNKNOWN.items()
)
GUESS = (
    ENUM + f'def Demo_GuessOp : Demo_Op<"guess"> {{ let arguments = (ins {FIELDS}); }}'
)


@pytest.fixture(scope="module")
def faults(build):
    return build((CASES / "faults" / "defaults.td").read_text(), prelude="")


@pytest.fixture(scope="module")
def guesses(build):
    return build(GUESS)


def unknown_defaults(package):
    return [gap.name for gap in package.output.unchecked if gap.topic is Topic.DEFAULT]


def test_known_defaults_have_their_value_in_cpp(faults):
    assert {name: str(a) for name, a in faults.d.DefaultsOp().properties.items()} == {
        "escaped": '"AA"',
        "wrapped": "4294967295 : i64",
        "near": "2147483646 : i64",
    }
    assert unknown_defaults(faults) == ["DEFAULT_NAME", "d::kAlign"]


def test_an_unknown_default_is_reported_and_stays_out_of_the_ir(guesses):
    assert unknown_defaults(guesses) == [helper for *_, helper in UNKNOWN.values()]
    op = guesses.demo.GuessOp(sum=9)
    op.verify()
    assert (list(op.properties), op.sum.value.data) == (["sum"], 9)


@pytest.mark.parametrize("name", UNKNOWN)
def test_reading_an_unknown_default_names_the_native(guesses, name):
    with pytest.raises(NotImplementedError) as caught:
        getattr(guesses.demo.GuessOp(), name)
    assert str(caught.value) == (
        f"the default of '{name}' of 'demo.guess' exists only in C++; supply it with"
        f' @native.helper("{UNKNOWN[name][2]}")'
    )


def test_a_helper_supplies_a_default(build, tmp_path, monkeypatch):
    (natives := tmp_path / "guessed_defaults.py").write_text("""
from tdgen.runtime import native

@native.helper("NHWC")
def layout(): return "last"

@native.helper("demo::GuessOp::default_sum")
def total(): return 17
""")
    monkeypatch.syspath_prepend(tmp_path)
    package = build(GUESS, natives=(natives,))
    op = package.demo.GuessOp()
    assert (op.constant.data, op.sum.value.data) == ("last", 17)
    assert len(unknown_defaults(package)) == len(UNKNOWN) - 2


def test_elements_take_the_shape_that_their_builder_gives(build):
    package = build("""def Demo_RowOp : Demo_Op<"row"> {
      let arguments = (ins DefaultValuedAttr<RankedI64ElementsAttr<[1, 2]>, "{1, 2}">:$row);
    }""")
    assert str(package.demo.RowOp().row) == "dense<[[1, 2]]> : tensor<1x2xi64>"


def test_a_null_default_is_known(build):
    package = build("""
        def Demo_NullOp : Demo_Op<"null"> {
          let arguments = (ins DefaultValuedOptionalAttr<AnyAttr, "nullptr">:$pointer,
                               DefaultValuedOptionalAttr<AnyAttr, "{}">:$braces,
                               OptionalProp<I64Prop>:$maybe);
        }""")
    op = package.demo.NullOp()
    assert op.pointer is op.braces is op.maybe is None
    assert unknown_defaults(package) == []


def test_a_bare_string_is_text_in_a_dialect_from_before_mlir_14(build):
    package = build(
        'def Demo_OldOp : Demo_Op<"old"> {'
        '  let arguments = (ins DefaultValuedAttr<StrAttr, "NHWC">:$layout); }',
        prelude=PRELUDE.replace("list<Trait>", "list<OpTrait>"),
    )
    assert package.demo.OldOp().layout.data == "NHWC"


def test_a_numbers_type_comes_from_its_predicate(faults):
    assert faults.d.LaneOp(3).lane == IntegerAttr(3, i16)
