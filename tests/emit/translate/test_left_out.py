"""What a translated printer leaves out of a region is what its parser would put there."""

import pytest
from xdsl.dialects.builtin import IntegerAttr, UnitAttr

from tests.runtime.syntax.samples import read, shown
from tests.support import parse, printed

SOURCE = """
def Demo_EndOp : Demo_Op<"end", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$all, OptionalAttr<I32Attr>:$code);
}
let hasCustomAssemblyFormat = 1, regions = (region SizedRegion<1>:$body) in {
  def Demo_PairOp : Demo_Op<"pair"> { let arguments = (ins I32:$a, I32:$b); }
  def Demo_GiveOp : Demo_Op<"give"> { let results = (outs Variadic<AnyType>:$all); }
  def Demo_ScopeOp : Demo_Op<"scope", [SingleBlockImplicitTerminator<"EndOp">]>;
}
"""
CPP = """
using namespace mlir;
namespace demo {
ParseResult PairOp::parse(OpAsmParser &parser, OperationState &result) {
  SmallVector<OpAsmParser::UnresolvedOperand> both;
  OpBuilder builder(parser.getContext());
  if (parser.parseOperandList(both, 2) ||
      parser.resolveOperands(both, builder.getI32Type(), result.operands))
    return failure();
  builder.createBlock(result.addRegion());
  builder.create<EndOp>(result.location, result.operands, IntegerAttr());
  return success();
}
void PairOp::print(OpAsmPrinter &p) { p << ' ' << getA() << ", " << getB(); }

ParseResult GiveOp::parse(OpAsmParser &parser, OperationState &result) {
  Region *body = result.addRegion();
  if (parser.parseRegion(*body)) return failure();
  for (Value value : cast<EndOp>(body->front().getTerminator()).getAll())
    result.addTypes(value.getType());
  return success();
}
void GiveOp::print(OpAsmPrinter &p) { p << ' '; p.printRegion(getBody()); }

ParseResult ScopeOp::parse(OpAsmParser &parser, OperationState &result) {
  Region *body = result.addRegion();
  if (parser.parseRegion(*body)) return failure();
  ScopeOp::ensureTerminator(*body, parser.getBuilder(), result.location);
  return success();
}
void ScopeOp::print(OpAsmPrinter &p) { p << ' '; p.printRegion(getBody(), false, false); }
}
"""
PAIR, SCOPE = "demo.pair %i, %j", "demo.scope {\n}"
GIVE = '%r = demo.give {\n  "demo.end"(%i) : (i32) -> ()\n}'


@pytest.fixture(scope="module")
def package(build_with_cpp):
    return build_with_cpp(SOURCE, CPP)


def swap(op):
    end = op.body.block.last_op
    end.all = end.all[::-1]


def mark(op):
    op.attributes["x.mark"] = UnitAttr()


def give_code(op):
    op.body.block.last_op.code = IntegerAttr(1, 32)


@pytest.mark.parametrize("text", [PAIR, GIVE, SCOPE])
def test_a_new_op_that_loses_nothing_keeps_its_form(package, text):
    assert shown(read(package, text).clone()) == text


@pytest.mark.parametrize(
    ("text", "change"),
    [
        (PAIR, swap),
        (PAIR, give_code),
        (PAIR, lambda op: mark(op.body.block.last_op)),
        (GIVE, mark),
        (SCOPE, give_code),
    ],
)
@pytest.mark.parametrize("is_new", [False, True])
def test_a_change_that_has_no_place_is_kept(package, text, change, is_new):
    module = read(package, f"{text}\n{text.replace('%r', '%s')}")
    module = module.clone() if is_new else module
    change(module.ops.last)
    module.verify()
    written = printed(module)
    assert written.count(f'"{module.ops.last.name}"') == 1
    assert printed(parse(package, written), True) == printed(module, True)
