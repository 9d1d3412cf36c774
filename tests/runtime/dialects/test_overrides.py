"""Shipped natives heed what an op's definition overrides, and what shares their names."""

import pytest

from tests.support import parse, printed

PRELUDE = """
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
def Den : Dialect { let name = "den"; }
def Llvm : Dialect { let name = "llvm"; let cppNamespace = "::mlir::LLVM"; }
def Sparse : Dialect { let name = "sparse_tensor"; let cppNamespace = "::mlir::sparse_tensor"; }
"""
OPS = """
def Den_ImportOp : Op<Den, "import", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let extraClassDeclaration = [{
    bool isDeclaration() { return true; }
    ::mlir::SymbolTable::Visibility getVisibility() {
      return ::mlir::SymbolTable::Visibility::Nested;
    }
  }];
}
def Den_FuncOp : Op<Den, "func",
    [NoTerminator, DeclareOpInterfaceMethods<FunctionOpInterface, ["verifyBody"]>]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type);
  let regions = (region AnyRegion:$body);
}
def Shade : I64EnumAttr<"Shade", "", [I64EnumAttrCase<"Open", 0, "">, I64EnumAttrCase<"Dim", 1, "dim">]>;
def Den_LampOp : Op<Den, "lamp"> {
  let arguments = (ins DefaultValuedAttr<Shade, "Shade::Open">:$shade, SymbolNameAttr:$label);
  let assemblyFormat = "($shade^)? $label attr-dict";
}

def Llvm_FuncOp : Op<Llvm, "func">;

def Sparse_SpanType : TypeDef<Sparse, "Span"> {
  let mnemonic = "span";
  let parameters = (ins "uint64_t":$loLvl, "uint64_t":$hiLvl);
  let assemblyFormat = "`<` custom<LevelRange>($loLvl, $hiLvl) `>`";
}
def Sparse_TakeOp : Op<Sparse, "take"> {
  let arguments = (ins IndexAttr:$loLvl, IndexAttr:$hiLvl);
  let results = (outs AnyType:$span);
  let assemblyFormat = "custom<LevelRange>($loLvl, $hiLvl) attr-dict `:` type($span)";
}
"""


@pytest.fixture(scope="module")
def package(build):
    return build(OPS, prelude=PRELUDE)


def test_a_symbol_has_the_visibility_that_it_gives(package):
    op = package.parse('"den.import"() <{sym_name = "a"}> : () -> ()').ops.first
    assert (op.is_public(), op.is_private(), op.is_nested()) == (False, False, True)


def test_a_function_that_declares_its_own_check_escapes_the_usual(package):
    signature = '<{sym_name = "f", function_type = (i32) -> ()}>'
    module = package.parse(f'"den.func"() {signature} ({{ ^a(%a: f32): }}) : () -> ()')
    assert str(module.ops.first.body.block.args[0].type) == "f32"


def test_an_empty_keyword_does_not_open_a_group(package):
    module = package.parse("den.lamp @a den.lamp dim @b")
    assert [op.shade.value.data for op in module.ops] == [0, 1]


def test_a_shipped_type_stays_beside_an_op_of_its_name(package):
    text = '"llvm.func"() {type = !llvm.func<i8 (i32)>} : () -> ()'
    assert str(package.parse(text).ops.first.attributes["type"].returnType) == "i8"


def test_a_type_and_an_op_each_get_their_directive_of_one_name(package):
    module = package.parse("%0 = sparse_tensor.take 1 to 3 : !sparse_tensor.span<2>")
    op = module.ops.first
    assert (str(op.hiLvl), op.span.type.hiLvl) == ("3 : index", 3)


NAMESAKES = """
def Smt : Dialect { let name = "smt"; let cppNamespace = "::my::smt"; }
def Acc : Dialect { let name = "acc"; let cppNamespace = "::mlir::acc"; }
let hasCustomAssemblyFormat = 1 in {
  def Smt_EqOp : Op<Smt, "eq">, Arguments<(ins I64, I64)>, Results<(outs I1)>;
}
def Acc_CountOp : Op<Acc, "count"> {
  let arguments = (ins I64Attr:$n);
  let assemblyFormat = "custom<Var>($n) attr-dict";
}
"""
UNTRANSLATED = """
namespace mlir::acc {
ParseResult parseVar(OpAsmParser &parser, IntegerAttr &n) { return elsewhere(parser, n); }
void printVar(OpAsmPrinter &printer, Operation *, IntegerAttr n) { elsewhere(printer, n); }
}
"""


def test_shipped_syntax_does_not_garble_what_only_shares_its_name(build_with_cpp):
    package = build_with_cpp(NAMESAKES, UNTRANSLATED)
    text = """%0 = "test.op"() : () -> i64
  %1 = "smt.eq"(%0, %0) : (i64, i64) -> i1
  "acc.count"() <{n = 3 : i64}> : () -> ()"""
    assert text in printed(parse(package, text))
