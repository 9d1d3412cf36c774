"""Each form of rewrite rule, from its TableGen to what it does to IR."""

import subprocess
import sys

import pytest

import generated
from generated import patterns as tf_patterns
from tdgen.emit.output import Topic
from tests.runtime.rewrite.demo import OPS, chain, function, patterns_of, used
from tests.support import REPOSITORY

RULES = """
def Demo_AddOp : Binary<"add">;
def Demo_TagOp : Demo_Op<"tag", [Pure]> {
  let arguments = (ins AnyInteger:$x, OptionalAttr<I32Attr>:$n);
  let results = (outs AnyInteger:$y);
}
def Demo_PairOp : Demo_Op<"pair", [Pure]> {
  let arguments = (ins AnyInteger:$x);
  let results = (outs I32:$low, I32:$high);
}
def Demo_SumOp : Demo_Op<"sum", [Pure]> {
  let arguments = (ins Variadic<AnyInteger>:$terms);
  let results = (outs I32:$y);
}
def Demo_MaybeOp : Demo_Op<"maybe", [Pure]> {
  let arguments = (ins Optional<AnyInteger>:$x);
  let results = (outs I32:$y);
}
def Demo_WideOp : Unary<"wide"> {
  let builders = [OpBuilder<(ins "::mlir::Value":$x),
                            [{ build($_builder, $_state, $_builder.getI64Type(), x); }]>];
}

def Twice : Pat<(Demo_AddOp $x, $x), (Demo_AOp $x)>;
def EitherWay : Pat<(Demo_AddOp (either (Demo_AOp $x), $y)), (Demo_AddOp $y, $x)>;
def OfConstant : Pat<(Demo_AddOp $x, (ConstantLikeMatcher I32Attr:$n)), (Demo_TagOp $x, $n)>;
def Retag : Pat<(Demo_TagOp $x, ConstantAttr<I32Attr, "1">),
                (Demo_TagOp $x, ConstantAttr<I32Attr, "2">)>;
def Untagged : Pat<(Demo_TagOp $x, IsNullAttr), (replaceWithValue $x)>;
def Double : NativeCodeCall<"$_builder.getI32IntegerAttr($0.getInt() * 2)">;
def Computed : Pat<(Demo_AOp (Demo_TagOp $x, I32Attr:$n)), (Demo_TagOp $x, (Double $n))>;
def OfTwo : Pat<(Demo_SumOp (variadic $x, (Demo_AOp $y))), (Demo_SumOp (variadic $y, $x, $y))>;
def LowOnly : Pattern<(Demo_PairOp:$pair $x), [(Demo_AOp $x), (replaceWithValue $x)],
                      [(HasNoUseOf:$pair__1)]>;
def High : Pattern<(Demo_AOp $x), [(Demo_PairOp:$pair $x), (Demo_BOp $pair__1)]>;
def Built : Pat<(Demo_AOp $x), (Demo_BOp (Demo_WideOp $x))>;
def Placed : Pat<(Demo_AOp:$a (Demo_BOp:$b $x)),
                 (Demo_COp (Demo_COp $x, (returnType $x), (location "new")),
                           (location "why", $b, $a))>;
def Mark : NativeCodeCallVoid<"$0.getDefiningOp()->setAttr(\\"seen\\", $_builder.getUnitAttr())">;
def Marked : Pat<(Demo_AOp $x), (Demo_BOp:$b $x), [], [(Mark $b)]>;
def Make : NativeCodeCall<"$_builder.create<COp>($_loc, $0.getType(), $0)">;
def Made : Pat<(Demo_AOp $x), (Make $x)>;
def GivesUp : Pat<(Demo_AOp (Demo_SumOp $xs)),
                  (Demo_AddOp (Demo_BOp (NativeCodeCall<"$0[0]"> $xs), (returnType "$_builder.getI32Type()")),
                              (NativeCodeCall<"$0[5]"> $xs))>;
def Needed : Pat<(Demo_MaybeOp $x), (Demo_AOp $x)>;
def Packed : Pat<(Demo_MaybeOp $x), (Demo_SumOp (variadic $x, $x))>;
def OfNull : Pat<(Demo_AOp $x), (Demo_BOp (NativeCodeCall<"::mlir::Value()">))>;
def OfHigh : Pat<(Demo_AOp (Demo_PairOp:$pair__1 $x)), (Demo_BOp $x)>;
def OnlyWide : Pat<(Demo_AOp I64:$x), (Demo_BOp $x)>;

def IsLucky : Constraint<CPred<"isLucky($0)">>;
def Unknown : Pat<(Demo_AOp $x), (Demo_BOp $x), [(IsLucky $x)]>;
def Demo_JumpOp : Demo_Op<"jump", [Terminator]> { let successors = (successor AnySuccessor:$to); }
def Aimless : Pat<(Demo_JumpOp), (Demo_JumpOp)>;
def Untyped : Pat<(Demo_AOp $x), (Demo_BOp (Demo_COp $x))>;
def ValueAsAttribute : Pat<(Demo_AOp $x), (Demo_TagOp $x, (NativeCodeCall<"$0"> $x))>;
def : Pat<(Demo_COp $x), (Demo_BOp $x)>;
"""

A = '%a = "demo.a"(%y) : (i32) -> i32\n'
SEVEN = '%c = "demo.const"() <{value = 7 : i32}> : () -> i32\n'
USE = '\n"demo.use"(%r) : (i32) -> ()'
PAIR = '%r, %s = "demo.pair"(%x) : (i32) -> (i32, i32)'
NOTHING = '%r = "demo.maybe"() : () -> i32' + USE
A_OF = '\n%a = "demo.a"({}) : (i32) -> i32' + USE.replace("%r", "%a")


def two(name, operands):
    return f'%r = "demo.{name}"({operands}) : (i32, i32) -> i32{USE}'


def tag(properties, result="%r"):
    return f'{result} = "demo.tag"(%x) <{{{properties}}}> : (i32) -> i32'


@pytest.fixture(scope="module")
def package(build):
    return build(OPS + RULES)


def rewritten(package, name, body):
    patterns, module = patterns_of(package), function(package, body)
    patterns.apply(module, [getattr(patterns, name)()])
    return module


@pytest.mark.parametrize(
    ("name", "body", "expected"),
    [
        ("Twice", two("add", "%x, %x"), "a(x)"),
        ("Twice", two("add", "%x, %y"), "add(x, y)"),
        ("EitherWay", A + two("add", "%a, %x"), "add(x, y)"),
        ("EitherWay", A + two("add", "%x, %a"), "add(x, y)"),
        ("OfConstant", SEVEN + two("add", "%x, %c"), "tag(x, 7 : i32)"),
        ("OfConstant", A + two("add", "%x, %a"), "add(x, a(y))"),
        ("Retag", tag("n = 1 : i32") + USE, "tag(x, 2 : i32)"),
        ("Retag", tag("") + USE, "tag(x)"),
        ("Untagged", tag("") + USE, "x"),
        ("Untagged", tag("n = 0 : i32") + USE, "tag(x, 0 : i32)"),
        (
            "Computed",
            tag("n = 4 : i32", "%t") + '\n%r = "demo.a"(%t) : (i32) -> i32' + USE,
            "tag(x, 8 : i32)",
        ),
        ("OfTwo", A + two("sum", "%x, %a"), "sum(y, x, y)"),
        ("LowOnly", PAIR + USE, "a(x)"),
        ("LowOnly", PAIR + USE.replace("%r", "%s"), "pair(x)#1"),
        ("High", chain("a"), "b(pair(x)#1)"),
        ("Built", chain("a"), "b(wide(x))"),
        ("Made", chain("a"), "c(x)"),
        ("Needed", chain("maybe"), "a(x)"),
        ("Needed", NOTHING, "maybe()"),
        ("Packed", chain("maybe"), "sum(x, x)"),
        ("Packed", NOTHING, "maybe()"),
        ("OfNull", chain("a"), "a(x)"),
        ("OfHigh", PAIR + A_OF.format("%s"), "b(x)"),
        ("OfHigh", PAIR + A_OF.format("%r"), "a(pair(x)#0)"),
        ("OnlyWide", chain("a"), "a(x)"),
        ("Unknown", chain("a"), "a(x)"),
        ("CToB", chain("c"), "b(x)"),
    ],
)
def test_a_rule(package, name, body, expected):
    assert used(rewritten(package, name, body)) == expected


def test_locations_and_supplements(package):
    ops = list(rewritten(package, "Placed", chain("a", "b")).walk())
    places = [str(op.location) for op in ops if op.name == "demo.c"]
    assert places == ['loc("new")', 'loc(fused<"why">["b", "a"])']
    ops = rewritten(package, "Marked", chain("a")).walk()
    assert [op.name for op in ops if "seen" in op.attributes] == ["demo.b"]


def test_a_rewrite_that_gives_up_leaves_nothing(package):
    module = function(package, chain("a", "sum"))
    before, patterns = package.to_text(module), patterns_of(package)
    assert not patterns.apply(module, [patterns.GivesUp()])
    assert package.to_text(module) == before


def test_a_rule_with_an_unknown_part_is_left_out_and_named(package):
    gaps = [g for g in package.output.unchecked if g.topic is Topic.PATTERN]
    assert [(gap.owner, gap.kind, gap.name) for gap in gaps] == [
        ("Unknown", "helper", "isLucky"),
        ("Aimless", "", ""),
        ("Untyped", "inference", "demo.c"),
        ("ValueAsAttribute", "", ""),
    ]
    assert gaps[-1].obstacle == "a conversion from Value to 'n'"
    names = {pattern.name for pattern in patterns_of(package).SETS["demo"]}
    assert len(names) == 20 and not names & {"Unknown", "Untyped"}


def test_a_native_supplies_a_function_or_a_whole_record(build, tmp_path, monkeypatch):
    (tmp_path / "lucky.py").write_text(
        "from xdsl.ir import SSAValue\n"
        "from tdgen.runtime import native\n"
        '@native.helper("isLucky")\n'
        "def is_lucky(value) -> bool: return value.index == 0\n"
        '@native.helper("Other")\n'
        "def other(value) -> SSAValue: return value.owner.args[1]\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    rules = """
        def Other : NativeCodeCall<"reinterpret(@$0)">;
        def Rule : Pat<(Demo_AOp $x), (Demo_BOp (Other $x)),
                       [(Constraint<CPred<"isLucky($0)">> $x)]>;"""
    package = build(OPS + rules, natives=(tmp_path / "lucky.py",))
    assert used(rewritten(package, "Rule", chain("a"))) == "b(y)"


def test_the_class_shows_its_rule(package):
    assert "(Demo_AddOp $x, $x)\n" in patterns_of(package).Twice.__doc__


GRAPH = """
func.func @f(%x: tensor<2xi32>, %t: !tfr.tensor) -> (tensor<2xi32>, tensor<2xi1>, tensor<f32>, !tfr.tensor) {
  %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %none = "tf.Const"() <{value = dense<0> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %0 = "tf.StopGradient"(%zero) : (tensor<i32>) -> tensor<i32>
  %1 = "tf.AddV2"(%0, %x) : (tensor<i32>, tensor<2xi32>) -> tensor<2xi32>
  %2 = "tf.Pad"(%1, %none) : (tensor<2xi32>, tensor<1x2xi32>) -> tensor<2xi32>
  %3 = "tf.Split"(%zero, %2) : (tensor<i32>, tensor<2xi32>) -> tensor<2xi32>
  %4 = "tf.Identity"(%3) : (tensor<2xi32>) -> tensor<2xi32>
  %5 = "tf.Identity"(%4) : (tensor<2xi32>) -> tensor<2xi32>
  %6 = "tf.StopGradient"(%5) : (tensor<2xi32>) -> tensor<2xi32>
  %7 = "tf.StopGradient"(%6) : (tensor<2xi32>) -> tensor<2xi32>
  %less = "tf.Less"(%x, %3) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %8 = "tf.CheckNumerics"(%one) <{message = "a"}> : (tensor<f32>) -> tensor<f32>
  %9 = "tf.CheckNumerics"(%8) <{message = "b"}> : (tensor<f32>) -> tensor<f32>
  %10 = "tfr.cast"(%t) : (!tfr.tensor) -> tensor<*xf32>
  %11 = "tfr.cast"(%10) : (tensor<*xf32>) -> !tfr.tensor
  %list = "tfr.build_list"(%11) : (!tfr.tensor) -> !tfr.tensor_list
  %first = arith.constant 0 : index
  %12 = tfr.get_element %list[%first] : (!tfr.tensor_list, index) -> !tfr.tensor
  return %7, %less, %9, %12 : tensor<2xi32>, tensor<2xi1>, tensor<f32>, !tfr.tensor
}"""


def test_our_tensorflow_patterns():
    module = generated.parse(GRAPH)
    tf_patterns.apply(module, tf_patterns.SETS["tf_patterns"])
    module.verify()
    names = " ".join(op.name for op in module.body.block.first_op.body.ops)
    assert names == (
        "tf.Const tf.Const tf.Identity tf.StopGradient tf.CheckNumerics func.return"
    )


def test_from_a_shell():
    command = [sys.executable, "-m", "generated", "-p"]
    pipeline = "apply-patterns{set=tf_patterns},canonicalize,tf-patterns"
    result = subprocess.run(
        [*command, pipeline],
        input=GRAPH,
        cwd=REPOSITORY,
        capture_output=True,
        text=True,
    )
    assert result.stdout.count('"tf.') == 5


def test_patterns_that_only_cpp_has_are_reported(build):
    package = build('def Demo_AOp : Demo_Op<"a"> { let hasCanonicalizer = 1; }')
    gaps = [(u.topic, u.kind, u.name) for u in package.output.unchecked]
    assert gaps == [("folder", "canonicalize", "demo.a")]
