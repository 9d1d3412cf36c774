"""Parsers and printers that are written in C++."""

import pytest
from xdsl.utils.exceptions import ParseError, VerifyException

from tests.support import parse, printed

SOURCE = """
include "mlir/IR/AttrTypeBase.td"
def Demo_GridType : TypeDef<Demo_Dialect, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$element);
  let hasCustomAssemblyFormat = 1;
}
def Demo_TagAttr : AttrDef<Demo_Dialect, "Tag"> {
  let mnemonic = "tag";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, StringRefParameter<>:$word);
  let hasCustomAssemblyFormat = 1;
}
def Demo_BitsAttr : AttrDef<Demo_Dialect, "Bits"> {
  let mnemonic = "bits";
  let parameters = (ins APIntParameter<"">:$value);
  let hasCustomAssemblyFormat = 1;
}
def Demo_SizedOp : Demo_Op<"sized"> {
  let arguments = (ins Optional<Index>:$size, OptionalAttr<I64Attr>:$fixed);
  let assemblyFormat = "custom<Size>($size, $fixed) attr-dict";
}
def Demo_PlacedOp : Demo_Op<"placed", [NoTerminator]> {
  let arguments = (ins LocationAttr:$place);
  let regions = (region SizedRegion<1>:$body);
  let hasVerifier = 1;
}
let hasCustomAssemblyFormat = 1 in {
  def Demo_LoopOp : Demo_Op<"loop", [NoTerminator]> {
    let arguments = (ins AnyType:$start);
    let regions = (region SizedRegion<1>:$test, SizedRegion<1>:$body);
  }
  def Demo_LossyOp : Demo_Op<"lossy"> { let results = (outs AnyType:$value); }
  def Demo_ScopeOp : Demo_Op<"scope", [NoTerminator]> {
    let results = (outs AnyType:$value);
    let regions = (region AnyRegion:$body);
  }
}
"""

CPP = """
using namespace mlir;
namespace demo {
Type GridType::parse(AsmParser &parser) {
  SmallVector<int64_t> shape;
  Type element;
  if (parser.parseLess() || parser.parseDimensionList(shape, false) ||
      parser.parseType(element) || parser.parseGreater())
    return {};
  return get(parser.getContext(), shape, element);
}
void GridType::print(AsmPrinter &p) const {
  p << '<';
  for (int64_t size : getShape()) p << size << 'x';
  p << getElement() << '>';
}
Attribute TagAttr::parse(AsmParser &parser, Type type) {
  StringRef word;
  if (parser.parseLess() || parser.parseKeyword(&word) || parser.parseGreater())
    return {};
  return get(parser.getContext(), type, word);
}
void TagAttr::print(AsmPrinter &p) const { p << "<" << getWord() << ">"; }
Attribute BitsAttr::parse(AsmParser &parser, Type) {
  unsigned width;
  if (parser.parseLess() || parser.parseInteger(width) || parser.parseGreater())
    return {};
  return get(parser.getContext(), APInt(width, 1));
}
void BitsAttr::print(AsmPrinter &p) const {
  p << "<" << getValue().getBitWidth() << ">";
}

static ParseResult parseSize(OpAsmParser &parser,
    std::optional<OpAsmParser::UnresolvedOperand> &size, IntegerAttr &fixed) {
  int64_t number;
  if (parser.parseOptionalInteger(number).has_value()) {
    if (number < 0)
      return parser.emitError(parser.getCurrentLocation(), "no size is ") << number;
    fixed = parser.getBuilder().getI64IntegerAttr(number);
    return success();
  }
  return parser.parseOperand(size.emplace());
}
static void printSize(OpAsmPrinter &p, Operation *, Value size, IntegerAttr fixed) {
  if (size) p << size; else p << fixed.getInt();
}

ParseResult LoopOp::parse(OpAsmParser &parser, OperationState &result) {
  OpAsmParser::Argument counter;
  OpAsmParser::UnresolvedOperand start;
  if (parser.parseArgument(counter) || parser.parseEqual() ||
      parser.parseOperand(start) || parser.parseColonType(counter.type))
    return failure();
  return failure(parser.resolveOperand(start, counter.type, result.operands) ||
                 parser.parseRegion(*result.addRegion(), counter) ||
                 parser.parseKeyword("do") ||
                 parser.parseRegion(*result.addRegion(), counter));
}
void LoopOp::print(OpAsmPrinter &p) {
  p << ' ' << getBody().getArgument(0) << " = " << getStart() << " : "
    << getStart().getType() << ' ';
  p.printRegion(getTest(), /*printEntryBlockArgs=*/false);
  p << " do ";
  p.printRegion(getBody(), false);
}

ParseResult LossyOp::parse(OpAsmParser &parser, OperationState &result) {
  result.addTypes(parser.getBuilder().getI32Type());
  return success();
}
void LossyOp::print(OpAsmPrinter &p) {}

ParseResult ScopeOp::parse(OpAsmParser &parser, OperationState &result) {
  result.addTypes(parser.getBuilder().getI32Type());
  return parser.parseRegion(*result.addRegion());
}
void ScopeOp::print(OpAsmPrinter &p) { p << ' '; p.printRegion(getBody()); }

LogicalResult PlacedOp::verify() {
  if (getBody().getArgument(0).getLoc() != getPlace()) return emitOpError("is elsewhere");
  return success();
}
}
#include "demo.cpp.inc"
"""
LOOP = """demo.loop %i = %n : index {
    "test.op"(%i) : (index) -> ()
  } do {
    "test.op"(%i) : (index) -> ()
  }"""


@pytest.fixture(scope="module")
def package(build_with_cpp):
    return build_with_cpp(SOURCE, CPP)


def read(package, text):
    return parse(package, f'%n = "test.op"() : () -> index\n{text}')


def test_nothing_is_left_unknown(package):
    assert not package.output.unchecked


@pytest.mark.parametrize(
    "text",
    [
        '%g = "test.op"() : () -> !demo.grid<2x3xf32>',
        '"test.op"() {a = #demo.tag<hot> : i8} : () -> ()',
        '"test.op"() {a = #demo.bits<8>, b = #demo.bits<64>} : () -> ()',
        "demo.sized 4",
        "demo.sized %n",
        "%v = demo.lossy",
    ],
)
def test_text_prints_as_it_was_read(package, text):
    assert text in printed(read(package, text))


def test_one_name_declares_the_arguments_of_two_regions(package):
    module = read(package, LOOP)
    assert "demo.loop %i" in (text := printed(module))
    assert parse(package, text).is_structurally_equivalent(module)


@pytest.mark.parametrize(
    "text",
    ['%v = "demo.lossy"() : () -> f32', '%v = "demo.lossy"() {note} : () -> i32'],
)
def test_what_would_not_read_back_prints_generically(package, text):
    shown = printed(read(package, f"%u = demo.lossy\n{text}"))
    assert text in shown and "%u = demo.lossy" in shown


@pytest.mark.parametrize(
    ("type", "name"), [("i32", "demo.scope"), ("f32", '"demo.scope"')]
)
def test_an_op_with_a_region_keeps_its_result_types(package, type, name):
    text = f'%v = "demo.scope"() ({{ "test.op"() : () -> () }}) : () -> {type}'
    assert f"%v = {name}" in printed(read(package, text))


def test_a_block_argument_has_the_location_that_it_was_read_with(package):
    text = """"demo.placed"() <{place = loc("a")}> ({
    ^bb0(%x: i32 loc("a")):
    }) : () -> ()"""
    read(package, text).verify()
    with pytest.raises(VerifyException, match="is elsewhere"):
        read(package, text.replace('i32 loc("a")', "i32")).verify()


@pytest.mark.parametrize(
    ("text", "message"),
    [("demo.sized -1", "no size is -1"), (LOOP.replace("do", "od"), "expected 'do'")],
)
def test_a_parser_reports_its_errors(package, text, message):
    with pytest.raises(ParseError, match=message):
        read(package, text)
