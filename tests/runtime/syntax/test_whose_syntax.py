"""Which syntax an op gets, of those that its definition and natives offer."""

from itertools import count

import pytest
from msgspec.structs import astuple
from xdsl.utils.exceptions import ParseError

from tdgen.emit.output import Topic
from tdgen.support.diagnostics import TdgenError
from tests.runtime.definitions.reading import read as read_attribute
from tests.runtime.syntax.samples import read, shown

_serial = count()
OPS = """
include "mlir/Interfaces/FunctionInterfaces.td"
class Tool<string name> : Demo_Op<name> { let arguments = (ins I32:$value); }
def Demo_SawOp : Tool<"saw"> { let hasCustomAssemblyFormat = 1; }
def Demo_AwlOp : Tool<"awl"> { let assemblyFormat = "`into` $value attr-dict"; }
def Demo_AxeOp : Tool<"axe">;

class Sized<string name> : TypeDef<Demo_Dialect, name> {
  let mnemonic = !tolower(name);
  let parameters = (ins "int":$size);
  let hasCustomAssemblyFormat = 1;
}
def Nail : Sized<"Nail">;
def Bolt : Sized<"Bolt">;
def Grit : AttrDef<Demo_Dialect, "Grit"> {
  let mnemonic = "grit";
  let parameters = (ins "int":$size, DefaultValuedParameter<"int", "kSheets">:$sheets);
  let hasCustomAssemblyFormat = 1;
}

def Signature : TypeDef<Demo_Dialect, "Signature"> { let mnemonic = "signature"; }
class Callable<string name, Type type> : Demo_Op<name, [FunctionOpInterface]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<type>:$function_type);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def Demo_UsualOp : Callable<"usual", FunctionType>;
def Demo_NamedOp : Callable<"named", FunctionType> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$signature);
}
def Demo_OddOp : Callable<"odd", Signature>;
"""


@pytest.fixture
def with_natives(build, tmp_path, monkeypatch):
    def with_natives(text, td=OPS):
        file = tmp_path / f"whose_syntax_{next(_serial)}.py"
        file.write_text(f"from tdgen.runtime import native\n{text}")
        monkeypatch.syspath_prepend(tmp_path)
        return build(td, natives=(file,))

    return with_natives


def lacking_syntax(package):
    gaps = package.output.unchecked
    return {gap.owner for gap in gaps if gap.topic is Topic.SYNTAX}


def test_a_function_has_the_usual_syntax_unless_its_type_is_its_own(build):
    package = build(OPS)
    text = "demo.usual private @f(i32) -> f32"
    assert shown(read(package, text)) == text
    assert lacking_syntax(package) == {
        "demo.saw",
        "demo.named",
        "demo.odd",
        "!demo.nail",
        "!demo.bolt",
        "#demo.grit",
    }
    with pytest.raises(ParseError, match='needs @native.syntax\\("demo.named"'):
        read(package, "demo.named private @f()")


def test_a_function_that_requires_more_is_read_so_but_printed_generically(build):
    package = build(OPS + """
def Demo_PortedOp : Callable<"ported", FunctionType> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       I64Attr:$ports);
}""")
    op = read(package, "demo.ported private @f(i32) attributes {ports = 1}")
    assert shown(op).startswith(
        '"demo.ported"() <{function_type = (i32) -> (), ports = 1'
    )
    assert "demo.ported" in lacking_syntax(package)


def test_a_native_for_a_class_leaves_an_ops_format_alone(with_natives):
    package = with_natives("""
from xdsl.dialects.builtin import i32

@native.syntax("Tool")
class Tool:
    def parse(parser, op_class):
        return op_class(parser.resolve_operand(parser.parse_unresolved_operand(), i32))

    def print(printer, op):
        printer.print_string(" ")
        printer.print_operand(op.value)
""")
    text = "demo.saw %i\ndemo.awl into %i"
    assert shown(read(package, text)) == text


def test_a_format_for_an_op_comes_before_one_for_its_class(with_natives):
    package = with_natives("""
native.format("Tool", "`on` $value attr-dict")
native.format("demo.saw", "`through` $value attr-dict")
""")
    text = "demo.saw through %i\ndemo.axe on %i\ndemo.awl into %i"
    assert shown(read(package, text)) == text
    assert "demo.saw" not in lacking_syntax(package)


def test_a_format_for_an_op_replaces_its_own(with_natives):
    package = with_natives('native.format("demo.awl", "$value `?` attr-dict")')
    assert shown(read(package, "demo.awl %i ?")) == "demo.awl %i ?"


def test_a_format_for_types_and_attributes(with_natives):
    package = with_natives("""
native.format("Sized", "`<` $size `mm` `>`")
native.format("!demo.bolt", "`<` `m` $size `>`")
native.format("#demo.grit", "`<` $size `>`")

@native.helper("kSheets")
def sheets(): return 10
""")
    demo = package.demo
    for text, value in {
        "!demo.nail<4 mm>": demo.NailType(4),
        "!demo.bolt<m 8>": demo.BoltType(8),
        "#demo.grit<80>": demo.GritAttr(80, sheets=10),
    }.items():
        assert (str(value), read_attribute(package, text)) == (text, value)
    with pytest.raises(Exception, match="the format has no place for all of"):
        str(demo.GritAttr(80, sheets=3))


def test_an_unknown_default_of_a_parameter_is_reported(build):
    gaps = build(OPS).output.unchecked
    assert [(g.owner, g.name) for g in gaps if g.topic is Topic.DEFAULT] == [
        ("#demo.grit", "kSheets")
    ]


@pytest.mark.parametrize(
    ("text", "place", "message"),
    [
        (
            'native.format("demo.saw", "$valve attr-dict")',
            "$valve",
            "'demo.saw' has no argument",
        ),
        (
            'native.format("!demo.nail", "`<` $sighs `>`")',
            "$sighs",
            "there is no parameter 'sighs'",
        ),
        (
            'native.format("demo.sew", "attr-dict")',
            "native.f",
            "nothing in the input takes the syntax 'demo.sew'",
        ),
        (
            'native.format("demo.saw")',
            "native.f",
            "native.format takes an owner and a format",
        ),
        (
            '@native.format("demo.saw", "attr-dict")\ndef f(): ...',
            "native.f",
            "native.format must be a statement",
        ),
        (
            'native.format("Tool", "$value attr-dict")\nnative.format(\'Tool\', "operands attr-dict")',
            "native.format('",
            "the syntax 'Tool' is bound twice",
        ),
    ],
)
def test_a_mistake_is_an_error_in_the_natives_file(with_natives, text, place, message):
    with pytest.raises(TdgenError) as caught:
        with_natives(text)
    source, offset = astuple(caught.value.location)
    assert caught.value.message.startswith(message)
    assert source.path.endswith(".py") and source.text.startswith(place, offset)


@pytest.mark.parametrize(("having", "word"), [("$value", "fits"), ("$edge", "any")])
def test_a_native_that_fits_the_definition_comes_first(with_natives, having, word):
    package = with_natives(f"""
@native.syntax("demo.saw")
class Any:
    word = "any"
    @classmethod
    def print(cls, printer, op): printer.print_string(" " + cls.word)
@native.syntax("demo.saw", having="{having}")
class Fitting(Any):
    word = "fits"
""")
    text = '%0 = "test.op"() : () -> i32 "demo.saw"(%0) : (i32) -> ()'
    assert f"demo.saw {word}" in shown(read(package, text))
