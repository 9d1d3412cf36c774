"""The checks that an op's fields imply, and the order of all checks."""

import pytest
from xdsl.dialects.builtin import ModuleOp, StringAttr, f32, i32
from xdsl.ir import Block
from xdsl.irdl import traits_def
from xdsl.traits import Commutative, IsTerminator, OpTrait
from xdsl.utils.exceptions import VerifyException

from tests.runtime.ops.verdicts import verdict, verdict_on
from tests.support import values

TD = """
def NoneOp : Demo_Op<"none">;
def OneOp : Demo_Op<"one"> { let arguments = (ins I32:$a); let results = (outs I32:$r); }
def TwoOp : Demo_Op<"two", [Commutative]> {
  let arguments = (ins I32:$a, F32:$b);
  let results = (outs I32:$r, F32:$s);
}
def SomeOp : Demo_Op<"some"> {
  let arguments = (ins I32:$a, Variadic<F32>:$rest);
  let results = (outs I32:$r, Optional<F32>:$s);
}
def SizedOp : Demo_Op<"sized", [AttrSizedOperandSegments, AllTypesMatch<["a", "r"]>]> {
  let arguments = (ins AnyType:$a, Optional<I32>:$b, Variadic<F32>:$c);
  let results = (outs AnyType:$r);
}
def RowsOp : Demo_Op<"rows"> {
  let arguments = (ins VariadicOfVariadic<I32, "sizes">:$rows, DenseI32ArrayAttr:$sizes);
}
def KeysOp : Demo_Op<"keys"> {
  let arguments = (ins I32Attr:$z, StrAttr:$a, OptionalAttr<F32Attr>:$o,
                       ConfinedProp<I32Prop, CPred<"$_self > 0">, "positive">:$p);
}
def BodyOp : Demo_Op<"body", [NoTerminator]> {
  let regions = (region AnyRegion:$any, VariadicRegion<SizedRegion<1>>:$single);
}
def JumpOp : Demo_Op<"jump", [Terminator]> { let successors = (successor AnySuccessor:$to); }
def ScopeOp : Demo_Op<"scope"> { let regions = (region AnyRegion:$body); }
def OrderOp : Demo_Op<"order", [SameTypeOperands, AllTypesMatch<["a", "r"]>]> {
  let arguments = (ins AnyInteger:$a, AnyInteger:$b, I32Attr:$n);
  let results = (outs AnyInteger:$r);
}
"""


@pytest.fixture(scope="module")
def package(build):
    return build(TD)


def sized(sizes, types):
    return f"sized <{{operandSegmentSizes = array<{sizes}>}}> ({types}) -> (i8)"


SEGMENTS = "'operandSegmentSizes' attribute"
KEYS = 'keys <{{a = "x", z = 1 : i32, {}}}> () -> ()'


@pytest.mark.parametrize(
    ("op", "message"),
    [
        ("none () -> ()", None),
        ("none (i32) -> ()", "requires zero operands"),
        ("none (i32) -> (i32)", "requires zero results"),
        ("none ({}) (i32) -> (i32)", "requires zero regions"),
        ("one () -> (i32)", "requires a single operand"),
        ("one (i32) -> ()", "requires one result"),
        ("two (i32) -> (i32, f32)", "expected 2 operands, but found 1"),
        ("two (i32, f32) -> (i32)", "expected 2 results"),
        ("some () -> (i32)", "expected 1 or more operands, but found 0"),
        ("some (i32) -> ()", "expected 1 or more results"),
        ("scope () -> ()", "requires one region"),
        ("body () -> ()", "expected 1 or more regions"),
        ("jump () -> ()", "requires 1 successor but found 0"),
        ("two (i32, f32) -> (i32, f32)", None),
        (
            "two (i32, i32) -> (i32, i32)",
            "operand #1 must be 32-bit float, but got 'i32'",
        ),
        (
            "two (i32, f32) -> (f32, f32)",
            "result #0 must be 32-bit signless integer, but got 'f32'",
        ),
        (
            "some (i32, f32, i8) -> (i32)",
            "operand #2 must be variadic of 32-bit float, but got 'i8'",
        ),
        (
            "some (i32) -> (i32, f32, f32)",
            "result group starting at #1 requires 0 or 1 element, but found 2",
        ),
        (sized("i32: 1, 0, 2", "i8, f32, f32"), None),
        (sized("i32: 1, -1, 1", "i8"), f"{SEGMENTS} cannot have negative elements"),
        (
            sized("i32: 1, 1, 0", "i8"),
            "operand count (1) does not match with the total size (2) specified in"
            " attribute 'operandSegmentSizes'",
        ),
        (sized("i32: 0, 1, 0", "i32"), "requires the operand 'a'"),
        ("rows <{sizes = array<i32: 0, 2>}> (i32, i32) -> ()", None),
        (
            "rows <{sizes = array<i32: 1>}> (i32, i32) -> ()",
            "rows count (2) does not match with the total size (1) specified in"
            " attribute 'sizes'",
        ),
        (KEYS.format("p = 1 : i32"), None),
        ("keys <{z = 1}> () -> ()", "requires attribute 'a'"),
        (
            KEYS.format("p = 1 : i32, o = 1.0"),
            "attribute 'o' failed to satisfy constraint: 32-bit float attribute",
        ),
        (
            KEYS.format("p = 0 : i32"),
            "property 'p' failed to satisfy constraint: positive",
        ),
        ("body ({}, {^a:}) () -> ()", None),
        (
            "body ({}, {^a:}, {}) () -> ()",
            "region #2 ('single') failed to verify constraint: region with 1 blocks",
        ),
        ("scope ({^a:}) () -> ()", "empty block: expect at least a terminator"),
    ],
)
def test_fields(package, op, message):
    assert verdict_on(package, op) == message


def test_checks_run_in_mlirs_order(package):
    steps = [
        "order (f32, i8) -> (f32)",
        "order <{n = 1 : i32}> (f32, i8) -> (f32)",
        "order <{n = 1 : i32}> (i1, i8) -> (f32)",
        "order <{n = 1 : i32}> (i1, i8) -> (i8)",
        "order <{n = 1 : i32}> (i1, i8) -> (i1)",
    ]
    assert [verdict_on(package, step) for step in steps] == [
        "requires attribute 'n'",
        "operand #0 must be integer, but got 'f32'",
        "result #0 must be integer, but got 'f32'",
        "failed to verify that all of {a, r} have same type",
        "requires all operands to have the same type",
    ]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('"demo.jump"()[^b] : () -> ()  ^b: "some.end"() : () -> ()', None),
        ('"demo.none"() : () -> ()', "block with no terminator, has 'demo.none'"),
        (
            '^a: "demo.jump"()[^a] : () -> ()',
            "entry block of region may not have predecessors",
        ),
        (
            '"demo.jump"()[^b] : () -> () "some.end"() : () -> () ^b: "a.b"() : () -> ()',
            "'demo.jump' op must be the last operation in the parent block",
        ),
    ],
)
def test_blocks(package, body, message):
    assert verdict(package, f'"demo.scope"() ({{{body}}}) : () -> ()') == message


def test_an_op_verifies_outside_any_block(package):
    package.demo.JumpOp(to=Block()).verify()
    with pytest.raises(VerifyException, match="^'demo.one' op operand #0 must be"):
        package.demo.OneOp(*values(f32)).verify()


def test_a_failure_shows_the_op_in_its_module(package):
    module = ModuleOp([package.demo.NoneOp.create(result_types=[i32])])
    with pytest.raises(VerifyException) as caught:
        module.verify()
    assert type(caught.value) is VerifyException
    [note] = caught.value.__notes__
    assert "| 'demo.none' op requires zero results" in note


def test_a_checks_own_exception_keeps_its_class_and_names_the_op_once(package):
    class Refusal(VerifyException):
        pass

    class Picky(package.demo.NoneOp):
        def verify_(self):
            raise Refusal(self.attributes["why"].data)

    for why in ("is odd", "'demo.none' is odd", "'demo.none' op is odd"):
        op = Picky.create(attributes={"why": StringAttr(why)})
        for verify in (op.verify, op.verify_invariants):
            with pytest.raises(Refusal) as caught:
                verify()
            assert str(caught.value) == "'demo.none' op is odd"


def test_a_loose_attribute_stands_in_for_an_attribute_but_not_a_property(package):
    op = package.demo.KeysOp(z=1, a="x", p=1)
    op.attributes["z"] = op.properties.pop("z")
    op.verify()
    op.z = 2
    assert (op.z.value.data, op.attributes) == (2, {})
    op.attributes["p"] = op.properties.pop("p")
    with pytest.raises(VerifyException, match="requires attribute 'p'"):
        op.verify()


def test_a_subclass_adds_checks_and_traits_to_those_it_inherits(package):
    class Strict(package.demo.TwoOp):
        traits = traits_def(IsTerminator())

        def verify_(self):
            raise VerifyException("is never right")

    assert Strict.has_trait(Commutative) and Strict.has_trait(IsTerminator)
    assert not package.demo.TwoOp.has_trait(IsTerminator)
    with pytest.raises(VerifyException, match="^'demo.two' op operand #0"):
        Strict(*values(f32, f32)).verify()
    with pytest.raises(VerifyException, match="^'demo.two' op is never right"):
        Strict(*values(i32, f32)).verify()


def test_a_trait_added_later_counts_for_that_class_alone(package):
    class Refuses(OpTrait):
        def verify(self, op):
            raise VerifyException("is refused")

    class Late(package.demo.NoneOp):
        pass

    Late().verify()
    assert not Late.has_trait(Refuses)
    Late.traits.add_trait(Refuses())
    assert Late.has_trait(Refuses) and not package.demo.NoneOp.has_trait(Refuses)
    with pytest.raises(VerifyException, match="is refused"):
        Late().verify()


@pytest.mark.parametrize(
    ("other", "is_same"),
    [(", 0", True), (", affine_map<(i) -> (i)>", True), (", 1", False)],
)
def test_a_memref_may_spell_its_defaults(package, other, is_same):
    text = f"""%0 = "some.value"() : () -> memref<4xf32>
    "demo.sized"(%0) <{{operandSegmentSizes = array<i32: 1, 0, 0>}}>
      : (memref<4xf32>) -> memref<4xf32{other}>"""
    assert (verdict(package, text) is None) == is_same
