"""The interface methods of TensorFlow's ops, and constants from and to Python's values."""

import subprocess
import sys

import numpy
import pytest
from xdsl.dialects.builtin import TensorType, f64

from tdgen.runtime.syntax.protocol import Out
from tests.runtime.dialects.tf import method_cases
from tests.support import parse


@pytest.mark.parametrize("case", method_cases.CASES)
def test_methods(generated, case):
    case(generated)


def test_a_fresh_resource_has_a_new_id(build, generated):
    package = build(
        'include "tf_op_base.td"\n'
        'def TF_MakeOp : TF_Op<"Make", [TF_UniqueResourceAllocation]> {\n'
        "  let results = (outs TF_Tensor:$count, TF_ResourceTensor:$handle);\n}",
        include_dirs=[method_cases.DEFS],
    )
    text = '%0:2 = "tf.Make"() : () -> (tensor<i32>, tensor<!tf_type.resource>)'
    [op], next_id = parse(package, text).ops, Out(7)
    assert op.get_resource_handle_value_and_id_list({}, next_id) == [(op.handle, 7)]
    assert next_id.value == 8


@pytest.mark.parametrize(
    "value, text",
    [
        (1.5, "dense<1.500000e+00> : tensor<f32>"),
        (True, "dense<true> : tensor<i1>"),
        ([[1, 2], [3, 4]], "dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>"),
        ([1, 2**40], "dense<[1, 1099511627776]> : tensor<2xi64>"),
        ([1, 2.0], "dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>"),
        ([1j], "dense<(0.000000e+00,1.000000e+00)> : tensor<1xcomplex<f64>>"),
        ([[], []], "dense<> : tensor<2x0xf32>"),
    ],
)
def test_a_constant_from_and_to_plain_values(generated, read, value, text):
    op = generated.tf.ConstOp(value)
    op.verify()
    assert op.value == read(text)
    assert op.tolist() == op.numpy().tolist() == value


@pytest.mark.parametrize(
    "dtype",
    "bool int8 uint8 int32 >i4 uint64 float16 float32 float64 complex64".split(),
)
def test_a_constant_from_and_to_an_array(generated, dtype):
    array = numpy.arange(6).reshape(2, 3).T.astype(dtype)
    back = (op := generated.tf.ConstOp(array)).numpy()
    op.verify()
    assert back.dtype.name == array.dtype.name and (back == array).all()
    assert op.tolist() == array.tolist()
    assert generated.tf.ConstOp(array[2, 1]).numpy().shape == ()


def test_a_constant_takes_the_elements_of_a_given_type(generated):
    for value in ([0.1], numpy.array([0.1])):
        op = generated.tf.ConstOp(value, output_type=TensorType(f64, [1]))
        assert op.tolist() == [0.1]


def test_a_splat_and_a_type_that_numpy_lacks(generated, read):
    for element, dtype in (("bf16", "float32"), ("f16", "float16")):
        array = generated.tf.ConstOp(
            read(f"dense<2.0> : tensor<2x2x{element}>")
        ).numpy()
        assert (array.dtype, array.tolist()) == (dtype, [[2, 2], [2, 2]])


@pytest.mark.parametrize(
    "value, error",
    [
        ("text", TypeError),
        ([[1], [2, 3]], ValueError),
        ([1, [2]], TypeError),
        (2**70, ValueError),
        (1e300, ValueError),
        (numpy.array(["a"]), TypeError),
    ],
)
def test_what_is_no_tensor_of_numbers_is_refused(generated, value, error):
    with pytest.raises(error):
        generated.tf.ConstOp(value)


def test_constants_need_no_numpy(generated):
    program = (
        "import sys; sys.modules['numpy'] = None; from generated import tf;"
        " print(tf.ConstOp([1, 2]).tolist())"
    )
    command, folder = [sys.executable, "-c", program], generated.folder.parent
    assert subprocess.check_output(command, cwd=folder, text=True) == "[1, 2]\n"
