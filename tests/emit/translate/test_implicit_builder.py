"""An `ImplicitBuilder` takes the ops that its user makes, and no others."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from xdsl import builder
from xdsl.builder import ImplicitBuilder
from xdsl.dialects import test
from xdsl.dialects.builtin import i32
from xdsl.ir import Block, Operation
from xdsl.parser import Parser

from generated._runtime.compat.mends import original
from tests.support import context_for

SOURCE = """
include "mlir/Interfaces/InferTypeOpInterface.td"
def Demo_EndOp : Demo_Op<"end", [Terminator]>;
def Demo_OneOp : Demo_Op<"one"> { let results = (outs I32:$out); }
def Demo_SameOp : Demo_Op<"same", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins I32:$input);
  let results = (outs AnyType:$out);
  let hasCustomAssemblyFormat = 1;
}
def Demo_WrapOp : Demo_Op<"wrap", [NoTerminator, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let results = (outs AnyType:$out);
  let regions = (region AnyRegion:$body);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "::mlir::Type":$type), [{
    $_builder.createBlock($_state.addRegion())->addArgument(type, $_state.location);
    SmallVector<Type> types;
    (void)inferReturnTypes($_builder.getContext(), std::nullopt, $_state.operands,
        $_builder.getDictionaryAttr($_state.attributes), nullptr, $_state.regions, types);
    $_state.addTypes(types);
  }]>];
}
def Demo_ScopeOp : Demo_Op<"scope", [SingleBlockImplicitTerminator<"EndOp">]> {
  let arguments = (ins I32:$start);
  let regions = (region SizedRegion<1>:$body);
  let builders = [OpBuilder<(ins), [{
    $_state.addOperands($_builder.create<OneOp>($_state.location, $_builder.getI32Type()).getOut());
    $_builder.createBlock($_state.addRegion());
    $_builder.create<EndOp>($_state.location);
  }]>, OpBuilder<(ins "Value":$start, "function_ref<void(OpBuilder &, Location)>":$fill), [{
    $_state.addOperands(start);
    $_builder.createBlock($_state.addRegion());
    fill($_builder, $_state.location);
  }]>];
}
"""
CPP = """
using namespace mlir;
namespace demo {
LogicalResult SameOp::inferReturnTypes(
    MLIRContext *, std::optional<Location>, ValueRange operands, DictionaryAttr attributes,
    OpaqueProperties, RegionRange, SmallVectorImpl<Type> &types) {
  SmallVector<Value> first{operands[0]};
  types.push_back(SameOp::Adaptor(first, attributes).getInput().getType());
  return success();
}
LogicalResult WrapOp::inferReturnTypes(
    MLIRContext *, std::optional<Location>, ValueRange operands, DictionaryAttr attributes,
    OpaqueProperties properties, RegionRange regions, SmallVectorImpl<Type> &types) {
  WrapOp::Adaptor adaptor(operands, attributes, properties, regions);
  types.push_back(adaptor.getBody().front().getArgument(0).getType());
  return success();
}
ParseResult SameOp::parse(OpAsmParser &parser, OperationState &result) {
  OpAsmParser::UnresolvedOperand input;
  result.addTypes(parser.getBuilder().getI32Type());
  return failure(parser.parseOperand(input) ||
                 parser.resolveOperand(input, result.types[0], result.operands));
}
void SameOp::print(OpAsmPrinter &p) { p << ' ' << getInput(); }
}
"""
TEXT = """func.func @f() -> i32 {
  %0 = arith.constant 1 : i32
  %1 = arith.addi %0, %0 : i32
  return %1 : i32
}"""


@pytest.fixture(scope="module")
def package(build_with_cpp):
    return build_with_cpp(SOURCE, CPP)


@pytest.fixture
def block():
    with ImplicitBuilder(block := Block(arg_types=[i32])):
        yield block


def test_inferring_verifying_and_printing_add_nothing(package, block):
    op = package.demo.SameOp(block.args[0])
    op.verify()
    assert str(op) == "%0 = demo.same %1"
    assert list(block.ops) == [op]


def test_reading_and_rewriting_a_module_add_nothing(package, block):
    module = package.parse(TEXT)
    package.run_passes(module, "canonicalize,constant-fold-interp")
    with package.as_xdsl(module):
        assert "arith.constant 2" in str(module)
    assert list(block.ops) == []


def test_an_op_that_is_read_comes_whole(package, block):
    op = Parser(context_for(package), TEXT).parse_op()
    assert list(block.ops) == [op]
    assert len(op.body.block.ops) == 3


def test_a_region_that_is_read_keeps_its_ops(package, block):
    region = Parser(context_for(package), f"{{ {TEXT} }}").parse_region()
    assert (len(region.block.ops), list(block.ops)) == (1, [])


def test_a_custom_builder_puts_each_op_in_its_place(package, block):
    scope = package.demo.ScopeOp.from_defaults()
    after = test.TestOp()
    assert list(block.ops) == [scope.start.owner, scope, after]
    scope.verify()


def test_a_callback_builds_in_the_region(package, block):
    build = package.demo.ScopeOp.from_start_fill
    scope = build(block.args[0], lambda builder, where: package.demo.EndOp())
    assert list(block.ops) == [scope]
    assert [op.name for op in scope.body.block.ops] == ["demo.end"]
    assert "function_ref<void(OpBuilder &, Location)> fill" in build.__doc__


def test_a_custom_builder_infers_from_regions_that_no_op_has_yet(package, block):
    op = package.demo.WrapOp.from_type(i32)
    assert (op.out.type, op.body.parent, list(block.ops)) == (i32, op, [op])


def test_two_threads_each_have_a_builder(package, block):
    def work():
        with ImplicitBuilder(other := Block()):
            return [test.TestOp()], list(other.ops)

    with ThreadPoolExecutor() as pool:
        made, held = pool.submit(work).result()
    assert (held, list(block.ops)) == (made, [])


def test_xdsl_alone_adds_a_hook_for_each_thread(monkeypatch):
    monkeypatch.setattr(Operation, "__post_init__", Operation.__post_init__)
    add_hook = original(builder, "_override_operation_post_init")
    assert add_hook() is not add_hook() is not Operation.__post_init__
