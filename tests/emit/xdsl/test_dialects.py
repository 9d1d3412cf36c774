"""Several dialects, extensions, `--dialect`, registration and discardable attributes."""

import subprocess
import sys

import pytest
from xdsl.dialects import arith, transform
from xdsl.dialects.builtin import StringAttr, i32
from xdsl.traits import get_effects
from xdsl.utils.exceptions import VerifyException

from tdgen.support.diagnostics import TdgenError
from tests.support import (
    CASES,
    PRELUDE,
    context_for,
    import_package,
    parse,
    write_package,
)

pytestmark = pytest.mark.usefixtures("shared_includes")

TWO = """
def Other_Dialect : Dialect { let name = "other"; let cppNamespace = "::other"; }
def Idle_Dialect : Dialect { let name = "idle"; }
def Other_Coin : TypeDef<Other_Dialect, "Coin"> { let mnemonic = "coin"; }
def Other_MintOp : Op<Other_Dialect, "mint"> { let results = (outs Other_Coin:$coin); }
def Demo_EarnOp : Demo_Op<"earn"> { let results = (outs Other_Coin:$coin); }
"""


def test_naming_a_dialect_leaves_out_all_that_it_does_not_need(build):
    package = build(TWO, dialects=("demo",))
    assert list(package.DIALECTS) == ["demo", "other"]
    assert "other/ops.py" not in package.output.files
    assert package.demo.EarnOp().coin.type == package.other.CoinType()


def test_an_unknown_dialect_is_refused(build):
    with pytest.raises(TdgenError, match="no dialect 'othr'; did you mean 'other'"):
        build(TWO, dialects=("othr",))


@pytest.mark.parametrize("order", [("tram", "barge"), ("barge", "tram")])
def test_two_dialects_of_one_file_load_in_either_order(build, order):
    package = build((CASES / "two_dialects.td").read_text(), prelude="")
    for name in order:
        dialect = getattr(package, name)
        assert [op.name for op in dialect.DIALECT.operations] == [f"{name}.halt"]
        for speed in dialect.Speed:
            dialect.HaltOp(speed).verify()
    with pytest.raises(TypeError, match="expected Speed"):
        package.tram.HaltOp(package.barge.Speed.Drift)


def test_dir_lists_a_dialects_classes(build):
    assert dir(build(TWO).other) == ["CoinType", "DIALECT", "MintOp"]


def test_each_of_two_integer_enums_of_one_name_takes_its_own_cases(build):
    demo = build("""
    def Slow : I32EnumAttr<"Speed", "", [I32EnumAttrCase<"Crawl", 1>]>;
    def Fast : I32EnumAttr<"Speed", "", [I32EnumAttrCase<"Dash", 7>]> {
      let description = "For the open road.";
    }
    def GoOp : Demo_Op<"go"> { let arguments = (ins Slow:$slow, Fast:$fast); }
    """).demo
    demo.GoOp(demo.Speed.Crawl, demo.Speed_.Dash).verify()
    assert "For the open road." in demo.Speed_.__doc__


def test_an_enum_belongs_to_the_dialect_whose_type_holds_it(build):
    package = build("""
    def Twin_Dialect : Dialect { let name = "twin"; let cppNamespace = "::demo"; }
    let cppNamespace = "::demo" in def Mode : I32Enum<"Mode", "", [I32EnumCase<"On", 1>]>;
    def Lamp : TypeDef<Demo_Dialect, "Lamp"> {
      let parameters = (ins EnumParameter<Mode>:$mode,
        DefaultValuedParameter<"unsigned short", "1u << 3">:$watts,
        DefaultValuedParameter<"uint8_t", "-1">:$dimmer,
        DefaultValuedParameter<"SmallVector<int64_t>", "{1, ShapedType::kDynamic}">:$size);
    }""")
    lamp = package.demo.LampType(package.demo.Mode.On)
    assert (lamp.watts, lamp.dimmer, lamp.size) == (8, 255, (1, -(2**63)))


def test_an_op_whose_name_is_no_identifier_prints_generically(build):
    package = build('def A : Demo_Op<"a-b"> { let assemblyFormat = "attr-dict"; }')
    assert parse(package, str(package.demo.A())).ops.first.name == "demo.a-b"


def test_enums_of_one_cpp_name_stay_apart(build):
    package = build("""
    include "mlir/IR/EnumAttr.td"
    def Other_Dialect : Dialect { let name = "other"; }
    let genSpecializedAttr = 0 in {
    def Slow : I32EnumAttr<"Speed", "", [I32EnumAttrCase<"Crawl", 1>]>;
    def Fast : I32EnumAttr<"Speed", "", [I32EnumAttrCase<"Dash", 7>]>;
    }
    def Demo_GoOp : Demo_Op<"go"> { let arguments = (ins Slow:$speed); }
    def Other_GoOp : Op<Other_Dialect, "go"> { let arguments = (ins Fast:$speed); }""")
    for dialect, number in ((package.demo, 1), (package.other, 7)):
        op = dialect.GoOp(dialect.Speed(number))
        op.verify()
        assert op.speed.value.data == number


def test_types_of_one_cpp_name_exist_but_cannot_constrain(build):
    twins = """
    def A : TypeDef<Demo_Dialect, "Box"> { let mnemonic = "a"; }
    def B : TypeDef<Demo_Dialect, "Box"> { let mnemonic = "b"; }"""
    demo = build(twins).demo
    assert (demo.BoxType.name, demo.BoxType_.name) == ("demo.a", "demo.b")
    with pytest.raises(TdgenError, match="'demo.c' cannot tell !demo.a from !demo.b"):
        build(twins + 'def C : Demo_Op<"c"> { let results = (outs B:$box); }')


def test_one_dialect_may_span_several_roots(tmp_path):
    for name in "ab":
        text = f'{PRELUDE} def Demo_Both : Demo_Op<"both">; def Demo_{name} : Demo_Op<"{name}">;'
        (tmp_path / f"{name}.td").write_text(text)
    write_package(tmp_path / "out", [tmp_path / "a.td", tmp_path / "b.td"])
    ops = import_package(tmp_path / "out").demo.DIALECT.operations
    assert [op.name for op in ops] == ["demo.both", "demo.a", "demo.b"]


def test_each_root_keeps_its_own_trait_and_effect_of_a_shared_name(tmp_path):
    for name, count, effect in (("a", 0, "MemRead"), ("b", 1, "MemWrite")):
        (tmp_path / f"{name}.td").write_text(f"""
            include "mlir/Interfaces/SideEffectInterfaces.td"
            def Own : Dialect {{ let name = "{name}"; let cppNamespace = "::{name}"; }}
            def Count : PredOpTrait<"count", CPred<"$_op.getNumOperands() == {count}">>;
            def Heap : Resource<"::{name}::Heap">;
            def Touch : {effect}<Heap>;
            def Touches : MemoryEffects<[Touch]>;
            def Both : TraitList<[Count, Touches]>;
            def GoOp : Op<Own, "go", [Both]>, Arguments<(ins Variadic<I32>:$xs)>;""")
    write_package(tmp_path / "out", [tmp_path / "a.td", tmp_path / "b.td"])
    package = import_package(tmp_path / "out")
    _, *ops = package.parse("""%x = "test.op"() : () -> i32
        "a.go"() : () -> ()
        "b.go"(%x) : (i32) -> ()""").ops
    found = [(e.kind.name, e.resource.cpp_name) for op in ops for e in get_effects(op)]
    assert found == [("READ", "a::Heap"), ("WRITE", "b::Heap")]
    with pytest.raises(VerifyException, match="count"):
        package.b.GoOp([]).verify()


@pytest.fixture(scope="module")
def hedge(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hedge")
    write_package(folder, [CASES / "dialect_extension.td"])
    return import_package(folder)


def test_an_extension_joins_xdsls_dialect(hedge):
    context = context_for(hedge)
    assert context.get_op("transform.hedge.trim") is hedge.transform.HedgeTrimOp
    assert context.get_op("transform.sequence") is transform.SequenceOp
    assert [dialect.name for dialect in context.loaded_dialects].count("transform") == 1


def test_an_extension_survives_a_package_registered_later(hedge, build):
    base = build('def T : Dialect { let name = "transform"; } def T_A : Op<T, "a">;')
    context = context_for(hedge)
    context.get_op("transform.sequence")
    base.register(context)
    assert context.get_op("transform.a") is base.transform.A
    assert context.get_op("transform.hedge.trim") is hedge.transform.HedgeTrimOp
    assert context.get_optional_op("transform.sequence") is None


def test_including_a_dialect_without_its_ops_keeps_xdsls(build):
    package = build('def Arith_Dialect : Dialect { let name = "arith"; }')
    assert context_for(package).get_op("arith.addi") is arith.AddiOp


def test_discardable_attributes_have_typed_accessors(build):
    demo = build("""
    def Tag_Dialect : Dialect {
      let name = "tag";
      let discardableAttrs = (ins StrAttr:$_layout, "::mlir::IntegerAttr":$weight);
    }""")
    op = parse(
        demo, '"test.op"() {tag._layout = "x", tag.weight = 2} : () -> ()'
    ).ops.first
    tags = demo.tag.DiscardableAttrs(op)
    assert (tags.layout, tags.weight.value.data) == (StringAttr("x"), 2)
    tags.layout, tags.weight = "y", None
    assert op.attributes == {"tag._layout": StringAttr("y")}
    with pytest.raises(
        TypeError, match="'tag._layout' must be string attribute, not i32"
    ):
        tags.layout = i32


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("let arguments = (ins I32:$a, I32:$a);", "'demo.a' has two fields named 'a'"),
        (
            "let arguments = (ins I32:$a); let results = (outs I32:$a);",
            "two fields named 'a'",
        ),
        ("let arguments = (ins StrAttr);", "attribute #0 of 'A' needs a name"),
        (
            "let results = (outs StrAttr:$a);",
            "item #0 of 'results' in 'A' must be a type",
        ),
        (
            'let arguments = (ins DerivedTypeAttr<"return t;">:$T);',
            "'T' is derived, so it is a field of 'A', not an argument",
        ),
        (
            'let arguments = (ins "int":$a);',
            "must be a type, attribute or property constraint",
        ),
        (
            "let arguments = (ins Optional<I32>:$a, Variadic<I32>:$b);",
            "needs the trait AttrSizedOperandSegments or SameVariadicOperandSize",
        ),
        (
            "let regions = (region VariadicRegion<AnyRegion>:$a, AnyRegion:$b);",
            "may have only the last of its regions variadic",
        ),
        (
            'let arguments = (ins VariadicOfVariadic<I32, "n">:$a);',
            "has no attribute 'n' for 'a'",
        ),
    ],
)
def test_a_malformed_op_is_refused_at_its_line(build, body, message):
    with pytest.raises(TdgenError, match=message) as error:
        build(f'def A : Demo_Op<"a"> {{\n{body}\n}}')
    assert error.value.location.line == 6


def test_the_driver_reports_bad_ir_without_a_traceback(tmp_path):
    write_package(tmp_path / "out", [CASES / "default_attrs.td"])
    command = [sys.executable, "-m", "out"]
    text = '"kettle.boil"() : () -> ()'
    result = subprocess.run(
        command, input=text, cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert "'kettle.boil' op requires attribute 'cups'" in result.stderr
    assert "Traceback" not in result.stderr
