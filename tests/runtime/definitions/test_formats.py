"""Each expected text is what the C++ from mlir-tblgen prints for that format."""

from io import StringIO

import pytest
from msgspec.structs import astuple
from xdsl.parser import Parser
from xdsl.printer import Printer

from tdgen.support.diagnostics import TdgenError
from tests.runtime.definitions.reading import definition, error_of, read
from tests.support import context_for

INT = 'OptionalParameter<"int">'
AXES = 'def Demo_AxesAttr : DenseArrayAttrBase<"DenseI16ArrayAttr", "int16_t", "i16">;'
FORMATS = {
    "Spaced": ('"int":$a, "int":$b', "`<` $a `x` `` $b `->` ` ` `(` `)` `:` `*` `>`"),
    "Bare": ('"int":$a', "$a"),
    "Listed": (f'"int":$a, {INT}:$b, {INT}:$c', "`<` params `>`"),
    "Keyed": (
        f'"int":$in, {INT}:$b, OptionalArrayRefParameter<"int">:$c',
        "`<` struct(params) `>`",
    ),
    "Maybe": (f"{INT}:$a", "(`<` $a^ `>`)?"),
    "Either": ('OptionalArrayRefParameter<"Type">:$a', "`[` (`]`) : ($a^ `]`)?"),
    "Led": ('OptionalParameter<"Type">:$a', "`<` ($a^ `?`) : (`nothing`)? `>`"),
    "Nested": (
        '"MaybeAttr":$a, "BareAttr":$b, "DenseI32ArrayAttr":$c',
        "`<` $a `,` qualified($b) `,` $c `>`",
    ),
    "Narrow": (
        '"BoolAttr":$a, "FlatSymbolRefAttr":$b, "AxesAttr":$c',
        "`<` params `>`",
    ),
    "Mixed": (
        'StringRefParameter<>:$s, "AffineMap":$m, "std::optional<int>":$n',
        "`<` $s `,` $m `,` `[` $n `]` `>`",
    ),
}


@pytest.fixture(scope="module")
def package(build):
    return build(
        AXES + "".join(definition("Attr", n, *rest) for n, rest in FORMATS.items())
    )


@pytest.mark.parametrize(
    "text",
    [
        "#demo.spaced<1 x-2 -> () : *>",
        "#demo<bare 1>",
        "#demo.listed<1>",
        "#demo.listed<1, 2, 3>",
        "#demo.keyed<in = 1>",
        "#demo.keyed<in = 1, b = 2, c = 3, 4>",
        "#demo.maybe",
        "#demo.maybe<1>",
        "#demo<either[]>",
        "#demo<either[i32, f32]>",
        "#demo.led<i32 ?>",
        "#demo.led<nothing>",
        "#demo.nested<<1>, #demo<bare 2>, [3, 4]>",
        "#demo.nested<#demo.maybe, #demo<bare 2>, []>",
        '#demo.mixed<"a\\22b", (d0) -> (d0), []>',
        '#demo.mixed<"\\C2\\B5\\FF", () -> (), [1]>',
        "#demo.narrow<true, @a, [1]>",
        "tensor<4xf32, #demo.maybe>",
    ],
)
def test_what_mlir_prints_is_read_and_printed_again(package, text):
    assert str(read(package, text)) == text


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("#demo<maybe<1>>", "#demo.maybe<1>"),
        ("#demo< maybe >", "#demo.maybe"),
        ("#demo.maybe<0>", "#demo.maybe"),
        ("#demo.keyed<c = 3, 4, in = 0x10>", "#demo.keyed<in = 16, c = 3, 4>"),
        (
            "#demo.nested<#demo.maybe<1>, 2, array<i32: 3>>",
            "#demo.nested<<1>, #demo<bare 2>, [3]>",
        ),
    ],
)
def test_other_spellings_mean_the_same(package, text, canonical):
    assert str(read(package, text)) == canonical


def test_a_default_is_printed_if_a_later_value_would_take_its_place(package):
    assert str(package.demo.ListedAttr(1, c=3)) == "#demo.listed<1, 0, 3>"


def test_a_bare_mnemonic_leaves_what_follows_alone(package):
    parser = Parser(context_for(package), "#demo.maybe <1>")
    assert parser.parse_attribute().a == 0
    assert parser.parse_optional_punctuation("<")


@pytest.mark.parametrize(
    ("text", "stripped"),
    [("#demo.maybe<1>", "<1>"), ("#demo<bare 1>", " 1"), ("#demo.maybe",) * 2],
)
def test_the_mnemonic_can_be_stripped(package, text, stripped):
    value, stream = read(package, text), StringIO()
    value.print_stripped(Printer(stream))
    assert stream.getvalue() == stripped
    for spelling in (text, stripped):
        parser = Parser(context_for(package), spelling)
        assert value.parse_optional_stripped(parser) == value
    assert value.parse_optional_stripped(Parser(context_for(package), "x")) is None


@pytest.mark.parametrize(
    ("text", "place", "message"),
    [
        ("#demo.spaced<1 y>", "y>", "expected 'x'"),
        ("#demo.listed<x>", "x>", "expected an integer"),
        (
            "#demo.narrow<1, @a, []>",
            "<1, @a, []>",
            "'a' of #demo.narrow: expected 'true' or 'false', but got 1 : i64",
        ),
        (
            "#demo.narrow<true, @a::@b, []>",
            "<true, @a::@b, []>",
            "'b' of #demo.narrow: expected a flat symbol, but got @a::@b",
        ),
        ("#demo.listed", "", "expected '<'"),
        ("#demo.keyed<b = 1>", ">", "struct is missing required parameter: in"),
        (
            "#demo.keyed<b = 1, b = 2>",
            "b = 2>",
            "duplicate or unknown struct parameter name: b",
        ),
        (
            "#demo.maybe<4294967296>",
            "<4294967296>",
            "'a' of #demo.maybe: 4294967296 is out of range for si32",
        ),
        (
            "#demo.nested<#demo<bare 2>>",
            "#demo<bare 2>>",
            "expected #demo.maybe, but got #demo<bare 2>",
        ),
    ],
)
def test_malformed_ir_is_a_located_error(package, text, place, message):
    assert error_of(package, text) == (place, message)


@pytest.mark.parametrize(
    ("format", "place", "message"),
    [
        ("$a $bb", "$bb", "there is no parameter 'bb'"),
        ("$a $b $a `>`", "$a `>`", "parameter 'a' is in the format twice"),
        ("`<` $b", "`<`", "the format lacks parameter 'a'"),
        ("$a `a b` $b", "`a b`", "`a b` is neither a keyword nor punctuation"),
        ("$a ($b)?", "($b)", "an optional group needs exactly one anchor, '^'"),
        ("$a $b^", "$b^", "an anchor belongs directly in an optional group"),
        ("$a (`x`^ $b)?", "`x`", "an anchor must be or hold a parameter"),
        ("($a^)? $b", "($a", "parameter 'a' is in an optional group, so it must"),
        ("params attr-dict", "attr-dict", "'attr-dict' cannot stand here"),
        ("struct($a, `x`)", "`x`", "expected a parameter"),
        ("custom<X>(ref($a)) params", "$a", "'a' must be parsed before 'ref'"),
        ("struct(custom<X>($a, $b))", "custom", "a 'custom' in a 'struct' must"),
    ],
)
def test_a_malformed_format_is_a_located_error(build, format, place, message):
    with pytest.raises(TdgenError) as caught:
        build(definition("Type", "Bad", f'"int":$a, {INT}:$b', format))
    source, offset = astuple(caught.value.location)
    assert caught.value.message.startswith(message)
    assert source.text.startswith(place, offset)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ('"int":$a, "int":$a', "'Demo_Bad' has two parameters named 'a'"),
        ('"int"', "'Demo_Bad' has an unnamed parameter"),
        ("7:$a", "parameter 'a' must be a C\\+\\+ type in a string"),
    ],
)
def test_malformed_parameters_are_an_error(build, parameters, message):
    with pytest.raises(TdgenError, match=message):
        build(definition("Type", "Bad", parameters))
