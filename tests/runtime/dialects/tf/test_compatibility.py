"""What stands in for TensorFlow's `BroadcastCompatible` in a build without its C++."""

import pytest

from tdgen.runtime.dialects.tf.compatibility import are_all_broadcast_compatible


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("tensor<2xf32>", "tensor<?xf32>", True),
        ("tensor<2xf32>", "tensor<*xf32>", True),
        ("tensor<1xf32>", "tensor<4x3xf32>", True),
        ("tensor<2xf32>", "tensor<3xf32>", False),
        ("tensor<2xf32>", "tensor<2xi32>", False),
    ],
)
def test_types_and_ranges_of_them_broadcast_alike(read, first, second, expected):
    one, other = read(first), read(second)
    assert are_all_broadcast_compatible(one, other) is expected
    assert are_all_broadcast_compatible([one, one], [one, other]) is expected


def test_ranges_of_different_lengths_do_not(read):
    one = read("tensor<2xf32>")
    assert not are_all_broadcast_compatible([one], [one, one])
