"""The shipped natives that any dialect can use. docs/syntax.md has a user's own."""

import pytest

from tests.runtime.syntax.samples import assert_round_trip, read, refusal, shown

PRELUDE = """
include "mlir/IR/OpBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/FunctionInterfaces.td"
def Func_Dialect : Dialect { let name = "func"; }
"""
OPS = """
def FuncOp : Op<Func_Dialect, "func", [FunctionOpInterface, IsolatedFromAbove, OpAsmOpInterface]> {
  let arguments = (ins StrAttr:$sym_name, TypeAttr:$function_type, OptionalAttr<StrAttr>:$sym_visibility,
                       OptionalAttr<ArrayAttr>:$arg_attrs, OptionalAttr<ArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "func"; } }];
}
def ReturnOp : Op<Func_Dialect, "return", [Terminator]> { let assemblyFormat = "attr-dict"; }
def SliceOp : Op<Func_Dialect, "slice"> {
  let arguments = (ins Variadic<I32>:$values, DenseI64ArrayAttr:$constants);
  let assemblyFormat = "custom<DynamicIndexList>($values, $constants) attr-dict";
}
def TileOp : Op<Func_Dialect, "tile"> {
  let arguments = (ins Variadic<AnyType>:$values, DenseI64ArrayAttr:$constants, DenseBoolArrayAttr:$scalable);
  let assemblyFormat = [{
    custom<DynamicIndexList>($values, $constants, $scalable, type($values), "AsmParser::Delimiter::Paren")
    attr-dict
  }];
}
"""
DYNAMIC = -(2**63)


@pytest.fixture(scope="module")
def package(build):
    return build(OPS, prelude=PRELUDE)


def test_a_shipped_directive_is_kept_where_the_project_defines_none(package):
    assert "Directive(" not in package.output.files["func/ops.py"]


# fmt: off
@pytest.mark.parametrize(("custom", "generic"), [
    ("func.func private @f(i32 {x.a}, f32) -> (i1 {x.b}) attributes {c}",
     '"func.func"() <{arg_attrs = [{x.a}, {}], function_type = (i32, f32) -> i1, res_attrs = [{x.b}], sym_name = "f", sym_visibility = "private"}> ({\n}) {c} : () -> ()'),
    ("func.func @f(%x: i32) {\n  return\n}",
     '"func.func"() <{function_type = (i32) -> (), sym_name = "f"}> ({\n^bb0(%x: i32):\n  "func.return"() : () -> ()\n}) : () -> ()'),
    ("func.slice [1, %i, -2]",
     f'"func.slice"(%i) <{{constants = array<i64: 1, {DYNAMIC}, -2>}}> : (i32) -> ()'),
    ("func.tile ([4], %f : f32)",
     f'"func.tile"(%f) <{{constants = array<i64: 4, {DYNAMIC}>, scalable = array<i1: true, false>}}> : (f32) -> ()'),
])
# fmt: on
def test_round_trip(package, custom, generic):
    assert_round_trip(package, custom, generic)


# fmt: off
@pytest.mark.parametrize("generic", [
    '"func.slice"(%i) <{constants = array<i64: 1>}> : (i32) -> ()',
    '"func.func"() <{function_type = i32, sym_name = "f"}> ({\n}) : () -> ()',
    '"func.func"() <{arg_attrs = [{}], function_type = (i32) -> (), sym_name = "f"}> ({\n}) : () -> ()',
    '"func.func"() <{function_type = () -> (), sym_name = "f"}> ({\n^bb0(%x: i32):\n  func.return\n}) : () -> ()',
])
# fmt: on
def test_what_would_not_read_back_stays_generic(package, generic):
    assert shown(read(package, generic)) == generic


@pytest.mark.parametrize(
    ("text", "message", "column"),
    [
        ("func.func @f() {}", "expected non-empty function body", 16),
        ("func.func @f(%a: i1, i1)", "expected SSA identifier", 22),
        (
            'func.func @f() attributes {sym_name = "g"}',
            "'sym_name' is an inferred attribute and should not be specified in the"
            " explicit attribute dictionary",
            16,
        ),
        ("func.slice [[1]]", "no entry of this list can be scalable", 12),
    ],
)
def test_a_mistake_is_a_located_error(package, text, message, column):
    assert refusal(package, text) == (message, column)


def test_a_declarative_format_goes_before_a_shipped_native(build):
    text = 'def FuncOp : Op<Func_Dialect, "func"> { let assemblyFormat = "`go` attr-dict"; }'
    package = build(text, prelude=PRELUDE)
    assert_round_trip(package, "func.func go", '"func.func"() : () -> ()')


def test_a_fixed_type_does_not_count_inferred_results(build):
    package = build("""include "mlir/Interfaces/InferTypeOpInterface.td"
        def FlagsOp : Demo_Op<"flags", [InferTypeOpInterface]> {
          let results = (outs Variadic<I1>:$flags);
          let assemblyFormat = "attr-dict";
        }""")
    assert '@native.inference("demo.flags")' in refusal(package, "demo.flags")[0]


def test_an_implied_type_takes_the_class_that_the_context_has(build):
    package = build("""include "mlir/IR/AttrTypeBase.td"
        def PDL : Dialect { let name = "pdl"; let cppNamespace = "::pdl"; }
        def Handle : TypeDef<PDL, "Value"> { let mnemonic = "value"; }
        def CopyOp : Demo_Op<"copy"> {
          let arguments = (ins Handle:$a);
          let results = (outs Handle:$r);
          let assemblyFormat = "$a attr-dict";
        }""")
    text = """%v = "test.op"() : () -> !pdl.value
%w = demo.copy %v
"test.op"(%w) : (!pdl.value) -> ()"""
    assert shown(read(package, text)) == text
