"""Which syntax an op gets, of those that its definition and natives offer."""

from itertools import count

import pytest

from tdgen.emit.output import Topic
from tests.runtime.syntax.samples import read, shown

_serial = count()
OPS = """
include "mlir/Interfaces/FunctionInterfaces.td"
class Tool<string name> : Demo_Op<name> { let arguments = (ins I32:$value); }
def Demo_SawOp : Tool<"saw"> { let hasCustomAssemblyFormat = 1; }
def Demo_AwlOp : Tool<"awl"> { let assemblyFormat = "`into` $value attr-dict"; }
def Demo_AxeOp : Tool<"axe">;

def Signature : TypeDef<Demo_Dialect, "Signature"> { let mnemonic = "signature"; }
class Callable<string name, Type type> : Demo_Op<name, [FunctionOpInterface]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<type>:$function_type);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def Demo_UsualOp : Callable<"usual", FunctionType>;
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
    return [gap.owner for gap in package.output.unchecked if gap.topic is Topic.SYNTAX]


def test_a_function_has_the_usual_syntax_unless_its_type_is_its_own(build):
    package = build(OPS)
    text = "demo.usual private @f(i32) -> f32"
    assert shown(read(package, text)) == text
    assert lacking_syntax(package) == ["demo.saw", "demo.odd"]


def test_a_native_for_a_class_leaves_an_ops_format_alone(with_natives):
    package = with_natives("""
@native.syntax("Tool")
class Tool:
    def parse(parser, op_class):
        return op_class(parser.parse_operand())

    def print(printer, op):
        printer.print_string(" ")
        printer.print_operand(op.value)
""")
    text = "demo.saw %i\ndemo.awl into %i"
    assert shown(read(package, text)) == text
