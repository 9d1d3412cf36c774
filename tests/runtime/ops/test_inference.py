"""Result types that a constructor works out."""

import pytest
from xdsl.dialects.builtin import (
    FloatAttr,
    IndexType,
    MemRefType,
    StringAttr,
    TensorType,
    f32,
    i1,
    i8,
    i32,
)
from xdsl.utils.exceptions import VerifyException

from tests.support import CASES, values

TD = """
def CompareOp : Demo_Op<"compare", [TypesMatchWith<"mask", "a", "mask",
    "::mlir::getI1SameShape($_self)">, AllTypesMatch<["mask", "again"]>]> {
  let arguments = (ins AnyType:$a);
  let results = (outs AnyType:$again, AnyType:$mask);
}
def SumOp : Demo_Op<"sum", [SameOperandsAndResultType]> {
  let arguments = (ins Variadic<AnyType>:$terms);
  let results = (outs AnyType:$total);
}
def CopyOp : Demo_Op<"copy", [AllTypesMatch<["ins", "outs"]>]> {
  let arguments = (ins Variadic<AnyType>:$ins);
  let results = (outs Variadic<AnyType>:$outs);
}
def PairOp : Demo_Op<"pair", [AllTypesMatch<["left", "right"]>]> {
  let results = (outs AnyType:$left, AnyType:$right, Optional<I32>:$extra);
}
def ZeroOp : Demo_Op<"zero", [FirstAttrDerivedResultType]> {
  let arguments = (ins TypeAttr:$of);
  let results = (outs AnyType:$zero);
}
"""


def case(build, name):
    return build((CASES / name).read_text(), prelude="")


@pytest.fixture(scope="module")
def demo(build):
    return build(TD).demo


@pytest.fixture(scope="module")
def prism(build):
    return case(build, "result_inference.td").prism


def test_from_an_operand_an_attribute_or_a_buildable_type(prism):
    on, ray = values(i1, f32)
    ops = (
        prism.BendOp(ray),
        prism.WrapOp(on, ray),
        prism.TintOp(FloatAttr(1, f32)),
        prism.CountOp(),
    )
    for op in ops:
        op.verify()
    assert [op.results[0].type for op in ops] == [f32, f32, f32, IndexType()]


def test_a_given_type_that_breaks_the_rule_fails_verification(prism):
    on, ray = values(i1, f32)
    for op, message in (
        (prism.BendOp(ray, bent_type=i32), "requires the same type"),
        (prism.WrapOp(on, ray, wrapped_type=i32), "all of {ray, wrapped} have same"),
        (prism.TintOp(FloatAttr(1, f32), tinted_type=i32), "all of {shade, tinted}"),
        (prism.CountOp(facets_type=i32), "result #0 must be index"),
    ):
        with pytest.raises(VerifyException, match=message):
            op.verify()


def test_through_a_transformer_and_another_result(demo):
    op = demo.CompareOp(*values(TensorType(f32, [2])))
    assert op.result_types == (TensorType(i1, [2]),) * 2


def test_from_variadic_operands(demo):
    assert demo.SumOp(values(i8, i8)).total.type == i8
    assert demo.CopyOp(values(i8, f32)).result_types == (i8, f32)


def test_from_a_type_attribute(demo):
    assert demo.ZeroOp(f32).zero.type == f32


def test_one_given_result_fixes_the_other_and_an_optional_one_stays_out(demo):
    assert demo.PairOp(left_type=i8).result_types == (i8, i8)
    with pytest.raises(TypeError, match="left_type"):
        demo.PairOp()


def test_a_type_that_cannot_be_inferred_is_an_error(demo):
    with pytest.raises(TypeError) as caught:
        demo.SumOp([])
    assert str(caught.value) == (
        "cannot infer the type of result 'total' of 'demo.sum' from these operands and"
        " attributes; give it"
    )


def test_unions_and_decorated_constraints(build):
    crate = case(build, "nested_constraints.td").crate
    for item in (i8, i32):
        crate.WeighOp(*values(item, f32), StringAttr("note")).verify()
    with pytest.raises(VerifyException, match="operand #0 must be"):
        crate.WeighOp(*values(f32, f32), StringAttr("note")).verify()
    pack = crate.PackOp(*values(MemRefType(f32, [2])))
    pack.verify()
    assert (pack.bin, pack.packed.type) == (pack.operands[0], i32)
