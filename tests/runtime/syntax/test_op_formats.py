"""Each part of a declarative format, in both directions."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xdsl.dialects.builtin import StringAttr, i32
from xdsl.utils.exceptions import ParseError, VerifyException

from tests.runtime.syntax.samples import assert_round_trip, read, refusal, shown
from tests.support import CASES, printed, values

OPS = r"""
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
class F<string name, dag given, string format, list<Trait> traits = []> : Demo_Op<name, traits> {
  let arguments = given;
  let assemblyFormat = format;
}
def Side : I32EnumAttr<"Side", "", [I32EnumAttrCase<"left", 0>, I32EnumAttrCase<"far", 1, "far right">]>;
def Bits : I32BitEnumAttr<"Bits", "", [I32BitEnumAttrCaseBit<"r", 0>, I32BitEnumAttrCaseBit<"w", 1>]>;
def Hue : I32EnumAttr<"Hue", "", [I32EnumAttrCase<"red", 0>]> { let genSpecializedAttr = 0; }
def HueAttr : EnumAttr<Demo_Dialect, Hue, "hue"> { let assemblyFormat = "`<` $value `>`"; }
def Box : TypeDef<Demo_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "unsigned":$size);
  let assemblyFormat = "`<` $size `>`";
}

def SpacesOp : F<"spaces", (ins I32:$a), "`(` $a `)` `` `->` `[` `]` ` ` `,` `to` `<` `>` `\\n` `end` attr-dict">;
def NumbersOp : F<"numbers", (ins I8Attr:$n, F32Attr:$x, BoolAttr:$on, DenseI64ArrayAttr:$all), "$n $x $on $all attr-dict">;
def NamesOp : F<"names", (ins SymbolNameAttr:$name, FlatSymbolRefAttr:$to, TypeAttr:$of, AnyAttr:$any), "$name $to $of $any attr-dict">;
def EnumsOp : F<"enums", (ins Side:$side, Bits:$bits, HueAttr:$hue, HueAttr:$full), "$side $bits $hue qualified($full) attr-dict">;
def DefaultsOp : F<"defaults", (ins DefaultValuedAttr<I64Attr, "3">:$a, DefaultValuedAttr<I64Attr, "4">:$b,
                               DefaultValuedOptionalAttr<I64Attr, "5">:$c), "(`a` $a^)? attr-dict">;
def FlagOp : F<"flag", (ins UnitAttr:$on), "(`on` $on^) : (`off`)? attr-dict-with-keyword">;
def InvertedOp : F<"inverted", (ins Optional<I32>:$a), "(`none`) : ($a^)? attr-dict">;
def PairOp : F<"pair", (ins Optional<I32>:$a, Variadic<AnyType>:$b), "(`with` $a^ `[` $b `]` type($b))? attr-dict", [AttrSizedOperandSegments]>;
def RowsOp : F<"rows", (ins VariadicOfVariadic<AnyType, "sizes">:$rows, DenseI32ArrayAttr:$sizes), "$rows attr-dict `:` type($rows)">;
def ClausesOp : F<"clauses", (ins Optional<I32>:$by, UnitAttr:$fast), "oilist(`by` $by | `fast` $fast) attr-dict">;
def MaybeOp : F<"maybe", (ins Optional<I32>:$a), "$a attr-dict">;
def PropsOp : F<"props", (ins I64Prop:$n, StringProp:$s, BoolProp:$on, UnitProp:$u, OptionalProp<I32Prop>:$o,
                         ArrayProp<I32Prop>:$list, DefaultValuedProp<I32Prop, "1">:$rest),
                "$n $s $on (`u` $u^)? $o $list prop-dict attr-dict">;
def KeyedOp : F<"keyed", (ins I8Attr:$n, OptionalAttr<DenseI64ArrayAttr>:$all, OptionalAttr<Side>:$side, OptionalAttr<AnyAttr>:$any, UnitAttr:$on), "prop-dict attr-dict">;
let results = (outs Variadic<AnyType>:$out) in
def CallOp : F<"call", (ins I32:$a, Variadic<AnyType>:$rest), "`(` operands `)` attr-dict `:` functional-type(operands, results)">;
let results = (outs Box:$a, Box:$b) in
def BoxesOp : F<"boxes", (ins), "attr-dict type($a) `,` qualified(type($b))">;
let results = (outs AnyType:$out) in {
  def AddOp : F<"add", (ins AnyType:$a, AnyType:$b), "$a `,` $b attr-dict `:` type($out)", [SameOperandsAndResultType]>;
  def ConstOp : F<"const", (ins TypedAttrInterface:$value), "attr-dict $value", [AllTypesMatch<["value", "out"]>]>;
  def TestOp : F<"test", (ins AnyType:$a), "$a attr-dict `:` type($a)",
                 [TypesMatchWith<"is a mask", "a", "out", "::getI1SameShape($_self)">]>;
  def GuessOp : F<"guess", (ins), "attr-dict", [DeclareOpInterfaceMethods<InferTypeOpInterface>]>;
}
def EndOp : F<"end", (ins Variadic<I32>:$a), "attr-dict (`(` $a^ `)`)?", [Terminator]>;
def ScopeOp : F<"scope", (ins), "$body (`else` $other^)? attr-dict", [SingleBlockImplicitTerminator<"EndOp">, OpAsmOpInterface]> {
  let regions = (region AnyRegion:$body, AnyRegion:$other);
  let extraClassDeclaration = [{ static ::llvm::StringRef getDefaultDialect() { return "demo"; } }];
}
let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$rest) in
def JumpOp : F<"jump", (ins), "$first `or` $rest attr-dict", [Terminator]>;
def TwistOp : F<"twist", (ins I32:$a), "custom<Twist>($a) attr-dict">;
def ByHandOp : Demo_Op<"by_hand"> { let hasCustomAssemblyFormat = 1; }
def PlainOp : Demo_Op<"plain">;
"""


@pytest.fixture(scope="module")
def package(build):
    return build(OPS)


# fmt: off
FORMS = [
    ("demo.spaces(%i)-> [] , to<>\n end", '"demo.spaces"(%i) : (i32) -> ()'),
    ("demo.numbers -3 1.500000e+00 true [1, 2]",
     '"demo.numbers"() <{all = array<i64: 1, 2>, n = -3 : i8, on = true, x = 1.500000e+00 : f32}> : () -> ()'),
    ('demo.names @"a b" @c i32 7 : i16',
     '"demo.names"() <{any = 7 : i16, name = "a b", of = i32, to = @c}> : () -> ()'),
    ('demo.enums "far right" "r|w" <red> #demo.hue<red>',
     '"demo.enums"() <{bits = 3 : i32, full = #demo.hue<red>, hue = #demo.hue<red>, side = 1 : i32}> : () -> ()'),
    ("demo.defaults", '"demo.defaults"() <{a = 3 : i64, b = 4 : i64}> : () -> ()'),
    ("demo.defaults a 1 {b = 2 : i64, c = 5 : i64, z}",
     '"demo.defaults"() <{a = 1 : i64, b = 2 : i64, c = 5 : i64}> {z} : () -> ()'),
    ("demo.flag on attributes {z}", '"demo.flag"() <{on}> {z} : () -> ()'),
    ("demo.flag off", '"demo.flag"() : () -> ()'),
    ("demo.inverted none", '"demo.inverted"() : () -> ()'),
    ("demo.inverted %i", '"demo.inverted"(%i) : (i32) -> ()'),
    ("demo.pair with %i[%j, %f] i32, f32",
     '"demo.pair"(%i, %j, %f) <{operandSegmentSizes = array<i32: 1, 2>}> : (i32, i32, f32) -> ()'),
    ("demo.rows (%i, %f), (), (%b) : (i32, f32), (), (i1)",
     '"demo.rows"(%i, %f, %b) <{sizes = array<i32: 2, 0, 1>}> : (i32, f32, i1) -> ()'),
    ("demo.clauses by %i fast", '"demo.clauses"(%i) <{fast}> : (i32) -> ()'),
    ('demo.props 1 "s" false u 2 [3, 4] <{rest = 5 : i32}>',
     '"demo.props"() <{list = [3 : i32, 4 : i32], n = 1 : i64, o = [2 : i32], on = false, rest = 5 : i32, s = "s", u}> : () -> ()'),
    ("%x, %y = demo.call(%i, %f) : (i32, f32) -> (i1, f32)",
     '%x, %y = "demo.call"(%i, %f) : (i32, f32) -> (i1, f32)'),
    ("%x = demo.call(%i) : (i32) -> (() -> i1)", '%x = "demo.call"(%i) : (i32) -> (() -> i1)'),
    ("%x, %y = demo.boxes <1>, !demo.box<2>", '%x, %y = "demo.boxes"() : () -> (!demo.box<1>, !demo.box<2>)'),
    ("%x = demo.add %i, %j : i32", '%x = "demo.add"(%i, %j) : (i32, i32) -> i32'),
    ("%x = demo.const 4 : index", '%x = "demo.const"() <{value = 4 : index}> : () -> index'),
    ("%x = demo.test %f : f32", '%x = "demo.test"(%f) : (f32) -> i1'),
    ("demo.scope {\n}", '"demo.scope"() ({\n  "demo.end"() : () -> ()\n}, {\n}) : () -> ()'),
    ("demo.scope {\n  flag off\n} else {\n  end(%i)\n}",
     '"demo.scope"() ({\n  "demo.flag"() : () -> ()\n  "demo.end"() : () -> ()\n}, {\n  "demo.end"(%i) : (i32) -> ()\n}) : () -> ()'),
    ('"test.op"() ({\n  demo.jump ^a or ^a, ^a\n^a:\n  demo.end\n}) : () -> ()',
     '"test.op"() ({\n  "demo.jump"() [^a, ^a, ^a] : () -> ()\n^a:\n  "demo.end"() : () -> ()\n}) : () -> ()'),
]
# fmt: on


@pytest.mark.parametrize(("custom", "generic"), FORMS)
def test_round_trip(package, custom, generic):
    assert_round_trip(package, custom, generic)


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ("demo.clauses fast by %i", "demo.clauses by %i fast"),
        ("%x = demo.add %i // why\n ,%j:i32", "%x = demo.add %i, %j : i32"),
        ("demo.defaults a 3", "demo.defaults"),
        (
            "demo.keyed <on, n = 3, all = [1], side = left, any = 2 : i16>",
            "demo.keyed <{all = array<i64: 1>, any = 2 : i16, n = 3 : i8, on, side = 0 : i32}>",
        ),
        ("demo.numbers 255 0x7F800000 false []", "demo.numbers -1 0x7F800000 false []"),
        (
            'demo.enums "left" r #demo.hue<red> #demo.hue<red>',
            "demo.enums left r <red> #demo.hue<red>",
        ),
        ("demo.scope { demo.end }", "demo.scope {\n}"),
        (
            "%x:2 = demo.call(%i) : (i32) -> (i32, i32)\ndemo.inverted %x#1",
            "%x, %x_1 = demo.call(%i) : (i32) -> (i32, i32)\ndemo.inverted %x_1",
        ),
    ],
)
def test_other_spellings(package, written, canonical):
    assert shown(read(package, written)) == canonical


@pytest.mark.parametrize(
    "generic",
    [
        # It does not verify.
        '%x = "demo.add"(%i, %f) : (i32, f32) -> i32',
        '%x = "demo.add"(%i) : (i32) -> i32',
        '"demo.numbers"() : () -> ()',
        '"demo.flag"() <{stray}> : () -> ()',
        # The group that holds `b` is absent.
        '"demo.pair"(%i) <{operandSegmentSizes = array<i32: 0, 1>}> : (i32) -> ()',
        # MLIR cannot read an empty list of types.
        '"demo.pair"(%i) <{operandSegmentSizes = array<i32: 1, 0>}> : (i32) -> ()',
        # `%x` would be taken for its operand.
        '"demo.maybe"() : () -> ()\n%x = "test.op"() : () -> i32',
        # It would gain a block.
        '"demo.scope"() ({\n}, {\n}) : () -> ()',
        '"demo.twist"(%i) : (i32) -> ()',
        '"demo.by_hand"() : () -> ()',
        '%x = "demo.guess"() : () -> i32',
    ],
)
def test_what_would_not_read_back_stays_generic(package, generic):
    assert shown(read(package, generic)) == generic


def test_only_the_op_at_fault_is_generic(package):
    text = 'demo.scope {\n  %x = "demo.add"(%i, %f) : (i32, f32) -> i32\n  flag on\n}'
    module = read(package, text)
    assert shown(module) == text
    with pytest.raises(VerifyException) as caught:
        module.verify()
    assert '%x = "demo.add"(%i, %f)' in "".join(caught.value.__notes__)


def test_an_inherent_name_among_the_attributes_stays_there(package):
    op = package.demo.MaybeOp(a=values(i32)[0])
    flag = package.demo.FlagOp()
    flag.attributes["on"] = StringAttr("x")
    assert printed(op) == "demo.maybe %0"
    assert printed(flag) == '"demo.flag"() {on = "x"} : () -> ()'


GENERIC = "; or write it in generic form"


# fmt: off
@pytest.mark.parametrize(("text", "message", "column"), [
    ("%x = demo.add %i %j : i32", "expected ','", 18),
    ("%x = demo.add %i, : i32", "expected SSA operand", 19),
    ("%x = demo.add %i, %f : i32", "use of value '%f' expects different type than prior uses: 'i32' vs 'f32'", 19),
    ("demo.numbers 300 1.0 true []", "300 is out of range for i8", 14),
    ('demo.names @a @b i1 "' + "x" * 99, "End of file reached before closing string literal.", 21),
    ("demo.enums up", "expected Side to be one of: left, far right", 12),
    ("demo.clauses fast fast", "the 'fast' clause appears twice", 19),
    ("demo.defaults a 1 {a = 2}", "'a' is given twice", 15),
    ("demo.pair with %i[%j] i32, i32", "expected 1 type for 'b', but got 2", 11),
    ("demo.call(%i) : (i32, i32) -> ()", "expected 1 operand type, but got 2", 10),
    ("demo.call() : () -> ()", "expected 1 operand, but got 0", 10),
    ("demo.call(%i) : i32", "expected a function type", 17),
    ('%x = demo.const []', "cannot infer the type of 'out' from the others", 17),
    ('demo.props 1 "" true none [] <{odd}>', "unknown key 'odd' among the properties", 30),
    ("demo.twist %i", f"""the custom form of 'demo.twist' needs @native.directive("Twist"){GENERIC}""", 6),
    ("demo.by_hand x", f"""the custom form of 'demo.by_hand' needs @native.syntax("demo.by_hand"){GENERIC}""", 6),
    ("demo.guess x", f"""the custom form of 'demo.guess' needs @native.inference("demo.guess"){GENERIC}""", 6),
    ("demo.plain x", "'demo.plain' has no custom form; write it in generic form", 6),
])
# fmt: on
def test_a_mistake_is_a_located_error(package, text, message, column):
    assert refusal(package, text) == (message, column)


@settings(max_examples=300)
@given(st.sampled_from(FORMS), st.data())
def test_damaged_text_is_refused_or_round_trips(package, forms, data):
    text = forms[0]
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.sampled_from(["", " ", ",", "%i", "9999", "{", "(", '"', "x"]))
    try:
        module = read(
            package, text[:start] + patch + text[start + data.draw(st.integers(0, 3)) :]
        )
    except ParseError:
        return
    again = read(package, shown(module))
    assert shown(again, generic=True) == shown(module, generic=True)


def test_each_class_shows_its_format(build):
    both = build("""
        foreach n = ["a", "b"] in def Demo_ # n # Op : Demo_Op<n> {
          let arguments = (ins I32:$x);
          let assemblyFormat = "$x attr-dict";
        }""")
    assert both.output.files["demo/ops.py"].count('"""$x attr-dict"""') == 2
    assert shown(read(both, "demo.a %i demo.b %j")) == "demo.a %i\ndemo.b %j"


# fmt: off
@pytest.mark.parametrize(("case", "custom", "generic"), [
    ("assembly_format_forms",
     'signpost.point at %i {miles = 3 : i64}\nsignpost.paint hue "red" coats 2',
     '"signpost.point"(%i) <{miles = 3 : i64}> : (i32) -> ()\n"signpost.paint"() <{coats = 2 : i64, hue = "red"}> : () -> ()'),
    ("keyword_names",
     "%x = ferry.cross %i, %j 4 {\n} attributes {async}",
     '%x = "ferry.cross"(%i, %j) <{async, lambda = 4 : i64}> ({\n}) : (i32, i32) -> i32'),
])
# fmt: on
def test_cases(build, case, custom, generic):
    assert_round_trip(
        build((CASES / f"{case}.td").read_text(), prelude=""), custom, generic
    )
