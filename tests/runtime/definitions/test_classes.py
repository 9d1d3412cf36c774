import copy
import math

import pytest
from xdsl.dialects.builtin import (
    DictionaryAttr,
    IntegerAttr,
    NoneType,
    StringAttr,
    f32,
    i32,
    i64,
)
from xdsl.ir import ParametrizedAttribute, TypeAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.utils.exceptions import VerifyException

from tdgen.emit.xdsl.names.members import DEFINITION_MEMBERS, STRUCT_MEMBERS
from tdgen.runtime.definitions.base import TypeDef
from tdgen.runtime.definitions.structs import StructAttr
from tests.runtime.definitions.reading import definition, error_of, read

STRUCT = "`<` struct(params) `>`"
DEFINITIONS = [
    """def Side : I32EnumAttr<"Side", "", [I32EnumAttrCase<"Left", 0, "left">,
         I32EnumAttrCase<"Right", 1, "right">]> { let cppNamespace = "::demo"; }
       def SideAttr : EnumAttr<Demo_Dialect, Side, "side">;
       def Device : StructAttr<"Device", Demo_Dialect, [
         StructFieldAttr<"major", I32Attr>,
         StructFieldAttr<"name", OptionalAttr<StrAttr>>]>;""",
    definition("Type", "Unit"),
    definition(
        "Type",
        "Grid",
        'ArrayRefParameter<"int64_t">:$shape, "Type":$element, "uint8_t":$name',
        "`<` `[` $shape `]` `,` $element `,` $name `>`",
        "let genVerifyDecl = 1;",
    ),
    definition("Type", "Lane", "AnyFloat:$element", "`<` $element `>`"),
    definition("Attr", "Real", '"double":$value', "`<` $value `>`"),
    definition(
        "Attr",
        "Knobs",
        r"""DefaultValuedParameter<"int", "3">:$depth, "bool":$on,
        OptionalParameter<"StringAttr">:$label, OptionalParameter<"unsigned">:$count,
        StringRefParameter<"", "\"sm\"">:$chip, OptionalArrayRefParameter<"int">:$items,
        DefaultValuedParameter<"Side", "Side::Right">:$side,
        DefaultValuedParameter<"SideAttr",
          "SideAttr::get($_ctxt, Side::Left)">:$boxed,
        DefaultValuedParameter<"IntegerAttr",
          "IntegerAttr::get(IntegerType::get($_ctxt, 64), 1)">:$one,
        DefaultValuedParameter<"int", "kSomeConstant">:$unknown,
        DefaultValuedParameter<"int", "someFunction()">:$called""",
        STRUCT,
    ),
    definition("Attr", "Tag", '"int":$id, AttributeSelfTypeParameter<"">:$type', "$id"),
]


@pytest.fixture(scope="module")
def package(build):
    return build("".join(DEFINITIONS))


@pytest.fixture(scope="module")
def demo(package):
    return package.demo


def test_parameters_are_plain_values(demo):
    grid = demo.GridType([2, 3], f32, name_=255)
    assert (grid.shape, grid.element, grid.name_) == ((2, 3), f32, 255)
    assert isinstance(grid, TypeAttribute) and grid.name == "demo.grid"
    assert repr(demo.RealAttr(1)) == "RealAttr(value=1.0)"


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (([2], f32, 256), ValueError, "'name' of !demo.grid: 256 is out of range"),
        (("23", f32, 1), TypeError, "'shape' of !demo.grid: expected a sequence"),
        (([2.0], f32, 1), TypeError, "'shape' of !demo.grid: expected int"),
        (([2], StringAttr("f32"), 1), TypeError, "'element' .* expected a type"),
        (([2], None, 1), TypeError, "'element' .* expected a type"),
    ],
)
def test_a_constructor_refuses_what_does_not_fit(demo, arguments, error, message):
    with pytest.raises(error, match=message):
        demo.GridType(*arguments)


def test_defaults_come_from_their_cpp(demo):
    knobs = demo.KnobsAttr(True)
    assert (knobs.depth, knobs.label, knobs.count) == (3, None, 0)
    assert (knobs.chip, knobs.items, knobs.side) == ("sm", (), demo.Side.Right)
    assert knobs.boxed == demo.SideAttr(demo.Side.Left)
    assert knobs.one == IntegerAttr(1, i64)
    assert str(knobs) == "#demo.knobs<on = true>"


def test_a_default_that_only_cpp_knows_stays_absent(package, demo):
    knobs = demo.KnobsAttr(True, unknown=4)
    assert (knobs.unknown, knobs.new(knobs.parameters)) == (4, knobs)
    assert "unknown=4, called=None" in repr(knobs)
    with pytest.raises(NotImplementedError, match=r"'called' .*\(\"someFunction\"\)"):
        _ = knobs.called
    text = "#demo.knobs<on = true, unknown = 0, called = 0>"
    assert str(read(package, text)) == text


def test_plain_values_stand_for_attributes(demo):
    knobs = demo.KnobsAttr(False, label="a", boxed=demo.Side.Right)
    assert knobs.label == StringAttr("a") and knobs.boxed.value is demo.Side.Right


def test_another_class_of_the_same_name_passes_for_a_parameter(demo):
    @irdl_attr_definition
    class Theirs(ParametrizedAttribute):
        name = "demo.side"

    assert demo.KnobsAttr(True, boxed=Theirs()).boxed == Theirs()
    with pytest.raises(TypeError, match="expected SideAttr"):
        demo.KnobsAttr(True, boxed=demo.RealAttr(1))


def test_equality_and_hash_follow_the_parameters(package, demo):
    class Mine(demo.LaneType):
        pass

    values = [demo.LaneType(f32), Mine(f32), read(package, "!demo.lane<f32>")]
    assert len({*values, copy.deepcopy(values[0])}) == 1
    assert demo.UnitType() == demo.UnitType() != values[0] != f32


def test_floats_compare_by_their_bits(package, demo):
    assert demo.RealAttr(0.0) != demo.RealAttr(-0.0)
    for number in (math.nan, -math.inf, -0.0, 0.1, 1e300, 123456789.0):
        assert read(package, str(demo.RealAttr(number))) == demo.RealAttr(number)


def test_a_value_is_immutable(demo):
    with pytest.raises(AttributeError, match="LaneType is immutable"):
        demo.LaneType(f32).element = i32


def test_xdsl_can_take_a_value_apart_and_rebuild_it(demo):
    grid = demo.GridType([2], f32, 1)
    shape, _, name = grid.parameters
    assert grid.new([shape, i32, name]) == demo.GridType([2], i32, 1)
    for value in (demo.KnobsAttr(True, label="a"), demo.RealAttr(2.5)):
        assert value.new(value.parameters) == value


def test_a_constraint_on_a_parameter_is_checked(package, demo):
    message = "failed to verify 'element': floating-point"
    with pytest.raises(VerifyException, match=message):
        demo.LaneType(i32)
    assert error_of(package, "!demo.lane<i32>") == ("<i32>", message)


def test_a_verifier_without_a_native_is_reported(package):
    gaps = [
        (g.owner, g.kind, g.name)
        for g in package.output.unchecked
        if g.topic == "check"
    ]
    assert gaps == [("!demo.grid", "verifier", "!demo.grid")]


def test_a_self_type_follows_a_colon(package, demo):
    assert demo.TagAttr(1).type == NoneType()
    assert read(package, "#demo<tag 1> : i32") == demo.TagAttr(1, i32)
    text = "[#demo<tag 1> : i32, #demo<tag 2>]"
    assert str(read(package, text)) == text


def test_a_struct_is_a_dictionary_with_typed_fields(package, demo):
    device, parsed = demo.Device(8), read(package, "{major = 8 : i32}")
    assert (device.major, device.name_) == (IntegerAttr(8, i32), None)
    assert device == parsed == demo.Device.of(parsed) and hash(device) == hash(parsed)
    assert str(demo.Device(8, "a")) == '{major = 8 : i32, name = "a"}'
    assert isinstance(device, DictionaryAttr) and demo.Device.matches(parsed)


@pytest.mark.parametrize("text", ["{}", "{major = 8}", "{major = 8 : i32, x}", "[]"])
def test_a_struct_matches_no_other_dictionary(package, demo, text):
    assert not demo.Device.matches(read(package, text))


@pytest.mark.parametrize(
    ("base", "reserved"), [(TypeDef, DEFINITION_MEMBERS), (StructAttr, STRUCT_MEMBERS)]
)
def test_no_parameter_can_take_a_name_that_its_base_uses(base, reserved):
    assert {name for name in dir(base) if not name.startswith("__")} <= reserved
