"""Ways of writing parsers and verifiers that projects outside MLIR have."""

import pytest
from xdsl.utils.exceptions import ParseError, VerifyException

OPS = """
include "mlir/IR/AttrTypeBase.td"

def Demo_Len : TypeDef<Demo_Dialect, "Len"> { let mnemonic = "len"; }
def Demo_Text : TypeDef<Demo_Dialect, "Text"> {
  let mnemonic = "text";
  let parameters = (ins "LenType":$size);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    using LenType = int64_t;
    static LenType usual() { return 8; }
  }];
}
def Demo_Int : AttrDef<Demo_Dialect, "Int"> {
  let mnemonic = "int";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, "int64_t":$bits);
  let assemblyFormat = "`<` custom<Units>($bits, ref($type)) `>`";
}
def Demo_AddOp : Demo_Op<"add", [Commutative]> {
  let arguments = (ins AnyType, AnyType);
  let results = (outs AnyType);
}
def Demo_EndOp : Demo_Op<"end", [Terminator]>;
class Custom<string name> : Demo_Op<name> { let hasCustomAssemblyFormat = 1; }
def Demo_FoldOp : Custom<"fold"> { let regions = (region AnyRegion:$body); }
def Demo_MakeOp : Custom<"make"> { let results = (outs AnyType:$made); }
def Demo_PickOp : Custom<"pick"> {
  let arguments = (ins Variadic<Index>:$values, DenseI64ArrayAttr:$numbers);
}
def Demo_SideOp : Custom<"side"> { let arguments = (ins I64Attr:$side); }
def Demo_AskOp : Demo_Op<"ask"> {
  let arguments = (ins AnyType:$value);
  let hasVerifier = 1;
}
"""

HEADER = """
#define DEMO_CHECK(x) if (mlir::failed(x)) return {}
#define DEMO_EXPECT_LESS(parser) DEMO_CHECK(parser.parseLess())
"""

CPP = """
#include "Macros.h"
using namespace mlir;
namespace demo {
Type TextType::parse(AsmParser &parser) {
  DEMO_EXPECT_LESS(parser);
  std::optional<int64_t> size = *FieldParser<std::optional<int64_t>>::parse(parser);
  DEMO_CHECK(parser.parseGreater());
  return get(parser.getContext(), size.value_or(usual()));
}
void TextType::print(AsmPrinter &p) const { p << "<" << getSize() << ">"; }

ParseResult parseUnits(AsmParser &parser, int64_t &bits, Type type) {
  struct { StringRef word; int64_t size; } units[] = {{"one", 1}, {"two", 2}};
  for (auto &unit : units)
    if (succeeded(parser.parseOptionalKeyword(unit.word)))
      bits = unit.size * type.getIntOrFloatBitWidth();
  return success();
}
void printUnits(AsmPrinter &p, int64_t bits, Type type) {
  p << (bits == type.getIntOrFloatBitWidth() ? "one" : "two");
}

static void append(OpBuilder &builder, Location at, StringRef name, ValueRange given) {
  OperationState state(at, name);
  state.addOperands(given);
  if (!given.empty()) state.addTypes(given[0].getType());
  builder.create(state);
}
ParseResult FoldOp::parse(OpAsmParser &parser, OperationState &result) {
  FailureOr<OperationName> name = parser.parseCustomOperationName();
  if (!name->hasTrait<OpTrait::NOperands<2>::Impl>() ||
      !name->hasTrait<OpTrait::IsCommutative>())
    return parser.emitError(parser.getNameLoc(), "no binary op");
  Block &block = result.addRegion()->emplaceBlock();
  OpBuilder builder = OpBuilder::atBlockEnd(&block);
  Value x = block.addArgument(builder.getF32Type(), result.location);
  append(builder, result.location, name->getStringRef(), {x, x});
  append(builder, result.location, "demo.end", {});
  return success();
}
void FoldOp::print(OpAsmPrinter &p) {
  OperationName name = getBody().front().front().getName();
  if (name.hasTrait<OpTrait::OneResult>()) p << " " << name.getStringRef();
}

static Type paired(Type type) { return TupleType::get(type.getContext(), {type, type}); }
template <typename F, typename G>
static ParseResult parseWith(F wrap, G add, OpAsmParser &parser) {
  Type type;
  if (parser.parseType(type)) return failure();
  add(wrap(type));
  return success();
}
ParseResult MakeOp::parse(OpAsmParser &parser, OperationState &result) {
  return parseWith(paired, [&](auto type) { result.addTypes(type); }, parser);
}
void MakeOp::print(OpAsmPrinter &p) { p << " " << cast<TupleType>(getType()).getType(0); }

ParseResult PickOp::parse(OpAsmParser &parser, OperationState &result) {
  SmallVector<OpAsmParser::UnresolvedOperand> values;
  DenseI64ArrayAttr numbers;
  if (parseDynamicIndexList(parser, values, numbers)) return failure();
  result.addAttribute("numbers", numbers);
  return parser.resolveOperands(values, parser.getBuilder().getIndexType(), result.operands);
}
void PickOp::print(OpAsmPrinter &p) { printDynamicIndexList(p, *this, getValues(), getNumbers()); }

ParseResult SideOp::parse(OpAsmParser &parser, OperationState &result) {
  int side = AsmParser::KeywordSwitch<int>(parser).Case("left", 1).Case("right", 2).Default(0);
  result.addAttribute("side", parser.getBuilder().getI64IntegerAttr(side));
  return success();
}
void SideOp::print(OpAsmPrinter &p) {
  llvm::ListSeparator gap("_");
  p << " ";
  for (StringRef word : {"no", "side"})
    if (getSide() == 0) p << gap << word;
  if (getSide()) p << (getSide() == 1 ? "left" : "right");
}

LogicalResult AskOp::verify() {
  auto function = (*this)->getParentOfType<func::FuncOp>();
  if (auto constant = getValue().getDefiningOp<arith::ConstantIndexOp>())
    return emitOpError() << constant.value() << " in " << function.getName();
  if (isa_and_nonnull<arith::AddIOp, arith::IndexCastOp>(getValue().getDefiningOp()))
    return emitOpError() << "computed from " << function.getArgumentTypes();
  return success();
}
}
"""


@pytest.fixture(scope="module")
def package(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    (folder / "Macros.h").write_text(HEADER)
    (folder / "Demo.cpp").write_text(CPP)
    return build(OPS, cpp=(folder,))


def test_all_of_it_is_translated(package):
    assert package.output.unchecked == []


@pytest.mark.parametrize(
    ("given", "generic", "printed"),
    [
        ("demo.make !demo.text<>", "tuple<!demo.text<8>, ", "make !demo.text<8>"),
        ("demo.fold add", '"demo.add"(%1, %1) : (f32, f32) -> f32', "fold demo.add"),
        ("demo.pick[3, %0]", "array<i64: 3, -9223372036854775808>", "pick[3, %0]"),
        ("demo.side right", "side = 2", "side right"),
        ("demo.side up", "side = 0", "side no_side"),
    ],
)
def test_custom_syntax(package, given, generic, printed):
    module = package.parse(f'%0 = "test.op"() : () -> index\n{given}')
    assert generic in package.to_text(module, generic=True)
    assert printed in package.to_text(module)


def test_a_directive_is_given_the_type_that_follows_its_attribute(package):
    op = package.parse('"test.op"() {a = #demo.int<two> : i16} : () -> ()').ops.first
    assert op.attributes["a"].bits == 32


@pytest.mark.parametrize(
    "text",
    [
        "func.func private @f(i32 {demo.a}) -> (f32 {demo.b})",
        "func.func @f(%g: () -> i32) -> (() -> i32) { return %g : () -> i32 }",
    ],
)
def test_a_function_of_xdsls_reads_back_the_same(package, text):
    module = package.parse(text)
    again = package.parse(package.to_text(module))
    assert again.ops.first.properties == module.ops.first.properties


def test_the_name_of_an_op_has_its_traits(package):
    with pytest.raises(ParseError, match="no binary op"):
        package.parse("demo.fold demo.end")


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("arith.constant 4 : index", "op 4 in f"),
        ("arith.index_cast %x : i32 to index", "op computed from 'i32'"),
        ("arith.constant 4 : i32", None),
        ("arith.muli %x, %x : i32", None),
    ],
)
def test_mlirs_own_ops_are_known_though_not_built(package, value, message):
    text = f"""func.func @f(%x: i32) {{
      %0 = {value}
      "demo.ask"(%0) : ({value.split()[-1]}) -> ()
      return
    }}"""
    if message is None:
        package.parse(text)
    else:
        with pytest.raises(VerifyException, match=message):
            package.parse(text)
