"""The types and attributes that TensorFlow and MLIR's `quant` define only in C++."""

import pytest
from xdsl.dialects.builtin import DYNAMIC_INDEX, TensorType, f32, i8
from xdsl.utils.exceptions import ParseError, VerifyException


@pytest.mark.parametrize(
    "text",
    [
        "!tfr.tensor",
        "!tfr.tensor<T>",
        "!tfr.tensor_list<[N, T]>",
        "!tfr.attr",
        "!shape.shape",
        "tensor<*x!tf_type.string>",
        "!tf_type.qint8",
        "!tf_type.f32ref",
        "!tf_type.resource",
        "!tf_type.resource<tensor<8xf32>>",
        "!tf_type.variant<tensor<*x!tf_type.variant<tensor<i1>>>, tensor<?xi32>>",
        "#tf_type.shape<>",
        "#tf_type.shape<*>",
        "#tf_type.shape<0x?x16>",
        "#tf_type.shape<-1x2x-1>",
        "#tf_type.func<@f, {T = f32}>",
        '#tf_type.func<"", {}>',
        '#tf_type.placeholder<"T">',
        '[#tf_type<tensor_proto : "0x0AFF"> : tensor<2xi8>, 1 : i32]',
        "#tf_type.full_type<product<tensor<float>>>",
        "#tf_type.version<producer = 42, min_consumer = 21>",
        "!quant.uniform<i8:f32, 5.000000e-01:-3>",
        "!quant.uniform<u8<1:255>:f32, 0.0078431372549019607>",
        "!quant.uniform<ui8:bf16, 1.000000e+00>",
        "!quant.uniform<i8:f32:1, {5.000000e-01:1,2.000000e+00}>",
        "!quant.uniform<i4:f32:{0:1, 1:2}, {{1.000000e+00, 2.000000e+00:3}}>",
        "!quant.any<u8>",
        "!quant.any<i8<-8:7>:f32>",
        "!quant.calibrated<f32<-1.000000e+00:2.000000e+00>>",
    ],
)
def test_prints_as_it_was_written(read, text):
    assert str(read(text)) == text


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("!tfr.tensor_list<N,T>", "!tfr.tensor_list<[N, T]>"),
        ("!tfr.tensor<[T]>", "!tfr.tensor<T>"),
        ("!quant.uniform<i8<-128:127>:f32, 0.5:0>", "!quant.uniform<i8:f32, 0.5>"),
    ],
)
def test_spellings_of_one_type(read, text, same):
    assert read(text) == read(same)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("!tfr.tensor<[N, T>", r"Expected '\]'"),
        ("!tf_type.resource<f32>", "invalid subtype: 'f32'"),
        ("!tf_type.variant<tensor<index>>", "invalid subtype: 'tensor<index>'"),
        ("#tf_type.shape<2x>", "expected the size of a dimension"),
        ('#tf_type<tensor_proto : "0xG"> : tensor<i8>', "hexadecimal bytes"),
        ("!quant.uniform<i64:f32, 1.0>", "illegal storage type size: 64"),
        ("!quant.uniform<i8<-200:1>:f32, 1.0>", r"illegal storage min .* \(-200:1\)"),
        ("!quant.uniform<i8:i32, 1.0>", "expressed type must be floating point"),
        ("!quant.uniform<i8:f32, -1.0>", "out of expressed type range"),
        ("!quant.uniform<i8:f32:0, 1.0>", "do not fit the quantized dimensions"),
        ("!quant.uniform<i8:f32:{0:1}, {{1.0}, 2.0}>", "nested evenly"),
        ("!quant.calibrated<f32<2.0:1.0>>", "illegal min and max"),
    ],
)
def test_a_malformed_one_is_a_parse_error(read, text, message):
    with pytest.raises(ParseError, match=message):
        read(text)


def test_built_from_python(generated, read):
    tf_type, quant = generated.tf_type, generated.quant
    handle = tf_type.ResourceType([TensorType(f32, [8])])
    assert handle == read("!tf_type.resource<tensor<8xf32>>") != tf_type.ResourceType()
    assert tf_type.ShapeAttr([2, DYNAMIC_INDEX]) == read("#tf_type.shape<2x?>")
    assert read("#tf_type.shape<*>").shape is None
    assert read("!tf_type.stringref").referent == tf_type.StringType()
    assert generated.tfr.TFRTensorListType(["N", "T"]).attr_keys == ("N", "T")
    per_axis = quant.UniformQuantizedType(i8, f32, [0.5, 0.25], axes=1)
    assert per_axis == read("!quant.uniform<i8:f32:1, {0.5, 0.25}>")
    assert type(per_axis).new(per_axis.parameters) == per_axis


def test_what_would_not_read_back_is_refused(generated):
    with pytest.raises(VerifyException, match="'a b' is not the name of an attribute"):
        generated.tfr.TFRTensorType(["a b"])


def test_attributes_built_from_python(generated, read):
    assert generated.tf_type.FuncAttr("f") == read("#tf_type.func<@f, {}>")
    assert generated.tf_type.PlaceholderAttr("T") == read('#tf_type.placeholder<"T">')
