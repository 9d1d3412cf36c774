"""The ops of defs/tfr_ops.td."""

import re

import pytest
from xdsl.dialects import test
from xdsl.dialects.builtin import (
    FunctionType,
    IndexType,
    MemRefType,
    ModuleOp,
    TensorType,
    f32,
    i1,
    i64,
)
from xdsl.ir import Block
from xdsl.traits import SymbolTable
from xdsl.utils.exceptions import VerifyException

from tests.support import parse, printed, values

WRONG = MemRefType(f32, [1])

# For each op that can stand anywhere: its operands, its construction, and its text.
OPS = {
    "call": (
        "tensor f32",
        lambda tfr, a, b: tfr.CallOp("add", [a, b], outs_types=[a.type]),
        "tfr.call @add(%0, %1) : (!tfr.tensor, f32) -> !tfr.tensor",
    ),
    "cast": (
        "tensor",
        lambda tfr, x: tfr.CastOp(x, out_type=TensorType(f32, [2])),
        '"tfr.cast"(%0) : (!tfr.tensor) -> tensor<2xf32>',
    ),
    "get_shape": (
        "tensor",
        lambda tfr, x: tfr.GetShapeOp(x),
        "tfr.get_shape %0 -> !shape.shape",
    ),
    "get_element_type": (
        "tensor",
        lambda tfr, x: tfr.GetElementTypeOp(x),
        "tfr.get_element_type %0 -> !tfr.attr",
    ),
    "equal": (
        "attr attr",
        lambda tfr, a, b: tfr.EqualOp(a, b, result_type=i1),
        "tfr.equal %0, %1 -> i1",
    ),
    "constant": ("", lambda tfr: tfr.ConstOp(f32), "tfr.constant f32 -> !tfr.attr"),
    "constant_tensor": (
        "f32",
        lambda tfr, x: tfr.ConstantTensorOp(x, out_type=TensorType(f32, [])),
        '"tfr.constant_tensor"(%0) : (f32) -> tensor<f32>',
    ),
    "get_element": (
        "list index",
        lambda tfr, tensors, index: tfr.GetElementOp(tensors, index),
        "tfr.get_element %0[%1] : (!tfr.tensor_list, index) -> !tfr.tensor",
    ),
    "build_list": (
        "tensor tensor",
        lambda tfr, *xs: tfr.BuildListOp(xs, out_type=tfr.TFRTensorListType()),
        '"tfr.build_list"(%0, %1) : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor_list',
    ),
    "get_length": (
        "list",
        lambda tfr, tensors: tfr.GetLengthOp(tensors),
        "tfr.get_length %0 -> index",
    ),
    "quant_act_range": (
        "attr f32 i64",
        lambda tfr, *operands: tfr.TFRQuantActRangeOp(*operands),
        "tfr.quant_act_range(%0, %1, %2) : (!tfr.attr, f32, i64)"
        " -> (!tfr.tensor, !tfr.tensor)",
    ),
    "quant_rescale": (
        "tensor tensor i64",
        lambda tfr, *operands: tfr.TFRQuantRescaleOp(*operands),
        "tfr.quant_rescale(%0, %1, %2) : (!tfr.tensor, !tfr.tensor, i64) -> !tfr.tensor",
    ),
    "quant_raw_data": (
        "list",
        lambda tfr, x: tfr.TFRQuantRawDataOp(x),
        "tfr.quant_raw_data(%0) : (!tfr.tensor_list) -> !tfr.tensor_list",
    ),
    "quant_qparam": (
        "tensor",
        lambda tfr, x: tfr.TFRQuantQParamsOp(x),
        "tfr.quant_qparam(%0) : (!tfr.tensor) -> (!tfr.tensor, !tfr.tensor)",
    ),
    "quant_scale_factor": (
        "f32 list",
        lambda tfr, *operands: tfr.TFRQuantScaleFactorOp(*operands),
        "tfr.quant_scale_factor(%0, %1) : (f32, !tfr.tensor_list) -> !tfr.tensor",
    ),
}


@pytest.fixture
def tfr(generated):
    return generated.tfr


def types_named(tfr, names):
    known = {"f32": f32, "i64": i64, "index": IndexType(), "attr": tfr.TFRAttrType()}
    known |= {"tensor": tfr.TFRTensorType(), "list": tfr.TFRTensorListType()}
    return [known[name] for name in names.split()]


def assert_reads_back(generated, module):
    module.verify()
    for is_generic in (False, True):
        again = parse(generated, printed(module, is_generic))
        again.verify()
        assert printed(again, generic=True) == printed(module, generic=True)


def identity(tfr, type, returned=None):
    body = Block(arg_types=[type])
    body.add_op(tfr.TFRReturnOp(body.args if returned is None else returned))
    return tfr.TFRFuncOp(FunctionType.from_lists([type], [type]), "id", body=[body])


def test_every_op_is_tried(tfr):
    names = {op.name.removeprefix("tfr.") for op in tfr.DIALECT.operations}
    assert names == {*OPS, "func", "return"} and len(names) == 17


@pytest.mark.parametrize("name", OPS)
def test_builds_verifies_prints_and_parses(generated, tfr, name):
    operands, make, text = OPS[name]
    source = test.TestOp(result_types=types_named(tfr, operands))
    module = ModuleOp([source, make(tfr, *source.results)])
    assert printed(module).splitlines()[2].partition(" = ")[2] == text
    assert_reads_back(generated, module)


@pytest.mark.parametrize("name", [name for name in OPS if name != "constant"])
def test_refuses_each_wrong_operand(tfr, name):
    operands, make, _ = OPS[name]
    right = types_named(tfr, operands)
    for index in range(len(right)):
        op = make(tfr, *values(*right))
        op.operands[index] = values(WRONG)[0]
        words = rf"'tfr.{name}' op operand #{index} must be .*, but got 'memref<1xf32>'"
        with pytest.raises(VerifyException, match=words):
            op.verify()


def test_constant_refuses_a_number(tfr, read):
    words = "attribute 'value' failed to satisfy constraint: allowed tfr.constant value"
    with pytest.raises(VerifyException, match=words):
        tfr.ConstOp(read("1 : i32")).verify()


def test_func_and_return(generated, tfr):
    module = ModuleOp([identity(tfr, tfr.TFRTensorType())])
    assert printed(module).splitlines()[1:4] == [
        "  tfr.func @id(%0: !tfr.tensor) -> !tfr.tensor {",
        "    tfr.return %0 : !tfr.tensor",
        "  }",
    ]
    assert_reads_back(generated, module)


def test_return_refuses_a_wrong_operand_and_a_wrong_parent(tfr):
    function = identity(tfr, tfr.TFRTensorType(), values(f32))
    with pytest.raises(VerifyException, match="'tfr.return' op operand #0 must be"):
        ModuleOp([function]).verify()
    with pytest.raises(VerifyException, match="expects parent op 'tfr.func'"):
        ModuleOp([tfr.TFRReturnOp([])]).verify()


def test_buildable_results_need_no_types(tfr):
    op = tfr.TFRQuantActRangeOp(tfr.ConstOp(f32).out, *values(f32, i64))
    op.verify()
    assert op.min.type == op.max.type == tfr.TFRTensorType()


def test_cast_takes_a_quantized_tensor(tfr, read):
    (x,) = values(read("tensor<2x!quant.uniform<i8:f32, 0.5>>"))
    tfr.CastOp(x, out_type=tfr.TFRTensorType()).verify()
    with pytest.raises(VerifyException, match="result #0 must be single tensor or"):
        tfr.CastOp(x, out_type=read("tensor<2xindex>")).verify()


@pytest.mark.parametrize(
    ("given", "made", "message"),
    [
        ("f32", "tensor<*xf32>", "output type should be static and ranked"),
        ("i1", "tensor<f32>", "should have the same scalar types"),
        ("vector<3xf32>", "tensor<2xf32>", "should have same shape and element type"),
        ("f32", "tensor<1xf32>", "input can not be converted to an output tensor"),
    ],
)
def test_constant_tensor_keeps_the_shape(tfr, read, given, made, message):
    op = tfr.ConstantTensorOp(*values(read(given)), out_type=read(made))
    with pytest.raises(VerifyException, match=message):
        op.verify()


@pytest.mark.parametrize(
    ("signature", "message"),
    [
        ("(tensor<f32>)", "Builtin TensorType isn't allowed as the argument"),
        ("(!tfr.tensor, i1)", "1 attribute argument doesn't have a tfr.name"),
        ('(i1 {tfr.name = "b"}, !tfr.tensor)', "should be before non tensor arguments"),
        ("(!tfr.tensor_list, !tfr.tensor<U>)", "argument should be before tfr.tensor_"),
        ("(!tfr.tensor_list<U>, !tfr.tensor_list)", "one tfr.tensor_list argument"),
        ("() -> (!tfr.tensor_list<U>, !tfr.tensor)", "result should be before tfr."),
        ("() -> (!tfr.tensor_list<U>, !tfr.tensor_list)", "one tfr.tensor_list result"),
        ("() -> f32", "results aren't allowed as a result"),
        ("(!tfr.tensor<[T, U]>) -> !tfr.tensor<V>", "attributes are used: U,V"),
    ],
)
def test_func_refuses_a_signature(generated, signature, message):
    module = parse(generated, f"tfr.func @f{signature} attributes {{T}}")
    with pytest.raises(VerifyException, match=re.escape(message)):
        module.verify()


def test_call_and_function_interfaces(generated):
    module = parse(
        generated,
        """
        tfr.func @lists(!tfr.tensor_list<N>, !tfr.tensor_list<N>) attributes {N}
        tfr.func @caller(%x: !tfr.tensor_list<N>) attributes {N} {
          tfr.call @lists(%x, %x) : (!tfr.tensor_list<N>, !tfr.tensor_list<N>) -> ()
          tfr.return
        }
        """,
    )
    module.verify()
    external, caller = module.ops
    call = caller.body[0].block.first_op
    assert isinstance(call, generated.interfaces.CallOpInterface)
    assert isinstance(caller, generated.interfaces.FunctionOpInterface)
    assert SymbolTable.lookup_symbol(call, call.get_callable_for_callee()) is external
    assert tuple(call.get_arg_operands()) == call.args
    assert external.get_callable_region() is None
    assert caller.get_callable_region() is caller.body[0]
    assert tuple(caller.get_argument_types()) == (call.args[0].type,)
    assert call.resolve_callable() is external
    call.set_callee_from_callable("caller")
    assert call.resolve_callable() is caller
    assert call.clone().resolve_callable() is None
    external.set_function_type_attr(external.clone_type_with([], [call.args[0].type]))
    assert str(external.get_function_type()) == "() -> !tfr.tensor_list<N>"


def test_a_functions_attribute_lists(generated, read):
    [function] = parse(generated, "tfr.func @f(!tfr.tensor) -> !tfr.tensor").ops
    entries = read("[{a.b}]")
    function.set_arg_attrs_attr(entries)
    function.set_res_attrs_attr(entries)
    assert "(!tfr.tensor {a.b}) -> (!tfr.tensor {a.b})" in printed(function)
    assert function.get_arg_attrs_attr() == function.get_res_attrs_attr() == entries
    assert function.remove_arg_attrs_attr() == function.remove_res_attrs_attr()
    assert function.get_arg_attrs_attr() is None
