"""The ops of defs/tf_ops.td, and through them what defs/tf_op_base.td defines."""

import re
import subprocess
import sys

import pytest
from xdsl.dialects.builtin import DYNAMIC_INDEX, StringAttr, f32, i32
from xdsl.transforms.common_subexpression_elimination import cse
from xdsl.transforms.dead_code_elimination import dce
from xdsl.utils.exceptions import VerifyException

from tests.support import CASES, parse, printed, values

HANDLE = "tensor<!tf_type.resource<tensor<8xf32>>>"


@pytest.fixture
def tf(generated):
    return generated.tf


@pytest.fixture
def typed(read):
    """An SSA value of each type, given as text."""
    return lambda *texts: values(*map(read, texts))


def test_every_check_is_made(generated):
    assert generated.output.unchecked == []


def test_the_driver_keeps_a_graph_and_its_discardable_attributes(generated):
    command = [sys.executable, "-m", "generated", CASES / "graph.mlir"]
    run = subprocess.run(
        command, cwd=generated.folder.parent, capture_output=True, text=True
    )
    assert (run.returncode, run.stderr) == (0, "")
    for kept in (
        '_layout = ["sharding_specs:unsharded"]',
        '{_mesh = "CPU|x=2", dtensor.do_not_log}',
        "_global_shape = [#tf_type.shape<8>]",
        'tf._layout = "sharding_specs:x,unsharded"',
        'T = "tfdtype$DT_FLOAT"',
    ):
        assert kept in run.stdout
    assert printed(parse(generated, run.stdout)) == run.stdout.strip()


def test_dtensor_attributes_have_accessors(generated, tf, typed):
    op = tf.IdentityOp(*typed("tensor<4xf32>"))
    placement = tf.DiscardableAttrs(op)
    assert placement.layout is None
    placement.mesh = "CPU|x=2"
    placement.global_shape = generated.tf_type.ShapeAttr([8])
    assert placement.mesh == StringAttr("CPU|x=2")
    assert '{tf._global_shape = #tf_type.shape<8>, tf._mesh = "CPU|x=2"}' in printed(op)
    with pytest.raises(TypeError, match="must be TensorFlow shape attribute"):
        placement.global_shape = StringAttr("8")


@pytest.mark.parametrize(
    ("x", "y", "total", "less"),
    [
        ("4x1xf32", "3xf32", "4x3xf32", "4x3xi1"),
        ("?x1xi32", "5x?xi32", "5x?xi32", "5x?xi1"),
        ("*xf32", "f32", "*xf32", "*xi1"),
        ("2x!tf_type.f32ref", "f32", "2xf32", "2xi1"),
    ],
)
def test_the_broadcasting_builders(tf, typed, x, y, total, less):
    operands = typed(f"tensor<{x}>", f"tensor<{y}>")
    for op, expected in ((tf.AddV2Op(*operands), total), (tf.LessOp(*operands), less)):
        op.verify()
        assert str(op.z.type) == f"tensor<{expected}>"


@pytest.mark.parametrize("y", ["tensor<3xf32>", "tensor<2xi32>", "f32"])
def test_a_builder_refuses_what_does_not_broadcast(tf, typed, y):
    words = f"non-broadcastable operands 'tensor<2xf32>' and '{y}'"
    with pytest.raises(ValueError, match=words):
        tf.AddV2Op(*typed("tensor<2xf32>", y))


def test_other_inferred_results(tf, read, typed):
    handle, reference, image, window = typed(
        HANDLE,
        "tensor<2x!tf_type.f32ref>",
        "tensor<?x3x9x9xf32>",
        "tensor<3x3x3x8xf32>",
    )
    expected = {
        tf.ConstOp(read("dense<1> : tensor<3xi32>")): "3xi32",
        tf.ReadVariableOp(handle): "8xf32",
        tf.IdentityOp(reference): "2xf32",
        tf.Log1pOp(reference): "2xf32",
        tf.Conv2DOp(image, window, [1, 1, 2, 1], "VALID", data_format="NCHW"): (
            "?x8x4x7xf32"
        ),
        tf.Conv2DOp(image, window, [1, 1, 2, 1], "SAME", data_format="NCHW"): (
            "?x8x5x9xf32"
        ),
    }
    for op, shape in expected.items():
        op.verify()
        assert str(op.results[0].type) == f"tensor<{shape}>"


def test_derived_attributes(tf, read, typed):
    *parts, axis = typed("tensor<2xf32>", "tensor<3xf32>", "tensor<i32>")
    concat = tf.ConcatV2Op(parts, axis, output_type=read("tensor<5xf32>"))
    assert (concat.N, concat.T, concat.Tidx) == (2, f32, i32)
    concat.values = [*parts, *parts]
    assert concat.N == 4
    assert tf.SplitOp(axis, parts[0], output_types=[parts[0].type] * 3).num_split == 3
    outputs = [read("tensor<2x?xf32>"), read("tensor<*xi32>")]
    infeed = tf.InfeedDequeueTupleOp(outputs_types=outputs)
    assert (infeed.dtypes, infeed.shapes) == ((f32, i32), ((2, DYNAMIC_INDEX), None))
    variable = tf.VarHandleOp(resource_type=read(HANDLE))
    assert (variable.dtype, variable.shape) == (f32, read("tensor<8xf32>"))


def test_traits_and_layout_interfaces(generated, tf, typed):
    traits, interfaces = generated.traits, generated.interfaces
    (x,) = typed("tensor<*xf32>")
    add, conv = tf.AddV2Op(x, x), tf.Conv2DOp(x, x, [1] * 4, "SAME")
    assert add.has_trait(traits.TF_LayoutAgnostic)
    assert not conv.has_trait(traits.TF_LayoutAgnostic)
    assert isinstance(conv, interfaces.LayoutSensitiveInterface)
    assert not isinstance(conv, interfaces.FoldOperandsTransposeInterface)
    assert conv.data_format == StringAttr("NHWC")
    assert tuple(conv.get_layout_dependent_args()) == (0,)
    assert tuple(conv.get_layout_dependent_results()) == (0,)


def test_the_struct_attribute(tf):
    metadata = tf.GpuDeviceMetadata(cc_major=8, cc_minor=6)
    assert str(metadata) == "{cc_major = 8 : i32, cc_minor = 6 : i32}"
    assert metadata.cc_minor.value.data == 6


def module_with(generated, op, operands, results, attributes=""):
    """Each of `operands` and `results` is what stands within `tensor<...>`."""
    taken, given = (
        ", ".join(f"tensor<{text}>" for text in texts.split())
        for texts in (operands, results)
    )
    names = ", ".join(f"%{index}" for index in range(len(operands.split())))
    source = f'{names} = "test.op"() : () -> ({taken})' if names else ""
    return parse(
        generated,
        f'{source} "tf.{op}"({names}) {{{attributes}}} : ({taken}) -> ({given})',
    )


CONV = 'strides = [1, 1, 1, 1], padding = "VALID"'
RESOURCE = "!tf_type.resource<tensor<{}>>".format


@pytest.mark.parametrize(
    "case",
    [
        ("Identity", "?x!tf_type.stringref", "2x!tf_type.string"),
        ("Identity", "!tf_type.stringref", "!tf_type.stringref"),
        ("StopGradient", RESOURCE("?xf32"), RESOURCE("2xf32")),
        (
            "StopGradient",
            "!tf_type.variant<tensor<i1>>",
            "!tf_type.variant<tensor<f32>>",
        ),
        ("Identity", "*x!tf_type.f32ref", "2x!tf_type.f32ref"),
        ("Conv2D", "*x!tf_type.f32ref *xf32", "*x!tf_type.f32ref", CONV),
        ("AddV2", "0xf32 ?xf32", "5xf32"),
        ("Pad", "2xf32 *xi32", "4xf32"),
        ("ConcatV2", "2x?xf32 3x4xf32 *xf32 i32", "*xf32"),
        ("Const", "", "*xi8", 'value = #tf_type<tensor_proto : "0x00"> : tensor<i8>'),
    ],
)
def test_accepted(generated, case):
    module = module_with(generated, *case)
    module.verify()
    assert module.ops.last.name == f"tf.{case[0]}"


@pytest.mark.parametrize(
    ("case", "message"),
    [
        (
            ("Log1p", "!tf_type.int8ref", "f32"),
            "operand #0 must be tensor of floating-point or complex values, but got",
        ),
        (("Log1p", "f32", "f64"), "requires compatible element types"),
        (("Log1p", "2xf32", "3xf32"), "requires the same shape"),
        (("AddV2", "f32 i32", "f32"), "requires compatible element types"),
        (("AddV2", "2xf32 3xf32", "3xf32"), "operands don't have broadcast-compatible"),
        (("Identity", "f32", "!tf_type.f32ref"), "requires all operands and results"),
        (
            ("StopGradient", RESOURCE("3xf32"), RESOURCE("2xf32")),
            "failed to verify that all of {input, output} have dynamically equal types",
        ),
        (("Pad", "2xf32 2xi32", "4xf32"), "failed to verify that operand 1 is 2-D"),
        (
            ("Conv2D", "*xf32 *xf32", "*xf32", CONV.replace("VALID", "FULL")),
            "attribute 'padding' failed to satisfy constraint: string attribute whose"
            " value is SAME, or VALID, or EXPLICIT",
        ),
        (("Conv2D", "*x!tf_type.f32ref *xf32", "*xf32", CONV), "inferred type(s)"),
        (("Conv2D", "*xf32 *xf32", "*x!tf_type.f32ref", CONV), "inferred type(s)"),
        (("Conv2D", "2xf32 *xf32", "*xf32", CONV), "requires operands to be 4D tensor"),
        (
            ("Conv2D", "1x4x4x1xf32 3x3x1x1xf32", "1x4x4x1xf32", CONV),
            "inferred type(s) 'tensor<1x2x2x1xf32>' are incompatible",
        ),
        (
            ("Const", "", "f32", "value = dense<1> : tensor<i32>"),
            "inferred type(s) 'tensor<i32>' are incompatible",
        ),
        (
            ("ConcatV2", "2x2xf32 3x3xf32 i32", "*xf32"),
            "operand type 'tensor<3x3xf32>'",
        ),
        (("Split", "i32 f32", "f32"), "cannot split scalar input tensor"),
        (("VarHandleOp", "", "!tf_type.resource"), "must have exactly one subtype"),
    ],
)
def test_refused(generated, case, message):
    words = re.escape(f"'tf.{case[0]}' op {message}")
    with pytest.raises(VerifyException, match=words):
        module_with(generated, *case).verify()


def test_broadcasting_nothing_with_an_unknown_size_leaves_it_unknown(tf, typed):
    assert (
        str(tf.AddV2Op(*typed("tensor<0xf32>", "tensor<?xf32>")).z.type)
        == "tensor<?xf32>"
    )


@pytest.mark.parametrize("parent", ["CaseRegion", "IfRegion", "GeneratorDatasetRegion"])
def test_yield_ends_the_regions_of_ops_that_no_file_defines(generated, parent):
    text = '"tf.{}"() ({{ "tf.Yield"() : () -> () }}) : () -> ()'
    parse(generated, text.format(parent)).verify()
    with pytest.raises(VerifyException, match="expects parent op to be one of"):
        parse(generated, text.format("Other")).verify()


def test_split_reads_a_constant_axis(tf, read, typed):
    (x,) = typed("tensor<4x6xf32>")

    def split(axis, count):
        constant = tf.ConstOp(read(f"dense<{axis}> : tensor<i32>"))
        return tf.SplitOp(constant, x, output_types=[read("tensor<*xf32>")] * count)

    split(-1, 3).verify()
    with pytest.raises(VerifyException, match="dimension #0 not divisible"):
        split(0, 3).verify()
    with pytest.raises(VerifyException, match=r"must be in range \[-2, 2\)"):
        split(2, 2).verify()


def test_a_loop_must_carry_its_types(generated):
    text = (CASES / "graph.mlir").read_text()
    text = text.replace(
        '"tf.Yield"(%j) : (tensor<i32>)', '"tf.Yield"(%go) : (tensor<i1>)'
    )
    words = "result type tensor<i32> is incompatible with body result type tensor<i1>"
    with pytest.raises(VerifyException, match=words):
        parse(generated, text).verify()


READ = f'"tf.ReadVariableOp"(%h) : ({HANDLE}) -> tensor<8xf32>'
ASSIGN = f'"tf.AssignVariableOp"(%h, %x) : ({HANDLE}, tensor<8xf32>) -> ()'


def surviving(generated, transform, body, returned):
    module = parse(
        generated,
        f"""func.func @f(%h: {HANDLE}, %x: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {{
              {body}
              return {returned} : tensor<8xf32>, tensor<8xf32>
            }}""",
    )
    transform(module)
    module.verify()
    return [op.name[3:] for op in module.walk() if op.name.startswith("tf.")]


def test_cse_merges_reads_but_not_across_an_assignment(generated):
    twice = f"%a = {READ} %b = {READ}"
    assert surviving(generated, cse, twice, "%a, %b") == ["ReadVariableOp"]
    apart = f"%a = {READ} {ASSIGN} %b = {READ}"
    expected = ["ReadVariableOp", "AssignVariableOp", "ReadVariableOp"]
    assert surviving(generated, cse, apart, "%a, %b") == expected


def test_dce_drops_a_pure_op_and_keeps_one_that_must_execute(generated):
    body = f"""
        %a = "tf.Log1p"(%x) : (tensor<8xf32>) -> tensor<8xf32>
        %b = "tf.CheckNumerics"(%x) {{message = "NaN"}} : (tensor<8xf32>) -> tensor<8xf32>
        %c = {READ} {ASSIGN}"""
    expected = ["CheckNumerics", "AssignVariableOp"]
    assert surviving(generated, dce, body, "%x, %x") == expected
