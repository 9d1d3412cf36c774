"""What is said of an attribute depends on where the generic form has it."""

import pytest
from xdsl.dialects.builtin import StringAttr
from xdsl.utils.exceptions import ParseError, VerifyException

from tests.runtime.ops.verdicts import verdict_on
from tests.support import parse, printed

TD = """
def KeysOp : Demo_Op<"keys"> {
  let arguments = (ins I32Attr:$z, OptionalAttr<FlatSymbolRefAttr>:$f,
                       OptionalAttr<AnyAttrOf<[StrAttr, BoolAttr]>>:$either);
}
def SizedOp : Demo_Op<"sized", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$a, Variadic<I32>:$b);
}
def BareOp : Demo_Op<"bare">;
def NativeOp : Demo_Op<"native"> {
  let arguments = (ins DefaultValuedProp<I32Prop, "7">:$p);
  let assemblyFormat = "(`p` $p^)? attr-dict";
}
"""
Z = "attribute 'z' failed to satisfy constraint: 32-bit signless integer attribute"
F = "attribute 'f' failed to satisfy constraint: flat symbol reference attribute"


@pytest.fixture(scope="module")
def package(build):
    return build(TD)


# fmt: off
@pytest.mark.parametrize(("op", "message"), [
    ('keys <{z = "a"}> (i8) -> ()',
     f'invalid properties {{z = "a"}} for op demo.keys: Invalid attribute `z` in property conversion: "a" ({Z})'),
    ("keys <{z = unit, f = @a::@b}> () -> ()",
     f"invalid properties {{f = @a::@b, z}} for op demo.keys: Invalid attribute `f` in property conversion: @a::@b ({F})"),
    ("keys <{z = 1 : i8}> () -> ()", Z),
    ("keys <{z = 1 : i8}> (i8) -> ()", "requires zero operands"),
    ("keys <{z = 1 : i32, either = 1}> () -> ()",
     "attribute 'either' failed to satisfy constraint: string attribute or bool attribute"),
    ('keys {z = "a"} (i8) -> ()', Z),
    ("keys {z = 1 : i8, f = 1} () -> ()", F),
    ("sized <{operandSegmentSizes = array<i32: 0>}> () -> ()",
     "invalid properties {operandSegmentSizes = array<i32: 0>} for op demo.sized: size mismatch in attribute conversion: 1 vs 2"),
    ("sized <{operandSegmentSizes}> () -> ()",
     "invalid properties {operandSegmentSizes} for op demo.sized: expected DenseI32ArrayAttr for key `value`"),
    ("sized {operandSegmentSizes = array<i32: 0>} () -> ()", None),
    ("sized <{operand_segment_sizes = array<i32: 0, 1>}> (i32) -> ()", None),
    ('native {p = "a"} () -> ()', None),
    ("bare <{x}> () -> ()",
     "invalid properties {x} for op demo.bare: this operation does not support properties"),
    ("bare <{}> {x} () -> ()", None),
])
# fmt: on
def test_messages(package, op, message):
    assert verdict_on(package, op) == message


def test_an_attribute_assigned_later_fails_its_constraint(package):
    (op,) = parse(package, '"demo.keys"() <{z = unit}> : () -> ()').ops
    op.properties["z"] = StringAttr("a")
    with pytest.raises(VerifyException, match=f"^'demo.keys' op {Z}"):
        op.verify()


def test_sizes_assigned_later_are_checked(package):
    op = package.demo.SizedOp([], [])
    op.properties["operandSegmentSizes"] = StringAttr("a")
    with pytest.raises(VerifyException, match="requires dense i32 array attribute"):
        op.verify()


def test_a_dictionary_does_not_set_a_native_property(package):
    module = parse(package, "demo.native {p = 1 : i32}")
    assert '"demo.native"() <{p = 7 : i32}> {p = 1 : i32}' in printed(module.clone())


@pytest.mark.parametrize(
    "text",
    [
        '\n"demo.keys"() <{z = 256 : i8}> : () -> ()',
        "\n#map = affine_map<(d0, d1) -> (d0 * d1)>",
    ],
)
def test_what_xdsl_cannot_build_is_a_located_error(package, text):
    with pytest.raises(ParseError) as caught:
        parse(package, text)
    assert caught.value.span.get_location().line == 2
