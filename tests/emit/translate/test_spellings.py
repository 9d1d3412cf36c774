"""Custom syntax that leans on what MLIR's parser and generated code do for it."""

import pytest

OPS = """
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpBase.td"

def Knit_Dialect : Dialect {
  let name = "knit";
  let cppNamespace = "::craft::knit";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}
class Knit_Op<string name, list<Trait> traits = []> : Op<Knit_Dialect, name, traits>;

def Knit_Yarn : TypeDef<Knit_Dialect, "Yarn"> {
  let mnemonic = "yarn";
  let parameters = (ins "unsigned":$plies);
  let assemblyFormat = "`<` $plies `>`";
}
def Knit_Gauge : TypeDef<Knit_Dialect, "Gauge"> {
  let mnemonic = "gauge";
  let parameters = (ins "unsigned":$width);
  let hasCustomAssemblyFormat = 1;
}
def Knit_Named : AttrDef<Knit_Dialect, "Named", [TypedAttrInterface]> {
  let mnemonic = "named";
  let parameters = (ins "::mlir::StringAttr":$key, AttributeSelfTypeParameter<"">:$type);
  let hasCustomAssemblyFormat = 1;
}
def Knit_Count : AttrDef<Knit_Dialect, "Count", [TypedAttrInterface]> {
  let mnemonic = "count";
  let parameters = (ins "unsigned":$count);
  let assemblyFormat = "`<` $count `>`";
  let extraClassDeclaration = [{
    ::mlir::Type getType() const { return YarnType::get(getContext(), getCount()); }
  }];
}
def Knit_WindOp : Knit_Op<"wind"> {
  let results = (outs Type<Knit_Yarn.predicate, "yarn", "knit::YarnType">:$yarn);
  let assemblyFormat = "attr-dict `:` type($yarn)";
}
def Knit_ConstOp : Knit_Op<"const", [AllTypesMatch<["value", "yarn"]>]> {
  let arguments = (ins Knit_Count:$value);
  let results = (outs AnyType:$yarn);
  let assemblyFormat = "$value attr-dict";
}
def Knit_RowOp : Knit_Op<"row"> {
  let arguments = (ins AnyAttr:$width);
  let assemblyFormat = "custom<Width>($width) attr-dict";
}
def Knit_BundleOp : Knit_Op<"bundle"> {
  let results = (outs AnyType:$whole);
  let hasCustomAssemblyFormat = 1;
}
def Knit_PickOp : Knit_Op<"pick"> {
  let arguments = (ins AnyType:$from, I32Attr:$index);
  let results = (outs AnyType:$item);
  let hasCustomAssemblyFormat = 1;
}
def Knit_Chart : AttrDef<Knit_Dialect, "Chart", [ElementsAttrInterface]> {
  let mnemonic = "chart";
}
def Knit_FollowOp : Knit_Op<"follow"> {
  let arguments = (ins ElementsAttr:$chart, Variadic<AnyType>:$yarns);
  let results = (outs AnyType:$piece);
  let hasCustomAssemblyFormat = 1;
}
def Knit_MirrorOp : Knit_Op<"mirror"> {
  let arguments = (ins StrAttr:$digits);
  let hasCustomAssemblyFormat = 1;
}
def Knit_ShiftOp : Knit_Op<"shift"> {
  let arguments = (ins AffineMapAttr:$map);
  let hasCustomAssemblyFormat = 1;
}
"""

CPP = """
using namespace mlir;
namespace craft::knit {
Attribute NamedAttr::parse(AsmParser &p, Type type) {
  StringAttr key;
  if (p.parseLess() || p.parseAttribute(key) || p.parseGreater() ||
      (!type && p.parseColonType(type)))
    return {};
  return NamedAttr::get(p.getContext(), key, type);
}
void NamedAttr::print(AsmPrinter &p) const { p << "<" << getKey() << ">"; }

struct Stitch {
  Stitch(MLIRContext *context, unsigned &&width) : context(context), width(width) {}
  bool operator<(const Stitch &other) const { return width > other.width; }
  Type type() const { return IntegerType::get(context, width); }
  MLIRContext *context;
  unsigned width;
};
Type GaugeType::parse(AsmParser &p) {
  unsigned width;
  if (p.parseLess() || p.parseInteger(width) || p.parseGreater())
    return {};
  SmallVector<Stitch> all{Stitch(p.getContext(), 8), Stitch(p.getContext(), width + 0)};
  llvm::sort(all);
  return all.front().type();
}
void GaugeType::print(AsmPrinter &p) const { p << "<" << getWidth() << ">"; }

bool parseWidth(OpAsmParser &p, Attribute &width) {
  return p.parseAttribute(width, p.getBuilder().getI32Type()).failed();
}
void printWidth(OpAsmPrinter &p, Operation *, Attribute width) {
  p.printAttributeWithoutType(width);
}

struct Held {
  union Either { TupleType tuple; FunctionType function; } either;
};
ParseResult BundleOp::parse(OpAsmParser &p, OperationState &result) {
  Held held;
  if (p.parseType(held.either.tuple))
    return failure();
  MLIRContext *context = nullptr;
  context = p.getContext();
  if (context)
    result.addTypes(held.either.tuple);
  return success();
}
void BundleOp::print(OpAsmPrinter &p) { p << " " << getWhole().getType(); }

ParseResult ShiftOp::parse(OpAsmParser &p, OperationState &result) {
  MemRefType type;
  if (p.parseType(type))
    return failure();
  AffineMap map = type.getLayout().getAffineMap();
  AffineExpr expr = map.getResult(0).shiftDims(2, 1, 1).shiftSymbols(2, 1);
  result.addAttribute("map", AffineMapAttr::get(AffineMap::get(3, 3, expr)));
  return success();
}

ParseResult FollowOp::parse(OpAsmParser &p, OperationState &result) {
  result.addAttribute("chart", mlir::parseAttribute("#knit.chart", p.getContext()));
  return p.parseGenericOperationAfterOpName(result);
}

void mirror(const APInt &number, SmallVectorImpl<char> &text) {
  size_t start = text.size();
  number.toString(text, 16, /*Signed=*/false);
  text.push_back((number.getRawData()[0] & 7) + '0');
  std::reverse(text.begin() + start, text.end());
}
ParseResult MirrorOp::parse(OpAsmParser &p, OperationState &result) {
  APInt number;
  SmallString<8> text("<>");
  if (p.parseInteger(number))
    return failure();
  mirror(number, text);
  result.addAttribute("digits", p.getBuilder().getStringAttr(text));
  return success();
}

static Type pickedType(PickOp::Adaptor adaptor) {
  return cast<TupleType>(adaptor.getFrom().getType()).getType(adaptor.getIndex());
}
}
using namespace craft::knit;
#include "craft/Picks.cpp.inc"
"""

INCLUDED = """
mlir::ParseResult PickOp::parse(OpAsmParser &p, OperationState &result) {
  OpAsmParser::UnresolvedOperand from;
  Type type;
  if (p.parseOperand(from) || p.parseOptionalAttrDict(result.attributes) ||
      p.parseColonType(type) || p.resolveOperand(from, type, result.operands))
    return failure();
  result.addTypes(pickedType(PickOp::Adaptor(
      result.operands, result.attributes.getDictionary(p.getContext()),
      result.getRawProperties(), result.regions)));
  return success();
}
"""


@pytest.fixture(scope="module")
def package(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    (folder / "Knit.cpp").write_text(CPP)
    (included := folder / "Picks.cpp.inc").write_text(INCLUDED)
    return build(OPS, cpp=(folder, included))


@pytest.mark.parametrize(
    ("custom", "generic"),
    [
        ("%0 = knit.wind : <2>", "-> !knit.yarn<2>"),
        ("%0 = knit.const <3>", "-> !knit.yarn<3>"),
        ('knit.row #knit.named<"w">', 'width = #knit.named<"w"> : i32'),
        ("%0 = knit.bundle tuple<i1, i2>", "-> tuple<i1, i2>"),
    ],
)
def test_it_reads_and_prints_back(package, custom, generic):
    module = package.parse(custom)
    assert generic in package.to_text(module, generic=True)
    assert f"{custom}\n" in package.to_text(module)


def test_dynamic_strides_are_a_semi_affine_map(package):
    module = package.parse("knit.shift memref<?x?xf32, strided<[?, 4], offset: ?>>")
    assert "((s1 + (d0 * s2)) + (d2 * 4))" in str(module.body.block.first_op.map)


def test_an_included_file_makes_an_adaptor_that_uses_nothing(package):
    text = "%0 = knit.bundle tuple<i1, i2>\n%1 = knit.pick %0 {index = 1 : i32} : tuple<i1, i2>"
    bundle, pick = package.parse(text).body.block.ops
    assert str(pick.item.type) == "i2"
    assert [use.operation for use in bundle.whole.uses] == [pick]


def test_a_parser_falls_back_on_the_generic_form(package):
    text = "%0 = knit.wind : <2>\n%1 = knit.follow(%0) {x} : (!knit.yarn<2>) -> i1"
    generic = package.to_text(package.parse(text), generic=True)
    assert "(%0) <{chart = #knit.chart}> {x} : (!knit.yarn<2>) -> i1" in generic


def test_a_typed_attribute_is_printed_with_the_type_that_it_works_out(package):
    assert str(package.knit.CountAttr(3)) == "#knit.count<3> : !knit.yarn<3>"


@pytest.mark.parametrize(("width", "type"), [(4, "i8"), (16, "i16")])
def test_a_types_parser_may_give_one_of_another_class(package, width, type):
    module = package.parse(f'%0 = "test.op"() : () -> !knit.gauge<{width}>')
    assert str(module.body.block.first_op.results[0].type) == type


def test_a_string_is_filled_as_a_vector_of_characters(package):
    op = package.parse("knit.mirror 171").body.block.first_op
    assert op.digits.data == "<>3BA"
