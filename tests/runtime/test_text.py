"""`parse`, `to_text` and `new_context` of a generated package."""

import pytest
from xdsl.dialects.builtin import ModuleOp
from xdsl.utils.exceptions import ParseError, VerifyException

from generated import new_context, parse, to_text
from generated._runtime.compat.nesting import MAX_DEPTH

WEIGHTS = """"x.y"() {a = dense_resource<w> : tensor<1xi8>, b = distinct[0]<>} : () -> ()
{-# dialect_resources: {builtin: {w: "0x01000000%s"}} #-}"""


def read(text):
    return parse(text, new_context(allow_unregistered=True))


def test_a_context_has_builtin_and_xdsls_dialects():
    assert to_text(parse("module {}")) == "builtin.module {\n}\n"
    assert '"arith.constant"' in to_text(parse("%0 = arith.constant 1"), generic=True)


def test_an_error_has_its_place():
    with pytest.raises(ParseError, match="a.mlir:2:1"):
        parse('\n"x.y"() : () -> ()', name="a.mlir")
    invalid = '\n  %0 = "tf.Const"() : () -> tensor<f32>'
    with pytest.raises(VerifyException, match="^a.mlir:2:3: 'tf.Const' op requires"):
        parse(invalid, name="a.mlir")
    assert '"tf.Const"()' in to_text(parse(invalid, verify=False))


def test_the_string_of_a_whole_module_has_its_resources():
    module = read(WEIGHTS % "07")
    assert 'w: "0x0100000007"' in to_text(read(str(module)))
    ModuleOp([module])
    assert "{-#" not in str(module)


def test_resources_and_distinct_attributes_belong_to_their_text():
    first, second = read(WEIGHTS % "07"), read(WEIGHTS % "09")
    assert 'w: "0x0100000009"' in to_text(second)
    joined = to_text(ModuleOp([first.clone(), second.clone()]))
    assert 'w: "0x0100000007",\n      w_1: "0x0100000009"' in joined
    assert "dense_resource<w_1> : tensor<1xi8>, b = distinct[1]<>" in joined


@pytest.mark.parametrize(
    ("first", "link", "use"),
    [
        ("[1]", "[#a{0}, #a{0}]", '"x.y"() {a = #a60} : () -> ()'),
        ('loc("f")', "loc(callsite(#a{0} at #a{0}))", '"x.y"() : () -> () loc(#a60)'),
    ],
)
def test_what_aliases_share_is_not_multiplied_out(first, link, use):
    links = "".join(f"#a{n + 1} = {link.format(n)}\n" for n in range(60))
    text = to_text(read(f"#a0 = {first}\n{links}{use}"), locations=True)
    assert len(text) < 10**6
    assert len(to_text(read(text), locations=True)) < 10**6


def test_kept_text_keeps_its_aliases():
    module = read('#n = 1 : i8\n"x.y"() {a = #x.z<#n>} : () -> ()')
    assert to_text(module).startswith("#n = 1 : i8\n") and "z<#n>" in to_text(module)
    assert "#x.z<1 : i8>" in str(module.body.block.first_op)


def test_a_form_that_would_lose_a_location_is_not_used():
    loop = """%c = arith.constant 1 : index
    "scf.for"(%c, %c, %c) ({ ^bb0(%i: index{}): "scf.yield"() : () -> () }) : (index, index, index) -> ()"""
    plain, placed = (read(loop.replace("{}", at)) for at in ("", ' loc("i")'))
    assert "scf.for %i" in to_text(plain, locations=True)
    assert "scf.for %i" in to_text(placed)
    assert '%i: index loc("i")' in to_text(placed, locations=True)


def test_regions_nest_deeply_up_to_a_limit():
    def nested(depth):
        return '"x.y"() ({' * depth + "}) : () -> ()" * depth

    module = read(nested(500))
    assert to_text(module).count("x.y") == len(list(module.walk())) - 1 == 500
    with pytest.raises(ParseError, match=f"nests more than {MAX_DEPTH} levels deep"):
        read(nested(100_000))


@pytest.mark.parametrize(
    ("text", "is_blamed"),
    [
        ("vector.nothing", True),
        ('memref.global "private" @g : memref<f32>', True),
        ("affine.for %i = 0 to 2 { nothing.known }", False),
        ("%0 = memref.alloc() : memref<2x>", False),
        ("scf.nothing", False),
    ],
)
def test_an_error_says_if_one_of_xdsls_dialects_may_be_at_fault(text, is_blamed):
    with pytest.raises(ParseError) as raised:
        parse(text)
    assert ("add the .td file of its ops" in raised.value.msg) == is_blamed
