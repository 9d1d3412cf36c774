"""A default that only its `constBuilderCall` explains, in a real dialect."""

from xdsl.dialects.builtin import TensorType, f32
from xdsl.parser import Parser

from tdgen.emit.output import Topic
from tests.conformance.corpus import ROOTS, built
from tests.support import context_for, values

MODE = "mode = #stablehlo.result_accuracy_mode"


def test_stablehlos_result_accuracy():
    package = built(ROOTS["stablehlo_StablehloOps"])
    assert [gap for gap in package.output.unchecked if gap.topic is Topic.DEFAULT] == []

    def read(body):
        text = f"#stablehlo.result_accuracy<{body}>"
        return Parser(context_for(package), text).parse_attribute()

    tensor = TensorType(f32, [2])
    op = package.stablehlo.ExpOp(*values(tensor), result_type=tensor)
    assert op.result_accuracy == read(f"atol = 0.0, ulps = 0, {MODE}<DEFAULT>")
    assert not op.properties
    body = f"rtol = 1.000000e-05, ulps = 2, {MODE}<TOLERANCE>"
    assert str(read(body)) == f"#stablehlo.result_accuracy<{body}>"
