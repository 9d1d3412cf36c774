"""What the methods of TensorFlow's interfaces do, for any package that has its ops.

`make conformance` runs these on TensorFlow's own definitions and C++ too.
"""

from tdgen.runtime.syntax.protocol import Out
from tests.support import REPOSITORY, parse

DEFS = REPOSITORY / "defs"
_GPU = "/job:a/replica:0/task:0/device:GPU:0"
_STATISTICS = ", ".join(["tensor<3xf32>"] * 4)


def last_op(package, *lines):
    module = parse(package, "\n".join(lines), allow_unregistered=True)
    module.verify()
    return module.body.block.last_op


def convolution(package, element="f32", extra=""):
    image, window = f"tensor<1x8x9x3x{element}>", f"tensor<2x2x3x5x{element}>"
    return last_op(
        package,
        f'%0:2 = "x.source"() : () -> ({image}, {window})',
        '%1 = "tf.Conv2D"(%0#0, %0#1) {strides = [1, 2, 1, 1], padding = "EXPLICIT",'
        f" explicit_paddings = [0, 0, 1, 1, 0, 2, 0, 0] {extra}}}"
        f" : ({image}, {window}) -> tensor<1x5x10x5x{element}>",
    )


def batch_norm(package, is_training):
    return last_op(
        package,
        '%0:2 = "x.source"() : () -> (tensor<1x8x9x3xf32>, tensor<3xf32>)',
        '%1:6 = "tf.FusedBatchNormV3"(%0#0, %0#1, %0#1, %0#1, %0#1)'
        f" {{is_training = {is_training}}} : (tensor<1x8x9x3xf32>, {_STATISTICS})"
        f" -> (tensor<1x8x9x3xf32>, {_STATISTICS}, tensor<*xf32>)",
    )


def _numbers(array):
    return [item.value.data for item in array]


def a_convolution_changes_its_format(package):
    op = convolution(package)
    assert not op.update_data_format("NHWC")
    assert op.update_data_format("NCHW")
    assert (op.data_format.data, str(op.output.type)) == (
        "NCHW",
        "tensor<1x5x5x10xf32>",
    )
    assert _numbers(op.strides) == [1, 1, 2, 1]
    assert _numbers(op.explicit_paddings) == [0, 0, 0, 0, 1, 1, 0, 2]
    assert op.update_data_format("NHWC") and op.data_format_() == "NHWC"
    op.verify()


def a_batch_norm_changes_its_format(package):
    op = batch_norm(package, "true")
    assert op.update_data_format("NCHW")
    assert [str(type) for type in op.result_types[:2]] == [
        "tensor<1x3x8x9xf32>",
        "tensor<3xf32>",
    ]
    assert list(op.get_layout_dependent_args()) == [0]


def a_batch_norm_absorbs_a_transpose(package):
    assert not batch_norm(package, "true").fold_operands_permutation([0, 2, 3, 1])
    op = batch_norm(package, "false")
    assert not op.fold_operands_permutation([0, 3, 1, 2])
    assert op.fold_operands_permutation([0, 2, 3, 1])
    assert (op.data_format.data, str(op.y.type)) == ("NCHW", "tensor<1x3x8x9xf32>")


def a_pad_absorbs_a_transpose(package):
    op = last_op(
        package,
        '%0 = "x.source"() : () -> tensor<2x3x4xf32>',
        '%1 = "tf.Const"() {value = dense<[[0, 1], [2, 3], [4, 5]]> : tensor<3x2xi32>}'
        " : () -> tensor<3x2xi32>",
        '%2 = "tf.Pad"(%0, %1) : (tensor<2x3x4xf32>, tensor<3x2xi32>) -> tensor<3x8x13xf32>',
    )
    old = op.paddings.owner
    assert not op.fold_operands_permutation([1, 0])
    assert op.fold_operands_permutation([1, 2, 0])
    assert op.paddings.owner.tolist() == [[4, 5], [0, 1], [2, 3]]
    assert old.tolist() == [[0, 1], [2, 3], [4, 5]]
    assert str(op.output.type) == "tensor<13x3x8xf32>"


def the_best_layout_depends_on_the_devices(package):
    def devices(generation):
        about = f"{{cc_major = {generation} : i32, cc_minor = 0 : i32}}"
        text = f'module attributes {{tf.devices = {{"{_GPU}" = {about}}}}} {{}}'
        return parse(package, text).attributes["tf.devices"]

    on_cpu = convolution(package, extra=', device = "/device:CPU:0"')
    assert on_cpu.get_optimal_layout(devices(6)) == "NHWC"
    assert convolution(package).get_optimal_layout([]) == "NHWC"
    assert convolution(package).get_optimal_layout([_GPU]) == "NCHW"
    assert convolution(package, "f16").get_optimal_layout(devices(6)) == "NCHW"
    assert convolution(package, "f16").get_optimal_layout(devices(7)) == "NHWC"
    assert batch_norm(package, "true").get_optimal_layout(devices(7)) == "NCHW"
    assert batch_norm(package, "false").get_optimal_layout(devices(7)) == "NHWC"


def handles_of_one_variable_share_an_id(package):
    names = ["a", "b", "a", *["cd2c89b7-88b7-44c8-ad83-06c2a9158347"] * 2]
    last = last_op(
        package,
        *(
            f'%{n} = "tf.VarHandleOp"() {{container = "", shared_name = "{name}"}}'
            " : () -> tensor<!tf_type.resource<tensor<f32>>>"
            for n, name in enumerate(names)
        ),
    )
    ids, next_id, ops = {}, Out(0), list(last.parent.ops)
    found = [op.get_resource_handle_value_and_id_list(ids, next_id) for op in ops]
    assert [(handle.value.owner, handle.id) for [handle] in found] == list(
        zip(ops, [0, 1, 0, 2, 3], strict=True)
    )


def a_loops_condition_is_not_passed_on(package):
    loop = last_op(
        package,
        '%0:2 = "x.source"() : () -> (tensor<f32>, tensor<i1>)',
        '%1 = "tf.WhileRegion"(%0#0) ({ ^a(%x: tensor<f32>):'
        ' "tf.Yield"(%0#1, %x) : (tensor<i1>, tensor<f32>) -> () }, { ^b(%x: tensor<f32>):'
        ' "tf.Yield"(%x) : (tensor<f32>) -> () }) {is_stateless = true}'
        " : (tensor<f32>) -> tensor<f32>",
    )
    for region in loop.regions:
        passed = region.block.last_op.get_mutable_successor_operands(None)
        assert tuple(passed) == tuple(region.block.args)


CASES = [
    a_convolution_changes_its_format,
    a_batch_norm_changes_its_format,
    a_batch_norm_absorbs_a_transpose,
    a_pad_absorbs_a_transpose,
    the_best_layout_depends_on_the_devices,
    handles_of_one_variable_share_an_id,
    a_loops_condition_is_not_passed_on,
]
