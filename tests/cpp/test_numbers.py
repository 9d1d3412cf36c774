import pytest

from tdgen.cpp.numbers import evaluate, integer_bounds
from tdgen.cpp.parser import parse_expression, parse_type


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("INT32_MAX - 1", 2**31 - 2),
        ("UINT_MAX", 2**32 - 1),
        ("LLONG_MIN", -(2**63)),
        ("::std::numeric_limits<unsigned short>::max()", 65535),
        ("std::numeric_limits<float>::infinity()", float("inf")),
        ("(unsigned char)-1", 255),
        ("static_cast<long long>(1) << 40", 2**40),
        ("-1u", 2**32 - 1),
        ("-1ull", 2**64 - 1),
        ("-0x80000000", 2**31),
        ("-2147483648", -(2**31)),
        ("~0u >> 1", 2**31 - 1),
        ("1 << 31", -(2**31)),
        ("1L << 31", 2**31),
        ("1u - 2", 2**32 - 1),
        ("1u - 2L", -1),
        ("-7 / 2", -3),
        ("-7 % 2", -1),
        ("uint8_t{200} + 100", 300),
        ("int(2.9)", 2),
        ("0.1f", 0.10000000149011612),
        ("-INFINITY", -float("inf")),
        ("INT32_MAX + 1", None),
        ("1 << 32", None),
        ("1 / 0", None),
        ("int(1e10)", None),
        ("1e39f", None),
        ("1e400", None),
        ("1" + "0" * 400, None),
        ("MY_INFINITY", None),
        ("INT32_WIDTH", None),
    ],
)
def test_constants(text, value):
    assert evaluate(parse_expression(text)) == value


@pytest.mark.parametrize(
    ("spelling", "same"),
    [("long int", "int64_t"), ("unsigned int", "uint32_t"), ("signed char", "int8_t")],
)
def test_every_spelling_of_an_integer_type_has_its_bounds(spelling, same):
    assert integer_bounds(parse_type(spelling).name) == integer_bounds(same) is not None
