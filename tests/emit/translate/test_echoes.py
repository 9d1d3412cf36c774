"""An op that prints as the text that it was read from is not checked, and any other is."""

import importlib

import pytest
from xdsl.dialects.builtin import IntegerAttr, StringAttr, f32
from xdsl.rewriter import Rewriter

from tests.runtime.syntax.samples import read, shown
from tests.support import parse, printed

SOURCE = """
include "mlir/IR/OpAsmInterface.td"
let hasCustomAssemblyFormat = 1 in {
  def Demo_KeepOp : Demo_Op<"keep", [NoTerminator]> {
    let arguments = (ins AnyType:$input, AnyAttr:$tag);
    let results = (outs AnyType:$out);
    let regions = (region AnyRegion:$body);
  }
  def Demo_HomeOp : Demo_Op<"home", [NoTerminator, OpAsmOpInterface]> {
    let regions = (region AnyRegion:$body);
    let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "demo"; } }];
  }
  def Demo_SwapOp : Demo_Op<"swap"> { let arguments = (ins I32:$a, I32:$b); }
  def Demo_ListOp : Demo_Op<"list"> { let arguments = (ins I64ArrayAttr:$items); }
  def Demo_PortOp : Demo_Op<"port", [NoTerminator]> {
    let arguments = (ins StrAttr:$label);
    let regions = (region AnyRegion:$body);
  }
  def Demo_MuteOp : Demo_Op<"mute"> { let arguments = (ins AnyType:$a, I32Attr:$size); }
  def Demo_TailOp : Demo_Op<"tail"> { let arguments = (ins Variadic<I32>:$all); }
  def Demo_MoreOp : Demo_Op<"more"> { let arguments = (ins Variadic<I32>:$all); }
  def Demo_TagOp : Demo_Op<"tag"> { let arguments = (ins OptionalAttr<AnyAttr>:$tag); }
  def Demo_WireOp : Demo_Op<"wire"> {
    let arguments = (ins StrAttr:$label);
    let results = (outs I32:$out);
  }
}
def Demo_NarrowOp : Demo_Op<"narrow"> {
  let arguments = (ins I1:$a, AnyType:$b, I32Attr:$size);
  let assemblyFormat = "$a `,` $b attr-dict `:` type($b)";
}
"""
# Each printer loses something that its parser takes.
CPP = """
using namespace mlir;
namespace demo {
ParseResult KeepOp::parse(OpAsmParser &parser, OperationState &result) {
  OpAsmParser::UnresolvedOperand input;
  Attribute tag;
  Type type;
  if (parser.parseOperand(input) || parser.parseAttribute(tag) ||
      parser.parseRegion(*result.addRegion()) ||
      parser.parseOptionalAttrDict(result.attributes) || parser.parseColonType(type))
    return failure();
  result.addAttribute("tag", tag);
  result.addTypes(type);
  return parser.resolveOperand(input, type, result.operands);
}
void KeepOp::print(OpAsmPrinter &p) {
  p << ' ' << getInput() << ' ' << getTag() << ' ';
  p.printRegion(getBody(), /*printEntryBlockArgs=*/false);
  p << " : " << getInput().getType();
}

ParseResult HomeOp::parse(OpAsmParser &parser, OperationState &result) {
  return parser.parseRegion(*result.addRegion());
}
void HomeOp::print(OpAsmPrinter &p) { p << ' '; p.printRegion(getBody()); }

ParseResult SwapOp::parse(OpAsmParser &parser, OperationState &result) {
  SmallVector<OpAsmParser::UnresolvedOperand> both;
  return failure(parser.parseOperandList(both, 2) ||
      parser.resolveOperands(both, parser.getBuilder().getI32Type(), result.operands));
}
void SwapOp::print(OpAsmPrinter &p) { p << ' ' << getB() << ", " << getA(); }

ParseResult ListOp::parse(OpAsmParser &parser, OperationState &result) {
  int64_t item;
  if (parser.parseLSquare() || parser.parseInteger(item) || parser.parseRSquare())
    return failure();
  result.addAttribute("items", parser.getBuilder().getI64ArrayAttr({item}));
  return success();
}
void ListOp::print(OpAsmPrinter &p) { p << ' ' << getItems(); }

ParseResult MuteOp::parse(OpAsmParser &parser, OperationState &result) {
  Builder &builder = parser.getBuilder();
  OpAsmParser::UnresolvedOperand a;
  result.addAttribute("size", builder.getI32IntegerAttr(1));
  result.addAttribute("note", builder.getUnitAttr());
  return failure(parser.parseOperand(a) ||
                 parser.resolveOperand(a, builder.getI32Type(), result.operands));
}
void MuteOp::print(OpAsmPrinter &p) { p << ' ' << getA(); }

ParseResult TailOp::parse(OpAsmParser &parser, OperationState &result) {
  SmallVector<OpAsmParser::UnresolvedOperand> all;
  return failure(parser.parseOperandList(all) ||
      parser.resolveOperands(all, parser.getBuilder().getI32Type(), result.operands));
}
void TailOp::print(OpAsmPrinter &p) { p << ' ' << getAll(); }

ParseResult MoreOp::parse(OpAsmParser &parser, OperationState &result) {
  return failure(parser.parseKeyword("on") || TailOp::parse(parser, result));
}
void MoreOp::print(OpAsmPrinter &p) { p << " on " << getAll(); }

ParseResult TagOp::parse(OpAsmParser &parser, OperationState &result) {
  Attribute tag;
  StringRef word;
  if (parser.parseOptionalAttribute(tag).has_value()) result.addAttribute("tag", tag);
  else (void)parser.parseOptionalKeyword(&word);
  return success();
}
void TagOp::print(OpAsmPrinter &p) { if (getTagAttr()) p << ' ' << getTagAttr(); }

ParseResult WireOp::parse(OpAsmParser &parser, OperationState &result) {
  Builder &builder = parser.getBuilder();
  result.addAttribute("label", builder.getStringAttr(parser.getResultName(0).first));
  result.addTypes(builder.getI32Type());
  return success();
}
void WireOp::print(OpAsmPrinter &p) {}

ParseResult PortOp::parse(OpAsmParser &parser, OperationState &result) {
  OpAsmParser::Argument port;
  if (parser.parseArgument(port)) return failure();
  port.type = parser.getBuilder().getI32Type();
  result.addAttribute("label", parser.getBuilder().getStringAttr(port.ssaName.name));
  return parser.parseRegion(*result.addRegion(), port);
}
void PortOp::print(OpAsmPrinter &p) {
  p << " " << getBody().getArgument(0) << " ";
  p.printRegion(getBody(), false);
}
}
"""
KEEP = "%r = demo.keep %i unit {} : i32"


@pytest.fixture(scope="module")
def package(build_with_cpp):
    return build_with_cpp(SOURCE, CPP)


@pytest.fixture
def read_back(package, monkeypatch):
    """The names of the ops that the printer has parsed again."""
    proofs = importlib.import_module("._runtime.syntax.proofs", package.__name__)
    names, holds = [], proofs._Proofs.holds

    def counted(self, *arguments):
        names.extend(a.name for a in arguments if hasattr(a, "operands"))
        return holds(self, *arguments)

    monkeypatch.setattr(proofs._Proofs, "holds", counted)
    return names


def assert_reads_back(package, module):
    again = parse(package, printed(module))
    assert printed(again, generic=True) == printed(module, generic=True)


@pytest.mark.parametrize(
    "text",
    [
        KEEP,
        "%r = demo.keep   %i // Why.\n unit{ }:i32 // CHECK: this",
        "%r = demo.keep %i {b = [1, 2.5], a = 0x10} {} : i32",
        "#a = [1]\n%r = demo.keep %i [#a, #a] {} : i32",
        f'%7:2 = "test.op"() : () -> (i32, i32)\n{KEEP.replace("%i", "%7#1")}',
        f"%s = demo.keep %j 1 {{\n{KEEP}\n}} : i32",
        "demo.more on\ndemo.more on",
    ],
)
def test_the_same_text_is_not_read_back(package, read_back, text):
    module = read(package, text)
    assert '"demo.' not in printed(module)
    module.verify()
    assert '"demo.' not in printed(module)
    assert read_back == []
    assert_reads_back(package, module)


@pytest.mark.parametrize(
    "text",
    [
        "%r = demo.keep %i unit {} {note} : i32",
        '%r = demo.keep %i unit {\n^bb0(%x: i8):\n"test.op"() : () -> ()\n} : i32',
        "demo.swap %i, %j",
        '"test.op"() {same = [1]} : () -> ()\ndemo.list [1]',
        "%w_1 = demo.wire",
    ],
)
def test_what_a_printer_loses_is_noticed(package, text):
    module = read(package, text)
    assert '"demo.' in printed(module)
    assert_reads_back(package, module)


@pytest.mark.parametrize(
    "change",
    [
        lambda op: op.attributes.update(note=StringAttr("new")),
        lambda op: Rewriter.replace_value_with_new_type(op.out, f32),
    ],
)
@pytest.mark.parametrize("verifies", [False, True])
def test_a_change_since_reading_is_seen(package, change, verifies):
    module = read(package, KEEP)
    change(module.ops.last)
    if verifies:
        module.verify()
    assert '"demo.keep"' in printed(module)


def test_only_what_has_changed_is_read_back(package, read_back):
    module = read(package, f"{KEEP}\n%s = demo.keep %j 1 {{}} : i32")
    module.ops.last.tag = StringAttr("new")
    assert '"demo.' not in printed(module)
    assert read_back == ["demo.keep"]


@pytest.mark.parametrize(
    "change",
    [
        lambda op: setattr(op.operands[0], "_type", f32),
        lambda op: op.attributes.clear(),
        lambda op: op.properties.update(size=IntegerAttr(2, 32)),
    ],
)
def test_a_change_that_the_text_does_not_show_is_seen(package, change):
    module = read(package, "demo.mute %i")
    assert "demo.mute %i" in printed(module)
    change(module.ops.last)
    assert '"demo.mute"' in printed(module)


def test_a_new_op_is_read_back_apart_from_the_op_around_it(package):
    text = "demo.home {\n  tail %i\n}"
    assert shown(read(package, text).clone()) == text


def test_a_block_that_is_emptied_is_not_lost(package):
    module = read(package, KEEP.replace("{}", '{ "test.op"() : () -> () }'))
    Rewriter.erase_op(module.ops.last.body.block.first_op)
    assert_reads_back(package, module)


@pytest.mark.parametrize(
    ("text", "is_custom"),
    [
        ("demo.tail", True),
        ("demo.tail %i\n%w = demo.wire", True),
        ("demo.tail\ndemo.tail", True),
        ('demo.tail\n"test.op"() : () -> i32', False),
        ('"demo.tail"() : () -> ()\n%w = demo.wire', False),
        ("demo.more on\ndemo.tail", True),
        ('demo.more on\n"test.op"() : () -> i32', False),
        ("demo.tag\n%w = demo.wire", True),
        ("demo.tag 1\ndemo.tail", True),
        ('"demo.tag"() : () -> ()\n"test.op"() : () -> ()', False),
        ('"demo.tag"() : () -> ()\ndemo.tail', False),
    ],
)
def test_an_optional_end_does_not_take_the_next_op(package, text, is_custom):
    module = read(package, text)
    assert ('"demo.' not in printed(module)) == is_custom
    assert_reads_back(package, module)


def test_an_invalid_op_keeps_its_text_but_in_an_error(package):
    module = read(package, text := "demo.narrow %b, %i {size = 1 : i8} : i32")
    assert shown(module) == text
    with pytest.raises(Exception, match="failed to satisfy") as caught:
        module.verify()
    assert '"demo.narrow"' in "".join(caught.value.__notes__)
    assert '"demo.narrow"' in printed(module.clone())


@pytest.mark.parametrize(
    ("text", "labels"),
    [("demo.port %p {}\n" * 2, ["%p", "%p"]), ("demo.port %p_1 {}", ["%p_1"])],
)
def test_an_attribute_from_a_name_survives_its_renaming(package, text, labels):
    written = printed(parse(package, text))
    assert [op.label.data for op in parse(package, written).ops] == labels
    assert written.count("demo.port %p ") == len(labels) - 1


def test_a_second_terminator_is_not_hidden(package):
    loop = "scf.for %n = %i to %j step %j : i32 {\nscf.yield\nscf.yield\n}"
    assert printed(read(package, loop)).count("scf.yield") == 2


def test_an_empty_first_block_is_not_lost(package):
    blocks = '{\n"test.op"() : () -> ()\n^next:\n"test.op"() : () -> ()\n}'
    module = read(package, KEEP.replace("{}", blocks))
    Rewriter.erase_op(module.ops.last.body.first_block.first_op)
    assert_reads_back(package, module)
