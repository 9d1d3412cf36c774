"""Derived attributes."""

import pytest
from xdsl.dialects.builtin import TensorType, f32, i1, i32

from tests.support import values

DEFINITIONS = """
def Demo_ZipOp : Demo_Op<"zip"> {
  let arguments = (ins I64Attr:$step, AnyType:$key, Variadic<AnyTensor>:$in);
  let results = (outs AnyTensor);
  DerivedAttr N = DerivedAttr<"size_t", [{
    auto r = getODSOperands(1); return std::distance(r.begin(), r.end()); }]>;
  DerivedAttr T = DerivedTypeAttr<"return getElementTypeOrSelf(*getODSOperands(1).begin());">;
  DerivedAttr Ts = DerivedAttr<"Range", [{
    auto r = getODSOperands(1);
    return {OperandElementTypeIterator(r.begin()), OperandElementTypeIterator(r.end())}; }]>;
  DerivedAttr name = DerivedTypeAttr<"return *getOperation()->result_type_begin();">;
  DerivedAttr size = DerivedAttr<"int", [{
    return ::llvm::cast<ShapedType>(getKey().getType()).getNumElements() * getStep(); }]>;
  DerivedAttr cost = DerivedAttr<"int", "return estimateCost(*this);">;
  DerivedAttr beyond = DerivedAttr<"size_t", "return getShardCount(2);">;
}
"""


@pytest.fixture(scope="module")
def demo(build):
    return build(DEFINITIONS).demo


@pytest.fixture
def op(demo):
    key, *inputs = values(*(TensorType(t, [2, 3]) for t in (i1, f32, i32)))
    return demo.ZipOp(5, key, inputs, result_type=TensorType(i1, []))


def test_questions_about_one_group(op):
    assert (op.N, op.T, op.Ts) == (2, f32, (f32, i32))
    assert op.name_ == TensorType(i1, [])


def test_any_other_body_that_can_be_translated(op):
    assert op.size == 30


def test_they_follow_the_op_and_cannot_be_assigned(op):
    op.in_ = []
    assert (op.N, op.Ts) == (0, ())
    with pytest.raises(ValueError, match="'demo.zip' has no 'in_' to take a type from"):
        _ = op.T
    with pytest.raises(
        AttributeError, match="'N' of 'demo.zip' is derived, and cannot"
    ):
        op.N = 3


@pytest.mark.parametrize("name", ["cost", "beyond"])
def test_one_without_a_translation_names_its_native(op, name):
    with pytest.raises(NotImplementedError) as raised:
        getattr(op, name)
    assert str(raised.value) == (
        f"'{name}' of 'demo.zip' is derived in C++;"
        f' supply it with @native.derived("demo.zip", "{name}")'
    )
