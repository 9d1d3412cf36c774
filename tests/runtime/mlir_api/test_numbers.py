"""APInt and APFloat, against NumPy's fixed-width arithmetic."""

import math
import operator
from fractions import Fraction

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from xdsl.dialects.builtin import (
    DenseIntOrFPElementsAttr,
    Float8E4M3FNType,
    IntegerAttr,
    IntegerType,
    TensorType,
    bf16,
    f16,
    f32,
    f64,
    f128,
    i32,
)

from tdgen.runtime.mlir_api import apfloat, attributes, elements, making
from tdgen.runtime.mlir_api.apfloat import APFloat, Rounding, Status
from tdgen.runtime.mlir_api.apint import APInt, APSInt, from_word
from tdgen.runtime.mlir_api.opaque import Undecided

BYTES = st.integers(-128, 127)


@given(BYTES, BYTES)
def test_integers_wrap(a, b):
    x, y = APInt(8, a), APInt(8, b)
    for how in (operator.add, operator.sub, operator.mul, operator.xor):
        wrapped = how(numpy.array([a], "int8"), numpy.array([b], "int8"))[0]
        assert how(x, y).signed == wrapped
    assert x.smul_ov(y) == (x * y, not -128 <= a * b <= 127)
    assert x.ult(y) == (a % 256 < b % 256)
    if b:
        assert x.srem(y).signed == math.fmod(a, b)
        assert x.sdiv(y) * y + x.srem(y) == x


def test_the_edges_of_integers():
    assert APInt(8, -128).sdiv_ov(APInt(8, -1)) == (APInt(8, -128), True)
    assert APInt(8, -2).ashr(200).signed == -1
    assert APInt(0, 0).is_all_ones() and not APInt(0, 0).is_negative()
    assert from_word(128, -1).unsigned == 2**64 - 1
    assert from_word(128, -1, is_signed=True).signed == -1
    assert APSInt(8, 200, is_unsigned=True).extend(16).value == 200


def test_what_cpp_would_assert_on_is_undecided():
    with pytest.raises(Undecided):
        APInt(8, 1) + APInt(16, 1)
    with pytest.raises(Undecided):
        APInt(8, 1).udiv(APInt(8, 0))
    with pytest.raises(Undecided):
        APFloat(f128, 1.0) / APFloat(f128, 3.0)


@given(*[st.floats(width=32, allow_nan=False)] * 2, st.sampled_from("+-*/"))
def test_floats_round_to_their_type(a, b, symbol):
    how = apfloat._OPERATORS[symbol]
    with numpy.errstate(all="ignore"):
        expected = float(how(numpy.float32(a), numpy.float32(b)))
    x, y = APFloat(f32, a), APFloat(f32, b)
    exact, _ = x.calculate(symbol, y, Rounding.NEAREST_EVEN)
    assert repr(how(x, y).value) == repr(exact.value) == repr(expected)


def test_an_integer_is_rounded_once():
    # By way of a double, it would become a tie and round down.
    number, status = apfloat.rounded(f32, 2**60 + 2**36 + 1, Rounding.NEAREST_EVEN)
    assert (number.value, status) == (2.0**60 + 2.0**37, Status.INEXACT)


@pytest.mark.parametrize(
    ("mode", "third", "huge"),
    [
        (Rounding.NEAREST_EVEN, 0.333984375, math.inf),
        (Rounding.TOWARD_ZERO, 0.33203125, 65504.0),
        (Rounding.TOWARD_POSITIVE, 0.333984375, math.inf),
        (Rounding.TOWARD_NEGATIVE, 0.33203125, 65504.0),
    ],
)
def test_rounding_modes(mode, third, huge):
    assert apfloat.rounded(bf16, Fraction(1, 3), mode)[0].value == third
    assert APFloat(f64, 1e9).convert(f16, mode)[0].value == huge


def test_the_edges_of_floats():
    zero, infinity = APFloat(f32, 0.0), APFloat(f32, math.inf)
    assert (infinity - infinity).bits() == 0x7FC00000
    assert apfloat.minimum(zero, -zero).is_negative()
    assert apfloat.maxnum(zero / zero, zero) is zero
    assert apfloat.largest(Float8E4M3FNType()).value == 448
    clamped, status = APFloat(f32, 300.5).to_integer(APSInt(8), Rounding.TOWARD_ZERO)
    assert (clamped.value, status) == (127, Status.INVALID)


def test_values_are_shared_only_if_equal():
    """Each type is dropped at once, so that the next may get its address."""
    for width in [8, 16, 32] * 1500:
        wanted = -56 if width == 8 else 200
        number = attributes.integer(IntegerType(width), 200)
        assert (number.value.data, number.type.bitwidth) == (wanted, width)
    for width in [8, 16] * 20:
        row = making.dense_array(IntegerType(width), [200])
        assert row.get_values() == (-56 if width == 8 else 200,)
    type = IntegerType(8)
    assert making.dense_array(type, [1, 2]) is making.dense_array(type, (1, 2))


def test_one_element_is_made_without_the_others(monkeypatch):
    made, exact = [], elements._exact
    monkeypatch.setattr(elements, "_exact", lambda *a: made.append(a) or exact(*a))
    for held, wanted in (([7], 7), ([*range(100)], 99)):
        table = DenseIntOrFPElementsAttr.from_list(TensorType(i32, [100]), held)
        assert elements.attributes(table)[99] == IntegerAttr(wanted, i32)
    assert len(made) == 2
