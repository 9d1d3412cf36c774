"""Plain Python values stand for attributes, and C++ defaults become attributes."""

import inspect
from fractions import Fraction

import pytest
from xdsl.dialects.builtin import i32

from tests.support import parse, values

TD = """
include "mlir/IR/EnumAttr.td"
def Side : I32EnumAttr<"Side", "a side",
    [I32EnumAttrCase<"Left", 0>, I32EnumAttrCase<"Right", 5>]> { let cppNamespace = "::demo"; }
def Tone : I32EnumAttr<"Tone", "a tone", [I32EnumAttrCase<"Dark", 5, "dark">]> {
  let cppNamespace = "::demo";
  let genSpecializedAttr = 0;
}
def ToneAttr : EnumAttr<Demo_Dialect, Tone, "tone">;
def Demo_AllOp : Demo_Op<"all"> {
  let arguments = (ins OptionalAttr<I8Attr>:$byte, OptionalAttr<UI8Attr>:$unsigned,
    OptionalAttr<IndexAttr>:$index, OptionalAttr<F32Attr>:$real, OptionalAttr<BoolAttr>:$flag,
    OptionalAttr<StrAttr>:$text, OptionalAttr<FlatSymbolRefAttr>:$callee,
    OptionalAttr<ConfinedAttr<I64ArrayAttr, [ArrayMinCount<1>]>>:$ints,
    OptionalAttr<StrArrayAttr>:$texts, OptionalAttr<DenseI16ArrayAttr>:$packed,
    OptionalAttr<I32ElementsAttr>:$elements, OptionalAttr<Side>:$side,
    OptionalAttr<ToneAttr>:$tone, OptionalAttr<TypeAttr>:$kind,
    OptionalProp<I64Prop>:$maybe, OptionalProp<IntProp<"unsigned">>:$count,
    OptionalAttr<F64ElementsAttr>:$reals,
    OptionalAttr<AnyAttrOf<[F32Attr, I8Attr, BoolAttr, StrArrayAttr]>>:$either,
    OptionalAttr<AnyAttrOf<[StrAttr, I8Attr, I16Attr]>>:$small,
    OptionalAttr<AnyAttr>:$any, OptionalAttr<ArrayAttr>:$mixed, OptionalAttr<TypeArrayAttr>:$kinds,
    OptionalAttr<DictionaryAttr>:$table, OptionalAttr<AnyIntElementsAttr>:$wide,
    OptionalProp<EnumProp<Side>>:$lean, OptionalProp<Property<"double">>:$weight);
}
def Demo_DefaultsOp : Demo_Op<"defaults"> {
  let arguments = (ins DefaultValuedAttr<I64Attr, "-0x10">:$int, DefaultValuedAttr<F32Attr, "0.5f">:$real,
    DefaultValuedAttr<I64ArrayAttr, "{1, 2}">:$ints, DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$none,
    DefaultValuedAttr<Side, "::demo::Side::Right">:$side, DefaultValuedAttr<ToneAttr, "Tone::Dark">:$tone,
    DefaultValuedAttr<StrAttr, [{"a\\n\\"b"}]>:$text, DefaultValuedAttr<I64Attr, "compute()">:$unknown,
    DefaultValuedAttr<StrAttr, "NHWC">:$bare, DefaultValuedAttr<StrAttr, "kLayout">:$constant,
    DefaultValuedAttr<StrAttr, [{std::string("s\\0t")}]>:$owned, DefaultValuedAttr<I64Attr, "INT32_MIN">:$low,
    DefaultValuedAttr<F64Attr, "1 + M_PI / M_PI / 4">:$ratio,
    DefaultValuedAttr<I64ArrayAttr, "llvm::ArrayRef<int64_t>()">:$empty,
    DefaultValuedAttr<RankedI64ElementsAttr<[2]>, "{1, static_cast<int64_t>(2)}">:$strides,
    DefaultValuedAttr<Side, "static_cast<Side>(5)">:$cast, DefaultValuedAttr<ToneAttr, "Tone(5)">:$made);
}
def Demo_ZipOp : Demo_Op<"zip", [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<I32>:$left, I32:$middle, Variadic<I32>:$right);
}
def Demo_RowsOp : Demo_Op<"rows"> {
  let arguments = (ins VariadicOfVariadic<I32, "sizes">:$rows, I32ElementsAttr:$sizes);
}
def Demo_BareOp : Demo_Op<"bare"> { let arguments = (ins I32, I32); let results = (outs I32); }
"""


@pytest.fixture(scope="module")
def package(build):
    return build(TD)


@pytest.fixture
def demo(package):
    return package.demo


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("byte", -128, "-128 : i8"),
        ("unsigned", 255, "255 : ui8"),
        ("index", 3, "3 : index"),
        ("real", 2, "2.000000e+00 : f32"),
        ("flag", False, "false"),
        ("text", "", '""'),
        ("callee", "f", "@f"),
        ("ints", (1, 2), "[1 : i64, 2 : i64]"),
        ("texts", ["a"], '["a"]'),
        ("packed", range(2), "array<i16: 0, 1>"),
        ("elements", [1, 2], "dense<[1, 2]> : tensor<2xi32>"),
        ("kind", i32, "i32"),
        ("maybe", 4, "[4 : i64]"),
        ("count", 4, "[4 : ui32]"),
        ("reals", [0.5], "dense<5.000000e-01> : tensor<1xf64>"),
        ("either", True, "true"),
        ("either", 1, "1 : i8"),
        ("either", 1.0, "1.000000e+00 : f32"),
        ("either", ["a"], '["a"]'),
        ("small", 300, "300 : i16"),
        ("any", 3, "3 : i64"),
        ("mixed", [True, "a", [0.5], i32], '[true, "a", [5.000000e-01 : f64], i32]'),
        ("table", {"a": {"b": 1}}, "{a = {b = 1 : i64}}"),
        ("wide", [1, 2], "dense<[1, 2]> : tensor<2xi64>"),
        ("side", "Right", "5 : i32"),
        ("lean", 5, "[5 : i32]"),
        ("weight", 0.5, "[5.000000e-01 : f64]"),
    ],
)
def test_a_plain_value_becomes_its_attribute(demo, name, value, expected):
    op = demo.AllOp(**{name: value})
    op.verify()
    assert str(getattr(op, name)) == expected


@pytest.mark.parametrize(
    ("name", "value", "error", "message"),
    [
        ("byte", 256, ValueError, "attribute 'byte': 256 is out of range for i8"),
        ("unsigned", -1, ValueError, "-1 is out of range for ui8"),
        ("index", 2**64, ValueError, "is out of range for index"),
        ("real", 1e39, ValueError, "is out of range for f32"),
        ("real", 2**1024, ValueError, "is out of range for f32"),
        ("any", object(), TypeError, "expected an attribute"),
        ("kinds", [1], TypeError, "expected an attribute, but got 1"),
        ("packed", [70000], ValueError, "70000 is out of range for i16"),
        ("side", 1, ValueError, "1 is not a valid Side"),
        ("small", 70000, ValueError, "70000 is out of range"),
        ("byte", 1.5, TypeError, "expected int, but got 1.5"),
        ("flag", "no", TypeError, "expected bool, but got 'no'"),
        ("texts", "abc", TypeError, "expected a sequence, but got 'abc'"),
        ("kind", "i32", TypeError, "'kind' takes an attribute, not 'i32'"),
    ],
)
def test_a_wrong_value_is_refused(demo, name, value, error, message):
    with pytest.raises(error, match=message):
        demo.AllOp(**{name: value})


def test_any_kind_of_number_is_taken_as_the_annotations_say(demo):
    class Three:
        def __index__(self):
            return 3

    op = demo.AllOp(byte=Three(), real=Fraction(1, 2), packed=[Three()])
    assert (op.byte.value.data, op.real.value.data) == (3, 0.5)
    assert str(op.packed) == "array<i16: 3>"
    annotations = inspect.get_annotations(demo.AllOp.__init__)
    assert annotations["byte"].startswith("SupportsIndex |")
    assert annotations["real"].startswith("SupportsFloat |")
    assert annotations["packed"].startswith("Sequence[SupportsIndex] |")


def test_enum_members_stand_for_their_attributes(demo):
    op = demo.AllOp(side=demo.Side(5), tone=demo.Tone(5))
    op.verify()
    assert (str(op.side), op.tone) == ("5 : i32", demo.ToneAttr(demo.Tone(5)))
    with pytest.raises(TypeError, match="expected Side"):
        demo.AllOp(side=demo.Tone(5))


def test_defaults_are_translated(demo):
    op = demo.DefaultsOp()
    op.verify()
    assert {name: str(value) for name, value in op.properties.items()} == {
        "int": "-16 : i64",
        "real": "5.000000e-01 : f32",
        "ints": "[1 : i64, 2 : i64]",
        "none": "array<i64>",
        "side": "5 : i32",
        "tone": "#demo<tone dark>",
        "text": '"a\\0A\\22b"',
        "owned": '"s"',
        "low": "-2147483648 : i64",
        "ratio": "1.250000e+00 : f64",
        "empty": "[]",
        "strides": "dense<[1, 2]> : tensor<2xi64>",
        "cast": "5 : i32",
        "made": "#demo<tone dark>",
    }


def test_groups_of_one_size(demo):
    a, b, c = values(i32, i32, i32)
    op = demo.ZipOp([a, a], b, [c, c])
    assert (op.left, op.middle, op.right) == ((a, a), b, (c, c))
    with pytest.raises(ValueError, match="'demo.zip' needs groups of one size"):
        op.left = [a]
    assert op.left == (a, a)


def test_rows_whose_sizes_were_an_elements_attribute(package):
    package.demo.RowsOp([values(i32), []]).verify()
    module = parse(
        package,
        """%0 = "test.op"() : () -> i32
        "demo.rows"(%0) {sizes = dense<[0, 1]> : vector<2xi32>} : (i32) -> ()""",
    )
    module.verify()
    assert [len(row) for row in module.ops.last.rows] == [0, 1]


def test_unnamed_values_are_numbered(demo):
    a, b = values(i32, i32)
    op = demo.BareOp(a, b)
    assert (op.operand_0, op.operand_1, op.result.type) == (a, b, i32)
