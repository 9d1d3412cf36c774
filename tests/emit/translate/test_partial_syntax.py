"""Custom syntax of which only a part has a translation, and parsers that use a builder."""

import pytest
from xdsl.utils.exceptions import ParseError, VerifyException

from tests.support import parse, printed

SOURCE = """
def Demo_SizedOp : Demo_Op<"sized"> {
  let arguments = (ins I64Attr:$size);
  let assemblyFormat = "custom<Size>($size) attr-dict";
}
let hasCustomAssemblyFormat = 1 in {
  def Demo_CountOp : Demo_Op<"count"> { let arguments = (ins I64Attr:$size); }
  def Demo_HintOp : Demo_Op<"hint"> {
    let arguments = (ins UnitAttr:$writes, OptionalAttr<I32Attr>:$level);
  }
  def Demo_GuessOp : Demo_Op<"guess">;
  def Demo_ScopeOp : Demo_Op<"scope", [NoTerminator]> {
    let regions = (region SizedRegion<1>:$body);
  }
}
"""

CPP = """
using namespace mlir;
namespace demo {
static ParseResult parseSize(OpAsmParser &parser, IntegerAttr &size) {
  int64_t number;
  if (succeeded(parser.parseOptionalKeyword("usual")))
    number = elsewhere();
  else if (parser.parseInteger(number))
    return failure();
  size = parser.getBuilder().getI64IntegerAttr(number);
  return success();
}
static void printSize(OpAsmPrinter &p, Operation *, IntegerAttr size) {
  p << size.getInt();
}
ParseResult CountOp::parse(OpAsmParser &parser, OperationState &result) {
  IntegerAttr size;
  if (parseSize(parser, size)) return failure();
  result.addAttribute("size", size);
  return success();
}
void CountOp::print(OpAsmPrinter &p) { p << ' ' << getSize(); }

ParseResult HintOp::parse(OpAsmParser &parser, OperationState &result) {
  result.addAttribute("writes", parser.getBuilder().getBoolAttr(false));
  return parser.parseOptionalAttrDict(result.attributes);
}
void HintOp::print(OpAsmPrinter &p) { p.printOptionalAttrDict((*this)->getAttrs()); }

static LogicalResult checkMode(int mode) {
  if (elsewhere(mode)) return failure();
  if (mode < 0) return failure();
  return success();
}
ParseResult GuessOp::parse(OpAsmParser &parser, OperationState &result) {
  if (succeeded(checkMode(1)))
    result.addAttribute("fast", parser.getBuilder().getUnitAttr());
  return success();
}
void GuessOp::print(OpAsmPrinter &p) {}

ParseResult ScopeOp::parse(OpAsmParser &parser, OperationState &result) {
  std::array<int64_t, 2> sizes = {2, 3};
  auto [rows, columns] = sizes;
  OpBuilder builder(parser.getContext());
  builder.createBlock(result.addRegion())
      ->addArgument(builder.getIntegerType(rows * 10 + columns), result.location);
  return success();
}
void ScopeOp::print(OpAsmPrinter &p) {}
}
#include "demo.cpp.inc"
"""


@pytest.fixture(scope="module")
def package(build_with_cpp):
    return build_with_cpp(SOURCE, CPP)


@pytest.mark.parametrize("name", ["demo.sized", "demo.count"])
class TestAParserWithAGap:
    def test_reads_what_avoids_it_and_prints_generically(self, package, name):
        text = printed(parse(package, f"{name} 4"))
        assert f'"{name}"() <{{size = 4 : i64}}>' in text

    def test_refuses_what_reaches_it(self, package, name):
        with pytest.raises(ParseError, match="no translation for elsewhere"):
            parse(package, f"{name} usual")

    def test_is_reported(self, package, name):
        (gap,) = (each for each in package.output.unchecked if each.owner == name)
        assert gap.subject.startswith("part of") and "elsewhere" in gap.obstacle


def test_a_parser_does_not_go_on_past_a_check_that_is_left_out(package):
    with pytest.raises(ParseError, match="needs @native.syntax"):
        parse(package, "demo.guess")


def test_an_inherent_attribute_of_another_class_is_dropped(package):
    hint = package.parse("demo.hint {level = 2 : i32}").body.block.first_op
    assert (list(hint.properties), hint.attributes) == (["level"], {})
    with pytest.raises(VerifyException, match="'level' failed to satisfy"):
        package.parse("demo.hint {level = 2 : i8}")


def test_a_parser_makes_a_block(package):
    scope = parse(package, "demo.scope").body.block.first_op
    assert [str(type) for type in scope.body.block.arg_types] == ["i23"]
