"""On the bundled includes, a dialect's C++ has the members of `FunctionOpInterface`."""

import pytest
from xdsl.dialects.builtin import FunctionType, i8, i32
from xdsl.utils.exceptions import VerifyException

from tests.support import parse

SOURCE = """
include "mlir/Interfaces/FunctionInterfaces.td"
def Demo_ProcOp : Demo_Op<"proc", [FunctionOpInterface, IsolatedFromAbove, NoTerminator]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
      OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$code);
  let builders = [OpBuilder<(ins "StringRef":$name, "FunctionType":$type), [{
    buildWithEntryBlock($_builder, $_state, name, type, {}, type.getInputs());
  }]>];
  let extraClassDeclaration = [{
    ArrayRef<Type> getArgumentTypes() { return getFunctionType().getInputs(); }
    ArrayRef<Type> getResultTypes() { return getFunctionType().getResults(); }
    Region *getCallableRegion() { return &getCode(); }
    void retype(Type type) { setType(type); }
    void open() { addEntryBlock(); push_back(new Block()); }
  }];
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}
"""
CPP = """
using namespace mlir;
LogicalResult demo::ProcOp::verify() {
  if (isExternal() || empty()) return success();
  auto depth = getArgAttrOfType<IntegerAttr>(1, "demo.depth");
  if (!depth) return success();
  FunctionOpInterface any = *this;
  return emitOpError() << getNumArguments() << any.getNumResults() << getArguments().size()
      << std::distance(begin(), end()) << (&front() == &back()) << depth.getInt()
      << bool(getResultAttrOfType<IntegerAttr>(0, "demo.depth")) << any.getArgument(1).getType();
}
"""


@pytest.fixture(scope="module")
def package(build_with_cpp):
    return build_with_cpp(SOURCE, CPP)


def test_a_verifier_reads_the_body_and_the_signature(package):
    text = "demo.proc @f(%a: i32, %b: i8 {demo.depth = 7}) -> i1 {}"
    with pytest.raises(VerifyException, match="op 2121170'i8'"):
        parse(package, text).verify()


def test_a_builder_makes_the_entry_block(package):
    op = package.demo.ProcOp.from_name_type("f", FunctionType.from_lists([i32, i8], []))
    op.verify()
    assert (op.sym_name.data, op.code.block.arg_types) == ("f", (i32, i8))


def test_a_method_gives_a_declaration_a_type_and_a_body(package):
    op = parse(package, "demo.proc private @f()").ops.first
    op.retype(FunctionType.from_lists([i8], []))
    op.open()
    assert [block.arg_types for block in op.code.blocks] == [(i8,), ()]
