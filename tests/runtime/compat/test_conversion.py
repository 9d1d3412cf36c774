"""xDSL's `TypeConversionPattern`, on constants."""

import pytest
from xdsl.dialects.builtin import (
    DenseIntOrFPElementsAttr,
    IntegerAttr,
    ModuleOp,
    TensorType,
    f16,
    f32,
    i32,
    i64,
)
from xdsl.parser import Parser
from xdsl.pattern_rewriter import PatternRewriteWalker, TypeConversionPattern
from xdsl.utils.exceptions import VerifyException

from generated import new_context, parse
from generated._runtime.compat.mends import original


def converted(text, old, new):
    context = new_context(allow_unregistered=True)
    old, new = (Parser(context, name).parse_type() for name in (old, new))

    class Convert(TypeConversionPattern):
        def convert_type(self, type):
            return new if type == old else None

    module = parse(f'"x.y"() {{a = {text}}} : () -> () loc("here")', context)
    PatternRewriteWalker(Convert(recursive=True)).rewrite_module(module)
    assert "here" in str(module.ops.first.location)
    return module.ops.first.attributes["a"]


@pytest.mark.parametrize(
    ("given", "old", "new", "wanted"),
    [
        ("dense<1.5> : tensor<2x@>", "f32", "f16", None),
        ("dense<[1.5, -2.0]> : tensor<2x@>", "f32", "f64", None),
        ("dense<[1.5, 2.0]> : tensor<2x@>", "f16", "bf16", None),
        ("dense<[1.0e9, 1.0]> : tensor<2x@>", "f32", "f16", "dense<[0x7C00, 1.0]> : tensor<2x@>"),
        ("dense<(1.5,2.0)> : tensor<2xcomplex<@>>", "f64", "f32", None),
        ("dense<[1, -2]> : tensor<2x@>", "i64", "i8", None),
        ("dense<[1, -2]> : tensor<2x@>", "index", "i32", None),
        ("dense<[1, -2]> : tensor<2x@>", "index", "i64", None),
        ("dense<> : tensor<0x@>", "i64", "i8", None),
        ("dense<[255, 1]> : tensor<2x@>", "ui8", "i8", None),
        ("dense<[15, 1]> : tensor<2x@>", "ui4", "i4", None),
        ("dense<[true, false]> : tensor<2x@>", "i1", "i8", "dense<[1, 0]> : tensor<2x@>"),
        ("dense<1.0> : tensor<2x@>", "f16", "i16", "dense<0x3C00> : tensor<2x@>"),
        ("0 : @", "index", "i64", None),
        ("[0 : @, {a = 0 : @}]", "index", "i32", None),
        ("0.1 : @", "f64", "f32", None),
        ("1.0e300 : @", "f64", "f32", "0x7F800000 : @"),
        ("1.0 : @", "f16", "i16", "0x3C00 : @"),
        ("true", "i1", "i8", "1 : @"),
        ("1 : @", "i8", "i1", None),
        ("vector<4x[2]x@>", "i1", "i8", None),
        ("sparse<[[1]], [2]> : tensor<4x@>", "i64", "i8", None),
        ("array<@>", "i64", "i32", None),
        ("array<@: 1, -2>", "i64", "i32", None),
        ("sparse<[[1]], [2.5]> : tensor<4x@>", "f32", "f16", None),
        ("dense<[1, 2]> : @", "tensor<2xi8>", "vector<2xi16>", None),
    ],
)  # fmt: skip
def test_the_numbers_stay(given, old, new, wanted):
    expected = Parser(
        new_context(), (wanted or given).replace("@", new)
    ).parse_attribute()
    assert converted(given.replace("@", old), old, new) == expected


@pytest.mark.parametrize(
    ("given", "old", "new", "message"),
    [
        ("3000000000 : @", "i64", "i32", "out of range for i32"),
        ("dense<[1, 300]> : tensor<2x@>", "i32", "i8", "300"),
        (
            "dense<1.5> : tensor<2x@>",
            "f32",
            "i8",
            "cannot convert a constant of f32 to i8",
        ),
        (
            "dense<[1, 2]> : @",
            "tensor<2xi8>",
            "tensor<4xi8>",
            "does not hold 2 elements",
        ),
        ("dense_resource<w> : tensor<2x@>", "f32", "f16", "a resource of f32 to f16"),
    ],
)
def test_what_would_change_is_refused(given, old, new, message):
    with pytest.raises(VerifyException, match=message):
        converted(given.replace("@", old), old, new)


def test_what_an_op_fixes_the_type_of_stays(build):
    op = build("""def DialOp : Demo_Op<"dial"> {
      let arguments = (ins I64Attr:$fixed, AnyAttr:$free, I64Prop:$native);
    }""").demo.DialOp(1, IntegerAttr(2, i64), 3)

    class Narrow(TypeConversionPattern):
        def convert_type(self, type):
            return i32 if type == i64 else None

    before = dict(op.properties)
    PatternRewriteWalker(Narrow(recursive=True)).rewrite_module(ModuleOp([op]))
    assert op.properties == before | {"free": IntegerAttr(2, i32)}


def test_xdsl_alone_needs_the_mend():
    class Convert(TypeConversionPattern):
        def convert_type(self, type):
            return f16 if type == f32 else None

    given = DenseIntOrFPElementsAttr.from_list(TensorType(f32, [2]), [1.5, 2.5])
    found = original(TypeConversionPattern, "_convert_type_rec")(Convert(True), given)
    assert found.data == given.data
