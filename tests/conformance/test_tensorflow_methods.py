"""The methods of TensorFlow's interfaces on its own ops, built with `--cpp`."""

import pytest

from tests.conformance.corpus import MLIR_22, SOURCES
from tests.conformance.known import assert_known
from tests.runtime.dialects.tf import method_cases
from tests.runtime.dialects.tf.method_cases import last_op
from tests.support import import_package, write_package

TREE = SOURCES / "tensorflow"
IR = TREE / "tensorflow/compiler/mlir/tensorflow/ir"
INTERFACES = (
    "FoldOperandsTransposeInterface",
    "GetResourceInstanceInterface",
    "LayoutSensitiveInterface",
    "ResourceHandleAllocatorInterface",
)
IMAGE = "tensor<1x8x6x3xf32>"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tensorflow") / "out"
    output = write_package(folder, [IR / "tf_ops.td"], [TREE, MLIR_22], cpp=(TREE,))
    package = import_package(folder)
    package.output = output
    return package


def test_every_method_is_supplied(package):
    left = {
        f"{gap.owner} {gap.member}": gap.obstacle
        for gap in package.output.unchecked
        if gap.topic == "method" and gap.subject.endswith(INTERFACES)
    }
    assert_known("tensorflow-methods", left)


@pytest.mark.parametrize("case", method_cases.CASES)
def test_they_do_what_they_do_on_our_ops(package, case):
    case(package)


def pool(package):
    return last_op(
        package,
        f'%0 = "x.source"() : () -> {IMAGE}',
        '%1 = "tf.MaxPool"(%0) {ksize = [1, 2, 3, 1], strides = [1, 2, 3, 1],'
        f' padding = "VALID"}} : ({IMAGE}) -> tensor<1x4x2x3xf32>',
    )


def test_an_op_without_a_native_changes_its_format(package):
    updated, folded = pool(package), pool(package)
    assert updated.get_optimal_layout(["/device:GPU:0"]) == "NCHW"
    assert updated.update_data_format("NCHW")
    assert folded.fold_operands_permutation([0, 2, 3, 1])
    for op in (updated, folded):
        assert (op.data_format.data, str(op.output.type)) == (
            "NCHW",
            "tensor<1x3x4x2xf32>",
        )
        assert [size.value.data for size in op.ksize] == [1, 1, 2, 3]


def test_a_mean_absorbs_a_transpose(package):
    op = last_op(
        package,
        f'%0 = "x.source"() : () -> {IMAGE}',
        '%1 = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>',
        f'%2 = "tf.Mean"(%0, %1) : ({IMAGE}, tensor<2xi32>) -> tensor<1x3xf32>',
    )
    assert op.fold_operands_permutation([0, 2, 3, 1])
    assert op.reduction_indices.owner.tolist() == [2, 3]
