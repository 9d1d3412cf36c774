"""The parameters of types and attributes, as a dialect's C++ gives and reads them."""

import pytest
from xdsl.utils.exceptions import ParseError

from tests.support import parse, printed

SOURCE = """
include "mlir/IR/AttrTypeBase.td"
def Demo_CallType : TypeDef<Demo_Dialect, "Call"> {
  let mnemonic = "call";
  let parameters = (ins OptionalParameter<"::mlir::Type">:$result, "bool":$isPure);
  let hasCustomAssemblyFormat = 1;
}
def Demo_ViewType : TypeDef<Demo_Dialect, "View"> {
  let mnemonic = "view";
  let parameters = (ins "::mlir::AffineMapAttr":$map);
  let hasCustomAssemblyFormat = 1;
}
def Demo_SlotsType : TypeDef<Demo_Dialect, "Slots"> {
  let mnemonic = "slots";
  let parameters = (ins ArrayRefParameter<"::mlir::Type">:$slots);
  let hasCustomAssemblyFormat = 1;
}
def Demo_AxisAttr : AttrDef<Demo_Dialect, "Axis"> {
  let mnemonic = "axis";
  let parameters = (ins "int":$size);
  let hasCustomAssemblyFormat = 1;
}
def Demo_GridType : TypeDef<Demo_Dialect, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins OptionalArrayRefParameter<"AxisAttr">:$axes,
                        OptionalParameter<"AxisAttr">:$last);
  let assemblyFormat = "`<` `[` $axes `]` `` $last `>`";
}
def Demo_PairOp : Demo_Op<"pair", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<Index>:$first, Variadic<Index>:$second);
  let hasCustomAssemblyFormat = 1;
}
"""

CPP = """
using namespace mlir;
namespace demo {
Type CallType::parse(AsmParser &parser) {
  Type result;
  if (parser.parseLess()) return {};
  bool isPure = succeeded(parser.parseOptionalKeyword("pure"));
  if (!isPure && parser.parseType(result)) return {};
  if (parser.parseGreater()) return {};
  return get(parser.getContext(), result, isPure);
}
void CallType::print(AsmPrinter &p) const {
  if (getIsPure()) p << "<pure>"; else p << "<" << getResult() << ">";
}
Type SlotsType::parse(AsmParser &parser) {
  Type second;
  if (parser.parseLess() || parser.parseType(second) || parser.parseGreater()) return {};
  SmallVector<Type> slots = {Type(), second};
  return get(parser.getContext(), slots);
}
void SlotsType::print(AsmPrinter &p) const {
  for (Type slot : getSlots()) if (slot) p << "<" << slot << ">";
}
Type ViewType::parse(AsmParser &parser) {
  AffineMapAttr map;
  if (succeeded(parser.parseOptionalLess()))
    if (parser.parseAttribute(map) || parser.parseGreater()) return {};
  return get(parser.getContext(), map);
}
void ViewType::print(AsmPrinter &p) const { if (getMap()) p << "<" << getMap() << ">"; }
Attribute AxisAttr::parse(AsmParser &parser, Type) {
  int size;
  if (parser.parseLBrace() || parser.parseInteger(size) || parser.parseRBrace()) return {};
  return get(parser.getContext(), size);
}
void AxisAttr::print(AsmPrinter &p) const { p << "{" << getSize() << "}"; }

ParseResult PairOp::parse(OpAsmParser &parser, OperationState &state) {
  state.addAttribute(getOperandSegmentSizeAttr(), parser.getBuilder().getI32VectorAttr({0, 0}));
  return success();
}
void PairOp::print(OpAsmPrinter &p) {}
}
"""


@pytest.fixture(scope="module")
def package(build_with_cpp):
    return build_with_cpp(SOURCE, CPP)


def type_of(package, text):
    return (
        parse(package, f'"test.op"() : () -> {text}')
        .body.block.first_op.results[0]
        .type
    )


@pytest.mark.parametrize(
    "text",
    [
        "!demo.call<i32>",
        "!demo.call<pure>",
        "!demo.grid<[]>",
        "!demo.grid<[{1}, {2}]{3}>",
        "!demo.view",
        "!demo.view<affine_map<(d0) -> (d0)>>",
    ],
)
def test_a_parameter_may_be_null_or_be_optional_ahead_of_a_required_one(package, text):
    found = type_of(package, text)
    assert found.verbatim is None
    assert str(found) == text


def test_a_mistake_within_an_item_is_the_items_own(package):
    with pytest.raises(ParseError, match="expected '}'"):
        type_of(package, "!demo.grid<[{1}, {2]>")


def test_segment_sizes_may_be_a_vector_as_before_mlir_16(package):
    module = parse(package, "demo.pair")
    module.verify()
    assert "operandSegmentSizes = array<i32: 0, 0>" in printed(module, generic=True)


def test_an_item_of_an_array_may_be_null(package):
    text = '%0 = "test.op"() : () -> !demo.slots<i8>'
    assert text in printed(parse(package, text))
