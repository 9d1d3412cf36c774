"""Native properties, and ops that have no properties at all."""

import pytest
from xdsl.dialects.builtin import IntegerAttr, IntegerType, Signedness, i8
from xdsl.utils.exceptions import VerifyException

from tests.runtime.syntax.samples import assert_round_trip, read, refusal, shown
from tests.support import CASES, parse, printed

OPS = """
class Holds<string name, Property property> : Demo_Op<name> {
  let arguments = (ins property:$value);
  let assemblyFormat = "$value attr-dict";
}
def Demo_ByteOp : Holds<"byte", IntProp<"uint8_t">>;
def Demo_SmallOp : Holds<"small", IntProp<"int8_t">>;
def Demo_BytesOp : Holds<"bytes", ArrayProp<IntProp<"uint8_t">>>;
def Demo_BareOp : Holds<"bare", OptionalProp<I32Prop>>;
def Demo_SomeOp : Holds<"some", OptionalProp<DefaultValuedProp<I32Prop, "3">>>;
def Demo_TwiceOp : Holds<"twice", OptionalProp<OptionalProp<I32Prop>>>;
def Demo_MaybeOp : Holds<"maybe", OptionalProp<UnitProp>>;
def Demo_UnitsOp : Holds<"units", ArrayProp<UnitProp>>;
"""


@pytest.fixture(scope="module")
def package(build):
    return build(OPS)


@pytest.mark.parametrize(
    ("name", "custom", "stored"),
    [
        ("byte", "200", "-56 : i8"),
        ("small", "-56", "-56 : i8"),
        ("bytes", "[255, 1]", "[-1 : i8, 1 : i8]"),
        ("bare", "4", "[4 : i32]"),
        ("some", "some<4>", "[4 : i32]"),
        ("twice", "some<none>", "[[]]"),
        ("twice", "some<4>", "[[4 : i32]]"),
        ("maybe", "some<unit>", "[unit]"),
        ("maybe", "some<unit_absent>", "[false]"),
        ("units", "[unit, unit_absent]", "[unit, false]"),
    ],
)
def test_round_trip(package, name, custom, stored):
    generic = f'"demo.{name}"() <{{value = {stored}}}> : () -> ()'
    assert_round_trip(package, f"demo.{name} {custom}", generic)
    read(package, generic).verify()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("demo.byte -1", "-1 is out of range for ui8"),
        ("demo.small 200", "200 is out of range for si8"),
    ],
)
def test_a_number_has_the_range_of_its_cpp_type(package, text, message):
    assert refusal(package, text)[0] == message


def test_an_unsigned_property_reads_as_unsigned(package):
    op = package.demo.ByteOp(200)
    assert op.value == IntegerAttr(200, IntegerType(8, Signedness.UNSIGNED))
    op.value = op.value
    assert op.properties == {"value": IntegerAttr(-56, i8)}


def test_plain_values_stand_for_units(package):
    assert str(package.demo.UnitsOp([True, False]).value) == "[unit, false]"


@pytest.mark.parametrize("written", ["{a, n = 1 : i32}", "<{n = 1 : i32}> {a}"])
def test_a_dialect_without_properties_prints_none(build, written):
    package = build((CASES / "faults" / "no_properties.td").read_text(), prelude="")
    op = parse(package, f'"old.count"() {written} : () -> ()').body.block.first_op
    assert op.n.value.data == 1
    assert printed(op) == '"old.count"() {a, n = 1 : i32} : () -> ()'


def test_an_array_gives_a_type_for_each_operand(build):
    package = build((CASES / "faults" / "ranged_types.td").read_text(), prelude="")
    text = "%x = r.pack %i, %f : <[i32, f32]>"
    assert shown(read(package, text)) == text


@pytest.mark.parametrize("count", [0, 1, 2])
def test_a_trait_and_not_a_fixed_type_tells_how_many_results(build, count):
    package = build("""
        def Demo_PassOp : Demo_Op<"pass", [RangedTypesMatchWith<"same", "xs", "ys", "$_self">]> {
          let arguments = (ins Variadic<I8>:$xs);
          let results = (outs Variadic<I8>:$ys);
          let assemblyFormat = "`(` $xs `:` type($xs) `)` attr-dict";
        }""")
    values, types = (", ".join([each] * count) for each in ("%v", "i8"))
    text = f'%v = "test.op"() : () -> i8\ndemo.pass({values} : {types})'
    _, op = parse(package, text).ops
    assert op.result_types == type(op)(op.operands).result_types == (i8,) * count


def test_a_shaped_type_gives_a_result_for_each_element(build):
    package = build("""
        def Demo_SplitOp : Demo_Op<"split", [ShapedTypeMatchesElementCountAndTypes<"whole", "parts">]> {
          let arguments = (ins AnyVectorOfAnyRank:$whole);
          let results = (outs Variadic<AnyType>:$parts);
          let assemblyFormat = "$whole attr-dict `:` type($whole)";
        }""")
    module = parse(
        package,
        '%v = "test.op"() : () -> vector<2x2xi8>\n%p:4 = demo.split %v : vector<2x2xi8>',
    )
    module.verify()
    split = module.body.block.last_op
    assert (
        package.demo.SplitOp(split.whole).result_types
        == split.result_types
        == (i8,) * 4
    )


def test_a_predicate_sees_an_unsigned_property_as_unsigned(build):
    demo = build("""
        def Demo_HighOp : Demo_Op<"high"> {
          let arguments = (ins ConfinedProp<IntProp<"uint8_t">, CPred<"$_self > 100">>:$value);
        }""").demo
    demo.HighOp(200).verify()
    with pytest.raises(VerifyException, match="property 'value' failed to satisfy"):
        demo.HighOp(100).verify()
