"""What the mended parser and printer get right. xDSL alone must still get each case wrong."""

import json
import subprocess
import sys

import pytest

import generated  # noqa: F401
from tests.runtime.compat import probe

LEAD = '"x.y"() {a = '
OP = '"x.y"() : () -> ()'
NINE = ", ".join("123456789")
BITS = ", ".join(["true", "false", "false"] * 40)

# fmt: off
# Each attribute, and how it is printed if that differs.
ATTRIBUTES = {
    "dense<0xFF800000> : tensor<f32>": "",
    "dense<[0x7FC00001, 2.5]> : tensor<2xf32>": "dense<[0x7FC00001, 2.500000e+00]> : tensor<2xf32>",
    "dense<[0.000000e+00, -0.000000e+00]> : tensor<2xf32>": "",
    "array<f32: 0x7F800000, 0x4B800001>": "",
    "0x7F800001 : f32": "",
    "0x7E01 : f16": "",
    "0x7F81 : bf16": "",
    "0xFF : f8E4M3FN": "",
    "0x3FFB999999999999999999999999999A : f128": "",
    "0x7FFF8000000000000001 : f80": "",
    "dense<[6.250000e+00, 0.3333333333333333]> : tensor<2xf80>": "",
    'dense<"0x29"> : tensor<6xi1>': "dense<[true, false, false, true, false, true]> : tensor<6xi1>",
    f"dense<[{BITS}]> : tensor<120xi1>": "",
    f'dense<"0x{"499224" * 5}"> : tensor<120xi1>': f"dense<[{BITS}]> : tensor<120xi1>",
    f'dense<"0x{"010000" * 40}"> : tensor<120xi1>': f"dense<[{BITS}]> : tensor<120xi1>",
    'dense<"0x0F07"> : tensor<2xi4>': "dense<[-1, 7]> : tensor<2xi4>",
    'dense<"0xFFFFFF010000"> : tensor<2xi24>': "dense<[-1, 1]> : tensor<2xi24>",
    f"dense<[{2**127 - 1}, -3]> : tensor<2xi128>": "",
    "array<i24: 1>": "",
    f"0x1{'0' * 4000} : i20000": "",
    "dense<(0x7F800000,1.000000e+00)> : tensor<2xcomplex<f32>>": "",
    'dense<["keel", "a>b"]> : tensor<2x!x.string>': "",
    "dense<[1, 2]> : !x.shaped": "",
    "sparse<[[0, 1]], 1.500000e+00> : tensor<2x2xf32>": "",
    "sparse<[[0], [0]], [1, 2]> : tensor<2xi8>": "",
    "affine_map<(d0)[s0] -> ((d0 * s0), (d0 floordiv s0))>": "",
    "affine_map<(d0) -> (((d0 + 1) * 2))>": "",
    "affine_set<(d0)[s0] : (d0 mod s0 <= 3)>": "affine_set<(d0)[s0] : ((((d0 mod s0) * -1) + 3) >= 0)>",
    '"text" : i32': "",
    '{"\\FF" = @"\\FE"}': "",
    "[distinct[0]<1 : i8>, distinct[1]<>]": "",
    "#x.duty<12> : i16": "",
    '#x<"abc">': "",
    "!x.tuple<>": "!x<tuple<>>",
    "[#x.y-, !x.y-, !x.y<>]": "[#x.y-, !x.y-, !x<y<>>]",
    "tensor<4 x i32>": "tensor<4xi32>",
    "memref<4xf32, affine_map<(d0) -> (d0)>, 0>": "memref<4xf32>",
    'loc(fused<"inlined">["a.py":3:5 to :9, "b.py":9:0 to 11:2])': "",
}
TEXTS = {
    "": "}",
    f"\ufeff{OP}\r\n": f"{OP} }}",
    f'{OP} loc(#b) #a = loc("f":1:2) #b = loc("g"(#a))': f'{OP} loc("g"("f":1:2)) }} loc(unknown)',
    '"x.y"() ({ "x.br"() [^7] : () -> () ^7: "x.end"() : () -> () }) : () -> ()':
        '"x.y"() ({ "x.br"() [^bb1] : () -> () ^bb1: "x.end"() : () -> () }) : () -> () }',
    '%a, %a_2, %a_1_1 = "x.y"() : () -> (i8, i8, i8)': '%a, %a_1, %a_1_1 = "x.y"() : () -> (i8, i8, i8) }',
    '"x.y"() <1 : i8> : () -> ()': '"x.y"() <1 : i8> : () -> () }',
    '"builtin.module"() <{sym_name = "m", sym_visibility = "private"}> ({ ^bb0: }) : () -> ()':
        'builtin.module @m attributes {sym_visibility = "private"} { }',
    f"{OP} {{-# external_resources: {{note: {{on: true}}}} #-}}":
        f"{OP} }} {{-# external_resources: {{ note: {{ on: true }} }} #-}}",
}
# Each with a part of its message, and its place in the attribute.
REFUSED = {
    "dense<256> : tensor<1xi8>": ("256 is out of range for i8", 6),
    "1 : f32": ("expected a float", 0),
    f"dense<[{NINE}]> : tensor<9xf32>": ("expected a float", 6),
    "array<i8: true>": ("expected an integer for i8", 10),
    "array<i4: 1>": ("a dense array cannot hold i4", 6),
    "dense<1.0> : tensor<2xcomplex<f32>>": ("expected pairs", 6),
    "tensor<2xtuple<>>": ("invalid tensor element type", 9),
    "vector<0xi8>": ("positive constant sizes", 7),
    "memref<2xi8, strided<[1, 1]>>": ("the layout has rank 2, not 1", 13),
    "affine_map<(d0, d0) -> ()>": ("redefinition of identifier 'd0'", 16),
    '{"" = 1}': ("expected an attribute's name", 1),
    "i16777216": ("limited to 16777215 bits", 0),
    "[" * 2000: ("nests more than 1000 levels deep", 999),
}
# fmt: on


def in_op(attribute):
    return f"{LEAD}{attribute}}} : () -> ()"


RIGHT = TEXTS | {in_op(a): f"{in_op(shown or a)} }}" for a, shown in ATTRIBUTES.items()}


@pytest.fixture(scope="module")
def of_xdsl_alone():
    texts = [*RIGHT, *map(in_op, REFUSED)]
    command = [sys.executable, probe.__file__]
    output = subprocess.check_output(command, input=json.dumps(texts), text=True)
    return dict(zip(texts, json.loads(output), strict=True))


@pytest.mark.parametrize("text", RIGHT, ids=lambda text: text.removeprefix(LEAD)[:40])
def test_a_text_keeps_its_meaning(text, of_xdsl_alone):
    assert probe.outcome(text) == RIGHT[text]
    assert of_xdsl_alone[text] != RIGHT[text], "xDSL no longer needs this mend"


@pytest.mark.parametrize("attribute", REFUSED, ids=lambda text: text[:40])
def test_what_mlir_refuses_is_a_located_error(attribute, of_xdsl_alone):
    message, place = REFUSED[attribute]
    outcome = probe.outcome(in_op(attribute))
    assert outcome.startswith(f"error at {len(LEAD) + place}: ") and message in outcome
    assert not of_xdsl_alone[in_op(attribute)].startswith("error at")


@pytest.mark.parametrize(
    ("attribute", "message"),
    [
        ("dense<[[1, 2], [3]]> : tensor<2x2xi8>", "differ in length"),
        ("dense<[1 2]> : tensor<1xi8>", "expected an element, but got '[1 2]'"),
        (f"dense<[{NINE}.0]> : tensor<9xi8>", "expected an integer for i8"),
        ("dense<[1,]> : tensor<1xi8>", "expected an element"),
        ("dense<[1]> : tensor<2xi8>", "cannot have the shape [1]"),
        ('dense<"0x010203"> : tensor<2xi8>', "3 bytes are not 2 elements of i8"),
        ("sparse<[[2]], [1]> : tensor<2xi8>", "sparse index #0 is not within"),
        ("[distinct[0]<1>, distinct[0]<2>]", "distinct[0] is already 1 : i64"),
        ("affine_map<(a, b) -> (a * b)>", "non-affine expression"),
        ('"a\\qb"', "unknown escape '\\q'"),
        ("loc(#later)", "undefined symbol alias '#later'"),
    ],
)
def test_a_mistake_is_named(attribute, message):
    assert message in probe.outcome(in_op(attribute))


def test_a_text_that_was_read_before_may_go_on_differently():
    items = '"a", "a" : i8, @a, @a::@b, 1, 1 : i8, !x.y, !x.y<1>, "a", @a'
    assert probe.outcome(in_op(f"[{items}]")).startswith(
        f"{LEAD}[{items.replace('1, 1', '1 : i64, 1')}]"
    )
